/* Single values, to and from Python. */
#ifndef PYTHON_CORE_VALUES_H
#define PYTHON_CORE_VALUES_H

#include "object.h"

/* NotImplemented if the path does not lead to one value. */
PyObject *value_get(py_object *object, PyObject *path);

/* For a number or a string. */
PyObject *value_to_python(sheaf_value value);

/* Whether it is None, a bool, an int, a float, a str or an Object. */
bool value_is_single(PyObject *value);

/* Gives None. */
PyObject *value_set(py_object *object, PyObject *path, PyObject *value);

/* In bytes; 0 if the type is no number. */
size_t number_size(sheaf_type type);

/* The UTF-8 of a path or a name, which lasts as long as `text`. */
const char *name_from_python(PyObject *text);

#endif
