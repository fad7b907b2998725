/* Whose terms an object is saved in: the installed class's, or those that it was stored in. */
#ifndef OBJECT_STORED_SAVED_TERMS_H
#define OBJECT_STORED_SAVED_TERMS_H

#include "catalog/match.h"

typedef struct saved_terms {
    memory_arena *arena;
    const shape_match *match;
    bool is_placeholder, keeps_identities;
    sheaf_shape ancestry;                /* only its levels */
    const shape_level **saved_levels;    /* for each level of the class, its place in `ancestry` */
    const shape_level **levels_once_set; /* likewise; see terms_level_once_set */
} saved_terms;

/* Needs the first four members. False if a class would be in the ancestry twice, or the arena runs out. */
bool terms_find_ancestry(saved_terms *terms);

/* For a stored field that the class has: whether its name, its place and its type stay on record. */
bool terms_keep_stored(const saved_terms *terms, size_t index);

/* Gives `field`, which stands for that stored field, its owner and what it has to remember of versions. */
void terms_label_as_stored(const saved_terms *terms, size_t index, sheaf_field *field);
void terms_label_as_installed(const saved_terms *terms, size_t index, sheaf_field *field);

/* What the class that declares one of the class's fields is saved as. */
const char *terms_owner_of(const saved_terms *terms, const sheaf_field *known);

/* Whether two fields of a class may be one, on its way between two modules that are out of step. */
bool fields_are_twins(const sheaf_shape *class_shape, const sheaf_field *a, const sheaf_field *b);

/* For a field of the class that was not stored: whether its default might hide a stored value, if it were saved. */
bool terms_hold_back_default(const saved_terms *terms, const sheaf_field *known);

/* Likewise: whether it is an older release's, which the recorded one no longer has. */
bool terms_default_is_removed(const saved_terms *terms, const sheaf_field *known);

/* Likewise: the level that replaces its owner's in `ancestry` once it is set, or NULL if that stays. */
const shape_level *terms_level_once_set(const saved_terms *terms, const sheaf_field *known);

/* For one that is held back: whether a migrate hook may change it while its value is still in another class. The result
 * is then saved as unset, so that it is kept if the two are unrelated, and gives way if they are not. */
bool terms_doubt_hook_result(const saved_terms *terms, const sheaf_field *known);

/* Whether some reference is weak that was stored as a strong one. */
bool pair_weakens(const sheaf_field *stored, const field_match *pair);

#endif
