#include "archive/binary/binary.h"

#include "archive/binary/columns.h"
#include "base/task_queue.h"
#include "object/doc.h"

#include <inttypes.h>
#include <libdeflate.h>

enum {
    WORTH_A_TURN = 16 << 10 /* with smaller parts, taking turns costs more than it saves */
};

typedef struct encoding {
    task_queue tasks;
    const save_set *saved;
    const binary_target *target;
    uint64_t *sizes; /* of each part, with room for the trailer */
    _Atomic uint64_t weight;
    pthread_mutex_t lock;
    pthread_cond_t turned;
    size_t turn; /* the part that may be written now */
} encoding;

typedef struct encoder {
    sink in_turn;
    encoding *job;
    size_t group, group_part; /* the group that was last worked on, and its first part */
    const sheaf_shape *shapes[RUN];
    column_writer columns;
} encoder;

static void await_turn(encoding *job, size_t part)
{
    pthread_mutex_lock(&job->lock);
    while (job->turn != part)
        pthread_cond_wait(&job->turned, &job->lock);
    pthread_mutex_unlock(&job->lock);
}

static void pass_turn(encoding *job, size_t part)
{
    await_turn(job, part);
    pthread_mutex_lock(&job->lock);
    job->turn++;
    pthread_mutex_unlock(&job->lock);
    pthread_cond_signal(&job->turned);
}

static bool write_in_turn(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    const encoder *worker = (encoder *)self;
    encoding *job = worker->job;
    await_turn(job, worker->columns.frames.part);
    job->sizes[worker->columns.frames.part] += size;
    return size == 0 || job->tasks.error || job->target->out->write(job->target->out, bytes, size, error);
}

static void encode_ids(column_writer *writer)
{
    const save_set *saved = writer->saved;
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        uint64_t last = 0;
        for (size_t first = 0; first < group->count; first += RUN) {
            size_t count = MIN(group->count - first, RUN);
            for (size_t i = 0; i < count; i++) {
                uint64_t id = *object_id(group->objects[first + i]);
                writer->integers[i] = (int64_t)(id - last);
                last = id;
            }
            frame_put_integers(&writer->frames, writer->integers, count);
        }
    }
}

static void encode_batch(encoder *worker, size_t part)
{
    const save_group *groups = worker->job->saved->groups;
    while (part >= worker->group_part + batches_in(groups[worker->group].count))
        worker->group_part += batches_in(groups[worker->group++].count);
    const save_group *group = &groups[worker->group];
    size_t first = (part - worker->group_part) * RUN;
    rows batch = {(char *const *)group->objects + first, MIN(group->count - first, RUN), group->shape,
                  group->mixed ? worker->shapes : NULL};
    for (size_t i = 0; group->mixed && i < batch.count; i++)
        worker->shapes[i] = sheaf_shape_of(batch.bases[i]);
    columns_write(&worker->columns, &batch);
}

static void encode_parts(task_queue *tasks, bool is_caller)
{
    encoding *job = (encoding *)tasks;
    const sheaf_allocator *allocator = doc_allocator(job->saved->doc);
    encoder *worker = memory_raw(allocator, 1, sizeof *worker);
    frame_writer frames = {allocator, (sink *)worker, .compress = job->target->compress};
    if (!worker || !frame_writer_start(&frames)) {
        fail_memory(&frames.error);
        task_queue_fail(tasks, frames.error);
        memory_free(allocator, worker);
        return;
    }
    /* Member by member, since clearing the arrays would cost a small document a good part of its time. */
    column_writer *columns = &worker->columns;
    worker->in_turn.write = write_in_turn;
    worker->job = job;
    worker->group = 0;
    worker->group_part = 1;
    columns->frames = frames;
    columns->saved = job->saved;
    columns->weight = 0;
    columns->space = NULL;
    for (size_t part; task_queue_next(tasks, is_caller, &part);) {
        columns->frames.part = (uint32_t)part;
        if (part == 0)
            encode_ids(columns);
        else
            encode_batch(worker, part);
        frame_end_part(&columns->frames);
        task_queue_fail(tasks, columns->frames.error);
        pass_turn(job, part);
    }
    job->weight += columns->weight;
    frame_writer_free(&columns->frames);
    space_free(allocator, columns->space);
    memory_free(allocator, worker);
}

static bool write_trailer(const encoding *job, sheaf_error **error)
{
    const save_set *saved = job->saved;
    trailer *end = (trailer *)(job->sizes + job->tasks.task_count);
    *end = (trailer){.root = save_set_position(saved, saved->doc->root) - 1, .weight = job->weight};
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        end->weight += group->count * shape_weight(group->shape);
        end->structure = structure_crc(end->structure, group->shape, group->count);
    }
    uint64_t limit = runtime_limits(saved->doc->runtime)->memory;
    if (end->weight > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document takes %" PRIu64 " bytes, and could not be opened again under the limit of %" PRIu64
                    "; raise `limits.memory`",
                    end->weight, limit);
    size_t size = job->tasks.task_count * sizeof *job->sizes + sizeof *end;
    end->crc = libdeflate_crc32(0, job->sizes, size - sizeof end->crc);
    return job->target->out->write(job->target->out, job->sizes, size, error);
}

bool binary_write(const save_set *saved, const binary_target *target, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    encoding job = {{.task_count = 1, .meter = target->meter, .work = encode_parts},
                    saved,
                    target,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .turned = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < saved->group_count; i++)
        job.tasks.task_count += batches_in(saved->groups[i].count);
    job.sizes = memory_new(allocator, job.tasks.task_count * sizeof *job.sizes + sizeof(trailer), 1);
    size_t size = saved->doc->heap.size;
    bool two_threads = target->any_thread && size > WORTH_A_THREAD && size / job.tasks.task_count >= WORTH_A_TURN &&
                       runtime_may_use_threads(saved->doc->runtime);
    bool ok = (job.sizes || fail_memory(error)) && target->out->write(target->out, BINARY_MAGIC, MAGIC_SIZE, error) &&
              task_queue_run(&job.tasks, two_threads, error) && write_trailer(&job, error);
    memory_free(allocator, job.sizes);
    return ok;
}
