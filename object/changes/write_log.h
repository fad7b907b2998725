/* Bytes as they were before they were written over, so that work which cannot be finished can be taken back without
 * any memory. */
#ifndef OBJECT_CHANGES_WRITE_LOG_H
#define OBJECT_CHANGES_WRITE_LOG_H

#include "base/arena.h"

/* Start with its arena's allocator. */
typedef struct write_log {
    memory_arena arena;
    struct logged_bytes *newest;
} write_log;

/* Gives the copy, which lasts as long as the log; NULL when memory runs out. */
const char *write_log_keep(write_log *log, void *place, size_t size);

/* Puts back all that was kept since `newest` was `mark`. */
void write_log_take_back(write_log *log, const struct logged_bytes *mark);

/* Leaves it empty, and the bytes as they are now. */
void write_log_clear(write_log *log);

#endif
