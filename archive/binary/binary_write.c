/* Writes objects.bin. Two threads may encode parts side by side, and take turns to write them in order. */
#include "archive/binary/binary.h"

#include "archive/binary/attachment_rows.h"
#include "archive/binary/column_write.h"
#include "base/task_queue.h"

#include <assert.h>
#include <inttypes.h>
#include <pthread.h>
#include <sheaf/edit.h>

enum {
    WORTH_A_TURN = 16 << 10 /* with smaller parts, taking turns costs more than it saves */
};

/* What the threads have in common. */
typedef struct binary_encoding {
    task_queue tasks; /* each is one part */
    const save_set *saved;
    const binary_target *target;
    uint64_t *part_sizes;          /* with room for the trailer after them, as in the file */
    _Atomic uint64_t nominal_size; /* of the strings and lists */
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t turn; /* the part that may be written now */
} binary_encoding;

/* One thread's. It meets the parts in rising order. */
typedef struct part_encoder {
    sink in_turn; /* what its frames are written to */
    binary_encoding *job;
    size_t group_index, first_part; /* the group that it last worked on, and where that starts */
    const sheaf_shape *shapes[RUN_LENGTH];
    char *bases[RUN_LENGTH];
    column_writer columns;
} part_encoder;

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
    size_t part = encoder->columns.frames.part;
    await_turn(job, part);
    job->part_sizes[part] += size;
    /* After the other thread has failed, this one only has to finish its part. */
    if (size == 0 || job->tasks.error)
        return true;
    return job->target->out->write(job->target->out, bytes, size, error);
}

/* Each id is stored as its distance from the one before it in its group. */
static void encode_ids(column_writer *writer)
{
    const save_set *saved = writer->saved;
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        uint64_t last_id = 0;
        for (size_t first = 0; first < group->count; first += RUN_LENGTH) {
            size_t count = MIN(group->count - first, RUN_LENGTH);
            for (size_t i = 0; i < count; i++) {
                uint64_t id = save_group_id(group, first + i);
                writer->integers[i] = (int64_t)(id - last_id);
                last_id = id;
            }
            frame_put_integers(&writer->frames, writer->integers, count);
        }
    }
}

static void encode_batch(part_encoder *encoder, size_t part)
{
    const save_group *groups = encoder->job->saved->groups;
    while (part >= encoder->first_part + batches_in(groups[encoder->group_index].count)) {
        encoder->first_part += batches_in(groups[encoder->group_index].count);
        encoder->group_index++;
    }
    const save_group *group = &groups[encoder->group_index];
    size_t first = (part - encoder->first_part) * RUN_LENGTH;
    struct_batch batch = {(char *const *)group->objects + first, MIN(group->count - first, RUN_LENGTH), group->shape,
                          NULL};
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

static part_encoder *encoder_new(binary_encoding *job)
{
    const sheaf_allocator *allocator = doc_allocator(job->saved->doc);
    part_encoder *encoder = memory_raw(allocator, 1, sizeof *encoder);
    if (!encoder)
        return NULL;
    /* Member by member, since clearing the arrays would cost a small document a good part of its time. */
    encoder->in_turn.write = write_in_turn;
    encoder->job = job;
    encoder->group_index = 0;
    encoder->first_part = 1;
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
    part_encoder *encoder = encoder_new(job);
    if (!encoder) {
        sheaf_error *cause = NULL;
        fail_memory(&cause);
        task_queue_fail(tasks, cause);
        return;
    }
    column_writer *columns = &encoder->columns;
    size_t part;
    while (task_queue_next(tasks, is_caller, &part)) {
        columns->frames.part = (uint32_t)part;
        if (part == 0)
            encode_ids(columns);
        else
            encode_batch(encoder, part);
        frame_end_part(&columns->frames);
        task_queue_fail(tasks, columns->frames.error);
        pass_turn(job, part);
    }
    job->nominal_size += columns->nominal_size;
    encoder_free(encoder);
}

/* Of the parts' sizes and the trailer together. */
static size_t ending_size(const binary_encoding *job)
{
    return job->tasks.task_count * sizeof *job->part_sizes + sizeof(binary_trailer);
}

static bool write_trailer(const binary_encoding *job, sheaf_error **error)
{
    const save_set *saved = job->saved;
    binary_trailer *trailer = (binary_trailer *)(job->part_sizes + job->tasks.task_count);
    *trailer = (binary_trailer){.root = save_set_position(saved, sheaf_doc_root(saved->doc)) - 1,
                                .nominal_size = job->nominal_size};
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        trailer->nominal_size += group->count * shape_nominal_size(group->shape);
        trailer->structure = structure_crc(trailer->structure, group->shape, group->count);
    }
    uint64_t limit = runtime_limits(sheaf_doc_runtime(saved->doc))->memory;
    if (trailer->nominal_size > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document takes %" PRIu64 " bytes, and could not be opened again under the limit of %" PRIu64
                    "; raise `limits.memory`",
                    trailer->nominal_size, limit);
    trailer->crc = libdeflate_crc32(0, job->part_sizes, ending_size(job) - sizeof trailer->crc);
    return job->target->out->write(job->target->out, job->part_sizes, ending_size(job), error);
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
    return write_trailer(job, error);
}

bool binary_write(const save_set *saved, const binary_target *target, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    binary_encoding job = {{.task_count = 1, .reporter = target->reporter, .work = encode_parts},
                           saved,
                           target,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .turn_passed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < saved->group_count; i++)
        job.tasks.task_count += batches_in(saved->groups[i].count);
    job.part_sizes = memory_new(allocator, ending_size(&job), 1);
    if (!job.part_sizes)
        return fail_memory(error);
    bool ok = encode(&job, error);
    memory_free(allocator, job.part_sizes);
    return ok;
}
