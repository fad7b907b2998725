/* What it means for a history's steps that the objects of one layout get another class. */
#ifndef OBJECT_HISTORY_LAYOUT_CHANGE_H
#define OBJECT_HISTORY_LAYOUT_CHANGE_H

#include "object/stored/stored_view.h"

typedef enum layout_change {
    LAYOUT_KEEPS_RECORDS, /* each field keeps its type, or is dropped; or the objects stay as they are */
    LAYOUT_NEEDS_PAST,    /* the values keep their meaning, but records would not */
    LAYOUT_ENDS_UNDO      /* a class is migrated or loses an ancestor, or a field gets another type */
} layout_change;

/* `classes` are those that are bound to the variant's levels. Of no use once the arena has failed. */
layout_change layout_change_for(memory_arena *arena, const view_variant *variant, const sheaf_class *const *classes);

/* Whether it has fields that mean something only there, whatever class its objects get. */
static inline bool layout_always_needs_past(const object_layout *layout)
{
    return layout->is_placeholder || layout_needs_views(layout);
}

/* Whether records of the one are records of the other. */
bool types_share_records(const field_type *from, const field_type *to);

#endif
