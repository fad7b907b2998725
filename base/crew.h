/* Numbered tasks, shared between the calling thread and one more. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include "base/progress.h"

#include <stdatomic.h>

typedef struct crew {
    size_t task_count;
    const progress *meter;
    void (*work)(struct crew *team, bool is_caller); /* runs once on each thread, and loops over crew_next */
    atomic_size_t next_task;
    _Atomic(sheaf_error *) error;
} crew;

/* Without a second thread, whether by choice or for want of one, the caller does it all. */
bool crew_run(crew *team, bool two_threads, sheaf_error **error);

/* Hands out tasks in order, until there are none or one has failed. Tells the host of progress on the way. */
bool crew_next(crew *team, bool is_caller, size_t *task);

/* Takes `cause`, which may be NULL for none. The first stays. */
void crew_fail(crew *team, sheaf_error *cause);

#endif
