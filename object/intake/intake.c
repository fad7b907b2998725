/* An intake up to the end of decoding. */
#include "base/error.h"
#include "object/document/lifetime.h"
#include "object/intake/reference_survey.h"
#include "object/migrate/destination.h"
#include "object/migrate_hooks/migrate_hooks.h"
#include "object/values/convert.h"
#include "object/values/initial.h"

#include <assert.h>
#include <string.h>

/* ---- Planning ---- */

static bool find_destinations(doc_intake *intake, object_layout *const *stored, sheaf_error **error)
{
    doc_migration *migration = &intake->migration;
    intake->job.variants = view_set_add_layouts(&intake->views, stored, intake->shapes.count, error);
    if (!intake->job.variants || !destinations_start_all(migration, error))
        return false;
    if (migration->is_unresolved)
        return fail(error, SHEAF_ERROR_UNRESOLVED, "some objects cannot have their class");
    for (size_t i = 0; i < intake->shapes.count; i++) {
        shape_intake *shape = &intake->shapes.items[i];
        shape->destinations = &migration->destinations[intake->job.variants[i]->index];
        shape->destination = &shape->destinations->by_level[shape->destinations->best_level];
        intake->layouts[i] = shape->destination->layout;
    }
    return true;
}

/* False when memory runs out. */
static bool make_prototype(memory_arena *arena, shape_intake *shape)
{
    const object_layout *layout = shape->destination->layout;
    if (!(layout->hooks & HOOK_INITIAL_VALUES) || layout_has_init(layout))
        return true;
    void *prototype = arena_new(arena, layout->slabs.stride, 1);
    shape->prototype = prototype;
    return prototype && set_initial_values(store_in(layout->doc), layout->cls->shape, prototype, 1);
}

static bool choose_ways(doc_intake *intake, sheaf_error **error)
{
    memory_arena *arena = &intake->migration.arena;
    if (!intake_survey_references(intake))
        return fail_memory(error);
    EACH (shape, intake->shapes) {
        const move_destination *destination = shape->destination;
        if (shape->may_have_unfit_references && !destination->arrival)
            return fail(error, SHEAF_ERROR_UNRESOLVED, "a built-in class has references that may not fit");
        if (!destination->watch && !shape->may_have_unfit_references)
            shape->landing = landing_new(arena, shape->destinations->stored, destination->arrival, destination->layout);
        if (!make_prototype(arena, shape))
            return fail_memory(error);
    }
    return !arena->failed || fail_memory(error);
}

static bool plan(doc_intake *intake, object_layout *const *stored, sheaf_error **error)
{
    memory_arena *arena = &intake->migration.arena;
    intake->shapes.items = arena_new(arena, intake->shapes.count, sizeof *intake->shapes.items);
    intake->layouts = arena_new(arena, intake->shapes.count, sizeof *intake->layouts);
    if (arena->failed)
        return fail_memory(error);
    if (!find_destinations(intake, stored, error))
        return false;
    return choose_ways(intake, error);
}

doc_intake *intake_new(sheaf_doc *doc, object_layout *const *stored, size_t shape_count, class_binding *bound,
                       sheaf_error **error)
{
    doc_intake *intake = memory_new(doc_allocator(doc), 1, sizeof *intake);
    if (!intake) {
        fail_memory(error);
        return NULL;
    }
    intake->views = view_set_empty(doc);
    intake->bound = bound;
    intake->shapes.count = shape_count;
    intake->job = (migration_job){&intake->views, .variant_count = shape_count, .bound = bound, .objects_are_new = true,
                                  .allows_placeholders = doc_allows_placeholders(doc)};
    intake->migration.doc = doc;
    intake->migration.job = &intake->job;
    intake->migration.arena.allocator = *doc_allocator(doc);
    intake->migration.sources.heap = &doc->heap;
    doc->being_replaced = &intake->hidden;
    if (plan(intake, stored, error))
        return intake;
    intake_free(intake);
    return NULL;
}

void intake_free(doc_intake *intake)
{
    if (!intake)
        return;
    sheaf_doc *doc = intake->migration.doc;
    const sheaf_allocator *allocator = doc_allocator(doc);
    EACH (shape, intake->shapes) {
        EACH (copy, shape->copies)
            slot_release(*copy);
        memory_free(allocator, shape->copies.items);
        memory_free(allocator, shape->runs.items);
    }
    doc->being_replaced = NULL;
    object_map_free(&intake->hidden, &doc->heap);
    object_map_free(&intake->old_positions, &doc->heap);
    memory_free(allocator, intake->old_objects.items);
    sheaf_error_free(intake->reread_failure);
    object_set_free(&intake->migration.sources);
    arena_free(&intake->migration.arena);
    view_set_clear(&intake->views);
    memory_free(allocator, intake);
}

/* ---- Making the objects ---- */

object_layout *const *intake_layouts(const doc_intake *intake)
{
    return intake->layouts;
}

bool intake_make_copies(doc_intake *intake, shape_intake *shape, object_run run, sheaf_error **error)
{
    const doc_heap *heap = &intake->migration.doc->heap;
    if (!VECTOR_RESERVE(&heap->allocator, shape->copies, shape->copies.count + run.count))
        return fail_memory(error);
    for (size_t i = 0; i < run.count; i++) {
        uint64_t id = object_id(run.first + i * layout_stride(shape->destination->layout));
        void *copy = slot_create(shape->destinations->from, id, error);
        if (!copy)
            return false;
        shape->copies.items[shape->copies.count++] = copy;
        if (!object_map_set(&intake->hidden, heap, copy, 1))
            return fail_memory(error);
    }
    return true;
}

bool intake_add_objects(doc_intake *intake, size_t shape_index, object_run run, sheaf_error **error)
{
    shape_intake *shape = &intake->shapes.items[shape_index];
    if (shape->count == 0)
        shape->first = intake->object_count;
    assert(run.count > 0 && shape->first + shape->count == intake->object_count);
    shape->count += run.count;
    intake->object_count += run.count;
    if (!VECTOR_PUSH(doc_allocator(intake->migration.doc), shape->runs, run))
        return fail_memory(error);
    return shape->landing || intake_make_copies(intake, shape, run, error);
}

bool intake_init_object(void *object, sheaf_error **error)
{
    derive_ids_for_object(object, ".init");
    bool ok = object_init(object, error);
    ids_derive_from(layout_of(object)->doc, 0);
    return ok;
}

/* ---- Decoding ---- */

static bool uses_bays(const shape_intake *shape)
{
    return shape->landing && shape->landing->shape.size > layout_stride(shape->destination->layout);
}

/* False when memory runs out. */
static bool fill_bays(const shape_intake *shape, const intake_batch *batch)
{
    size_t stride = layout_stride(shape->destination->layout), size = shape->landing->shape.size;
    buffer_truncate(batch->scratch, 0);
    char *bay = buffer_extend(batch->scratch, batch->count * size);
    if (!bay)
        return false;
    memset(bay, 0, batch->count * size);
    for (size_t i = 0; i < batch->count; i++, bay += size)
        batch->bases[i] = memcpy(bay, batch->objects[i], stride);
    return true;
}

const sheaf_shape *intake_begin_batch(const doc_intake *intake, const intake_batch *batch)
{
    const shape_intake *shape = &intake->shapes.items[batch->shape_index];
    size_t stride = layout_stride(shape->destination->layout);
    for (size_t i = 0; shape->prototype && i < batch->count; i++)
        memcpy(batch->objects[i], shape->prototype, stride);
    if (!shape->landing) {
        memcpy(batch->bases, shape->copies.items + (batch->first - shape->first), batch->count * sizeof(void *));
        return shape->destinations->stored;
    }
    if (!uses_bays(shape))
        memcpy(batch->bases, batch->objects, batch->count * sizeof(void *));
    else if (!fill_bays(shape, batch))
        return NULL;
    return &shape->landing->shape;
}

void intake_end_batch(const doc_intake *intake, const intake_batch *batch)
{
    const shape_intake *shape = &intake->shapes.items[batch->shape_index];
    if (!uses_bays(shape))
        return;
    value_store store = store_in(intake->migration.doc);
    size_t stride = layout_stride(shape->destination->layout);
    for (size_t i = 0; i < batch->count; i++) {
        convert_fields(store, &shape->landing->conversions, batch->bases[i], batch->bases[i]);
        memcpy(batch->objects[i], batch->bases[i], stride);
    }
}
