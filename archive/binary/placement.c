#include "archive/binary/placement.h"

#include "archive/damage.h"
#include "object/bulk_fill.h"

#include <assert.h>
#include <inttypes.h>

enum {
    PAGE_BITS = 9,
    PAGE_WORDS = (1 << PAGE_BITS) / 64
};

/* The ids that were met, as pages of bits. Ids come in dense runs, so the pages are few. */
typedef struct id_set {
    hash_map pages;
    memory_arena arena;
    uint64_t *page, page_key; /* the one that was last used */
} id_set;

typedef struct placement_job {
    object_placement *placement;
    sheaf_doc *doc;
    const binary_source *source;
    part_table *table;
    frame_reader *reader;
    id_set seen;
    uint32_t shape_index;
    uint64_t last_id;    /* in this shape */
    bool has_init_hooks; /* some class has, and such a hook can find any object */
} placement_job;

/* False when memory runs out. */
static bool turn_to_page(id_set *seen, uint64_t key)
{
    seen->page_key = key;
    seen->page = hash_map_get(&seen->pages, key);
    if (seen->page)
        return true;
    seen->page = arena_new(&seen->arena, PAGE_WORDS, sizeof *seen->page);
    if (!seen->page)
        return false;
    return hash_map_add(&seen->arena.allocator, &seen->pages, key, seen->page);
}

static bool add_id(id_set *seen, uint64_t id, sheaf_error **error)
{
    if (!seen->page || seen->page_key != id >> PAGE_BITS) {
        if (!turn_to_page(seen, id >> PAGE_BITS))
            return fail_memory(error);
    }
    uint64_t *word = &seen->page[id / 64 % PAGE_WORDS], bit = (uint64_t)1 << id % 64;
    if (*word & bit)
        return FAIL_DAMAGED(error, "two objects have the id %" PRIu64, id);
    *word |= bit;
    return true;
}

bool batch_ids_read(frame_reader *reader, uint64_t *distances, size_t count)
{
    if (!frame_get_varint(reader, distances))
        return false;
    return count == 1 || frame_get_integers(reader, distances + 1, count - 1);
}

/* Each as its distance from the one before it in its shape. */
static bool read_distances(placement_job *job, stored_batch *batch, uint64_t *distances)
{
    frame_reader *reader = job->reader;
    if (job->table->first_id) {
        for (size_t i = 0; i < batch->count; i++)
            distances[i] = 1;
        distances[0] = job->table->first_id + batch->first - job->last_id;
        return true;
    }
    if (!batch->starts_with_ids)
        return frame_get_integers(reader, distances, batch->count);
    if (!frame_begin_part(reader, &batch->place) || !batch_ids_read(reader, distances, batch->count))
        return false;
    distances[0] -= job->last_id;
    if (reader->left == 0) {
        batch->place = frame_rest_of_part(reader, &batch->place);
        batch->starts_with_ids = false;
    }
    return true;
}

static bool read_ids(placement_job *job, stored_batch *batch, uint64_t *ids)
{
    if (!read_distances(job, batch, ids))
        return false;
    size_t count = batch->count;
    uint64_t last_id = job->last_id;
    for (size_t i = 0; i < count; i++) {
        uint64_t id = last_id + ids[i];
        if (id <= last_id) /* the distance is 0, or the sum has wrapped */
            return frame_damaged(job->reader, "its ids are out of order");
        if (!add_id(&job->seen, id, &job->reader->error))
            return false;
        ids[i] = last_id = id;
    }
    job->last_id = last_id;
    return true;
}

/* False when memory runs out. */
static bool place_batch(placement_job *job, const uint64_t *ids, size_t count, size_t still_to_come)
{
    object_placement *placement = job->placement;
    object_layout *layout = source_layout(job->source, job->shape_index);
    while (count > 0) {
        if (!VECTOR_RESERVE(doc_allocator(job->doc), placement->extents, placement->extents.count + 1))
            return false;
        object_run run = objects_create_run(layout, ids, count, still_to_come);
        if (run.count == 0)
            return false;
        object_extent extent = {.objects = run.first,
                                .shape_index = job->shape_index,
                                .first = (uint32_t)placement->count,
                                .end = (uint32_t)(placement->count + run.count),
                                .stride = (uint32_t)layout_stride(layout),
                                .is_zeroed = job->has_init_hooks || layout_has_finalize(layout)};
        if (extent.is_zeroed)
            memset(extent.objects, 0, run.count * extent.stride);
        placement->extents.items[placement->extents.count++] = extent;
        placement->count += run.count;
        ids += run.count;
        count -= run.count;
    }
    return true;
}

/* False when memory runs out. */
static bool place_lost_batch(placement_job *job, const stored_batch *batch)
{
    object_placement *placement = job->placement;
    placement->count += batch->count;
    object_extent extent = {LOST_OBJECT, batch->shape_index, batch->first, (uint32_t)placement->count, .is_lost = true};
    return VECTOR_PUSH(doc_allocator(job->doc), placement->extents, extent);
}

static bool place_batches(placement_job *job)
{
    uint64_t ids[RUN_LENGTH];
    size_t left = 0; /* in the shape */
    EACH (batch, job->table->batches) {
        if (left == 0) {
            job->shape_index = batch->shape_index;
            job->last_id = 0;
            left = (size_t)job->source->manifest->uses.items[job->shape_index].count;
        }
        left -= batch->count;
        bool has_ids = !batch->is_lost || !job->reader->has_feet;
        if (has_ids && !read_ids(job, batch, ids)) {
            batch->is_lost |= job->reader->has_feet;
            return false;
        }
        bool is_placed = batch->is_lost ? place_lost_batch(job, batch) : place_batch(job, ids, batch->count, left);
        if (!is_placed)
            return fail_memory(&job->reader->error);
    }
    return true;
}

/* It gets fewer than about four entries for each extent. False when memory runs out. */
static bool make_directory(object_placement *placement, const sheaf_allocator *allocator)
{
    assert(placement->count > 0);
    while (placement->count >> (placement->shift + 1) >= 2 * placement->extents.count)
        placement->shift++;
    size_t size = ((placement->count - 1) >> placement->shift) + 1;
    placement->directory = memory_raw(allocator, size, sizeof *placement->directory);
    if (!placement->directory)
        return false;
    uint32_t extent_index = 0;
    for (size_t i = 0; i < size; i++) {
        while (i << placement->shift >= placement->extents.items[extent_index].end)
            extent_index++;
        placement->directory[i] = extent_index;
    }
    return true;
}

static bool tell_intake(const placement_job *job)
{
    EACH (extent, job->placement->extents)
        if (!intake_add_objects(job->source->intake, extent->shape_index, extent_run(extent), &job->reader->error))
            return false;
    return true;
}

/* Of the objects that share blocks. Larger ones get memory of their own. */
static size_t slots_size(const placement_job *job)
{
    size_t size = 0;
    EACH (batch, job->table->batches) {
        size_t stride = layout_stride(source_layout(job->source, batch->shape_index));
        if (!batch->is_lost && stride <= LARGEST_SMALL)
            size += batch->count * (stride + sizeof(uint64_t));
    }
    return size;
}

static bool place_objects(placement_job *job)
{
    objects_expect(job->doc, slots_size(job));
    bool has_part_of_ids = !job->reader->has_feet && !job->table->first_id;
    if (has_part_of_ids && !frame_begin_part(job->reader, &job->table->ids))
        return false;
    if (!place_batches(job))
        return false;
    if (has_part_of_ids && !frame_finish_part(job->reader, 0))
        return false;
    if (!make_directory(job->placement, doc_allocator(job->doc)))
        return fail_memory(&job->reader->error);
    return !job->source->intake || tell_intake(job);
}

/* Gives the index of the object whose hook fails, or the number of objects. */
static size_t init_objects(const placement_job *job, size_t *refused)
{
    bool (*init)(void *object, sheaf_error **error) = job->source->intake ? intake_init_object : object_init;
    EACH (extent, job->placement->extents) {
        if (extent->is_lost || !layout_has_init(source_layout(job->source, extent->shape_index)))
            continue;
        for (size_t i = extent->first; i < extent->end; i++) {
            if (!init(extent_object(extent, i), &job->reader->error)) {
                *refused = extent->shape_index;
                return i;
            }
        }
    }
    return job->placement->count;
}

/* Frees the objects from an index on that were to be initialized, so that they are not finalized. */
static void discard_uninitialized(const placement_job *job, size_t first)
{
    EACH (extent, job->placement->extents)
        if (!extent->is_lost && layout_has_init(source_layout(job->source, extent->shape_index)))
            for (size_t i = MAX(extent->first, first); i < extent->end; i++)
                object_discard(extent_object(extent, i));
}

bool placement_make(object_placement *placement, sheaf_doc *doc, const binary_source *source, part_table *table,
                    frame_reader *reader, size_t *refused)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    placement_job job = {placement, doc, source, table, reader, .seen.arena.allocator = *allocator};
    placement->layouts = source->layouts;
    for (size_t i = 0; i < source->manifest->uses.count; i++)
        job.has_init_hooks |= layout_has_init(source_layout(source, i));
    bool is_placed = place_objects(&job);
    hash_map_free(allocator, &job.seen.pages);
    arena_free(&job.seen.arena);
    if (!is_placed) {
        discard_uninitialized(&job, 0);
        return false;
    }
    size_t initialized = init_objects(&job, refused);
    if (initialized < placement->count) {
        discard_uninitialized(&job, initialized);
        return false;
    }
    return true;
}

void placement_free(object_placement *placement, const sheaf_allocator *allocator)
{
    memory_free(allocator, placement->extents.items);
    memory_free(allocator, placement->directory);
}
