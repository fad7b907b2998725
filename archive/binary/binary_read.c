/* Reads objects.bin: the trailer, then the ids, which places every object, then the batches in any order. */
#include "archive/binary/binary.h"

#include "archive/binary/attachment_rows.h"
#include "archive/binary/column_read.h"
#include "base/task_queue.h"

#include <inttypes.h>

/* What the threads have in common. */
typedef struct binary_decoding {
    task_queue tasks; /* each is one batch, and so a part from 1 on */
    sheaf_doc *doc;
    const binary_source *source;
    uint64_t object_count;
    uint64_t *part_ends; /* for each part; the trailer follows, as in the file */
    object_placement placement;
    _Atomic uint64_t nominal_size_left;
} binary_decoding;

/* One thread's. It meets the batches in rising order. */
typedef struct batch_decoder {
    size_t shape_index;               /* the shape that it last worked on, */
    size_t first_batch, first_object; /* and where that starts */
    char *objects[RUN_LENGTH];
    column_reader columns;
    const sheaf_field *accepted_by[]; /* for `columns` */
} batch_decoder;

static batch_decoder *decoder_new(binary_decoding *job, bool is_caller)
{
    const sheaf_allocator *allocator = doc_allocator(job->doc);
    size_t accepted_size = job->source->manifest->uses.count * sizeof(sheaf_field *);
    batch_decoder *decoder = memory_raw(allocator, 1, sizeof *decoder + accepted_size);
    if (!decoder)
        return NULL;
    /* Member by member, since clearing the arrays would cost a small document a good part of its time. */
    decoder->shape_index = decoder->first_batch = decoder->first_object = 0;
    memset(decoder->accepted_by, 0, accepted_size);
    column_reader *columns = &decoder->columns;
    columns->frames = (frame_reader){.allocator = allocator, .source = job->source->objects};
    columns->placement = &job->placement;
    columns->nominal_size_left = &job->nominal_size_left;
    columns->bytes = bytes_cursor_open(job->doc, is_caller);
    columns->space = NULL;
    columns->accepted_by = decoder->accepted_by;
    return decoder;
}

static void decoder_free(batch_decoder *decoder)
{
    const sheaf_allocator *allocator = decoder->columns.frames.allocator;
    bytes_cursor_close(&decoder->columns.bytes);
    frame_reader_free(&decoder->columns.frames);
    column_space_free(allocator, decoder->columns.space);
    memory_free(allocator, decoder);
}

/* Finds the objects of a batch, and zeroes those that are not yet. */
static struct_batch prepare_batch(const binary_decoding *job, batch_decoder *decoder, size_t batch_index)
{
    const shape_use *uses = job->source->manifest->uses.items;
    while (batch_index >= decoder->first_batch + batches_in(uses[decoder->shape_index].count)) {
        decoder->first_batch += batches_in(uses[decoder->shape_index].count);
        decoder->first_object += (size_t)uses[decoder->shape_index].count;
        decoder->shape_index++;
    }
    size_t earlier_in_shape = (batch_index - decoder->first_batch) * RUN_LENGTH;
    size_t first = decoder->first_object + earlier_in_shape;
    size_t count = MIN((size_t)uses[decoder->shape_index].count - earlier_in_shape, RUN_LENGTH);
    size_t next = first;
    for (const object_extent *extent = placement_extent(&job->placement, first); next < first + count; extent++) {
        if (!extent->is_zeroed)
            memset(extent->objects, 0, (size_t)(extent->end - extent->first) * extent->stride);
        for (; next < extent->end; next++)
            decoder->objects[next - first] = extent_object(extent, next);
    }
    return (struct_batch){decoder->objects, count, layout_shape(job->source->layouts[decoder->shape_index]), NULL};
}

static bool decode_batch(const binary_decoding *job, batch_decoder *decoder, size_t batch_index)
{
    frame_reader *frames = &decoder->columns.frames;
    struct_batch batch = prepare_batch(job, decoder, batch_index);
    size_t part = batch_index + 1;
    if (!frame_begin_part(frames, (uint32_t)part, job->part_ends[part - 1], job->part_ends[part]))
        return false;
    if (!columns_read(&decoder->columns, &batch))
        return false;
    if (job->source->manifest->format > 1 && !attachment_rows_read(frames, &batch))
        return false;
    return frame_finish_part(frames);
}

static void decode_batches(task_queue *tasks, bool is_caller)
{
    binary_decoding *job = (binary_decoding *)tasks;
    batch_decoder *decoder = decoder_new(job, is_caller);
    if (!decoder) {
        sheaf_error *cause = NULL;
        fail_memory(&cause);
        task_queue_fail(tasks, cause);
        return;
    }
    size_t batch_index;
    while (task_queue_next(tasks, is_caller, &batch_index))
        if (!decode_batch(job, decoder, batch_index))
            task_queue_fail(tasks, decoder->columns.frames.error);
    decoder_free(decoder);
}

static bool count_objects(binary_decoding *job, sheaf_error **error)
{
    uint64_t limit = MIN(runtime_limits(sheaf_doc_runtime(job->doc))->objects, UINT32_MAX - 1);
    EACH (use, job->source->manifest->uses) {
        if (use->count > limit - job->object_count)
            return fail(error, SHEAF_ERROR_LIMIT,
                        "it has more objects than the limit of %" PRIu64 " (`limits.objects`)", limit);
        job->object_count += use->count;
        job->tasks.task_count += batches_in(use->count);
    }
    return true;
}

static size_t part_count(const binary_decoding *job)
{
    return job->tasks.task_count + 1;
}

static const binary_trailer *trailer_of(const binary_decoding *job)
{
    return (const binary_trailer *)(job->part_ends + part_count(job));
}

/* Replaces each part's size with its end. False unless the last ends where the sizes start. */
static bool sum_part_sizes(binary_decoding *job, uint64_t sizes_offset)
{
    uint64_t end = MAGIC_SIZE;
    for (size_t i = 0; i < part_count(job); i++) {
        uint64_t size = job->part_ends[i];
        if (size > sizes_offset - end)
            return false;
        end += size;
        job->part_ends[i] = end;
    }
    return end == sizes_offset;
}

static bool read_trailer(binary_decoding *job, sheaf_error **error)
{
    shared_blob *file = job->source->objects;
    size_t size = part_count(job) * sizeof *job->part_ends + sizeof(binary_trailer);
    if (blob_size(file) < MAGIC_SIZE + size)
        return FAIL_DAMAGED(error, "it is too short for the objects that the manifest counts");
    job->part_ends = memory_raw(doc_allocator(job->doc), size, 1);
    if (!job->part_ends)
        return fail_memory(error);
    char magic[MAGIC_SIZE];
    uint64_t sizes_offset = blob_size(file) - size;
    if (!blob_read_unchecked(file, 0, magic, sizeof magic, error))
        return false;
    if (!blob_read_unchecked(file, sizes_offset, job->part_ends, size, error))
        return false;
    if (memcmp(magic, BINARY_MAGIC, sizeof magic) != 0)
        return FAIL_DAMAGED(error, "it does not begin as it should");
    if (libdeflate_crc32(0, job->part_ends, size - sizeof(uint32_t)) != trailer_of(job)->crc)
        return FAIL_DAMAGED(error, "its end is missing or altered, or the manifest's counts are not its own");
    if (!sum_part_sizes(job, sizes_offset))
        return FAIL_DAMAGED(error, "its parts do not add up to its size");
    return true;
}

static bool check_trailer(binary_decoding *job, sheaf_error **error)
{
    const binary_trailer *trailer = trailer_of(job);
    const sheaf_manifest *manifest = job->source->manifest;
    uint64_t nominal_size = 0, slots_size = 0; /* of the objects alone */
    uint32_t structure = 0;
    for (size_t i = 0; i < manifest->uses.count; i++) {
        const shape_use *use = &manifest->uses.items[i];
        nominal_size += use->count * shape_nominal_size(use->shape);
        slots_size += use->count * layout_stride(job->source->layouts[i]);
        structure = structure_crc(structure, use->shape, use->count);
    }
    if (structure != trailer->structure || nominal_size > trailer->nominal_size || trailer->root >= job->object_count)
        return FAIL_DAMAGED(error, "the manifest describes other objects than it holds");
    uint64_t needed = MAX(trailer->nominal_size, slots_size);
    uint64_t limit = runtime_limits(sheaf_doc_runtime(job->doc))->memory;
    if (needed > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "its objects would take %" PRIu64 " bytes, and the limit is %" PRIu64 " (`limits.memory`)", needed,
                    limit);
    job->nominal_size_left = trailer->nominal_size - nominal_size;
    return true;
}

static bool place_objects(binary_decoding *job, size_t *refused, sheaf_error **error)
{
    frame_reader reader = {.allocator = doc_allocator(job->doc), .source = job->source->objects};
    bool ok = frame_begin_part(&reader, 0, MAGIC_SIZE, job->part_ends[0]);
    if (ok)
        ok = placement_make(&job->placement, job->doc, job->source, &reader, refused);
    frame_reader_free(&reader);
    if (!ok)
        return fail_with(error, reader.error);
    return true;
}

/* A failure leaves lists whose items were never filled in, and references to objects that were never zeroed. No
 * finalize hook is to meet those. */
static void clear_objects_with_finalize(const binary_decoding *job)
{
    EACH (extent, job->placement.extents)
        if (layout_has_finalize(job->source->layouts[extent->shape_index]))
            for (size_t i = extent->first; i < extent->end; i++)
                object_clear_fields(extent_object(extent, i));
}

static bool decode(binary_decoding *job, size_t *refused, sheaf_error **error)
{
    if (!count_objects(job, error))
        return false;
    if (!read_trailer(job, error))
        return false;
    if (!check_trailer(job, error))
        return false;
    if (!place_objects(job, refused, error))
        return false;
    const binary_trailer *trailer = trailer_of(job);
    bool two_threads = trailer->nominal_size >= WORTH_A_THREAD && runtime_may_use_threads(sheaf_doc_runtime(job->doc));
    if (!task_queue_run(&job->tasks, two_threads, error)) {
        clear_objects_with_finalize(job);
        return false;
    }
    size_t root = (size_t)trailer->root;
    sheaf_doc_set_root(job->doc, extent_object(placement_extent(&job->placement, root), root));
    return true;
}

bool binary_read(sheaf_doc *doc, const binary_source *source, size_t *refused, sheaf_error **error)
{
    binary_decoding job = {{.reporter = source->reporter, .work = decode_batches}, .doc = doc, .source = source};
    bool ok = decode(&job, refused, error);
    placement_free(&job.placement, doc_allocator(doc));
    memory_free(doc_allocator(doc), job.part_ends);
    return ok;
}
