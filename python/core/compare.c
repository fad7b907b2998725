/* Differences and merges. */
#include "describe.h"
#include "values.h"

typedef struct change_list {
    py_document *before, *after;
    PyObject *list;
} change_list;

static PyObject *object_with_id(py_document *document, uint64_t id)
{
    return object_wrap(document, id ? sheaf_doc_find(document->doc, id) : NULL);
}

/* A value, with its field if that has names for it. */
static PyObject *describe_side(py_document *document, const sheaf_value *value, const sheaf_field *field,
                               uint64_t target)
{
    if (!value || value->type == SHEAF_TYPE_REF)
        return Py_BuildValue("NO", object_with_id(document, target), Py_None);
    return Py_BuildValue("NN", value_to_python(*value),
                         describe_field(field && sheaf_field_enum_name(field) ? field : NULL));
}

static bool add_change(void *context, const sheaf_change *change)
{
    change_list *changes = context;
    const sheaf_shape *shape = change->new_shape ? change->new_shape : change->old_shape;
    /* clang-format off */
    list_add(&changes->list, Py_BuildValue("{si sK ss sO& sO& sN sN sn sn}",
        "kind", (int)change->kind,
        "id", (unsigned long long)change->id,
        "class_name", shape ? sheaf_shape_name(shape) : "",
        "path", TEXT(change->path ? change->path : ""),
        "key", TEXT(change->key),
        "old", describe_side(changes->before, change->old_value, change->old_field, change->old_target),
        "new", describe_side(changes->after, change->new_value, change->new_field, change->new_target),
        "old_index", (Py_ssize_t)change->old_index,
        "new_index", (Py_ssize_t)change->new_index));
    /* clang-format on */
    return changes->list != NULL;
}

static PyObject *diff(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    change_list changes;
    if (!PyArg_ParseTuple(arguments, "O!O!", &document_type, &changes.before, &document_type, &changes.after))
        return NULL;
    py_call call = {0};
    if (!call_begin_all(&call, (py_document *[]){changes.before, changes.after}, 2))
        return call_end(&call, NULL);
    call_release_gil(&call);
    sheaf_changes *found = sheaf_changes_between(changes.before->doc, changes.after->doc, &call.error);
    call_take_gil(&call);
    changes.list = found ? PyList_New(0) : NULL;
    if (changes.list && !sheaf_changes_list(found, add_change, &changes, &call.error))
        Py_CLEAR(changes.list);
    sheaf_changes_free(found);
    return call_end(&call, changes.list);
}

static PyObject *describe_conflicts(const sheaf_conflicts *conflicts)
{
    PyObject *list = PyList_New(0);
    const sheaf_conflict *conflict;
    for (size_t i = 0; list && (conflict = sheaf_conflicts_at(conflicts, i)); i++)
        /* clang-format off */
        list_add(&list, Py_BuildValue("{ss sK sO& sO& sO& sN}",
            "kind", sheaf_conflict_kind_name(conflict->kind),
            "id", (unsigned long long)conflict->id,
            "class_name", TEXT(conflict->class_name),
            "name", TEXT(conflict->name),
            "reason", TEXT(conflict->reason),
            "theirs_won", PyBool_FromLong(conflict->theirs_won)));
    /* clang-format on */
    return list;
}

/* A merge runs no hook, and a snapshot has the classes put their private state into their fields. */
static bool fetch_private_state(const py_call *call, sheaf_error **error)
{
    for (size_t i = 0; i < call->locked_count; i++) {
        sheaf_doc *doc = call->locked[i]->doc;
        sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, error);
        if (!snapshot)
            return false;
        sheaf_snapshot_free(snapshot);
        if (sheaf_doc_rescued(doc))
            return sheaf_fail(error, "%s", sheaf_error_message(sheaf_doc_rescued(doc)));
    }
    return true;
}

static PyObject *merge(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *result, *ours, *theirs, *base = NULL;
    unsigned flags;
    if (!PyArg_ParseTuple(arguments, "O!IO!O!|O!", &document_type, &result, &flags, &document_type, &ours,
                          &document_type, &theirs, &document_type, &base))
        return NULL;
    py_call call = {0};
    if (!call_begin_all(&call, (py_document *[]){base, ours, theirs}, 3))
        return call_end(&call, NULL);
    call_release_gil(&call);
    sheaf_conflicts *conflicts = NULL;
    sheaf_doc *merged = NULL;
    if (fetch_private_state(&call, &call.error))
        merged = sheaf_doc_merge(base ? base->doc : NULL, ours->doc, theirs->doc, flags, &conflicts, &call.error);
    call_take_gil(&call);
    PyObject *list = merged ? describe_conflicts(conflicts) : NULL;
    sheaf_conflicts_free(conflicts);
    if (!call_end(&call, list)) {
        sheaf_doc_close(merged);
        return NULL;
    }
    PyObject *none = document_fill(result, merged, ours->stand_in); /* it is in the runtime of ours */
    if (!none)
        Py_CLEAR(list);
    Py_XDECREF(none);
    return list;
}

PyMethodDef compare_functions[] = {{"diff", diff, METH_VARARGS, NULL}, {"merge", merge, METH_VARARGS, NULL}, {0}};
