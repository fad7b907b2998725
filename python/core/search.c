#include "search.h"

static bool is_text(PyObject *given)
{
    char *text;
    return PyBytes_AsStringAndSize(given, &text, NULL) == 0;
}

static bool are_texts(PyObject *tuple)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++)
        if (!is_text(PyTuple_GET_ITEM(tuple, i)))
            return false;
    return true;
}

/* NULL past the last. */
static const char *text_at(PyObject *tuple, Py_ssize_t index)
{
    return index < PyTuple_GET_SIZE(tuple) ? PyBytes_AS_STRING(PyTuple_GET_ITEM(tuple, index)) : NULL;
}

int places_from_python(PyObject *given, void *places)
{
    module_places *made = places;
    PyObject *app, *host;
    if (!PyArg_ParseTuple(given, "OOO!O!", &app, &host, &PyTuple_Type, &made->folders, &PyTuple_Type, &made->preferred))
        return false;
    if ((app != Py_None && !is_text(app)) || (host != Py_None && !is_text(host)))
        return false;
    made->app = app == Py_None ? NULL : PyBytes_AS_STRING(app);
    made->host = host == Py_None ? NULL : PyBytes_AS_STRING(host);
    return are_texts(made->folders) && are_texts(made->preferred);
}

static sheaf_search *make_search(const module_places *places, sheaf_error **error)
{
    sheaf_search *search = sheaf_search_new(places->app, NULL, error);
    bool ok = search != NULL;
    const char *text;
    for (Py_ssize_t i = 0; ok && (text = text_at(places->folders, i)); i++)
        ok = sheaf_search_add_path(search, text, NULL, error);
    for (Py_ssize_t i = 0; ok && (text = text_at(places->preferred, i)); i++)
        ok = sheaf_search_prefer(search, text, error);
    if (ok)
        return search;
    sheaf_search_free(search);
    return NULL;
}

sheaf_catalog *places_scan(const module_places *places, sheaf_error **error)
{
    sheaf_search *search = make_search(places, error);
    bool ok = search && sheaf_search_set_host_file(search, places->host, error);
    sheaf_catalog *catalog = ok ? sheaf_search_scan(search, error) : NULL;
    sheaf_search_free(search);
    return catalog;
}

/* The runtime gets the application's folders and not its name. With that it would set signal handlers, and hold what
 * crashes in a script against the application. */
sheaf_runtime *places_make_runtime(const module_places *places, const sheaf_entry *host, sheaf_error **error)
{
    sheaf_search *search = make_search(places, error);
    sheaf_runtime *runtime = search ? sheaf_runtime_new(&(sheaf_options){.host = host}, error) : NULL;
    bool ok = runtime != NULL;
    const char *text;
    for (size_t i = 0; ok && (text = sheaf_search_folder(search, i)); i++)
        ok = sheaf_runtime_add_path(runtime, text, error);
    for (Py_ssize_t i = 0; ok && (text = text_at(places->preferred, i)); i++)
        ok = sheaf_runtime_prefer(runtime, text, error);
    sheaf_search_free(search);
    if (ok)
        return runtime;
    sheaf_runtime_unref(runtime);
    return NULL;
}
