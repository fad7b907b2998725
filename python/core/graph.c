/* Finding, copying, deleting and replacing objects. */
#include "describe.h"
#include "object.h"

static PyObject *root(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    if (!PyArg_ParseTuple(arguments, "O!", &document_type, &document))
        return NULL;
    py_call call = {0};
    return call_end(&call, call_begin(&call, document) ? object_wrap(document, sheaf_doc_root(document->doc)) : NULL);
}

static PyObject *set_root(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    PyObject *object;
    if (!PyArg_ParseTuple(arguments, "O!O", &document_type, &document, &object))
        return NULL;
    py_call call = {0};
    void *address;
    bool ok = call_begin(&call, document) && object_address_in(&call, document, object, &address);
    if (ok)
        sheaf_doc_set_root(document->doc, address);
    return call_end_with(&call, ok);
}

static PyObject *find(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    PyObject *number;
    if (!PyArg_ParseTuple(arguments, "O!O!", &document_type, &document, &PyLong_Type, &number))
        return NULL;
    uint64_t id = PyLong_AsUnsignedLongLong(number);
    if (PyErr_Occurred())
        return NULL;
    py_call call = {0};
    bool ok = call_begin(&call, document);
    return call_end(&call, ok ? object_wrap(document, sheaf_doc_find(document->doc, id)) : NULL);
}

/* By the shape, so that a placeholder counts as of the class that it stands for. The module and the vendor may be "".
 */
static bool is_of_class(const sheaf_shape *shape, const char *vendor, const char *module, const char *name)
{
    const sheaf_provider *provider;
    for (size_t up = 0; (provider = sheaf_shape_provider(shape, up)); up++)
        if (strcmp(sheaf_shape_ancestor(shape, up), name) == 0 && (!*module || strcmp(provider->name, module) == 0) &&
            (!*vendor || strcmp(provider->vendor, vendor) == 0))
            return true;
    return false;
}

static void **list_reached(py_call *call, const py_document *document)
{
    call_release_gil(call);
    void **reached = sheaf_doc_reached(document->doc, &call->error);
    call_take_gil(call);
    return reached;
}

/* Those that the root reaches, or else the others. */
static PyObject *objects(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    int wants_reached;
    const char *vendor = "", *module_name = "", *name = NULL;
    if (!PyArg_ParseTuple(arguments, "O!p|sss", &document_type, &document, &wants_reached, &name, &module_name,
                          &vendor))
        return NULL;
    py_call call = {0};
    void **reached = call_begin(&call, document) ? list_reached(&call, document) : NULL, **next_reached = reached;
    PyObject *list = reached ? PyList_New(0) : NULL;
    const sheaf_shape *shape = NULL;
    bool is_wanted = true;
    for (void *address = NULL; list && (address = sheaf_doc_next(document->doc, address));) {
        bool is_reached = address == *next_reached;
        next_reached += is_reached;
        if (is_reached != wants_reached)
            continue;
        if (name && sheaf_shape_of(address) != shape) {
            shape = sheaf_shape_of(address);
            is_wanted = is_of_class(shape, vendor, module_name, name);
        }
        if (is_wanted)
            list_add(&list, object_wrap(document, address));
    }
    sheaf_free(reached);
    return call_end(&call, list);
}

typedef struct holder_list {
    py_document *owner;
    PyObject *list;
} holder_list;

static bool add_holder(void *context, void *holder, const sheaf_field *field)
{
    holder_list *holders = context;
    list_add(&holders->list, Py_BuildValue("NO&", object_wrap(holders->owner, holder), TEXT(sheaf_field_name(field))));
    return holders->list != NULL;
}

static PyObject *referrers(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_object *object;
    if (!PyArg_ParseTuple(arguments, "O!", &object_type, &object))
        return NULL;
    py_call call = {0};
    const void *address = call_begin_on(&call, object);
    holder_list holders = {object->owner, address ? PyList_New(0) : NULL};
    if (holders.list)
        sheaf_referrers(address, add_holder, &holders);
    return call_end(&call, holders.list);
}

/* ---- Changing which objects there are ---- */

/* Of a tuple of objects. Release them with PyMem_Free. */
static void **addresses_of(py_call *call, py_document *document, PyObject *tuple)
{
    void **addresses = PyMem_Calloc((size_t)PyTuple_GET_SIZE(tuple), sizeof *addresses);
    if (!addresses)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; addresses && i < PyTuple_GET_SIZE(tuple); i++) {
        if (object_address_in(call, document, PyTuple_GET_ITEM(tuple, i), &addresses[i]) && !addresses[i])
            PyErr_SetString(PyExc_TypeError, "expected a sheaf.Object, not None");
        if (!addresses[i]) {
            PyMem_Free(addresses);
            return NULL;
        }
    }
    return addresses;
}

/* In place of call_release_gil, before the library frees or moves objects. */
static void begin_moving(py_call *call, py_document *document)
{
    document->epoch++;
    call_release_gil(call);
}

static PyObject *detach(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    PyObject *tuple;
    if (!PyArg_ParseTuple(arguments, "O!O!", &document_type, &document, &PyTuple_Type, &tuple))
        return NULL;
    py_call call = {0};
    void **addresses = call_begin(&call, document) ? addresses_of(&call, document, tuple) : NULL;
    if (!addresses)
        return call_end(&call, NULL);
    size_t count = (size_t)PyTuple_GET_SIZE(tuple);
    call_release_gil(&call);
    bool ok = call_refill(&call, document->doc, NULL, sheaf_detach(document->doc, addresses, count, &call.error));
    call_take_gil(&call);
    PyMem_Free(addresses);
    return call_end_with(&call, ok);
}

static PyObject *move_all(PyObject *arguments, bool (*move)(const py_document *document, sheaf_error **error))
{
    py_document *document;
    if (!PyArg_ParseTuple(arguments, "O!", &document_type, &document))
        return NULL;
    py_call call = {0};
    if (!call_begin(&call, document))
        return call_end(&call, NULL);
    begin_moving(&call, document);
    bool ok = call_refill(&call, document->doc, NULL, move(document, &call.error));
    call_take_gil(&call);
    return call_end_with(&call, ok);
}

static bool collect_objects(const py_document *document, sheaf_error **error)
{
    return sheaf_doc_collect(document->doc, error);
}

/* Only opening can tell whether a migration needed the application, and then leave no document. */
static bool refresh_objects(const py_document *document, sheaf_error **error)
{
    if (document->stand_in)
        return sheaf_fail(error, "a document with a stand-in for the application cannot be refreshed; open it again");
    return sheaf_doc_refresh(document->doc, NULL, NULL, error);
}

static PyObject *collect(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    return move_all(arguments, collect_objects);
}

static PyObject *refresh(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    return move_all(arguments, refresh_objects);
}

static PyObject *replace(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    PyObject *tuple;
    sheaf_replacement wanted = {0};
    if (!PyArg_ParseTuple(arguments, "O!zO!zss", &document_type, &document, &wanted.from, &PyTuple_Type, &tuple,
                          &wanted.to, &wanted.renamed, &wanted.dropped))
        return NULL;
    py_call call = {0};
    void **addresses = call_begin(&call, document) ? addresses_of(&call, document, tuple) : NULL;
    if (!addresses)
        return call_end(&call, NULL);
    wanted.objects = wanted.from ? NULL : addresses;
    wanted.count = wanted.from ? 0 : (size_t)PyTuple_GET_SIZE(tuple);
    begin_moving(&call, document);
    sheaf_findings *findings =
        sheaf_replace_for(NULL, document->doc, &wanted, 1, sizeof wanted, NULL, NULL, &call.error);
    bool ok = call_refill(&call, document->doc, NULL, findings != NULL);
    call_take_gil(&call);
    PyObject *list = ok ? describe_findings(findings) : NULL;
    sheaf_findings_free(findings);
    PyMem_Free(addresses);
    return call_end(&call, list);
}

static PyObject *copy(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    py_document *document;
    py_object *original;
    int follows;
    if (!PyArg_ParseTuple(arguments, "O!O!p", &document_type, &document, &object_type, &original, &follows))
        return NULL;
    py_call call = {0};
    bool is_open = call_begin_all(&call, (py_document *[]){document, original->owner}, 2);
    void *address = is_open ? object_address(&call, original) : NULL;
    if (!address)
        return call_end(&call, NULL);
    sheaf_selection selection = {&address, 1, .outside = follows ? SHEAF_OUTSIDE_FOLLOW : SHEAF_OUTSIDE_KEEP};
    call_release_gil(&call);
    sheaf_copies *copies = sheaf_copy(document->doc, &selection, &call.error);
    bool ok = copies != NULL;
    for (size_t i = 0; ok && i < sheaf_copies_count(copies); i++)
        ok = call_refill(&call, document->doc, sheaf_copies_object(copies, i), true);
    call_take_gil(&call);
    PyObject *made = ok ? object_wrap(document, sheaf_copies_object(copies, 0)) : NULL;
    sheaf_copies_free(copies);
    return call_end(&call, made);
}

PyMethodDef graph_functions[] = {{"root", root, METH_VARARGS, NULL},
                                 {"set_root", set_root, METH_VARARGS, NULL},
                                 {"find", find, METH_VARARGS, NULL},
                                 {"objects", objects, METH_VARARGS, NULL},
                                 {"referrers", referrers, METH_VARARGS, NULL},
                                 {"detach", detach, METH_VARARGS, NULL},
                                 {"collect", collect, METH_VARARGS, NULL},
                                 {"refresh", refresh, METH_VARARGS, NULL},
                                 {"replace", replace, METH_VARARGS, NULL},
                                 {"copy", copy, METH_VARARGS, NULL},
                                 {0}};
