/* An intake after decoding. Its steps and their order are those of move.c, so that hooks cannot tell the two apart. */
#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/intake/intake_state.h"
#include "object/migrate/demote.h"
#include "object/migrate/rebind.h"
#include "object/migrate_hooks/migrate_hooks.h"
#include "object/mirror/mirror.h"
#include "object/stored/baseline.h"
#include "object/values/choices.h"
#include "object/values/unfit_reference.h"

/* ---- The values that have not landed ---- */

static bool target_fits(void *context, const sheaf_field *field, const void *target)
{
    doc_migration *migration = context;
    return !target || target_accepts(&migration->accepted, field, struct_shape(layout_of(target)->cls));
}

static bool copy_fits(doc_migration *migration, const shape_intake *shape, const void *copy)
{
    const shape_match *known = shape->destination.known;
    if (first_unfit_field(migration->doc, known, copy) < known->from->field_count)
        return false;
    return !shape->may_have_unfit_references || !first_unfit_reference(known, copy, target_fits, migration).target;
}

static bool check_all_fit(doc_intake *intake, sheaf_error **error)
{
    EACH (shape, intake->shapes) {
        EACH (copy, shape->copies) {
            if (copy_fits(&intake->migration, shape, *copy))
                continue;
            if (choices_lacked_memory(intake->migration.doc))
                return fail_memory(error);
            return fail(error, SHEAF_ERROR_UNRESOLVED, "an object does not fit its class");
        }
    }
    return true;
}

static bool fill_from_copies(const shape_intake *shape, sheaf_error **error)
{
    shape_cursor cursor = {.shape = shape};
    EACH (copy, shape->copies) {
        void *object = shape_cursor_next(&cursor);
        if (!arrival_fill(shape->destination.arrival, object, *copy))
            return fail_memory(error);
        if (!mirrors_deliver(object, error))
            return false;
    }
    return true;
}

static void take_baselines(const shape_intake *shape)
{
    const translation *translated = shape->destination.layout->translation;
    if (!translated || !translated->needs_views)
        return;
    shape_cursor cursor = {.shape = shape};
    for (void *object; (object = shape_cursor_next(&cursor));)
        baselines_take(object);
}

/* ---- Objects as they were stored ---- */

static bool reread_shape(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    if (!shape->bare)
        shape->bare = layout_bare(intake->migration.doc, shape->stored, error);
    if (!shape->bare)
        return false;
    EACH (run, shape->runs)
        if (!intake_make_copies(intake, shape, *run, error))
            return false;
    size_t index = (size_t)(shape - intake->shapes.items);
    return intake->reread(intake->reread_context, index, shape->bare, (char *const *)shape->copies.items, error);
}

static bool show_copies(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    const doc_heap *heap = &intake->migration.doc->heap;
    shape->shows_copies = true;
    if (shape->landing && !reread_shape(intake, shape, error))
        return false;
    shape_cursor cursor = {.shape = shape};
    EACH (copy, shape->copies) {
        if (!VECTOR_PUSH(&heap->allocator, intake->old_objects, *copy))
            return fail_memory(error);
        if (!object_map_set(&intake->old_positions, heap, shape_cursor_next(&cursor), intake->old_objects.count))
            return fail_memory(error);
    }
    return true;
}

/* A failure cannot be told to the hook. It gets the object itself, and the intake fails afterwards. */
static const void *find_old_object(void *context, const void *object)
{
    doc_intake *intake = context;
    const doc_heap *heap = &intake->migration.doc->heap;
    const object_layout *layout = layout_of(object);
    if (!layout->cls || layout->builtin)
        return object;
    if (!object_map_get(&intake->old_positions, heap, object)) {
        EACH (shape, intake->shapes)
            if (shape->destination.layout == layout && !shape->shows_copies && !intake->reread_failure)
                show_copies(intake, shape, &intake->reread_failure);
    }
    size_t position = object_map_get(&intake->old_positions, heap, object);
    return position ? intake->old_objects.items[position - 1] : object;
}

/* ---- Running the hooks ---- */

static bool fail_on_refusal(void *context, size_t index, sheaf_error *cause, sheaf_error **error)
{
    (void)context;
    (void)index;
    return fail_with(error, cause);
}

/* False when memory runs out. */
static bool list_rising_moves(doc_intake *intake)
{
    doc_migration *migration = &intake->migration;
    object_vector *sources = &migration->sources.objects;
    size_t count = 0;
    EACH (shape, intake->shapes)
        count += shape->destination.watch ? shape->count : 0;
    migration->moves = arena_new(&migration->arena, count, sizeof *migration->moves);
    if (!migration->moves || !VECTOR_RESERVE(&migration->arena.allocator, *sources, count))
        return false;
    EACH (shape, intake->shapes) {
        shape_cursor cursor = {.shape = shape};
        for (size_t i = 0; shape->destination.watch && i < shape->count; i++) {
            migration->moves[sources->count] =
                (object_move){&shape->destinations, shape->copies.items[i], shape_cursor_next(&cursor),
                              .owner = (uint32_t)sources->count, .level = shape->destinations.best_level};
            sources->items[sources->count++] = shape->copies.items[i];
        }
    }
    return true;
}

static bool run_migrate_hooks(doc_intake *intake, sheaf_error **error)
{
    if (!list_rising_moves(intake))
        return fail_memory(error);
    sheaf_doc *doc = intake->migration.doc;
    migrate_run run = {&intake->migration, .refuse = fail_on_refusal};
    id_vector made = {0};
    sheaf_error *cause = NULL;
    doc->ids.made = &made;
    doc->old_objects = &(old_objects){find_old_object, intake};
    bool ok = migrate_hooks_run(&run, &cause);
    doc->old_objects = NULL;
    doc->ids.made = NULL;
    if (intake->reread_failure) {
        sheaf_error_free(cause);
        cause = intake->reread_failure;
        intake->reread_failure = NULL;
        ok = false;
    }
    ok = ok ? migrate_run_open_made(&run, error) : fail_with(error, cause);
    memory_free(doc_allocator(doc), run.made.items);
    memory_free(doc_allocator(doc), made.items);
    return ok;
}

static bool open_objects(const shape_intake *shape, sheaf_error **error)
{
    if (!(shape->destination.layout->hooks & HOOK_DID_OPEN))
        return true;
    shape_cursor cursor = {.shape = shape};
    for (void *object; (object = shape_cursor_next(&cursor));) {
        derive_ids_for_object(object, ".did_open");
        if (!hooks_did_open(object, error))
            return false;
    }
    return true;
}

static bool run_hooks(doc_intake *intake, sheaf_error **error)
{
    EACH (shape, intake->shapes)
        if (shape->destination.layout->builtin)
            open_objects(shape, NULL); /* these never refuse */
    if (intake->migration.raises && !run_migrate_hooks(intake, error))
        return false;
    EACH (shape, intake->shapes)
        if (!shape->destination.layout->builtin && !open_objects(shape, error))
            return false;
    return true;
}

bool intake_finish(doc_intake *intake, shape_reread_fn *reread, void *context, sheaf_error **error)
{
    intake->reread = reread;
    intake->reread_context = context;
    if (!check_all_fit(intake, error))
        return false;
    EACH (shape, intake->shapes)
        if (!fill_from_copies(shape, error))
            return false;
    EACH (shape, intake->shapes)
        take_baselines(shape);
    bool ok = run_hooks(intake, error);
    ids_derive_from(intake->migration.doc, 0);
    return ok;
}

bool intake_conclude(doc_intake *intake, sheaf_error **error)
{
    sheaf_doc *doc = intake->migration.doc;
    class_binding *bound = intake->bound;
    migration_job job = {.objects_are_new = true, .allows_placeholders = intake->job.allows_placeholders};
    intake_free(intake);
    if (!doc_conclude_migration(doc, &job, bound, error))
        return false;
    doc_release_unused(doc);
    return true;
}
