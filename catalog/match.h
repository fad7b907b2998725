/* How the objects of one shape become objects of another: the one comparison that opening, checking,
 * refreshing and `sheaf compat` share. `from` is as a document stores it, and `to` as a module declares it. */
#ifndef CATALOG_MATCH_H
#define CATALOG_MATCH_H

#include "base/hash_map.h"
#include "catalog/shape.h"

#include <sheaf/report.h>

typedef enum field_fate {
    FIELD_FITS,        /* its values fit as they are, or once widened */
    FIELD_NARROWED,    /* each value has to be tried */
    FIELD_CARRIED,     /* the other shape has no such field */
    FIELD_DROPPED,     /* the same, and it says that the field is not wanted */
    FIELD_INCOMPATIBLE /* it has one, of a type that cannot take these values */
} field_fate;

typedef struct field_match {
    field_fate fate;
    const sheaf_field *to;           /* NULL if carried or dropped */
    const struct shape_match *items; /* where both hold structs */
    const shape_level *declarer;     /* the level of `to` that is the class which stored the field, or NULL */
    size_t copy_size;                /* if copying its bytes is all there is to do, how many; otherwise 0 */
    bool is_unserved;                /* of a subclass that `to` does not stand for, and so carried whatever `to` has */
    bool has_moved;                  /* `to` is of another class than the one that stored it */
    bool is_lacked_by_older;         /* the recorded release has it, and an older one here lacks it or its class */
    bool is_ambiguous;               /* it may have moved, and its name does not tell which is which */
    bool is_same_type;               /* so its values are the same bytes, unless they are structs */
    bool migrated; /* `to`'s class or the declarer has a hook to run, which may see to what does not fit */
} field_match;

/* The release of a module that is installed, against the one that the document has on record. */
typedef enum release_age {
    RELEASE_OLDER = -1,
    RELEASE_SAME, /* or there is no telling */
    RELEASE_NEWER
} release_age;

typedef struct level_match {
    const shape_level *from; /* the same class in the document, or NULL if it was not in the ancestry */
    unsigned old_version;    /* the one that its values were stored under; 0 if it has none */
    release_age age;
} level_match;

typedef enum obstacle_kind {
    OBSTACLE_NONE,
    OBSTACLE_CLASS_TOO_OLD, /* the document has a higher version of `level` */
    OBSTACLE_VALUE_TOO_OLD, /* `field` was migrated by an ancestor that the installed class does not have yet */
    OBSTACLE_LATER_MEANING, /* `field` moves into an older release of `level`, and may or may not have its migrations */
    OBSTACLE_TYPE,          /* `field` cannot convert, and no hook sees to it */
    OBSTACLE_MIXED_VERSIONS, /* `field` needs other migrations of `level` than its other values do */
    OBSTACLE_LEFT_BEHIND,    /* `field` has moved out of its class, and missed some of its migrations on the way */
    OBSTACLE_AMBIGUOUS,      /* `field` may have moved, or may be one of two fields of its name */
    OBSTACLE_READS,          /* the hook of `level` is written for another version of `other` */
    OBSTACLE_MAY_READ        /* the same, if a name that no installed class has is a later one of `other` */
} obstacle_kind;

/* Why no object of the one shape can become one of the other. */
typedef struct match_obstacle {
    obstacle_kind kind;
    const shape_level *level; /* of `to`: another release of its module might help */
    const sheaf_field *field; /* of `from`, or NULL */
    const shape_level *other; /* of `from`, or NULL */
    unsigned version;         /* the one that the document has */
} match_obstacle;

typedef struct shape_match {
    const sheaf_shape *from, *to;
    size_t served;             /* the levels of `from` that `to` stands for: all, except for a placeholder */
    const field_match *fields; /* one for each of `from` */
    const level_match *levels; /* one for each of `to` */
    match_obstacle obstacle;
    bool raises;  /* some level of `to` has a higher version than its values */
    bool carries; /* some field is carried, here or in a struct */
    bool narrows; /* likewise, some field is narrowed or incompatible */
} shape_match;

/* Whether two levels have one name, now or earlier. */
static inline bool levels_correspond(const shape_level *a, const shape_level *b)
{
    return names_correspond(a->name, a->was, b->name, b->was);
}

/* Likewise for two fields, of whatever classes. */
static inline bool fields_correspond(const sheaf_field *a, const sheaf_field *b)
{
    return names_correspond(a->name, a->was, b->name, b->was);
}

/* Of a level of `match->to`. */
static inline size_t level_index_in(const shape_match *match, const shape_level *level)
{
    return (size_t)(level - match->to->levels);
}

bool levels_share_a_module(const shape_level *a, const shape_level *b);

static inline bool level_is_raised(const shape_match *match, size_t index)
{
    return match->levels[index].old_version != 0 && match->levels[index].old_version < match->to->levels[index].version;
}

static inline bool level_runs_hook(const shape_match *match, const shape_level *installed)
{
    return installed->has_migrate && level_is_raised(match, (size_t)(installed - match->to->levels));
}

/* Whether another module serves the class, and nothing tells which of the two is the later. */
static inline bool level_has_unknown_age(const shape_match *match, const shape_level *installed)
{
    const level_match *pair = &match->levels[installed - match->to->levels];
    return pair->age == RELEASE_SAME && pair->from && !levels_share_a_module(pair->from, installed);
}

/* The two classes themselves are taken to correspond. NULL if `arena` runs out. */
const shape_match *shape_compare(memory_arena *arena, const sheaf_shape *from, const sheaf_shape *to);

/* The same, but made only once for two addresses. Free `cache` with the arena's allocator. */
const shape_match *shape_compare_cached(memory_arena *arena, hash_map *cache, const sheaf_shape *from,
                                        const sheaf_shape *to);

/* The same for the ancestor that the first `served` levels of `from` make. */
const shape_match *shape_compare_ancestor(memory_arena *arena, const sheaf_shape *from, size_t served,
                                          const sheaf_shape *to);

/* The same for two fields that are known to correspond. False if `arena` runs out. */
bool pair_two_fields(memory_arena *arena, const sheaf_field *from, const sheaf_field *to, field_match *pair);

/* What becomes of the values of one field in another. `items` is the match of their structs, where both have some. */
field_fate fate_between(const sheaf_field *from, const sheaf_field *to, const shape_match *items);

/* Whether a level's `dropped` names the field, or a value struct that it is a member of. */
bool level_drops(const shape_level *level, const char *field_name);

/* Whether a level's `reads` names the class; and if so, whether it allows that version of it. */
bool level_reads(const shape_level *level, const shape_level *other);
bool level_can_read(const shape_level *level, const shape_level *other);

/* Whether a field has moved between two classes that both have a hook to run. Each may well change it, and nothing
 * tells in what order they once did. */
bool pair_has_two_hooks(const shape_match *match, const field_match *pair);

/* A level of `to` itself if the document has it; or else the nearest subclass that it has. */
const shape_level *brought_in_by(const shape_match *match, size_t level_index);

/* The version that a level of `to` had when a field of another class was stored. */
unsigned version_when_stored(const shape_match *match, size_t field_index, size_t level_index);

/* The version that a field's `behind` gives for the level's class, or 0. */
unsigned field_behind(const sheaf_field *field, const shape_level *level);

/* For a match with an obstacle: SHEAF_STATUS_TOO_OLD or SHEAF_STATUS_INCOMPATIBLE; and why, and what would help. */
sheaf_status match_status(const shape_match *match);
void match_explain(const shape_match *match, buffer *out);

#endif
