/* Moving objects into the classes that now serve their shapes. Opening, pasting and refreshing all come here.
 *
 * Each layout has a route (route.c), whose rungs are the class itself, each ancestor, and no class at all. An
 * object starts on the highest rung there is, and sinks while a value or a reference does not fit (settle.c).
 * Then the objects are made anew beside the old ones, and either all take their place or none does (move.c).
 * A hook that refuses sinks its object, and the move is tried again. */
#ifndef OBJECT_MIGRATE_MIGRATION_H
#define OBJECT_MIGRATE_MIGRATION_H

#include "catalog/match.h"
#include "object/doc.h"
#include "object/heap/locator.h"
#include "object/values/fields.h"

typedef struct migration_job {
    object_layout *const *layouts; /* one for each shape that was bound */
    size_t layout_count;
    const binding *bound;
    void **objects; /* new ones that nothing else refers to, which are replaced here too; NULL for all there are */
    size_t count;
    bool fresh;   /* they have just been read or copied, so did_open runs on those that do not move too */
    bool lenient; /* a placeholder may stay one */
    bool copied;  /* classes that are never saved may turn up */
    sheaf_moved_fn *moved;
    void *context;
} migration_job;

/* Notes in the binding's report what only the objects show. If that is why it fails, it sets `*unresolved` and
 * stores no error. */
bool doc_migrate(sheaf_doc *doc, const migration_job *job, bool *unresolved, sheaf_error **error);

/* ---- Among the files named above ---- */

typedef struct rung {
    const sheaf_class *cls;
    object_layout *kind;                /* NULL until needed, and for a rung that is of no use */
    const shape_match *known, *carried; /* into the class's struct, and into what follows it */
    const shape_match *moved_up;        /* NULL, or also into the struct; see route.c */
    bool tried;
} rung;

typedef struct route {
    object_layout *from;
    size_t index;   /* in the binding */
    rung *rungs;    /* by the number of levels that they serve */
    uint16_t start; /* the highest that is of use */
    bool refused;   /* hooks keep refusing, so all its objects sink together */
    bool has_sunk;  /* some of them are below `start` */
} route;

typedef struct move {
    route *way;
    void *to;        /* the new object; for an undo record, a stand-in on which the hooks run */
    void *record;    /* the new undo record */
    uint32_t leader; /* the move of a record's object, whose rung it shares; otherwise this one */
    uint16_t level;  /* the rung */
    bool waiting;    /* to be checked again */
} move;

typedef struct migration {
    sheaf_doc *doc;
    const migration_job *job;
    memory_arena arena;
    route *routes; /* by the index of their layout */
    size_t route_count;
    object_set sources;
    move *moves;    /* one for each of them */
    bool sunk;      /* something has, since this was last cleared */
    bool stuck;     /* something had to sink that must not */
    locator finder; /* while objects settle */
    target_cache cache;
} migration;

static inline rung *move_rung(const migration *work, const move *each)
{
    return &each->way->rungs[work->moves[each->leader].level];
}

/* The highest rung of use below `*level`, which it stores. False when memory runs out. */
bool route_descend(migration *work, route *way, uint16_t *level, sheaf_error **error);

bool migration_sink(migration *work, size_t index, sheaf_error **error);
bool migration_settle(migration *work, sheaf_error **error);

/* Leaves the document as it was if it fails, or if it sets `sunk`. */
bool migration_move(migration *work, bool give_up_quickly, sheaf_error **error);

#endif
