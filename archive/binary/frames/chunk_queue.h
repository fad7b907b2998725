/* Brings the parts that two threads encode into the order of the file. A thread whose part is not yet due leaves its
 * chunks here and goes on. Whichever thread is free writes them when their turn comes. */
#ifndef ARCHIVE_BINARY_FRAMES_CHUNK_QUEUE_H
#define ARCHIVE_BINARY_FRAMES_CHUNK_QUEUE_H

#include "archive/binary/frames/frames.h"

#include <pthread.h>

enum {
    CHUNK_TARGET = 256 << 10 /* a chunk is sent once it has this much, so it is written from the processor's cache */
};

/* Whole frames of one part. */
typedef struct frame_chunk {
    struct frame_chunk *next;
    struct chunk_supply *supply;
    size_t part, size;
    uint32_t crc;        /* of its bytes */
    uint32_t frames_crc; /* of its part so far; see frames.h */
    bool ends_part;
    uint8_t bytes[CHUNK_TARGET + FRAME_HEADER + FRAME_LIMIT + FRAME_SLACK];
} frame_chunk;

typedef struct chunk_queue {
    /* Gets every chunk, in order and on one thread at a time. */
    void (*write)(void *context, const frame_chunk *chunk);
    void *context;
    const sheaf_allocator *allocator;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;

    /* These start as zero. */
    frame_chunk *waiting; /* in the order in which they were sent */
    size_t turn;          /* the part that is due */
    unsigned encoders;    /* the threads that may send more */
    unsigned idlers;      /* the threads that wait, and would write */
    bool is_writing;
} chunk_queue;

/* One thread's chunks. They are its own, so a thread that runs ahead cannot starve the one whose turn it is. */
typedef struct chunk_supply {
    chunk_queue *queue;
    frame_chunk *free;
    unsigned made, sent;
} chunk_supply;

/* Gives the first chunk. NULL when memory runs out, and then the supply is not to be closed. */
frame_chunk *chunk_supply_open(chunk_supply *supply, chunk_queue *queue);

/* Sends a chunk, and gives one to fill next. Each part must come to an end, or the later ones wait for ever. */
frame_chunk *chunk_send(frame_chunk *chunk);

/* Takes the chunk that was given last. Writes for the other thread until that has no more to send. */
void chunk_supply_close(frame_chunk *chunk);

#endif
