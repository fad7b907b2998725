/* Writes objects.bin. Two threads may encode parts side by side. */
#include "archive/binary/binary.h"

#include "archive/binary/batching.h"
#include "archive/binary/columns/attachment_rows.h"
#include "archive/binary/columns/column_write.h"
#include "archive/binary/frames/part_foot.h"
#include "archive/binary/part_table.h"
#include "base/digest.h"
#include "base/task_queue.h"

#include <inttypes.h>
#include <sheaf/edit.h>

enum {
    WORTH_A_SECOND_ENCODER = 3 << 20, /* of the document's memory */
    WORTH_A_TURN = 16 << 10           /* with smaller parts, taking turns costs more than it saves */
};

/* What the threads have in common. */
typedef struct binary_encoding {
    task_queue tasks; /* each is one batch */
    chunk_queue chunks;
    const save_set *saved;
    const binary_target *target;
    uint64_t root, manifest_checksum;
    part_plan parts;
    _Atomic uint64_t nominal_size; /* of the strings and lists */

    /* For whichever thread writes. */
    uint64_t offset; /* of the part that is due */
    uint32_t crc;    /* of the file so far */
    buffer scratch;  /* for a foot or the trailer */
} binary_encoding;

/* One thread's. */
typedef struct part_encoder {
    binary_encoding *job;
    const sheaf_shape *shapes[RUN_LENGTH];
    char *bases[RUN_LENGTH];
    column_writer columns;
} part_encoder;

/* ---- Writing ---- */

/* After a failure, the threads only have to finish their parts. */
static void send(binary_encoding *job, const void *bytes, size_t size)
{
    sheaf_error *cause = NULL;
    if (size > 0 && !job->tasks.error && !job->target->out->write(job->target->out, bytes, size, &cause))
        task_queue_fail(&job->tasks, cause);
}

static void sum_and_send(binary_encoding *job, const void *bytes, size_t size)
{
    job->crc = libdeflate_crc32(job->crc, bytes, size);
    send(job, bytes, size);
}

/* NULL when memory runs out, which fails the job. */
static uint8_t *take_scratch(binary_encoding *job, size_t size)
{
    buffer_truncate(&job->scratch, 0);
    uint8_t *start = (uint8_t *)buffer_extend(&job->scratch, size);
    if (!start)
        task_queue_fail_memory(&job->tasks);
    return start;
}

/* How many earlier parts have their checksums in this one's foot: twice the lowest bit of its number, so that the parts
 * after a gap soon reach back across it. The last lists all. */
static size_t parts_to_list(const planned_part *part, size_t number)
{
    bool is_last = !part->group && part->first == PART_OF_MANIFEST;
    return is_last ? number : MIN(number, 2 * (number & -number));
}

static void write_foot(binary_encoding *job, size_t number, uint32_t frames_crc)
{
    planned_part *part = &job->parts.items[number];
    part_foot foot = {
        (uint32_t)job->manifest_checksum, number, part->first, part->count, job->root, job->offset, part->size,
        parts_to_list(part, number)};
    uint8_t *start = take_scratch(job, LONGEST_FOOT_START + (foot.listed + 1) * sizeof(uint32_t));
    if (!start)
        return;
    uint8_t *end = foot_start_put(start, &foot);
    for (const planned_part *earlier = part - foot.listed; earlier < part; earlier++)
        end = mempcpy(end, &earlier->checksum, sizeof earlier->checksum);
    part->checksum = libdeflate_crc32(frames_crc, start, (size_t)(end - start));
    end = mempcpy(end, &part->checksum, sizeof part->checksum);
    sum_and_send(job, start, (size_t)(end - start));
    part->size += (size_t)(end - start);
    job->offset += part->size;
}

static void write_chunk(void *context, const frame_chunk *chunk)
{
    binary_encoding *job = context;
    job->crc = crc_continue(job->crc, chunk->bytes, chunk->size, 0, chunk->crc);
    send(job, chunk->bytes, chunk->size);
    job->parts.items[chunk->part].size += chunk->size;
    if (chunk->ends_part)
        write_foot(job, chunk->part, chunk->frames_crc);
}

static void write_trailer(binary_encoding *job, size_t batch_count)
{
    uint8_t *start = take_scratch(job, (job->parts.count + 1) * LONGEST_ROW + sizeof(trailer_end));
    if (!start)
        return;
    uint8_t *at = put_varint(put_varint(start, job->root), job->nominal_size);
    for (size_t i = 0; i < job->parts.count; i++) {
        const planned_part *part = &job->parts.items[i];
        at = put_varint(put_varint(at, part->size), part->count);
        if (i >= batch_count)
            at = put_varint(at, part->first);
        at = mempcpy(at, &part->checksum, sizeof part->checksum);
    }
    trailer_end end = {(uint64_t)(at - start), .manifest_checksum = job->manifest_checksum};
    at = mempcpy(at, &end, offsetof(trailer_end, checksum));
    end.checksum = checksum_of_memory(start, (size_t)(at - start));
    at = mempcpy(at, &end.checksum, sizeof end.checksum);
    sum_and_send(job, start, (size_t)(at - start));
}

/* ---- Encoding ---- */

/* The first, and then each as its distance from the one before. */
static void encode_ids(column_writer *writer, const save_group *group, size_t first, size_t count)
{
    uint64_t *ids = (uint64_t *)writer->integers;
    save_group_ids(group, first, count, ids);
    uint8_t varint[LONGEST_VARINT];
    frame_put(&writer->frames, varint, (size_t)(put_varint(varint, ids[0]) - varint));
    for (size_t i = 0; i + 1 < count; i++)
        ids[i] = ids[i + 1] - ids[i];
    if (count > 1)
        frame_put_integers(&writer->frames, writer->integers, count - 1);
}

static void encode_batch(part_encoder *encoder, const planned_part *part)
{
    const save_group *group = part->group;
    size_t first = part->first - (size_t)(group->objects - encoder->job->saved->objects);
    encode_ids(&encoder->columns, group, first, part->count);
    if (part->is_large)
        frame_close(&encoder->columns.frames);
    struct_batch batch = {(char *const *)group->objects + first, part->count, group->shape, NULL};
    const struct_batch objects = batch;
    if (group->is_mixed) {
        for (size_t i = 0; i < batch.count; i++) {
            saved_struct values = save_set_values(encoder->job->saved, batch.bases[i]);
            encoder->shapes[i] = values.shape;
            encoder->bases[i] = (char *)values.base;
        }
        batch.bases = encoder->bases;
        batch.shapes = encoder->shapes;
    }
    columns_write(&encoder->columns, &batch);
    attachment_rows_write(&encoder->columns.frames, &objects);
}

static void encode_part(part_encoder *encoder, size_t number)
{
    binary_encoding *job = encoder->job;
    frame_writer *frames = &encoder->columns.frames;
    const planned_part *part = &job->parts.items[number];
    frame_start_part(frames, number, part->first);
    if (part->group)
        encode_batch(encoder, part);
    else if (part->first == PART_OF_ZEROS)
        frame_put_zeros(frames, DISK_BLOCK);
    else if (job->target->manifest_xml)
        frame_put_text(frames, job->target->manifest_xml->bytes, job->target->manifest_xml->size);
    frame_end_part(frames);
    task_queue_fail(&job->tasks, frames->error);
    frames->error = NULL;
}

/* NULL when memory runs out, which fails the job. */
static part_encoder *encoder_new(binary_encoding *job)
{
    part_encoder *encoder = memory_raw(job->chunks.allocator, 1, sizeof *encoder);
    if (!encoder || !column_writer_start(&encoder->columns, job->saved, &job->chunks, job->target->effort)) {
        memory_free(job->chunks.allocator, encoder);
        task_queue_fail_memory(&job->tasks);
        return NULL;
    }
    encoder->job = job;
    return encoder;
}

static void encoder_free(part_encoder *encoder)
{
    column_writer_free(&encoder->columns);
    memory_free(encoder->job->chunks.allocator, encoder);
}

static void encode_batches(task_queue *tasks, bool is_caller)
{
    binary_encoding *job = (binary_encoding *)tasks;
    part_encoder *encoder = encoder_new(job);
    if (!encoder)
        return;
    size_t part;
    while (task_queue_next(tasks, is_caller, &part))
        encode_part(encoder, part);
    job->nominal_size += encoder->columns.nominal_size;
    encoder_free(encoder);
}

static bool check_limit(binary_encoding *job, sheaf_error **error)
{
    const save_set *saved = job->saved;
    uint64_t nominal_size = job->nominal_size;
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++)
        nominal_size += group->count * shape_nominal_size(group->shape);
    job->nominal_size = nominal_size;
    uint64_t limit = runtime_limits(sheaf_doc_runtime(saved->doc))->memory;
    if (nominal_size > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document takes %" PRIu64 " bytes, and could not be opened again under the limit of %" PRIu64
                    "; raise `limits.memory`",
                    nominal_size, limit);
    return true;
}

/* Those that only recovery reads. */
static void encode_spare_parts(binary_encoding *job)
{
    size_t batch_count = job->parts.count;
    if (!plan_spare_parts(job->saved, &job->parts) ||
        !VECTOR_PUSH(job->chunks.allocator, job->parts, (planned_part){.first = PART_OF_MANIFEST})) {
        task_queue_fail_memory(&job->tasks);
        return;
    }
    part_encoder *encoder = encoder_new(job);
    if (!encoder)
        return;
    for (size_t part = batch_count; part < job->parts.count; part++)
        encode_part(encoder, part);
    encoder_free(encoder);
}

static bool should_use_two_threads(const binary_encoding *job)
{
    const sheaf_doc *doc = job->saved->doc;
    size_t size = sheaf_doc_memory(doc);
    return job->target->any_thread && size > WORTH_A_SECOND_ENCODER && size / job->tasks.task_count >= WORTH_A_TURN &&
           runtime_may_use_threads(sheaf_doc_runtime(doc));
}

static bool encode(binary_encoding *job, sheaf_error **error)
{
    if (!plan_batches(job->saved, &job->parts))
        return fail_memory(error);
    job->tasks.task_count = job->parts.count;
    job->crc = libdeflate_crc32(0, BINARY_MAGIC, MAGIC_SIZE);
    if (!job->target->out->write(job->target->out, BINARY_MAGIC, MAGIC_SIZE, error))
        return false;
    if (!task_queue_run(&job->tasks, should_use_two_threads(job), error))
        return false;
    if (!check_limit(job, error))
        return false;
    encode_spare_parts(job);
    write_trailer(job, job->tasks.task_count);
    if (job->tasks.error)
        return fail_with(error, job->tasks.error);
    if (job->target->crc)
        *job->target->crc = job->crc;
    return true;
}

bool binary_write(const save_set *saved, const binary_target *target, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    const buffer *xml = target->manifest_xml;
    binary_encoding job = {
        {.reporter = target->reporter, .work = encode_batches},
        {write_chunk, &job, allocator, .lock = PTHREAD_MUTEX_INITIALIZER, .has_changed = PTHREAD_COND_INITIALIZER},
        saved,
        target,
        .root = save_set_position(saved, sheaf_doc_root(saved->doc)) - 1,
        .manifest_checksum = xml ? checksum_of_memory(xml->bytes, xml->size) : 0,
        .offset = MAGIC_SIZE,
        .scratch.allocator = allocator};
    bool ok = encode(&job, error);
    buffer_free(&job.scratch);
    memory_free(allocator, job.parts.items);
    return ok;
}
