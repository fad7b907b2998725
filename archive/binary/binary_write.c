/* Writes objects.bin. Two threads may encode parts side by side, and take turns to write them in order. */
#include "archive/binary/binary.h"

#include "archive/binary/batching.h"
#include "archive/binary/columns/attachment_rows.h"
#include "archive/binary/columns/column_write.h"
#include "archive/binary/frames/part_foot.h"
#include "archive/binary/part_table.h"
#include "base/digest.h"
#include "base/task_queue.h"

#include <assert.h>
#include <inttypes.h>
#include <pthread.h>
#include <sheaf/edit.h>

enum {
    WORTH_A_TURN = 16 << 10 /* with smaller parts, taking turns costs more than it saves */
};

typedef struct part_encoder part_encoder;

/* What the threads have in common. */
typedef struct binary_encoding {
    task_queue tasks; /* each is one batch */
    const save_set *saved;
    const binary_target *target;
    uint64_t root, manifest_checksum;
    part_plan parts;
    part_encoder *callers_encoder;
    _Atomic uint64_t nominal_size; /* of the strings and lists */
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t turn; /* the part that may be written now */

    /* Whoever has the turn may use these. */
    uint64_t offset; /* of that part */
    buffer scratch;  /* for a foot or the trailer */
} binary_encoding;

/* One thread's. */
struct part_encoder {
    sink in_turn; /* what its frames are written to */
    binary_encoding *job;
    size_t part;
    const sheaf_shape *shapes[RUN_LENGTH];
    char *bases[RUN_LENGTH];
    column_writer columns;
};

static void await_turn(binary_encoding *job, size_t part)
{
    pthread_mutex_lock(&job->lock);
    assert(job->turn <= part);
    while (job->turn != part)
        pthread_cond_wait(&job->turn_passed, &job->lock);
    pthread_mutex_unlock(&job->lock);
}

static void pass_turn(binary_encoding *job, size_t part)
{
    await_turn(job, part);
    pthread_mutex_lock(&job->lock);
    job->turn++;
    pthread_mutex_unlock(&job->lock);
    pthread_cond_signal(&job->turn_passed);
}

static bool write_in_turn(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    const part_encoder *encoder = (part_encoder *)self;
    binary_encoding *job = encoder->job;
    await_turn(job, encoder->part);
    job->parts.items[encoder->part].size += size;
    /* After the other thread has failed, this one only has to finish its part. */
    if (size == 0 || job->tasks.error)
        return true;
    return job->target->out->write(job->target->out, bytes, size, error);
}

/* The first, and then each as its distance from the one before. */
static void encode_ids(column_writer *writer, const save_group *group, size_t first, size_t count)
{
    uint64_t last_id = save_group_id(group, first);
    uint8_t varint[LONGEST_VARINT];
    frame_put(&writer->frames, varint, (size_t)(put_varint(varint, last_id) - varint));
    for (size_t i = 1; i < count; i++) {
        uint64_t id = save_group_id(group, first + i);
        writer->integers[i - 1] = (int64_t)(id - last_id);
        last_id = id;
    }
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

/* Twice the lowest bit of its number, so that the parts after a gap soon reach back across it. The last lists all. */
static size_t parts_to_list(const planned_part *part, size_t number)
{
    bool is_last = !part->group && part->first == PART_OF_MANIFEST;
    return is_last ? number : MIN(number, 2 * (number & -number));
}

/* The encoder has the turn. */
static void write_foot(part_encoder *encoder)
{
    binary_encoding *job = encoder->job;
    frame_writer *frames = &encoder->columns.frames;
    planned_part *part = &job->parts.items[encoder->part];
    part_foot foot = {
        (uint32_t)job->manifest_checksum,  encoder->part, part->first, part->count, job->root, job->offset, part->size,
        parts_to_list(part, encoder->part)};
    buffer_truncate(&job->scratch, 0);
    uint8_t *start = (uint8_t *)buffer_extend(&job->scratch, LONGEST_FOOT_START + (foot.listed + 1) * sizeof(uint32_t));
    if (!start) {
        fail_memory(&frames->error);
        return;
    }
    uint8_t *end = foot_start_put(start, &foot);
    for (const planned_part *earlier = part - foot.listed; earlier < part; earlier++)
        end = mempcpy(end, &earlier->checksum, sizeof earlier->checksum);
    part->checksum = libdeflate_crc32(frames->frames_crc, start, (size_t)(end - start));
    end = mempcpy(end, &part->checksum, sizeof part->checksum);
    write_in_turn(&encoder->in_turn, start, (size_t)(end - start), &frames->error);
    job->offset += part->size;
}

/* The error, if any, is that of the encoder's frames. */
static void write_part(part_encoder *encoder, size_t number)
{
    binary_encoding *job = encoder->job;
    frame_writer *frames = &encoder->columns.frames;
    const planned_part *part = &job->parts.items[number];
    encoder->part = number;
    frames->seed = part->first;
    frames->frames_crc = 0;
    if (part->group)
        encode_batch(encoder, part);
    else if (part->first == PART_OF_ZEROS)
        frame_put_zeros(frames, DISK_BLOCK);
    else if (job->target->manifest_xml)
        frame_put_text(frames, job->target->manifest_xml->bytes, job->target->manifest_xml->size);
    frame_end_part(frames);
    if (!frames->error)
        write_foot(encoder);
}

static part_encoder *encoder_new(binary_encoding *job)
{
    const sheaf_allocator *allocator = doc_allocator(job->saved->doc);
    part_encoder *encoder = memory_raw(allocator, 1, sizeof *encoder);
    if (!encoder)
        return NULL;
    /* Member by member, since clearing the arrays would cost a small document a good part of its time. */
    encoder->in_turn.write = write_in_turn;
    encoder->job = job;
    column_writer *columns = &encoder->columns;
    columns->frames = (frame_writer){allocator, &encoder->in_turn, .compress = job->target->compress};
    columns->saved = job->saved;
    columns->nominal_size = 0;
    columns->space = NULL;
    if (!frame_writer_start(&columns->frames)) {
        memory_free(allocator, encoder);
        return NULL;
    }
    return encoder;
}

static void encoder_free(part_encoder *encoder)
{
    const sheaf_allocator *allocator = encoder->columns.frames.allocator;
    frame_writer_free(&encoder->columns.frames);
    column_space_free(allocator, encoder->columns.space);
    memory_free(allocator, encoder);
}

static void encode_parts(task_queue *tasks, bool is_caller)
{
    binary_encoding *job = (binary_encoding *)tasks;
    part_encoder *encoder = is_caller ? job->callers_encoder : encoder_new(job);
    if (!encoder) {
        sheaf_error *cause = NULL;
        fail_memory(&cause);
        task_queue_fail(tasks, cause);
        return;
    }
    column_writer *columns = &encoder->columns;
    size_t part;
    while (task_queue_next(tasks, is_caller, &part)) {
        write_part(encoder, part);
        task_queue_fail(tasks, columns->frames.error);
        pass_turn(job, part);
    }
    job->nominal_size += columns->nominal_size;
    if (!is_caller)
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
static bool write_spare_parts(binary_encoding *job, sheaf_error **error)
{
    if (!plan_spare_parts(job->saved, &job->parts) ||
        !VECTOR_PUSH(doc_allocator(job->saved->doc), job->parts, (planned_part){.first = PART_OF_MANIFEST}))
        return fail_memory(error);
    for (; job->turn < job->parts.count; job->turn++) {
        write_part(job->callers_encoder, job->turn);
        if (job->callers_encoder->columns.frames.error)
            return fail_with(error, job->callers_encoder->columns.frames.error);
    }
    return true;
}

static bool write_trailer(binary_encoding *job, sheaf_error **error)
{
    buffer_truncate(&job->scratch, 0);
    uint8_t *start =
        (uint8_t *)buffer_extend(&job->scratch, (job->parts.count + 1) * LONGEST_ROW + sizeof(trailer_end));
    if (!start)
        return fail_memory(error);
    uint8_t *at = put_varint(put_varint(start, job->root), job->nominal_size);
    for (size_t i = 0; i < job->parts.count; i++) {
        const planned_part *part = &job->parts.items[i];
        at = put_varint(put_varint(at, part->size), part->count);
        if (i >= job->tasks.task_count)
            at = put_varint(at, part->first);
        at = mempcpy(at, &part->checksum, sizeof part->checksum);
    }
    trailer_end end = {(uint64_t)(at - start), .manifest_checksum = job->manifest_checksum};
    at = mempcpy(at, &end, offsetof(trailer_end, checksum));
    end.checksum = checksum_of_memory(start, (size_t)(at - start));
    at = mempcpy(at, &end.checksum, sizeof end.checksum);
    return job->target->out->write(job->target->out, start, (size_t)(at - start), error);
}

static bool should_use_two_threads(const binary_encoding *job)
{
    const sheaf_doc *doc = job->saved->doc;
    size_t size = sheaf_doc_memory(doc);
    return job->target->any_thread && size > WORTH_A_THREAD && size / job->tasks.task_count >= WORTH_A_TURN &&
           runtime_may_use_threads(sheaf_doc_runtime(doc));
}

static bool encode(binary_encoding *job, sheaf_error **error)
{
    sink *out = job->target->out;
    if (!out->write(out, BINARY_MAGIC, MAGIC_SIZE, error))
        return false;
    if (!task_queue_run(&job->tasks, should_use_two_threads(job), error))
        return false;
    if (!check_limit(job, error))
        return false;
    if (!write_spare_parts(job, error))
        return false;
    return write_trailer(job, error);
}

bool binary_write(const save_set *saved, const binary_target *target, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    const buffer *xml = target->manifest_xml;
    binary_encoding job = {{.reporter = target->reporter, .work = encode_parts},
                           saved,
                           target,
                           .root = save_set_position(saved, sheaf_doc_root(saved->doc)) - 1,
                           .manifest_checksum = xml ? checksum_of_memory(xml->bytes, xml->size) : 0,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .turn_passed = PTHREAD_COND_INITIALIZER,
                           .offset = MAGIC_SIZE,
                           .scratch.allocator = allocator};
    job.callers_encoder = encoder_new(&job);
    if (!job.callers_encoder)
        return fail_memory(error);
    bool is_planned = plan_batches(saved, &job.parts);
    job.tasks.task_count = job.parts.count;
    bool ok = is_planned ? encode(&job, error) : fail_memory(error);
    encoder_free(job.callers_encoder);
    buffer_free(&job.scratch);
    memory_free(allocator, job.parts.items);
    return ok;
}
