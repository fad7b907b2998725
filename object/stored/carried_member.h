/* Paths into carried lists: reaching a carried member, and keeping a full item in step with an edit of a known one. */
#ifndef OBJECT_STORED_CARRIED_MEMBER_H
#define OBJECT_STORED_CARRIED_MEMBER_H

#include "object/stored/carried_list.h"
#include "object/values/value_path.h"

typedef struct member_search {
    const sheaf_field *(*find)(const sheaf_shape *shape, const void *name); /* NULL if the struct has none */
    const void *name;
    bool is_for_writing;
} member_search;

/* For a path that has come as far as a known item: sets the field and the base of `step` to a carried member of that
 * item. If there is no such member, it gives false and no error. */
bool carried_member_find(value_path *path, const member_search *search, path_step *step, sheaf_error **error);

/* Where a full item repeats what a path leads to. */
typedef struct repetition {
    const path_step *step;
    field_match pair; /* of that step's field */
    char *full_base;
    char *value; /* NULL if the whole member has to be repeated */
} repetition;

/* There may be one in the object's full list, and one for each tagged item on the way. */
typedef struct member_edit {
    repetition repetitions[SHAPE_MAX_NESTING + 1];
    size_t count;
    const list_splice *splice;
} member_edit;

/* Call these before and after writing through a path. `splice` is for a path to a list that changes its length,
 * and otherwise NULL. They give false when memory runs out. */
bool member_edit_begin(member_edit *edit, value_path *path, const list_splice *splice);
bool member_edit_end(const member_edit *edit, const value_path *path);

#endif
