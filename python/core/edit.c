/* Writing fields, and making objects. */
#include "describe.h"
#include "values.h"

/* Turns the values of one call into the library's. It runs no Python code. */
typedef struct converter {
    py_call *call;
    py_document *owner;
    PyObject *texts; /* a list that keeps the strings' bytes, made on first need */
} converter;

bool value_is_single(PyObject *value)
{
    return value == Py_None || PyLong_Check(value) || PyFloat_Check(value) || PyUnicode_Check(value) ||
           PyObject_TypeCheck(value, &object_type);
}

static bool convert_integer(PyObject *given, sheaf_value *value)
{
    int overflow;
    *value = sheaf_int(PyLong_AsLongLongAndOverflow(given, &overflow));
    if (!overflow)
        return true;
    *value = sheaf_uint(PyLong_AsUnsignedLongLong(given));
    if (!PyErr_Occurred())
        return true;
    PyErr_Clear();
    /* Only a real field can hold it, and only if a double does. A subclass's own comparison must not run. */
    *value = sheaf_double(PyLong_AsDouble(given));
    PyErr_Clear();
    PyObject *rounded = PyLong_FromDouble(value->as.real);
    PyObject *is_equal = rounded ? PyLong_Type.tp_richcompare(rounded, given, Py_EQ) : NULL;
    bool ok = is_equal == Py_True;
    Py_XDECREF(is_equal);
    Py_XDECREF(rounded);
    return ok;
}

static bool convert_string(converter *values, PyObject *given, sheaf_value *value)
{
    if (!values->texts)
        values->texts = PyList_New(0);
    PyObject *bytes = values->texts ? PyUnicode_AsEncodedString(given, "utf-8", "surrogateescape") : NULL;
    char *text = NULL;
    bool ok = bytes && PyBytes_AsStringAndSize(bytes, &text, NULL) == 0 && PyList_Append(values->texts, bytes) == 0;
    Py_XDECREF(bytes);
    *value = sheaf_string(text);
    return ok;
}

/* None becomes a reference; `is_for_string` makes it a string. */
static bool convert(converter *values, PyObject *given, bool is_for_string, sheaf_value *value)
{
    if (PyLong_Check(given) && !convert_integer(given, value)) {
        values->call->unfit = "no field can hold so large a number exactly";
        return false;
    }
    if (PyLong_Check(given))
        return true;
    if (PyFloat_Check(given)) {
        *value = sheaf_double(PyFloat_AS_DOUBLE(given));
        return true;
    }
    if (PyUnicode_Check(given))
        return convert_string(values, given, value);
    *value = given == Py_None && is_for_string ? sheaf_string(NULL) : sheaf_ref(NULL);
    return given == Py_None || object_address_in(values->call, values->owner, given, &value->as.object);
}

static bool is_string_at(const void *address, const char *path)
{
    const sheaf_field *field = sheaf_field_at(address, path, NULL);
    return field && sheaf_field_type(field) == SHEAF_TYPE_STRING;
}

PyObject *value_set(py_object *object, PyObject *path, PyObject *value)
{
    const char *text = name_from_python(path);
    if (!text)
        return NULL;
    py_call call = {.is_about_field = true};
    converter values = {&call, object->owner, NULL};
    void *address = call_begin_on(&call, object);
    sheaf_value converted;
    bool ok = address && convert(&values, value, value == Py_None && is_string_at(address, text), &converted) &&
              call_refill(&call, object->owner->doc, address, sheaf_set(address, text, converted, &call.error));
    Py_XDECREF(values.texts);
    return call_end_with(&call, ok);
}

/* ---- Several edits as one ---- */

/* Each is a tuple of a kind, a path, an index, a count, a type and a value. The type is that of the field for a value,
 * and that of the numbers for bytes. */
static bool convert_edit(converter *values, PyObject *given, sheaf_edit *edit)
{
    if (!PyTuple_Check(given) || PyTuple_GET_SIZE(given) != 6) {
        PyErr_SetString(PyExc_TypeError, "an edit is a tuple of six");
        return false;
    }
    /* PyLong_AsSize_t takes only an int, where PyArg_ParseTuple would call __index__. */
    size_t numbers[5] = {0};
    for (size_t i = 0; i < 5 && !PyErr_Occurred(); i++)
        numbers[i] = i == 1 ? 0 : PyLong_AsSize_t(PyTuple_GET_ITEM(given, i));
    const char *path = PyErr_Occurred() ? NULL : name_from_python(PyTuple_GET_ITEM(given, 1));
    if (!path)
        return false;
    *edit = (sheaf_edit){(sheaf_edit_kind)numbers[0], (sheaf_type)numbers[4], path, .index = numbers[2],
                         .count = numbers[3]};
    PyObject *value = PyTuple_GET_ITEM(given, 5);
    if (edit->kind == SHEAF_EDIT_SET)
        return convert(values, value, edit->number_type == SHEAF_TYPE_STRING, &edit->value);
    if (edit->kind != SHEAF_EDIT_NUMBERS)
        return true;
    size_t size = number_size(edit->number_type);
    if (!PyBytes_Check(value) || size == 0 || edit->count > (size_t)PyBytes_GET_SIZE(value) / size) {
        PyErr_SetString(PyExc_ValueError, "the bytes do not hold those numbers");
        return false;
    }
    edit->numbers = PyBytes_AS_STRING(value);
    return true;
}

/* Release them with PyMem_Free. */
static sheaf_edit *convert_edits(converter *values, PyObject *given)
{
    size_t count = (size_t)PyTuple_GET_SIZE(given);
    sheaf_edit *edits = PyMem_Calloc(count, sizeof *edits);
    if (!edits)
        PyErr_NoMemory();
    for (size_t i = 0; edits && i < count; i++) {
        if (!convert_edit(values, PyTuple_GET_ITEM(given, i), &edits[i])) {
            PyMem_Free(edits);
            return NULL;
        }
    }
    return edits;
}

static PyObject *edit(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O!O!", &object_type, &object, &PyTuple_Type, &given))
        return NULL;
    py_call call = {.is_about_field = true};
    converter values = {&call, object->owner, NULL};
    void *address = call_begin_on(&call, object);
    sheaf_edit *edits = address ? convert_edits(&values, given) : NULL;
    object->owner->edit_count++;
    bool ok = edits && sheaf_edit_fields(address, edits, (size_t)PyTuple_GET_SIZE(given), &call.error);
    ok = edits && call_refill(&call, object->owner->doc, address, ok);
    PyMem_Free(edits);
    Py_XDECREF(values.texts);
    return call_end_with(&call, ok);
}

/* ---- New objects ---- */

static PyObject *make_object(converter *values, const char *class_name, const sheaf_edit *edits, size_t count)
{
    sheaf_named_value *named = PyMem_Calloc(count, sizeof *named);
    if (!named)
        return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++)
        named[i] = (sheaf_named_value){edits[i].path, edits[i].value};
    call_release_gil(values->call); /* it may load modules */
    void *address =
        sheaf_new_with_sized(NULL, values->owner->doc, class_name, named, sizeof *named, count, &values->call->error);
    bool ok = address && call_refill(values->call, values->owner->doc, address, true);
    call_take_gil(values->call);
    PyMem_Free(named);
    return ok ? object_wrap(values->owner, address) : NULL;
}

static PyObject *new_object(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    const char *class_name;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O!sO!", &document_type, &document, &class_name, &PyTuple_Type, &given))
        return NULL;
    py_call call = {.is_about_field = true};
    converter values = {&call, document, NULL};
    sheaf_edit *edits = call_begin(&call, document) ? convert_edits(&values, given) : NULL;
    PyObject *made = edits ? make_object(&values, class_name, edits, (size_t)PyTuple_GET_SIZE(given)) : NULL;
    PyMem_Free(edits);
    Py_XDECREF(values.texts);
    return call_end(&call, made);
}

PyMethodDef edit_functions[] = {
    {"edit", edit, METH_VARARGS, NULL}, {"new_object", new_object, METH_VARARGS, NULL}, {0}};
