#include "archive/binary/frames/chunk_queue.h"

enum {
    MOST_CHUNKS = 5 /* enough for a whole part, and one to go on with */
};

static frame_chunk *chunk_new(chunk_supply *supply)
{
    frame_chunk *chunk = memory_raw(supply->queue->allocator, 1, sizeof *chunk);
    if (!chunk)
        return NULL;
    chunk->supply = supply;
    supply->made++;
    return chunk;
}

frame_chunk *chunk_supply_open(chunk_supply *supply, chunk_queue *queue)
{
    *supply = (chunk_supply){.queue = queue};
    frame_chunk *chunk = chunk_new(supply);
    pthread_mutex_lock(&queue->lock);
    queue->encoders += chunk != NULL;
    pthread_mutex_unlock(&queue->lock);
    return chunk;
}

/* The functions from here to chunk_send are called with the lock. */

static frame_chunk *take_due_chunk(chunk_queue *queue)
{
    frame_chunk **link = &queue->waiting;
    while (*link && (*link)->part != queue->turn)
        link = &(*link)->next;
    frame_chunk *chunk = *link;
    if (chunk)
        *link = chunk->next;
    return chunk;
}

/* False if none is due, or the other thread is at it. */
static bool write_due_chunk(chunk_queue *queue)
{
    frame_chunk *chunk = queue->is_writing ? NULL : take_due_chunk(queue);
    if (!chunk)
        return false;
    queue->is_writing = true;
    pthread_mutex_unlock(&queue->lock);
    queue->write(queue->context, chunk);
    pthread_mutex_lock(&queue->lock);
    queue->is_writing = false;
    queue->turn += chunk->ends_part;
    chunk->next = chunk->supply->free;
    chunk->supply->free = chunk;
    chunk->supply->sent--;
    pthread_cond_signal(&queue->has_changed);
    return true;
}

static void write_or_wait(chunk_queue *queue)
{
    if (write_due_chunk(queue))
        return;
    queue->idlers++;
    pthread_cond_wait(&queue->has_changed, &queue->lock);
    queue->idlers--;
}

static void append(chunk_queue *queue, frame_chunk *chunk)
{
    frame_chunk **link = &queue->waiting;
    while (*link)
        link = &(*link)->next;
    *link = chunk;
    chunk->next = NULL;
    chunk->supply->sent++;
    pthread_cond_signal(&queue->has_changed);
}

static frame_chunk *take_free_chunk(chunk_supply *supply)
{
    frame_chunk *chunk = !supply->free && supply->made < MOST_CHUNKS ? chunk_new(supply) : NULL;
    if (chunk)
        return chunk;
    while (!supply->free)
        write_or_wait(supply->queue);
    chunk = supply->free;
    supply->free = chunk->next;
    return chunk;
}

frame_chunk *chunk_send(frame_chunk *chunk)
{
    chunk_supply *supply = chunk->supply;
    chunk_queue *queue = supply->queue;
    pthread_mutex_lock(&queue->lock);
    append(queue, chunk);
    /* A thread that has nothing else to do is left the writing, so even one huge object keeps both at work. */
    while (queue->idlers == 0 && write_due_chunk(queue))
        continue;
    frame_chunk *next = take_free_chunk(supply);
    pthread_mutex_unlock(&queue->lock);
    return next;
}

void chunk_supply_close(frame_chunk *chunk)
{
    chunk_supply *supply = chunk->supply;
    chunk_queue *queue = supply->queue;
    pthread_mutex_lock(&queue->lock);
    queue->encoders--;
    pthread_cond_signal(&queue->has_changed);
    while (queue->encoders > 0 || supply->sent > 0)
        write_or_wait(queue);
    pthread_mutex_unlock(&queue->lock);
    for (chunk->next = supply->free; chunk; chunk = supply->free) {
        supply->free = chunk->next;
        memory_free(queue->allocator, chunk);
    }
}
