/* An intake up to the end of decoding. */
#include "base/error.h"
#include "object/document/lifetime.h"
#include "object/intake/intake_plan.h"
#include "object/migrate_hooks/migrate_hooks.h"
#include "object/values/convert.h"

#include <assert.h>
#include <string.h>

doc_intake *intake_new(sheaf_doc *doc, const sheaf_manifest *manifest, class_binding *bound, object_layout **as_stored,
                       sheaf_error **error)
{
    doc_intake *intake = memory_new(doc_allocator(doc), 1, sizeof *intake);
    if (!intake) {
        fail_memory(error);
        return NULL;
    }
    intake->views = view_set_empty(doc);
    intake->bound = bound;
    intake->job = (migration_job){&intake->views, .bound = bound, .objects_are_new = true,
                                  .allows_placeholders = doc_allows_placeholders(doc)};
    intake->migration.doc = doc;
    intake->migration.job = &intake->job;
    intake->migration.arena.allocator = *doc_allocator(doc);
    intake->migration.sources.heap = &doc->heap;
    doc->being_replaced = &intake->hidden;
    if (!intake_plan(intake, manifest, error)) {
        intake_free(intake);
        return NULL;
    }
    EACH (shape, intake->shapes)
        *as_stored++ = shape->bare ? shape->bare : shape->destination.layout;
    return intake;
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
        uint64_t id = object_id(run.first + i * layout_stride(shape->destination.layout));
        void *copy = slot_create(shape->bare, id, error);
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
    return shape->landing && shape->landing->shape.size > layout_stride(shape->destination.layout);
}

/* False when memory runs out. */
static bool fill_bays(const shape_intake *shape, const intake_batch *batch)
{
    size_t stride = layout_stride(shape->destination.layout), size = shape->landing->shape.size;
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
    size_t stride = layout_stride(shape->destination.layout);
    for (size_t i = 0; shape->prototype && i < batch->count; i++)
        memcpy(batch->objects[i], shape->prototype, stride);
    if (!shape->landing) {
        memcpy(batch->bases, shape->copies.items + (batch->first - shape->first), batch->count * sizeof(void *));
        return shape->bare->shape;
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
    size_t stride = layout_stride(shape->destination.layout);
    for (size_t i = 0; i < batch->count; i++) {
        convert_fields(store, &shape->landing->conversions, batch->bases[i], batch->bases[i]);
        memcpy(batch->objects[i], batch->bases[i], stride);
    }
}
