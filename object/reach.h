/* The first half of a census: which objects a save will write. */
#ifndef OBJECT_REACH_H
#define OBJECT_REACH_H

#include "object/mark.h"

/* Runs the will_save hooks and checks every reference. `flags` are as for census_take. */
bool reach_find(sheaf_doc *doc, unsigned flags, reach *found, sheaf_error **error);

#endif
