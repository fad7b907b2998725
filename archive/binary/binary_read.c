/* Reads objects.bin: the trailer, then the ids, which places every object, then the batches in any order. The
 * formats differ only in where the ids and the parts lie, which is the table's to say. */
#include "archive/binary/binary.h"

#include "archive/binary/columns/attachment_rows.h"
#include "archive/binary/columns/column_read.h"
#include "archive/damage.h"
#include "base/task_queue.h"

#include <inttypes.h>

/* What the threads have in common. */
struct binary_decoding {
    task_queue tasks; /* each is one batch */
    sheaf_doc *doc;
    const binary_source *source;
    part_table *table;
    object_placement placement;
    size_t largest_batch;
    uint64_t nominal_size_allowed; /* for strings and lists */
    _Atomic uint64_t nominal_size_left;
};

/* A decoding with its own table, which stays so that an intake can read a shape again. */
typedef struct kept_decoding {
    binary_decoding job;
    part_table table;
} kept_decoding;

/* One thread's. */
typedef struct batch_decoder {
    char *objects[RUN_LENGTH];
    char *bases[RUN_LENGTH]; /* this and the next are for an intake */
    buffer scratch;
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
    memset(decoder->accepted_by, 0, accepted_size);
    decoder->scratch = (buffer){.allocator = allocator};
    column_reader *columns = &decoder->columns;
    columns->frames = (frame_reader){allocator, job->source->objects, .has_feet = job->source->manifest->format > 1};
    columns->placement = &job->placement;
    columns->nominal_size_left = &job->nominal_size_left;
    columns->bytes = bytes_cursor_open(job->doc, is_caller);
    columns->strings = (string_pool){0};
    columns->space = NULL;
    columns->accepted_by = decoder->accepted_by;
    return decoder;
}

static void decoder_free(batch_decoder *decoder)
{
    const sheaf_allocator *allocator = decoder->columns.frames.allocator;
    bytes_cursor_close(&decoder->columns.bytes);
    hash_map_free(allocator, &decoder->columns.strings.strings);
    frame_reader_free(&decoder->columns.frames);
    column_space_free(allocator, decoder->columns.space);
    buffer_free(&decoder->scratch);
    memory_free(allocator, decoder);
}

/* Finds the objects of a batch, and zeroes those that are not yet. */
static struct_batch prepare_batch(const binary_decoding *job, batch_decoder *decoder, const stored_batch *stored)
{
    size_t first = stored->first, count = stored->count;
    size_t next = first;
    for (const object_extent *extent = placement_extent(&job->placement, first); next < first + count; extent++) {
        if (!extent->is_zeroed)
            memset(extent->objects, 0, (size_t)(extent->end - extent->first) * extent->stride);
        for (; next < extent->end; next++)
            decoder->objects[next - first] = extent_object(extent, next);
    }
    return (struct_batch){decoder->objects, count, layout_shape(job->source->layouts[stored->shape_index]), NULL};
}

/* The fields go into `structs`, which are the objects or stand for them. */
static bool decode_part(const binary_decoding *job, batch_decoder *decoder, const stored_batch *stored,
                        const struct_batch *objects, const struct_batch *structs)
{
    frame_reader *frames = &decoder->columns.frames;
    if (!frame_begin_part(frames, &stored->place))
        return false;
    if (stored->starts_with_ids && !batch_ids_read(frames, decoder->columns.integers, objects->count))
        return false;
    if (!columns_read(&decoder->columns, structs))
        return false;
    if (job->source->manifest->format > 1 && !attachment_rows_read(frames, objects))
        return false;
    return frame_finish_part(frames, stored->place.checksum);
}

static bool decode_batch(const binary_decoding *job, batch_decoder *decoder, const stored_batch *stored)
{
    struct_batch objects = prepare_batch(job, decoder, stored);
    const doc_intake *intake = job->source->intake;
    if (!intake)
        return decode_part(job, decoder, stored, &objects, &objects);
    intake_batch batch = {stored->shape_index, stored->first,  stored->count,
                          decoder->objects,    decoder->bases, &decoder->scratch};
    struct_batch structs = {batch.bases, batch.count, intake_begin_batch(intake, &batch), NULL};
    if (!structs.shape)
        return fail_memory(&decoder->columns.frames.error);
    if (!decode_part(job, decoder, stored, &objects, &structs))
        return false;
    intake_end_batch(intake, &batch);
    return true;
}

/* Adds which objects are concerned to an error that tells of damage. `objects` is NULL if they were not made. */
static sheaf_error *naming_batch(const binary_decoding *job, const stored_batch *batch, char *const *objects,
                                 sheaf_error *cause)
{
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return cause;
    const char *words = sheaf_error_message(cause);
    const char *name = sheaf_shape_name(job->source->manifest->uses.items[batch->shape_index].shape);
    sheaf_error *error = NULL;
    if (!objects)
        fail(&error, SHEAF_ERROR_DAMAGED, "%s, where it stores %" PRIu32 " of the objects of class %s", words,
             batch->count, name);
    else if (batch->count == 1)
        fail(&error, SHEAF_ERROR_DAMAGED, "%s, where it stores object %" PRIu64 " of class %s", words,
             sheaf_id(objects[0]), name);
    else
        fail(&error, SHEAF_ERROR_DAMAGED,
             "%s, where it stores the %" PRIu32 " objects of class %s with ids from %" PRIu64 " to %" PRIu64, words,
             batch->count, name, sheaf_id(objects[0]), sheaf_id(objects[batch->count - 1]));
    sheaf_error_free(cause);
    return error;
}

static size_t find_largest_batch(const part_table *table)
{
    size_t largest = 0;
    uint64_t largest_size = 0;
    EACH (batch, table->batches) {
        if (!batch->is_lost && batch->place.end - batch->place.offset > largest_size) {
            largest = (size_t)(batch - table->batches.items);
            largest_size = batch->place.end - batch->place.offset;
        }
    }
    return largest;
}

/* In the order of the file, but for the largest. That may be a root which lists everything, and were it the last, the
 * other thread would be idle meanwhile. */
static stored_batch *batch_of_task(const binary_decoding *job, size_t task)
{
    stored_batch *batches = job->table->batches.items;
    if (task == 0)
        return &batches[job->largest_batch];
    return &batches[task <= job->largest_batch ? task - 1 : task];
}

static void decode_batches(task_queue *tasks, bool is_caller)
{
    binary_decoding *job = (binary_decoding *)tasks;
    batch_decoder *decoder = decoder_new(job, is_caller);
    if (!decoder) {
        task_queue_fail_memory(tasks);
        return;
    }
    size_t task;
    while (task_queue_next(tasks, is_caller, &task)) {
        stored_batch *batch = batch_of_task(job, task);
        if (batch->is_lost || decode_batch(job, decoder, batch))
            continue;
        batch->is_lost = true;
        task_queue_fail(tasks, naming_batch(job, batch, decoder->objects, decoder->columns.frames.error));
    }
    decoder_free(decoder);
}

static bool check_memory(binary_decoding *job, sheaf_error **error)
{
    const sheaf_manifest *manifest = job->source->manifest;
    uint64_t nominal_size = 0, slots_size = 0; /* of the objects alone */
    for (size_t i = 0; i < manifest->uses.count; i++) {
        const shape_use *use = &manifest->uses.items[i];
        nominal_size += use->count * shape_nominal_size(use->shape);
        slots_size += use->count * layout_stride(job->source->layouts[i]);
    }
    uint64_t limit = runtime_limits(sheaf_doc_runtime(job->doc))->memory;
    uint64_t allowed = job->table->nominal_size ? job->table->nominal_size : MAX(limit, nominal_size);
    if (nominal_size > allowed)
        return FAIL_DAMAGED(error, "the manifest describes other objects than it holds");
    uint64_t needed = MAX(allowed, slots_size);
    if (needed > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "its objects would take %" PRIu64 " bytes, and the limit is %" PRIu64 " (`limits.memory`)", needed,
                    limit);
    job->nominal_size_allowed = allowed - nominal_size;
    job->nominal_size_left = job->nominal_size_allowed;
    return true;
}

static bool place_objects(binary_decoding *job, size_t *refused, sheaf_error **error)
{
    bool has_feet = job->source->manifest->format > 1;
    frame_reader reader = {doc_allocator(job->doc), job->source->objects, .is_peeking = has_feet, .has_feet = has_feet};
    bool ok = placement_make(&job->placement, job->doc, job->source, job->table, &reader, refused);
    frame_reader_free(&reader);
    if (ok)
        return true;
    EACH (batch, job->table->batches)
        if (batch->is_lost && batch->first == job->placement.count)
            return fail_with(error, naming_batch(job, batch, NULL, reader.error));
    return fail_with(error, reader.error);
}

/* A failure leaves lists whose items were never filled in, and references to objects that were never zeroed. No
 * finalize hook is to meet those. */
static void clear_objects_with_finalize(const binary_decoding *job)
{
    EACH (extent, job->placement.extents)
        if (!extent->is_lost && layout_has_finalize(source_layout(job->source, extent->shape_index)))
            for (size_t i = extent->first; i < extent->end; i++)
                object_clear_fields(extent_object(extent, i));
}

static bool decode(binary_decoding *job, size_t *refused, sheaf_error **error)
{
    if (!check_memory(job, error))
        return false;
    if (!place_objects(job, refused, error))
        return false;
    const part_table *table = job->table;
    bool two_threads = table->nominal_size >= WORTH_A_THREAD && runtime_may_use_threads(sheaf_doc_runtime(job->doc));
    job->largest_batch = find_largest_batch(table);
    if (!task_queue_run(&job->tasks, two_threads, error)) {
        clear_objects_with_finalize(job);
        return false;
    }
    EACH (extent, job->placement.extents)
        if (!extent->is_lost && !objects_take_values(extent_run(extent), error))
            return false;
    size_t root = (size_t)table->root;
    bool is_known = table->root < job->placement.count;
    sheaf_doc_set_root(job->doc, is_known ? extent_object(placement_extent(&job->placement, root), root) : LOST_OBJECT);
    return true;
}

static binary_decoding decoding_of(sheaf_doc *doc, const binary_source *source, part_table *table)
{
    return (binary_decoding){
        {table->batches.count, source->reporter, .work = decode_batches}, doc, source, .table = table};
}

bool binary_read_parts(sheaf_doc *doc, const binary_source *source, part_table *table, size_t *refused,
                       sheaf_error **error)
{
    binary_decoding job = decoding_of(doc, source, table);
    bool ok = decode(&job, refused, error);
    placement_free(&job.placement, doc_allocator(doc));
    return ok;
}

binary_decoding *binary_read_and_keep(sheaf_doc *doc, const binary_source *source, size_t *refused, sheaf_error **error)
{
    kept_decoding *kept = memory_new(doc_allocator(doc), 1, sizeof *kept);
    if (!kept) {
        fail_memory(error);
        return NULL;
    }
    sheaf_error *cause = NULL;
    bool ok = part_table_read(sheaf_doc_runtime(doc), source->objects, source->manifest, &kept->table, &cause);
    kept->job = decoding_of(doc, source, &kept->table);
    if (ok && decode(&kept->job, refused, &cause))
        return &kept->job;
    binary_decoding_free(&kept->job);
    fail_advising_recovery(error, cause);
    return NULL;
}

void binary_decoding_free(binary_decoding *decoding)
{
    if (!decoding)
        return;
    const sheaf_allocator *allocator = doc_allocator(decoding->doc);
    placement_free(&decoding->placement, allocator);
    memory_free(allocator, decoding->table->batches.items);
    memory_free(allocator, decoding);
}

bool binary_read(sheaf_doc *doc, const binary_source *source, size_t *refused, sheaf_error **error)
{
    binary_decoding *decoding = binary_read_and_keep(doc, source, refused, error);
    binary_decoding_free(decoding);
    return decoding != NULL;
}

static bool reread_batches(const binary_decoding *job, batch_decoder *decoder, size_t shape_index,
                           const object_layout *bare, char *const *copies)
{
    EACH (stored, job->table->batches) {
        if (stored->shape_index != shape_index)
            continue;
        struct_batch batch = {copies, stored->count, layout_shape(bare), NULL};
        if (!decode_part(job, decoder, stored, &batch, &batch))
            return false;
        copies += stored->count;
    }
    return true;
}

bool binary_reread_shape(void *decoding, size_t shape_index, const object_layout *bare, char *const *copies,
                         sheaf_error **error)
{
    binary_decoding *job = decoding;
    job->nominal_size_left = job->nominal_size_allowed;
    batch_decoder *decoder = decoder_new(job, true);
    if (!decoder)
        return fail_memory(error);
    bool ok =
        reread_batches(job, decoder, shape_index, bare, copies) || fail_with(error, decoder->columns.frames.error);
    decoder_free(decoder);
    return ok;
}
