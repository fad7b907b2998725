/* What the library describes, copied into dicts whose keys are the attributes of the classes in descriptions.py. */
#ifndef PYTHON_CORE_DESCRIBE_H
#define PYTHON_CORE_DESCRIBE_H

#include "call.h"

/* None for NULL. Bytes that are not UTF-8 become surrogates, as in file names, and are written back as they were. */
PyObject *text_to_python(const char *text);

/* For an "O&" of Py_BuildValue. */
PyObject *convert_text(void *text);
#define TEXT(text) convert_text, (void *)(text)

/* Hands `item` over. If that is NULL or cannot be added, it releases the list and leaves NULL. */
void list_add(PyObject **list, PyObject *item);

/* These give None for NULL. */
PyObject *describe_field(const sheaf_field *field);
PyObject *describe_shape(const sheaf_shape *shape);
PyObject *describe_report(const sheaf_report *report);

/* An empty list for NULL. */
PyObject *describe_findings(const sheaf_findings *findings);

PyObject *describe_module(const sheaf_module_info *module);
PyObject *describe_class(const sheaf_class_info *info);

#endif
