#include "archive/binary/binary.h"

#include "archive/binary/columns.h"
#include "base/task_queue.h"
#include "object/doc.h"

#include <inttypes.h>
#include <libdeflate.h>

typedef struct decoding {
    task_queue tasks; /* its tasks are the batches, so the parts from 1 on */
    sheaf_doc *doc;
    const binary_source *source;
    uint64_t *ends; /* of each part, then the trailer */
    placement places;
    _Atomic uint64_t weight_left;
} decoding;

typedef struct decoder {
    size_t shape, shape_batch, shape_index; /* the shape that was last worked on, its first batch and object */
    char *objects[RUN];
    column_reader columns;
} decoder;

static bool fail_damaged(sheaf_error **error, const char *how)
{
    return fail(error, SHEAF_ERROR_DAMAGED, "objects.bin is damaged: %s", how);
}

static rows find_batch(const decoding *job, decoder *worker, size_t batch)
{
    const shape_use *uses = job->source->manifest->uses.items;
    while (batch >= worker->shape_batch + batches_in(uses[worker->shape].count)) {
        worker->shape_batch += batches_in(uses[worker->shape].count);
        worker->shape_index += (size_t)uses[worker->shape++].count;
    }
    size_t before = (batch - worker->shape_batch) * RUN, first = worker->shape_index + before;
    size_t count = MIN((size_t)uses[worker->shape].count - before, RUN);
    /* Extents end where batches do, since both follow the runs of ids. */
    for (const extent *home = placement_extent(&job->places, first); home->first < first + count; home++) {
        if (!home->zeroed)
            memset(home->objects, 0, (size_t)(home->end - home->first) * home->stride);
        for (size_t i = home->first; i < home->end; i++)
            worker->objects[i - first] = extent_object(home, i);
        if (home->end == first + count)
            break;
    }
    return (rows){worker->objects, count, job->source->layouts[worker->shape]->shape, NULL};
}

static void decode_batches(task_queue *tasks, bool is_caller)
{
    decoding *job = (decoding *)tasks;
    doc_heap *memory = &job->doc->heap;
    size_t approvals = job->source->manifest->uses.count * sizeof(sheaf_field *);
    decoder *worker = memory_raw(&memory->allocator, 1, sizeof *worker + approvals);
    if (!worker) {
        sheaf_error *cause = NULL;
        fail_memory(&cause);
        task_queue_fail(tasks, cause);
        return;
    }
    column_reader *columns = &worker->columns;
    worker->shape = worker->shape_batch = worker->shape_index = 0;
    memset(columns, 0, offsetof(column_reader, integers));
    columns->frames = (frame_reader){.allocator = &memory->allocator, .source = job->source->objects};
    columns->approved = memset(worker + 1, 0, approvals);
    columns->memory = memory;
    columns->places = &job->places;
    columns->weight_left = &job->weight_left;
    columns->room = is_caller ? memory->bytes : (span){0};
    for (size_t batch; task_queue_next(tasks, is_caller, &batch);) {
        rows objects = find_batch(job, worker, batch);
        if (!frame_begin_part(&columns->frames, (uint32_t)batch + 1, job->ends[batch], job->ends[batch + 1]) ||
            !columns_read(columns, &objects) || !frame_finish_part(&columns->frames))
            task_queue_fail(tasks, columns->frames.error);
    }
    if (is_caller)
        memory->bytes = columns->room;
    frame_reader_free(&columns->frames);
    space_free(&memory->allocator, columns->space);
    memory_free(&memory->allocator, worker);
}

static trailer *trailer_of(const decoding *job)
{
    return (trailer *)(job->ends + job->tasks.task_count + 1);
}

static bool read_trailer(decoding *job, sheaf_error **error)
{
    blob *file = job->source->objects;
    size_t part_count = job->tasks.task_count + 1, size = part_count * sizeof *job->ends + sizeof(trailer);
    char magic[MAGIC_SIZE];
    if (blob_size(file) < MAGIC_SIZE + size)
        return fail_damaged(error, "it is too short for the objects that the manifest counts");
    if (!(job->ends = memory_raw(doc_allocator(job->doc), size, 1)))
        return fail_memory(error);
    uint64_t parts_end = blob_size(file) - size;
    if (!blob_read_unchecked(file, 0, magic, sizeof magic, error) ||
        !blob_read_unchecked(file, parts_end, job->ends, size, error))
        return false;
    if (memcmp(magic, BINARY_MAGIC, sizeof magic) != 0)
        return fail_damaged(error, "it does not begin as it should");
    if (libdeflate_crc32(0, job->ends, size - sizeof(uint32_t)) != trailer_of(job)->crc)
        return fail_damaged(error, "its end is missing or altered, or the manifest's counts are not its own");
    uint64_t end = MAGIC_SIZE;
    bool fits = true;
    for (size_t i = 0; fits && i < part_count; i++) {
        fits = job->ends[i] <= parts_end - end;
        job->ends[i] = end += job->ends[i];
    }
    return (fits && end == parts_end) || fail_damaged(error, "its parts do not add up to its size");
}

static bool check_trailer(decoding *job, uint64_t count, sheaf_error **error)
{
    const trailer *end = trailer_of(job);
    const sheaf_manifest *manifest = job->source->manifest;
    uint64_t weight = 0, slots = 0, limit = runtime_limits(job->doc->runtime)->memory;
    uint32_t structure = 0;
    for (size_t i = 0; i < manifest->uses.count; i++) {
        const shape_use *use = &manifest->uses.items[i];
        weight += use->count * shape_weight(use->shape);
        slots += use->count * job->source->layouts[i]->slabs.stride;
        structure = structure_crc(structure, use->shape, use->count);
    }
    if (structure != end->structure || weight > end->weight || end->root >= count)
        return fail_damaged(error, "the manifest describes other objects than it holds");
    if (MAX(end->weight, slots) > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "its objects would take %" PRIu64 " bytes, and the limit is %" PRIu64 " (`limits.memory`)",
                    MAX(end->weight, slots), limit);
    job->weight_left = end->weight - weight;
    return true;
}

static bool place_objects(decoding *job, size_t *refused, sheaf_error **error)
{
    frame_reader ids = {.allocator = doc_allocator(job->doc), .source = job->source->objects};
    bool ok = frame_begin_part(&ids, 0, MAGIC_SIZE, job->ends[0]) &&
              placement_make(&job->places, job->doc, job->source, &ids, refused);
    frame_reader_free(&ids);
    return ok || fail_with(error, ids.error);
}

/* A failure leaves lists whose items were never filled in, and references to objects that were never zeroed. No
 * finalize hook is to meet those. */
static bool decode_all(decoding *job, bool two_threads, sheaf_error **error)
{
    if (task_queue_run(&job->tasks, two_threads, error))
        return true;
    EACH (each, job->places.extents) {
        const object_layout *kind = layout_of(each->objects);
        for (size_t i = each->first; (kind->hooks & HOOK_FINALIZE) && i < each->end; i++)
            for (const sheaf_field *field = kind->fields; field < kind->fields + kind->field_count; field++)
                memset(extent_object(each, i) + field->offset, 0, field_size(field));
    }
    return false;
}

bool binary_read(sheaf_doc *doc, const binary_source *source, size_t *refused, sheaf_error **error)
{
    decoding job = {{.meter = source->meter, .work = decode_batches}, .doc = doc, .source = source};
    uint64_t count = 0, limit = MIN(runtime_limits(doc->runtime)->objects, UINT32_MAX - 1);
    EACH (use, source->manifest->uses) {
        if (use->count > limit - count)
            return fail(error, SHEAF_ERROR_LIMIT,
                        "it has more objects than the limit of %" PRIu64 " (`limits.objects`)", limit);
        count += use->count;
        job.tasks.task_count += batches_in(use->count);
    }
    bool ok =
        read_trailer(&job, error) && check_trailer(&job, count, error) && place_objects(&job, refused, error) &&
        decode_all(&job, trailer_of(&job)->weight >= WORTH_A_THREAD && runtime_may_use_threads(doc->runtime), error);
    if (ok) {
        size_t root = (size_t)trailer_of(&job)->root;
        doc->root = extent_object(placement_extent(&job.places, root), root);
    }
    placement_free(&job.places, doc_allocator(doc));
    memory_free(doc_allocator(doc), job.ends);
    return ok;
}
