/* Reading fields, and what an object is. */
#include "describe.h"
#include "values.h"

const char *name_from_python(PyObject *text)
{
    if (!PyUnicode_Check(text)) {
        PyErr_Format(PyExc_TypeError, "a field's name is a str, not %s", Py_TYPE(text)->tp_name);
        return NULL;
    }
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    if (!bytes || strlen(bytes) == (size_t)length)
        return bytes;
    PyErr_SetString(PyExc_ValueError, "embedded null character");
    return NULL;
}

size_t number_size(sheaf_type type)
{
    static const size_t sizes[] = {
        [SHEAF_TYPE_BOOL] = 1,   [SHEAF_TYPE_INT8] = 1,  [SHEAF_TYPE_INT16] = 2,  [SHEAF_TYPE_INT32] = 4,
        [SHEAF_TYPE_INT64] = 8,  [SHEAF_TYPE_UINT8] = 1, [SHEAF_TYPE_UINT16] = 2, [SHEAF_TYPE_UINT32] = 4,
        [SHEAF_TYPE_UINT64] = 8, [SHEAF_TYPE_FLOAT] = 4, [SHEAF_TYPE_DOUBLE] = 8};
    return (size_t)type < sizeof sizes / sizeof *sizes ? sizes[type] : 0;
}

PyObject *value_to_python(sheaf_value value)
{
    switch (value.type) {
    case SHEAF_TYPE_BOOL:
        return PyBool_FromLong(value.as.boolean);
    case SHEAF_TYPE_INT64:
        return PyLong_FromLongLong(value.as.integer);
    case SHEAF_TYPE_UINT64:
        return PyLong_FromUnsignedLongLong(value.as.natural);
    case SHEAF_TYPE_DOUBLE:
        return PyFloat_FromDouble(value.as.real);
    default:
        return text_to_python(value.as.string);
    }
}

/* The library gives a choice or a flag that has no name in digits. */
static PyObject *name_or_number(const char *word)
{
    return word[0] == '-' || Py_ISDIGIT(word[0]) ? PyLong_FromString(word, NULL, 10) : text_to_python(word);
}

static PyObject *set_of_flags(char *words)
{
    PyObject *flags = PyFrozenSet_New(NULL);
    for (const char *word; flags && (word = strtok_r(words, " ", &words));) {
        PyObject *flag = name_or_number(word);
        if (!flag || PySet_Add(flags, flag) < 0)
            Py_CLEAR(flags);
        Py_XDECREF(flag);
    }
    return flags;
}

static PyObject *read_as_text(py_call *call, const void *address, const char *path, const sheaf_field *field)
{
    char *text = sheaf_get_text(address, path, &call->error);
    if (!text)
        return NULL;
    PyObject *value;
    if (sheaf_field_is_text(field))
        value = text_to_python(text);
    else
        value = sheaf_field_is_flags(field) ? set_of_flags(text) : name_or_number(text);
    sheaf_free(text);
    return value;
}

static PyObject *read_value(py_call *call, py_object *object, const char *path)
{
    const void *address = call_begin_on(call, object);
    if (!address)
        return NULL;
    sheaf_value value;
    bool is_read = sheaf_get(address, path, &value, NULL);
    if (is_read && value.type == SHEAF_TYPE_REF)
        return object_wrap(object->owner, value.as.object);
    if (is_read && value.type != SHEAF_TYPE_INT64 && value.type != SHEAF_TYPE_UINT64)
        return value_to_python(value);
    /* An integer may be a choice, and sheaf_get refuses a text that fills its array. */
    const sheaf_field *field = sheaf_field_at(address, path, NULL);
    if (field && (is_read ? sheaf_field_enum_name(field) != NULL : sheaf_field_is_text(field)))
        return read_as_text(call, address, path, field);
    return is_read ? value_to_python(value) : Py_NewRef(Py_NotImplemented);
}

PyObject *value_get(py_object *object, PyObject *path)
{
    const char *text = name_from_python(path);
    if (!text)
        return NULL;
    py_call call = {0};
    return call_end(&call, read_value(&call, object, text));
}

/* Where value_get gives NotImplemented, this raises the reason. */
static PyObject *get(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *path;
    if (!PyArg_ParseTuple(arguments, "O!s", &object_type, &object, &path))
        return NULL;
    py_call call = {.is_about_field = true};
    PyObject *value = read_value(&call, object, path);
    if (value == Py_NotImplemented) {
        Py_CLEAR(value);
        sheaf_get(object->address, path, &(sheaf_value){0}, &call.error);
    }
    return call_end(&call, value);
}

static PyObject *count_items(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *path;
    if (!PyArg_ParseTuple(arguments, "O!s", &object_type, &object, &path))
        return NULL;
    py_call call = {.is_about_field = true};
    const void *address = call_begin_on(&call, object);
    size_t count;
    bool ok = address && sheaf_get_count(address, path, &count, &call.error);
    return call_end(&call, ok ? PyLong_FromSize_t(count) : NULL);
}

static PyObject *copy_numbers(py_call *call, const void *address, const char *path, size_t index, size_t count)
{
    /* With no room for them, this only checks that there are numbers, and as many. */
    if (!sheaf_get_numbers(address, path, index + count, 0, NULL, &call->error))
        return NULL;
    const sheaf_field *field = sheaf_field_at(address, path, &call->error);
    if (!field)
        return NULL;
    sheaf_type type = sheaf_field_type(field);
    PyObject *bytes = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * number_size(type)));
    if (bytes && !sheaf_get_numbers(address, path, index, count, PyByteArray_AS_STRING(bytes), &call->error))
        Py_CLEAR(bytes);
    return bytes ? Py_BuildValue("sN", sheaf_type_name(type), bytes) : NULL;
}

static PyObject *numbers(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *path;
    Py_ssize_t index, count;
    if (!PyArg_ParseTuple(arguments, "O!snn", &object_type, &object, &path, &index, &count))
        return NULL;
    if (index < 0 || count < 0)
        return PyErr_Format(PyExc_ValueError, "an index or a count is negative");
    py_call call = {.is_about_field = true};
    const void *address = call_begin_on(&call, object);
    return call_end(&call, address ? copy_numbers(&call, address, path, (size_t)index, (size_t)count) : NULL);
}

static PyObject *field_at(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    const char *path;
    if (!PyArg_ParseTuple(arguments, "O!s", &object_type, &object, &path))
        return NULL;
    py_call call = {.is_about_field = true};
    const void *address = call_begin_on(&call, object);
    const sheaf_field *field = address ? sheaf_field_at(address, path, &call.error) : NULL;
    return call_end(&call, field ? describe_field(field) : NULL);
}

static PyObject *ask(PyObject *arguments, PyObject *(*question)(const void *address))
{
    py_object *object;
    if (!PyArg_ParseTuple(arguments, "O!", &object_type, &object))
        return NULL;
    py_call call = {0};
    const void *address = call_begin_on(&call, object);
    return call_end(&call, address ? question(address) : NULL);
}

static PyObject *shape_description(const void *address)
{
    return describe_shape(sheaf_shape_of(address));
}

static PyObject *shape_address(const void *address)
{
    return PyLong_FromSize_t((uintptr_t)sheaf_shape_of(address));
}

static PyObject *placeholder_mark(const void *address)
{
    return PyBool_FromLong(sheaf_is_placeholder(address));
}

static PyObject *shape(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    return ask(arguments, shape_description);
}

static PyObject *shape_key(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    return ask(arguments, shape_address);
}

static PyObject *is_placeholder(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    return ask(arguments, placeholder_mark);
}

static PyObject *identify(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    if (!PyArg_ParseTuple(arguments, "O!", &object_type, &object))
        return NULL;
    return Py_BuildValue("OK", object->owner, (unsigned long long)object->id);
}

PyMethodDef read_functions[] = {{"get", get, METH_VARARGS, NULL},
                                {"count_items", count_items, METH_VARARGS, NULL},
                                {"numbers", numbers, METH_VARARGS, NULL},
                                {"field_at", field_at, METH_VARARGS, NULL},
                                {"shape", shape, METH_VARARGS, NULL},
                                {"shape_key", shape_key, METH_VARARGS, NULL},
                                {"is_placeholder", is_placeholder, METH_VARARGS, NULL},
                                {"identify", identify, METH_VARARGS, NULL},
                                {0}};
