#include "base/task_queue.h"

#include <pthread.h>
#include <signal.h>

static void *assist(void *tasks)
{
    ((task_queue *)tasks)->work(tasks, false);
    return NULL;
}

/* The host's signals are not for a thread that it does not know of. */
static bool start_helper(pthread_t *helper, task_queue *tasks)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(helper, NULL, assist, tasks) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool task_queue_run(task_queue *tasks, bool two_threads, sheaf_error **error)
{
    pthread_t helper;
    bool helped = two_threads && start_helper(&helper, tasks);
    tasks->work(tasks, true);
    if (helped)
        pthread_join(helper, NULL);
    return !tasks->error || fail_with(error, tasks->error);
}

bool task_queue_next(task_queue *tasks, bool is_caller, size_t *task)
{
    sheaf_error *cancelled = NULL;
    if (is_caller && !tasks->error && !progress_tell(tasks->meter, tasks->next_task, tasks->task_count, &cancelled))
        task_queue_fail(tasks, cancelled);
    return !tasks->error && (*task = tasks->next_task++) < tasks->task_count;
}

void task_queue_fail(task_queue *tasks, sheaf_error *cause)
{
    sheaf_error *none = NULL;
    if (cause && !atomic_compare_exchange_strong(&tasks->error, &none, cause))
        sheaf_error_free(cause);
}
