/* Dictionaries and attachments. */
#include "describe.h"
#include "object.h"

/* The wrapper's type proves nothing: the object may have been replaced since. */
static void *begin_on_builtin(py_call *call, py_object *object, const char *class_name)
{
    const void *address = call_begin_on(call, object);
    void *builtin = address ? sheaf_cast_for(NULL, address, class_name) : NULL;
    if (address && !builtin)
        call->unfit = "the object is of another class";
    return builtin;
}

#define DICTIONARY BUILTIN_CLASS("sheaf_dictionary")
#define ATTACHMENT BUILTIN_CLASS("sheaf_attachment")

static PyObject *dictionary_get(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *key;
    if (!PyArg_ParseTuple(arguments, "O!y", &object_type, &object, &key))
        return NULL;
    py_call call = {0};
    const sheaf_dictionary *dictionary = begin_on_builtin(&call, object, DICTIONARY);
    if (!dictionary)
        return call_end(&call, NULL);
    if (!sheaf_dictionary_has(dictionary, key))
        return call_end(&call, Py_NewRef(Py_NotImplemented));
    return call_end(&call, object_wrap(object->owner, sheaf_dictionary_get(dictionary, key)));
}

static PyObject *dictionary_set(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *key;
    PyObject *value;
    if (!PyArg_ParseTuple(arguments, "O!yO", &object_type, &object, &key, &value))
        return NULL;
    py_call call = {0};
    sheaf_dictionary *dictionary = begin_on_builtin(&call, object, DICTIONARY);
    void *target;
    bool ok = dictionary && object_address_in(&call, object->owner, value, &target) &&
              sheaf_dictionary_set(dictionary, key, target, &call.error);
    return call_end_with(&call, ok);
}

static PyObject *dictionary_remove(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *key;
    if (!PyArg_ParseTuple(arguments, "O!y", &object_type, &object, &key))
        return NULL;
    py_call call = {0};
    sheaf_dictionary *dictionary = begin_on_builtin(&call, object, DICTIONARY);
    return call_end(&call, dictionary ? PyBool_FromLong(sheaf_dictionary_remove(dictionary, key)) : NULL);
}

static PyObject *dictionary_keys(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    if (!PyArg_ParseTuple(arguments, "O!", &object_type, &object))
        return NULL;
    py_call call = {0};
    const sheaf_dictionary *dictionary = begin_on_builtin(&call, object, DICTIONARY);
    PyObject *list = dictionary ? PyList_New(0) : NULL;
    for (size_t i = 0; list && i < sheaf_dictionary_count(dictionary); i++)
        if (sheaf_dictionary_key(dictionary, i))
            list_add(&list, text_to_python(sheaf_dictionary_key(dictionary, i)));
    return call_end(&call, list);
}

static PyObject *attachment_size(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    if (!PyArg_ParseTuple(arguments, "O!", &object_type, &object))
        return NULL;
    py_call call = {0};
    const sheaf_attachment *attachment = begin_on_builtin(&call, object, ATTACHMENT);
    return call_end(&call, attachment ? PyLong_FromUnsignedLongLong(sheaf_attachment_size(attachment)) : NULL);
}

static PyObject *attachment_read(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    Py_ssize_t offset, size;
    if (!PyArg_ParseTuple(arguments, "O!nn", &object_type, &object, &offset, &size))
        return NULL;
    if (offset < 0 || size < 0)
        return PyErr_Format(PyExc_ValueError, "an offset or a size is negative");
    py_call call = {0};
    const sheaf_attachment *attachment = begin_on_builtin(&call, object, ATTACHMENT);
    PyObject *bytes = attachment ? PyBytes_FromStringAndSize(NULL, size) : NULL;
    if (!bytes)
        return call_end(&call, NULL);
    char *room = PyBytes_AS_STRING(bytes);
    call_release_gil(&call);
    bool ok = sheaf_attachment_read(attachment, (uint64_t)offset, room, (size_t)size, &call.error);
    call_take_gil(&call);
    if (!ok)
        Py_CLEAR(bytes);
    return call_end(&call, bytes);
}

/* The source is the content, or the path of a file. */
static PyObject *attach(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    const char *name;
    PyObject *source;
    int is_path;
    if (!PyArg_ParseTuple(arguments, "O!zSp", &document_type, &document, &name, &source, &is_path))
        return NULL;
    char *bytes;
    Py_ssize_t size = 0;
    if (PyBytes_AsStringAndSize(source, &bytes, is_path ? NULL : &size) < 0)
        return NULL;
    py_call call = {0};
    if (!call_begin(&call, document))
        return call_end(&call, NULL);
    call_release_gil(&call);
    sheaf_attachment *attachment = is_path ? sheaf_attach_file(document->doc, name, bytes, &call.error)
                                           : sheaf_attach_memory(document->doc, name, bytes, (size_t)size, &call.error);
    call_take_gil(&call);
    return call_end(&call, attachment ? object_wrap(document, attachment) : NULL);
}

PyMethodDef builtin_functions[] = {{"dictionary_get", dictionary_get, METH_VARARGS, NULL},
                                   {"dictionary_set", dictionary_set, METH_VARARGS, NULL},
                                   {"dictionary_remove", dictionary_remove, METH_VARARGS, NULL},
                                   {"dictionary_keys", dictionary_keys, METH_VARARGS, NULL},
                                   {"attachment_size", attachment_size, METH_VARARGS, NULL},
                                   {"attachment_read", attachment_read, METH_VARARGS, NULL},
                                   {"attach", attach, METH_VARARGS, NULL},
                                   {0}};
