/* What the steps of an intake share. object/intake.h tells how they go together. */
#ifndef OBJECT_INTAKE_INTAKE_STATE_H
#define OBJECT_INTAKE_INTAKE_STATE_H

#include "object/intake.h"
#include "object/intake/landing.h"
#include "object/migrate/migration_state.h"

/* One shape of the file. */
typedef struct shape_intake {
    const sheaf_shape *stored;
    object_layout *bare;            /* for stored copies; NULL for an unchanged class, until they are needed */
    destination_list destinations;  /* empty for an unchanged class */
    move_destination destination;   /* the best of them; for an unchanged class, only that and its layout */
    const shape_landing *landing;   /* NULL if its values go through stored copies */
    bool may_have_unfit_references; /* each has to be checked, so the shape has no landing */
    const void *prototype;          /* an object with its initial values, where no init hooks give them; or NULL */

    VECTOR(object_run) runs;
    size_t first, count;  /* of its objects */
    object_vector copies; /* the stored copy of each; where they land, none until a hook asks */
    bool shows_copies;    /* they are among the intake's `old_objects` */
} shape_intake;

struct doc_intake {
    migration_job job;
    doc_migration migration; /* its moves are those of the objects whose version rises */
    view_set views;
    class_binding *bound;
    VECTOR(shape_intake) shapes;
    object_layout **layouts; /* that of each one's destination */
    size_t object_count;
    object_map hidden; /* the stored copies */

    /* For sheaf_old_object. */
    object_vector old_objects; /* the stored copies of the shapes that it was asked about */
    object_map old_positions;  /* from an object to the index of its copy there, plus one */
    shape_reread_fn *reread;
    void *reread_context;
    sheaf_error *reread_failure;
};

/* Gives each object of a run a zeroed stored copy. */
bool intake_make_copies(doc_intake *intake, shape_intake *shape, object_run run, sheaf_error **error);

/* Goes through the objects that were read in one shape, and so through none that a hook has made. */
typedef struct shape_cursor {
    const shape_intake *shape;
    size_t run, slot;
} shape_cursor;

/* NULL after the last. */
static inline void *shape_cursor_next(shape_cursor *cursor)
{
    if (cursor->run == cursor->shape->runs.count)
        return NULL;
    const object_run *run = &cursor->shape->runs.items[cursor->run];
    void *object = run->first + cursor->slot++ * cursor->shape->destination.layout->slabs.stride;
    if (cursor->slot == run->count)
        *cursor = (shape_cursor){cursor->shape, cursor->run + 1, 0};
    return object;
}

#endif
