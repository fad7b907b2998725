#include "archive/binary.h"

#include "archive/columns.h"
#include "base/crew.h"
#include "object/doc.h"

#include <inttypes.h>
#include <libdeflate.h>

enum {
    WORTH_A_TURN = 16 << 10 /* with smaller parts, taking turns costs more than it saves */
};

typedef struct encoding {
    crew team;
    const census *taken;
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
    return size == 0 || job->team.error || job->target->out->write(job->target->out, bytes, size, error);
}

static void encode_ids(column_writer *writer)
{
    const census *taken = writer->taken;
    for (const census_group *group = taken->groups; group < taken->groups + taken->group_count; group++) {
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
    const census_group *groups = worker->job->taken->groups;
    while (part >= worker->group_part + batches_in(groups[worker->group].count))
        worker->group_part += batches_in(groups[worker->group++].count);
    const census_group *group = &groups[worker->group];
    size_t first = (part - worker->group_part) * RUN;
    rows batch = {(char *const *)group->objects + first, MIN(group->count - first, RUN), group->shape,
                  group->mixed ? worker->shapes : NULL};
    for (size_t i = 0; group->mixed && i < batch.count; i++)
        worker->shapes[i] = sheaf_shape_of(batch.bases[i]);
    columns_write(&worker->columns, &batch);
}

static void encode_parts(crew *team, bool is_caller)
{
    encoding *job = (encoding *)team;
    const sheaf_allocator *allocator = doc_allocator(job->taken->doc);
    encoder *worker = memory_raw(allocator, 1, sizeof *worker);
    frame_writer frames = {allocator, (sink *)worker, .compress = job->target->compress};
    if (!worker || !frame_writer_start(&frames)) {
        fail_memory(&frames.error);
        crew_fail(team, frames.error);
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
    columns->taken = job->taken;
    columns->weight = 0;
    columns->space = NULL;
    for (size_t part; crew_next(team, is_caller, &part);) {
        columns->frames.part = (uint32_t)part;
        if (part == 0)
            encode_ids(columns);
        else
            encode_batch(worker, part);
        frame_end_part(&columns->frames);
        crew_fail(team, columns->frames.error);
        pass_turn(job, part);
    }
    job->weight += columns->weight;
    frame_writer_free(&columns->frames);
    space_free(allocator, columns->space);
    memory_free(allocator, worker);
}

static bool write_trailer(const encoding *job, sheaf_error **error)
{
    const census *taken = job->taken;
    trailer *end = (trailer *)(job->sizes + job->team.task_count);
    *end = (trailer){.root = census_place(taken, taken->doc->root) - 1, .weight = job->weight};
    for (const census_group *group = taken->groups; group < taken->groups + taken->group_count; group++) {
        end->weight += group->count * shape_weight(group->shape);
        end->structure = structure_crc(end->structure, group->shape, group->count);
    }
    uint64_t limit = runtime_limits(taken->doc->runtime)->memory;
    if (end->weight > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document takes %" PRIu64 " bytes, and could not be opened again under the limit of %" PRIu64
                    "; raise `limits.memory`",
                    end->weight, limit);
    size_t size = job->team.task_count * sizeof *job->sizes + sizeof *end;
    end->crc = libdeflate_crc32(0, job->sizes, size - sizeof end->crc);
    return job->target->out->write(job->target->out, job->sizes, size, error);
}

bool binary_write(const census *taken, const binary_target *target, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(taken->doc);
    encoding job = {{.task_count = 1, .meter = target->meter, .work = encode_parts},
                    taken,
                    target,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .turned = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < taken->group_count; i++)
        job.team.task_count += batches_in(taken->groups[i].count);
    job.sizes = memory_new(allocator, job.team.task_count * sizeof *job.sizes + sizeof(trailer), 1);
    size_t size = taken->doc->heap.size;
    bool two_threads = target->any_thread && size > WORTH_A_THREAD && size / job.team.task_count >= WORTH_A_TURN &&
                       runtime_may_use_threads(taken->doc->runtime);
    bool ok = (job.sizes || fail_memory(error)) && target->out->write(target->out, BINARY_MAGIC, MAGIC_SIZE, error) &&
              crew_run(&job.team, two_threads, error) && write_trailer(&job, error);
    memory_free(allocator, job.sizes);
    return ok;
}
