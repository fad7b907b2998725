/* Opening, saving and closing. */
#include "describe.h"
#include "package.h"
#include "quick.h"
#include "search.h"

static void close_without_gil(py_call *call, sheaf_doc *doc)
{
    call_release_gil(call);
    sheaf_doc_close(doc);
    call_take_gil(call);
}

static void release(PyObject *self)
{
    py_document *document = (py_document *)self;
    sheaf_doc_close(document->doc);
    Py_XDECREF(document->stand_in);
    quick_forget_names(document);
    Py_TYPE(self)->tp_free(self);
}

PyTypeObject document_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sheaf._core.Handle",
    .tp_basicsize = sizeof(py_document),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_dealloc = release,
};

PyObject *document_fill(py_document *document, sheaf_doc *doc, PyObject *stand_in)
{
    py_call call = {0};
    call_begin(&call, document);
    if (document->epoch > 0) {
        close_without_gil(&call, doc);
        return call_end(&call, PyErr_Format(PyExc_ValueError, "a document is opened only once"));
    }
    document->doc = doc;
    document->stand_in = Py_XNewRef(stand_in);
    document->epoch = 1;
    call_release_gil(&call);
    bool ok = call_refill(&call, doc, NULL, true);
    call_take_gil(&call);
    return call_end_with(&call, ok);
}

/* ---- Opening ---- */

static bool check_stand_in(sheaf_doc *doc, sheaf_open_options options, sheaf_error **error)
{
    options.flags |= SHEAF_OPEN_NO_MODULES;
    sheaf_runtime *without_host = sheaf_runtime_new(NULL, error);
    sheaf_doc *stored = without_host ? sheaf_doc_open_for(NULL, without_host, &options, sizeof options, error) : NULL;
    sheaf_runtime_unref(without_host);
    bool ok = stored && sheaf_stand_in_suffices(stored, doc, 0, error);
    sheaf_doc_close(stored);
    return ok;
}

/* With neither a path nor bytes, it makes a new one. */
static sheaf_doc *open_in(const module_places *places, const sheaf_entry *host, const sheaf_open_options *options,
                          sheaf_error **error)
{
    sheaf_runtime *runtime = places_make_runtime(places, host, error);
    if (!runtime)
        return NULL;
    bool is_new = !options->path && !options->bytes;
    sheaf_doc *doc =
        is_new ? sheaf_doc_new(runtime, error) : sheaf_doc_open_for(NULL, runtime, options, sizeof *options, error);
    sheaf_runtime_unref(runtime);
    if (!doc || is_new || !host || check_stand_in(doc, *options, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

static void release_stand_in(PyObject *capsule)
{
    sheaf_stand_in_free(PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *read_stand_in(const char *executable)
{
    py_call call = {0};
    call_release_gil(&call);
    sheaf_entry *host = sheaf_stand_in_read(executable, &call.error);
    call_take_gil(&call);
    PyObject *capsule = host ? PyCapsule_New(host, NULL, release_stand_in) : NULL;
    if (!capsule)
        sheaf_stand_in_free(host);
    return call_end(&call, capsule);
}

static PyObject *open_document(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    module_places places;
    sheaf_open_options options = {0};
    PyObject *bytes = NULL;
    if (!PyArg_ParseTuple(arguments, "O!O&|IyS", &document_type, &document, places_from_python, &places, &options.flags,
                          &options.path, &bytes))
        return NULL;
    if (bytes)
        options = (sheaf_open_options){NULL, PyBytes_AS_STRING(bytes), (size_t)PyBytes_GET_SIZE(bytes),
                                       .flags = options.flags};
    PyObject *stand_in = places.host ? read_stand_in(places.host) : NULL;
    if (places.host && !stand_in)
        return NULL;
    const sheaf_entry *host = stand_in ? PyCapsule_GetPointer(stand_in, NULL) : NULL;
    py_call call = {0};
    call_release_gil(&call);
    sheaf_doc *doc = open_in(&places, host, &options, &call.error);
    call_take_gil(&call);
    PyObject *result = call_end_with(&call, doc != NULL);
    if (result)
        Py_SETREF(result, document_fill(document, doc, stand_in));
    Py_XDECREF(stand_in);
    return result;
}

static PyObject *close_document(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    if (!PyArg_ParseTuple(arguments, "O!", &document_type, &document))
        return NULL;
    py_call call = {0};
    if (call_begin(&call, document)) {
        sheaf_doc *doc = document->doc;
        document->doc = NULL; /* first, since a child of fork may have this thread's work and not the thread */
        document->epoch++;
        close_without_gil(&call, doc);
    }
    return call_end_with(&call, true);
}

static PyObject *report(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    if (!PyArg_ParseTuple(arguments, "O!", &document_type, &document))
        return NULL;
    py_call call = {0};
    return call_end(&call, call_begin(&call, document) ? describe_report(sheaf_doc_report(document->doc)) : NULL);
}

/* ---- Saving ---- */

static PyObject *save(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    const char *path;
    unsigned flags;
    if (!PyArg_ParseTuple(arguments, "O!yI", &document_type, &document, &path, &flags))
        return NULL;
    py_call call = {0};
    if (!call_begin(&call, document))
        return call_end(&call, NULL);
    call_release_gil(&call);
    bool ok = sheaf_doc_save(document->doc, path, flags, &call.error);
    call_take_gil(&call);
    return call_end(&call, ok ? describe_findings(sheaf_doc_save_findings(document->doc)) : NULL);
}

static PyObject *save_bytes(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    unsigned flags;
    if (!PyArg_ParseTuple(arguments, "O!I", &document_type, &document, &flags))
        return NULL;
    py_call call = {0};
    if (!call_begin(&call, document))
        return call_end(&call, NULL);
    call_release_gil(&call);
    size_t size;
    char *saved = sheaf_doc_save_memory(document->doc, &size, flags, &call.error);
    call_take_gil(&call);
    const sheaf_findings *findings = sheaf_doc_save_findings(document->doc);
    PyObject *result = saved ? Py_BuildValue("y#N", saved, (Py_ssize_t)size, describe_findings(findings)) : NULL;
    sheaf_free(saved);
    return call_end(&call, result);
}

PyMethodDef document_functions[] = {{"open_document", open_document, METH_VARARGS, NULL},
                                    {"close_document", close_document, METH_VARARGS, NULL},
                                    {"report", report, METH_VARARGS, NULL},
                                    {"save", save, METH_VARARGS, NULL},
                                    {"save_bytes", save_bytes, METH_VARARGS, NULL},
                                    {0}};
