#include "quick.h"

#include "values.h"

#include <structmember.h>

enum {
    PROBES = 4
};

/* Closing starts a new epoch too. */
static bool is_at_rest(const py_object *object)
{
    return object->epoch == object->owner->epoch && !object->owner->is_in_call && object->address;
}

static bool peek(py_object *object, const sheaf_field *field, size_t index, PyObject **value)
{
    sheaf_value found;
    if (!field || !sheaf_peek(object->address, field, index, &found))
        return false;
    *value = found.type == SHEAF_TYPE_REF ? object_wrap(object->owner, found.as.object) : value_to_python(found);
    return true;
}

/* The field of that name, if it has that form and its values need no names. */
static const sheaf_field *plain_field(const py_object *object, PyObject *name, sheaf_form form)
{
    if (!PyUnicode_IS_ASCII(name) || PyUnicode_IsIdentifier(name) != 1)
        return NULL;
    const sheaf_field *field = sheaf_field_at(object->address, PyUnicode_DATA(name), NULL);
    return field && sheaf_field_form(field) == form && !sheaf_field_enum_name(field) ? field : NULL;
}

/* ---- Attributes ---- */

static known_name *entry_at(const py_object *object, const PyObject *name, size_t probe)
{
    uint64_t hash = ((uintptr_t)object->shape ^ (uintptr_t)name) * UINT64_C(0x9E3779B97F4A7C15);
    return &object->owner->names[((hash >> 32) + probe) % KNOWN_NAMES];
}

static const known_name *find_name(const py_object *object, const PyObject *name)
{
    for (size_t i = 0; object->owner->names && i < PROBES; i++) {
        const known_name *entry = entry_at(object, name, i);
        if (entry->name == name && entry->shape == object->shape && entry->epoch == object->epoch)
            return entry;
    }
    return NULL;
}

bool quick_get(py_object *object, PyObject *name, PyObject **value)
{
    const known_name *entry = is_at_rest(object) ? find_name(object, name) : NULL;
    return entry && peek(object, entry->field, 0, value);
}

void quick_learn(py_object *object, PyObject *name)
{
    py_document *document = object->owner;
    if (!is_at_rest(object) || !PyUnicode_CheckExact(name) || find_name(object, name))
        return;
    if (!document->names)
        document->names = PyMem_Calloc(KNOWN_NAMES, sizeof *document->names);
    if (!document->names)
        return;
    known_name *entry = entry_at(object, name, 0);
    for (size_t i = 1; i < PROBES && entry->epoch == object->epoch; i++)
        entry = entry_at(object, name, i);
    Py_XDECREF(entry->name);
    *entry = (known_name){object->shape, Py_NewRef(name), plain_field(object, name, SHEAF_FORM_SINGLE), object->epoch};
}

void quick_forget_names(py_document *document)
{
    for (size_t i = 0; document->names && i < KNOWN_NAMES; i++)
        Py_XDECREF(document->names[i].name);
    PyMem_Free(document->names);
    document->names = NULL;
}

/* ---- A run: an iterator over a list of single values, which ends early once the list may have moved ---- */

typedef struct py_run {
    PyObject ob_base;
    py_object *object;
    PyObject *path;
    const sheaf_field *field; /* NULL if it goes by the path */
    uint64_t epoch, edit_count;
    Py_ssize_t index;
} py_run;

static PyObject *make_run(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords))
{
    py_object *object;
    PyObject *path;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O!Un", &object_type, &object, &path, &index))
        return NULL;
    py_run *run = PyObject_New(py_run, type);
    if (!run)
        return NULL;
    run->object = (py_object *)Py_NewRef(object);
    run->path = Py_NewRef(path);
    run->field = is_at_rest(object) ? plain_field(object, path, SHEAF_FORM_LIST) : NULL;
    run->epoch = object->owner->epoch;
    run->edit_count = object->owner->edit_count;
    run->index = index;
    return (PyObject *)run;
}

static void release_run(PyObject *self)
{
    Py_DECREF(((py_run *)self)->object);
    Py_DECREF(((py_run *)self)->path);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *read_by_path(const py_run *run)
{
    PyObject *path = PyUnicode_FromFormat("%U[%zd]", run->path, run->index);
    PyObject *item = path ? value_get(run->object, path) : NULL;
    Py_XDECREF(path);
    if (item == Py_NotImplemented)
        Py_CLEAR(item);
    return item;
}

static PyObject *next_item(PyObject *self)
{
    py_run *run = (py_run *)self;
    if (run->epoch != run->object->owner->epoch || run->edit_count != run->object->owner->edit_count)
        return NULL;
    PyObject *item;
    if (!is_at_rest(run->object) || !peek(run->object, run->field, (size_t)run->index, &item))
        item = read_by_path(run);
    run->index += item != NULL;
    return item;
}

PyTypeObject run_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sheaf._core.Run",
    .tp_basicsize = sizeof(py_run),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = make_run,
    .tp_dealloc = release_run,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = next_item,
    .tp_members = (PyMemberDef[]){{"index", T_PYSSIZET, offsetof(py_run, index), READONLY, NULL}, {0}},
};
