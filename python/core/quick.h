/* Reading in loops, without a call: no path is parsed and no lock is taken. While this thread has the GIL and the
 * document is in no call, nothing else can touch it. */
#ifndef PYTHON_CORE_QUICK_H
#define PYTHON_CORE_QUICK_H

#include "object.h"

/* False if the attribute has to be read the ordinary way. Otherwise `*value` is it, or NULL with an exception. */
bool quick_get(py_object *object, PyObject *name, PyObject **value);

/* Has quick_get know the name for objects of this one's shape, if it can. */
void quick_learn(py_object *object, PyObject *name);

void quick_forget_names(py_document *document);

#endif
