/* What the steps of a migration share. migration.h tells how they go together. */
#ifndef OBJECT_MIGRATE_MIGRATION_STATE_H
#define OBJECT_MIGRATE_MIGRATION_STATE_H

#include "catalog/match.h"
#include "object/document/doc.h"
#include "object/document/object_search.h"
#include "object/heap/locator.h"
#include "object/migrate/arrival.h"
#include "object/migrate/migration.h"
#include "object/migrate_hooks/hook_watch.h"

/* One class, or none, that the objects of a layout may get; and how their values get there. */
typedef struct move_destination {
    const sheaf_class *cls;
    object_layout *layout;       /* NULL until it is examined, and if it cannot be used */
    const shape_match *known;    /* into the class's struct; NULL without a class */
    const arrival_plan *arrival; /* NULL for objects that stay */
    hook_watch *watch;           /* only where migrate hooks run */
    bool is_examined;            /* the members above are filled in */
} move_destination;

/* The destinations of one variant's objects. A *level* is the number of classes of their ancestry that a destination
 * serves: 0 for none, and the shape's `level_count` for the class itself. */
typedef struct destination_list {
    const view_variant *variant;
    object_layout *from;       /* its layout */
    const sheaf_shape *stored; /* and its shape */
    size_t shape_index;        /* in the binding and its report */
    move_destination *by_level;
    uint16_t best_level; /* the highest that can be used */
    bool has_demoted;    /* some of the objects are below that */
    bool demotes_all;    /* hooks keep refusing, so all the objects are demoted together */
} destination_list;

/* What becomes of one object, or of one slot of saved values. */
typedef struct object_move {
    destination_list *destinations;
    const void *stored_values;
    void *replacement;      /* the new object; for saved values, a stand-in on which the hooks run */
    void *new_saved_values; /* for saved values, the slot that takes the stand-in's in the end */
    uint32_t owner;         /* for saved values, the index of their object's move; otherwise this one's own */
    uint16_t level;         /* only the owner's counts */
    bool is_pending;        /* it waits to be checked again or, after a refusal, to be demoted */
} object_move;

typedef struct doc_migration {
    sheaf_doc *doc;
    const migration_job *job;
    memory_arena arena;
    destination_list *destinations;     /* by the index of their variant */
    const view_variant **sole_variants; /* a cache, by the index of a layout that there was at the start */
    size_t layout_count;
    object_set sources;     /* the objects and saved values as they were */
    object_move *moves;     /* one for each of them */
    bool raises;            /* some destination has migrations to run */
    bool has_partly_set;    /* some variant has */
    bool has_demoted;       /* something, since this was last cleared */
    bool is_unresolved;     /* something would have to be a placeholder that must not */
    object_locator locator; /* only during migration_demote_unfit */
    target_cache accepted;  /* fields and shapes */
} doc_migration;

static inline size_t move_count(const doc_migration *migration)
{
    return migration->sources.objects.count;
}

static inline void *move_source(const doc_migration *migration, size_t index)
{
    return migration->sources.objects.items[index];
}

/* For a loop over the moves that reads their sources' lists, which may lie anywhere. */
static inline void move_look_ahead(const doc_migration *migration, size_t index)
{
    const void *source = move_source(migration, index);
    search_look_ahead_for_references(slab_of(source), slab_slot(slab_of(source), source));
}

static inline bool move_is_of_saved_values(const doc_migration *migration, size_t index)
{
    return migration->moves[index].owner != index;
}

static inline object_move *move_owner(const doc_migration *migration, size_t index)
{
    return &migration->moves[migration->moves[index].owner];
}

static inline const move_destination *move_destination_of(const doc_migration *migration, size_t index)
{
    return &migration->moves[index].destinations->by_level[move_owner(migration, index)->level];
}

#endif
