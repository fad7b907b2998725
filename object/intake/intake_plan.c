#include "object/intake/intake_plan.h"

#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/intake/reference_survey.h"
#include "object/migrate/destination.h"
#include "object/values/initial.h"

/* ---- Layouts ---- */

static size_t index_of(const doc_intake *intake, const shape_intake *shape)
{
    return (size_t)(shape - intake->shapes.items);
}

/* The layouts of built-in classes and bare placeholders come first in a document that was migrated. */
static bool sort_out_unchanged(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    const sheaf_class *cls = binding_unchanged_class(intake->bound, index_of(intake, shape), shape->stored);
    if (cls && !level_is_builtin(shape->stored->levels) && !(cls->record.traits & SHEAF_TRAIT_NO_CONSTRUCTOR)) {
        shape->destination.cls = cls;
        return true;
    }
    shape->bare = layout_bare(intake->migration.doc, shape->stored, error);
    return shape->bare != NULL;
}

/* Chooses the class and the layout that a migration would. */
static bool find_destination(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    doc_migration *migration = &intake->migration;
    if (!shape->bare)
        shape->bare = layout_bare(migration->doc, shape->stored, error);
    const view_variant *variant = shape->bare ? view_set_add_layout(&intake->views, shape->bare, error) : NULL;
    if (!variant || !destinations_start(migration, &shape->destinations, variant, index_of(intake, shape), error))
        return false;
    if (migration->is_unresolved)
        return fail(error, SHEAF_ERROR_UNRESOLVED, "some objects cannot have their class");
    shape->destination = shape->destinations.by_level[shape->destinations.best_level];
    return true;
}

/* Finds the layout that find_destination would, without copying the shape and mostly without matching its fields. If
 * the match has an obstacle, it succeeds and leaves the layout NULL. */
static bool find_unchanged_layout(sheaf_doc *doc, shape_intake *shape, sheaf_error **error)
{
    move_destination *destination = &shape->destination;
    if (shape_order(shape->stored, destination->cls->shape) == 0) {
        destination->layout = layout_of_class(doc, destination->cls, error);
        return destination->layout != NULL;
    }
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const shape_match *match = shape_compare(&arena, shape->stored, destination->cls->shape);
    bool ok = match || fail_memory(error);
    if (match && !match->obstacle.kind)
        ok = layout_for_match(doc, destination->cls, match, false, &destination->layout, error);
    arena_free(&arena);
    return ok;
}

static bool find_layout(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    if (!shape->bare && !find_unchanged_layout(intake->migration.doc, shape, error))
        return false;
    const object_layout *layout = shape->destination.layout;
    if (layout && (!layout->translation || !layout->translation->needs_views))
        return true;
    return find_destination(intake, shape, error);
}

/* ---- Ways ---- */

/* False when memory runs out. */
static bool make_prototype(memory_arena *arena, shape_intake *shape)
{
    const object_layout *layout = shape->destination.layout;
    if (!shape->destination.arrival || !(layout->hooks & HOOK_INITIAL_VALUES) || layout_has_init(layout))
        return true;
    void *prototype = arena_new(arena, layout->slabs.stride, 1);
    shape->prototype = prototype;
    return prototype && set_initial_values(store_in(layout->doc), layout->cls->shape, prototype, 1);
}

static bool choose_way(doc_intake *intake, shape_intake *shape, sheaf_error **error)
{
    memory_arena *arena = &intake->migration.arena;
    const move_destination *destination = &shape->destination;
    if (shape->may_have_unfit_references) {
        if (!shape->bare && !find_destination(intake, shape, error))
            return false;
        if (!destination->arrival)
            return fail(error, SHEAF_ERROR_UNRESOLVED, "a built-in class has references that may not fit");
    } else if (!destination->watch) {
        const object_layout *as_stored = shape->bare ? shape->bare : destination->layout;
        shape->landing = landing_new(arena, as_stored->shape, destination->arrival, destination->layout);
    }
    intake->layouts[index_of(intake, shape)] = destination->layout;
    if (!make_prototype(arena, shape) || arena->failed)
        return fail_memory(error);
    return true;
}

bool intake_plan(doc_intake *intake, const sheaf_manifest *manifest, sheaf_error **error)
{
    memory_arena *arena = &intake->migration.arena;
    intake->shapes.items = arena_new(arena, manifest->uses.count, sizeof *intake->shapes.items);
    intake->layouts = arena_new(arena, manifest->uses.count, sizeof *intake->layouts);
    if (arena->failed)
        return fail_memory(error);
    EACH (use, manifest->uses)
        intake->shapes.items[intake->shapes.count++].stored = use->shape;
    EACH (shape, intake->shapes)
        if (!sort_out_unchanged(intake, shape, error))
            return false;
    EACH (shape, intake->shapes)
        if (!find_layout(intake, shape, error))
            return false;
    if (!intake_survey_references(intake))
        return fail_memory(error);
    EACH (shape, intake->shapes)
        if (!choose_way(intake, shape, error))
            return false;
    return true;
}
