/* An object and its undo states are stored in one shape, though a field may have an edit in some of them, and in others
 * a default that nobody set. Such a field arrives as unset in all, and then counts as edited in those that had the
 * edit. So undoing it after a refresh leaves no value that could hide another. */
#ifndef OBJECT_MIGRATE_PARTLY_SET_H
#define OBJECT_MIGRATE_PARTLY_SET_H

#include "object/stored/view_variant.h"

/* `match` is from the variant's shape. Gives the one to migrate by, or NULL if the arena runs out. If there is a field
 * whose place would depend on the undo state, it sets `*undecided` to that. */
const shape_match *match_partly_set(memory_arena *arena, const view_variant *variant, const shape_match *match,
                                    const sheaf_field **undecided);

/* For objects that get no class, and so cannot tell an edit from a default: a field for which that matters, or NULL. */
const sheaf_field *partly_set_with_rival(const view_variant *variant);

/* For an object that has arrived by that match, once its baselines are final. */
void partly_set_note_edits(const view_variant *variant, const shape_match *match, const void *stored_values,
                           void *object);

#endif
