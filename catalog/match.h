/* How the objects of one shape become objects of another: the one comparison that opening, checking,
 * refreshing and `sheaf compat` share. */
#ifndef CATALOG_MATCH_H
#define CATALOG_MATCH_H

#include "catalog/shape.h"

typedef enum field_fate {
    FIELD_KEPT,        /* its values fit as they are, or once widened */
    FIELD_NARROWED,    /* each value has to be tried */
    FIELD_CARRIED,     /* the other shape has no such field */
    FIELD_DROPPED,     /* the same, and it says that the field is not wanted */
    FIELD_INCOMPATIBLE /* it has one, of a type that cannot take these values */
} field_fate;

typedef struct field_match {
    field_fate fate;
    const sheaf_field *to;           /* NULL if carried or dropped */
    bool migrated;                   /* the version of `to`'s class was raised: a hook may see to what does not fit */
    const struct shape_match *items; /* for two lists of structs */
} field_match;

typedef struct shape_match {
    const sheaf_shape *from, *to;
    const field_match *fields;       /* one for each of `from` */
    const unsigned *old_versions;    /* for each level of `to`, its version in `from`; 0 if it was not there */
    const shape_level *too_old;      /* a level of `to` whose version is below that in `from`, or NULL */
    const sheaf_field *incompatible; /* a field of `from` that cannot convert and is not migrated, or NULL */
    bool raises;                     /* some level of `to` has a higher version */
    bool carries;                    /* some field is carried, here or in a list's struct */
    bool narrows;                    /* likewise, some field is narrowed or incompatible */
} shape_match;

/* Whether two levels have one name, now or earlier. */
static inline bool levels_correspond(const shape_level *a, const shape_level *b)
{
    return names_correspond(a->name, a->was, b->name, b->was);
}

/* The two classes themselves are taken to correspond. NULL if `arena` runs out. */
const shape_match *shape_compare(memory_arena *arena, const sheaf_shape *from, const sheaf_shape *to);

/* For a match with `too_old` or `incompatible`: why it will not do, in words. */
void match_explain(const shape_match *match, buffer *out);

#endif
