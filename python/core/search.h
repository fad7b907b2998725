/* Where a script has said that modules are. */
#ifndef PYTHON_CORE_SEARCH_H
#define PYTHON_CORE_SEARCH_H

#include "call.h"

/* It borrows from a tuple of bytes, which never changes, and so serves without the GIL too. */
typedef struct module_places {
    const char *app, *host;        /* or NULL */
    PyObject *folders, *preferred; /* tuples of bytes */
} module_places;

/* For an "O&" of PyArg_ParseTuple. */
int places_from_python(PyObject *given, void *places);

/* Both may run without the GIL. The runtime's `host` may be NULL. */
sheaf_runtime *places_make_runtime(const module_places *places, const sheaf_entry *host, sheaf_error **error);
sheaf_catalog *places_scan(const module_places *places, sheaf_error **error);

#endif
