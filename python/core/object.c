#include "object.h"

#include "describe.h"
#include "quick.h"
#include "values.h"

static PyTypeObject *type_for(const void *address)
{
    /* Two questions spare most objects the two casts. */
    const sheaf_class *cls = sheaf_class_of(address);
    if (!cls || sheaf_class_name(cls)[0] != 's')
        return &object_type;
    if (sheaf_cast_for(NULL, address, BUILTIN_CLASS("sheaf_dictionary")))
        return (PyTypeObject *)package.dictionary_type;
    if (sheaf_cast_for(NULL, address, BUILTIN_CLASS("sheaf_attachment")))
        return (PyTypeObject *)package.attachment_type;
    return &object_type;
}

PyObject *object_wrap(py_document *owner, void *address)
{
    if (!address)
        Py_RETURN_NONE;
    /* All is read first: outside a call, allocating may run the collector, and so a script. */
    uint64_t id = sheaf_id(address), epoch = owner->epoch;
    const sheaf_shape *shape = sheaf_shape_of(address);
    PyTypeObject *type = type_for(address);
    py_object *object = type == &object_type ? PyObject_New(py_object, type) : (py_object *)type->tp_alloc(type, 0);
    if (!object)
        return NULL;
    object->owner = (py_document *)Py_NewRef(owner);
    object->id = id;
    object->address = address;
    object->shape = shape;
    object->epoch = epoch;
    return (PyObject *)object;
}

void *object_address(py_call *call, py_object *object)
{
    if (object->epoch != object->owner->epoch) {
        object->address = object->address ? sheaf_doc_find(object->owner->doc, object->id) : NULL;
        object->shape = sheaf_shape_of(object->address);
        object->epoch = object->owner->epoch;
    }
    if (!object->address)
        call->gone = "the object is no longer in its document";
    return object->address;
}

bool object_address_in(py_call *call, py_document *owner, PyObject *object, void **address)
{
    *address = NULL;
    if (object == Py_None)
        return true;
    if (!PyObject_TypeCheck(object, &object_type)) {
        PyErr_Format(PyExc_TypeError, "expected a sheaf.Object, not %s", Py_TYPE(object)->tp_name);
        return false;
    }
    if (((py_object *)object)->owner != owner) {
        PyErr_SetString(PyExc_ValueError, "the object is of another document; Document.copy brings it over");
        return false;
    }
    *address = object_address(call, (py_object *)object);
    return *address != NULL;
}

void *call_begin_on(py_call *call, py_object *object)
{
    return call_begin(call, object->owner) ? object_address(call, object) : NULL;
}

/* ---- The type ---- */

static void release(PyObject *self)
{
    py_document *owner = ((py_object *)self)->owner;
    Py_TYPE(self)->tp_free(self);
    Py_DECREF(owner);
}

static PyObject *get_item(PyObject *self, PyObject *path)
{
    PyObject *value = value_get((py_object *)self, path);
    if (value != Py_NotImplemented)
        return value;
    Py_DECREF(value);
    return PyObject_CallFunctionObjArgs(package.read, self, path, NULL);
}

static int set_item(PyObject *self, PyObject *path, PyObject *value)
{
    if (!value) {
        PyErr_SetString(PyExc_TypeError, "a field cannot be deleted");
        return -1;
    }
    PyObject *result = value_is_single(value) ? value_set((py_object *)self, path, value)
                                              : PyObject_CallFunctionObjArgs(package.assign, self, path, value, NULL);
    Py_XDECREF(result);
    return result ? 0 : -1;
}

static bool is_special(PyObject *name)
{
    return PyUnicode_Check(name) && PyUnicode_GET_LENGTH(name) > 2 && PyUnicode_READ_CHAR(name, 0) == '_' &&
           PyUnicode_READ_CHAR(name, 1) == '_';
}

static PyObject *get_attribute(PyObject *self, PyObject *name)
{
    bool has_only_fields = Py_IS_TYPE(self, &object_type);
    PyObject *value;
    if (has_only_fields && quick_get((py_object *)self, name, &value))
        return value;
    if (has_only_fields && !is_special(name)) {
        quick_learn((py_object *)self, name);
        return get_item(self, name);
    }
    PyObject *attribute = PyObject_GenericGetAttr(self, name);
    if (attribute || is_special(name) || !PyErr_ExceptionMatches(PyExc_AttributeError))
        return attribute;
    PyErr_Clear();
    return get_item(self, name);
}

static PyObject *compare(PyObject *self, PyObject *other, int operation)
{
    if (!PyObject_TypeCheck(other, &object_type) || (operation != Py_EQ && operation != Py_NE))
        Py_RETURN_NOTIMPLEMENTED;
    const py_object *a = (py_object *)self, *b = (py_object *)other;
    return PyBool_FromLong((a->owner == b->owner && a->id == b->id) == (operation == Py_EQ));
}

static Py_hash_t hash(PyObject *self)
{
    return (Py_hash_t)(((py_object *)self)->id & PY_SSIZE_T_MAX);
}

static PyObject *show(PyObject *self)
{
    py_call call = {0};
    const void *address = call_begin_on(&call, (py_object *)self);
    const char *name = address ? sheaf_shape_name(sheaf_shape_of(address)) : "gone";
    return call_end(&call, PyUnicode_FromFormat("<%s #%llu>", name, (unsigned long long)((py_object *)self)->id));
}

static PyObject *list_attributes(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    PyObject *fields = PyObject_CallFunction(package.read, "Os", self, "");
    PyObject *names = fields ? PyObject_Dir(fields) : NULL;
    Py_XDECREF(fields);
    return names;
}

PyTypeObject object_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sheaf.Object",
    .tp_doc = "An object of a document. Its fields are its attributes, and object[path] takes any path.",
    .tp_basicsize = sizeof(py_object),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .tp_dealloc = release,
    .tp_getattro = get_attribute,
    .tp_setattro = set_item,
    .tp_as_mapping = &(PyMappingMethods){.mp_subscript = get_item, .mp_ass_subscript = set_item},
    .tp_richcompare = compare,
    .tp_hash = hash,
    .tp_repr = show,
    .tp_methods = (PyMethodDef[]){{"__dir__", list_attributes, METH_NOARGS, NULL}, {0}},
};
