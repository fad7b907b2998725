/* Numbered tasks, shared between the calling thread and one more. */
#ifndef BASE_TASK_QUEUE_H
#define BASE_TASK_QUEUE_H

#include "base/progress.h"

#include <stdatomic.h>

typedef struct task_queue {
    size_t task_count;
    const progress_reporter *reporter;

    /* Runs once on each thread, and loops over task_queue_next. `is_caller` on the one that called task_queue_run. */
    void (*work)(struct task_queue *queue, bool is_caller);

    /* These start as zero. */
    bool is_helped; /* for the caller: the second thread has started */
    atomic_size_t next_task;
    _Atomic(sheaf_error *) error; /* the first failure */
} task_queue;

/* Returns when both threads are done. The caller does it all unless `two_threads`, or if no thread can be started. */
bool task_queue_run(task_queue *queue, bool two_threads, sheaf_error **error);

/* Hands out tasks in order, until there are none or one has failed. Tells the host of progress on the way. */
bool task_queue_next(task_queue *queue, bool is_caller, size_t *task);

/* Stops the handing out of tasks, unless `cause` is NULL. Takes `cause`; only the first is kept. */
void task_queue_fail(task_queue *queue, sheaf_error *cause);
void task_queue_fail_memory(task_queue *queue);

#endif
