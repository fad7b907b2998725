/* What a script holds of an object: its document and its id. */
#ifndef PYTHON_CORE_OBJECT_H
#define PYTHON_CORE_OBJECT_H

#include "package.h"

#define BUILTIN_CLASS(name) SHEAF_BUILTIN_VENDOR "/" SHEAF_BUILTIN_MODULE "/" name

typedef struct py_object {
    PyObject ob_base;
    py_document *owner;
    uint64_t id;
    uint64_t epoch; /* the next two are only good while the document is in the same */
    void *address;
    const sheaf_shape *shape;
} py_object;

/* All of these are for use inside a call that has locked the document. */

/* None for NULL. */
PyObject *object_wrap(py_document *owner, void *address);

/* Where it is now; NULL if it is gone. */
void *object_address(py_call *call, py_object *object);

/* For an Object that must be of `owner`, or None. Anything else is refused. */
bool object_address_in(py_call *call, py_document *owner, PyObject *object, void **address);

/* call_begin for the object's document, and then object_address. */
void *call_begin_on(py_call *call, py_object *object);

#endif
