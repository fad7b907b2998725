/* Putting a load's last failure into words, with the chain of imports that led there. */
#ifndef LOADER_LOAD_LOAD_FAILURE_H
#define LOADER_LOAD_LOAD_FAILURE_H

#include "loader/load/load.h"

/* As an error. Returns false. */
bool fail_load(const module_load *load, sheaf_error **error);

/* As an error that carries a report of the plan's `wanted_class`. Returns false. */
bool fail_load_of_class(const module_load *load, sheaf_error **error);

/* As a hole in a report, for the class at `index`. Fails only without memory. */
bool load_report(const module_load *load, sheaf_report *report, size_t index, sheaf_error **error);

#endif
