/* What the extension takes from the Python half of the package, and what its files give to that. _core.pyi has the
 * signatures. */
#ifndef PYTHON_CORE_PACKAGE_H
#define PYTHON_CORE_PACKAGE_H

#include "call.h"

typedef struct python_half {
    PyObject *raise_error, *raise_gone;
    PyObject *read, *assign; /* for what is more than one value */
    PyObject *dictionary_type, *attachment_type;
} python_half;

extern python_half package;

extern PyTypeObject document_type, object_type, run_type;

/* Gives a document that a script has just made its content, and a hold on the `stand_in`, which may be NULL. Call it
 * outside any call, and hand `doc` over. It gives None. */
PyObject *document_fill(py_document *document, sheaf_doc *doc, PyObject *stand_in);

extern PyMethodDef document_functions[], graph_functions[], read_functions[], edit_functions[], builtin_functions[],
    compare_functions[], catalog_functions[];

#endif
