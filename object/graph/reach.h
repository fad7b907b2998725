/* The first half of a census: which objects a save will write. */
#ifndef OBJECT_GRAPH_REACH_H
#define OBJECT_GRAPH_REACH_H

#include "object/graph/mark.h"

/* Runs the will_save hooks and checks every reference. `flags` are as for save_set_make. */
bool reach_find(sheaf_doc *doc, unsigned flags, reach *found, sheaf_error **error);

#endif
