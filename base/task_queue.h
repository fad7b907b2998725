/* Numbered tasks, shared between the calling thread and one more. */
#ifndef BASE_TASK_QUEUE_H
#define BASE_TASK_QUEUE_H

#include "base/progress.h"

#include <stdatomic.h>

typedef struct task_queue {
    size_t task_count;
    const progress_meter *meter;
    void (*work)(struct task_queue *tasks,
                 bool is_caller); /* runs once on each thread, and loops over task_queue_next */
    atomic_size_t next_task;
    _Atomic(sheaf_error *) error;
} task_queue;

/* Without a second thread, whether by choice or for want of one, the caller does it all. */
bool task_queue_run(task_queue *tasks, bool two_threads, sheaf_error **error);

/* Hands out tasks in order, until there are none or one has failed. Tells the host of progress on the way. */
bool task_queue_next(task_queue *tasks, bool is_caller, size_t *task);

/* Takes `cause`, which may be NULL for none. The first stays. */
void task_queue_fail(task_queue *tasks, sheaf_error *cause);

#endif
