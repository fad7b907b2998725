/* Paths into carried lists: reaching a carried member, and keeping a full item in step with an edit of a known one. */
#ifndef OBJECT_STORED_CARRIED_MEMBER_H
#define OBJECT_STORED_CARRIED_MEMBER_H

#include "catalog/match.h"
#include "object/values/value_path.h"

typedef struct member_search {
    const sheaf_field *(*find)(const sheaf_shape *shape, const void *name); /* NULL if the struct has none */
    const void *name;
    bool is_for_writing;
} member_search;

/* For a path that has come as far as a known item: sets the field and the base of `step` to a carried member of that
 * item. If there is no such member, it gives false and no error. */
bool carried_member_find(value_path *path, const member_search *search, path_step *step, sheaf_error **error);

/* A known member that is to be repeated in its full item. */
typedef struct member_edit {
    const sheaf_field *known; /* NULL if there is nothing to do */
    field_match pair;
    const void *known_base;
    void *full_base;
} member_edit;

/* Call these before and after writing through a path. They give false when memory runs out. */
bool member_edit_begin(member_edit *edit, value_path *path);
bool member_edit_end(const member_edit *edit, const value_path *path);

#endif
