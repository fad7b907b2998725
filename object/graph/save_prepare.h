/* The first half of making a save set: finding the objects that a save will write. */
#ifndef OBJECT_GRAPH_SAVE_PREPARE_H
#define OBJECT_GRAPH_SAVE_PREPARE_H

#include "object/graph/mark.h"
#include "object/graph/patches.h"

/* Runs the will_save hooks, marks the objects and checks every value. `flags` are as for save_set_make. `marked` and
 * `patches` are empty before, and to be freed afterwards either way. */
bool save_prepare(sheaf_doc *doc, unsigned flags, marked_objects *marked, patch_set *patches, sheaf_error **error);

#endif
