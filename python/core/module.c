/* sheaf._core: the library's calls, made safe for scripts. The rest of the package is Python. */
#include "package.h"

python_half package;

static PyObject *bind(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    python_half given;
    if (!PyArg_ParseTuple(arguments, "OOOOO!O!", &given.raise_error, &given.raise_gone, &given.read, &given.assign,
                          &PyType_Type, &given.dictionary_type, &PyType_Type, &given.attachment_type))
        return NULL;
    if (!PyType_IsSubtype((PyTypeObject *)given.dictionary_type, &object_type) ||
        !PyType_IsSubtype((PyTypeObject *)given.attachment_type, &object_type))
        return PyErr_Format(PyExc_TypeError, "both classes must be subclasses of Object");
    Py_INCREF(arguments); /* for good, since a call may still be using what was bound before */
    package = given;
    Py_RETURN_NONE;
}

static PyObject *before_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    PyThreadState *thread = PyEval_SaveThread(); /* another thread may be forking too, and need the GIL */
    calls_pause();
    PyEval_RestoreThread(thread);
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_parent(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    calls_resume();
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_child(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    calls_resume_in_child();
    Py_RETURN_NONE;
}

static bool follow_forks(void)
{
    static PyMethodDef hooks[] = {{"before", before_fork, METH_NOARGS, NULL},
                                  {"after_in_parent", after_fork_in_parent, METH_NOARGS, NULL},
                                  {"after_in_child", after_fork_in_child, METH_NOARGS, NULL}};
    PyObject *os = PyImport_ImportModule("os");
    PyObject *function = os ? PyObject_GetAttrString(os, "register_at_fork") : NULL;
    PyObject *keywords =
        function ? Py_BuildValue("{sN sN sN}", hooks[0].ml_name, PyCFunction_New(&hooks[0], NULL), hooks[1].ml_name,
                                 PyCFunction_New(&hooks[1], NULL), hooks[2].ml_name, PyCFunction_New(&hooks[2], NULL))
                 : NULL;
    PyObject *result = keywords ? PyObject_VectorcallDict(function, NULL, 0, keywords) : NULL;
    bool ok = result != NULL;
    Py_XDECREF(result);
    Py_XDECREF(keywords);
    Py_XDECREF(function);
    Py_XDECREF(os);
    return ok;
}

static bool fill(PyObject *module)
{
    PyMethodDef *const tables[] = {document_functions, graph_functions,   read_functions,   edit_functions,
                                   builtin_functions,  compare_functions, catalog_functions};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        if (PyModule_AddFunctions(module, tables[i]) < 0)
            return false;
    if (PyModule_AddType(module, &document_type) < 0 || PyModule_AddType(module, &object_type) < 0 ||
        PyModule_AddType(module, &run_type) < 0)
        return false;
    return PyModule_AddStringConstant(module, "library_version", sheaf_version()) == 0;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    static PyMethodDef functions[] = {{"bind", bind, METH_VARARGS, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "sheaf._core", .m_size = -1, .m_methods = functions};
    package = (python_half){Py_None, Py_None, Py_None, Py_None, (PyObject *)&object_type, (PyObject *)&object_type};
    PyObject *module = PyModule_Create(&definition);
    if (module && (!fill(module) || !follow_forks()))
        Py_CLEAR(module);
    if (module)
        Py_AtExit(calls_pause); /* a daemon thread may be inside a library that is about to be torn down */
    return module;
}
