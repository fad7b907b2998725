#include "base/task_queue.h"

#include <assert.h>
#include <pthread.h>
#include <signal.h>

static void *run_helper(void *context)
{
    task_queue *queue = context;
    queue->work(queue, false);
    return NULL;
}

/* The thread starts with all signals blocked, so that the host's handlers run only on threads of its own. */
static bool start_helper(pthread_t *helper, task_queue *queue)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(helper, NULL, run_helper, queue) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool task_queue_run(task_queue *queue, bool two_threads, sheaf_error **error)
{
    assert(queue->next_task == 0 && !queue->error); /* a queue runs once */
    pthread_t helper;
    bool helped = false;
    if (two_threads)
        helped = start_helper(&helper, queue);
    queue->is_helped = helped;
    queue->work(queue, true);
    if (helped)
        pthread_join(helper, NULL);
    if (queue->error)
        return fail_with(error, queue->error);
    assert(queue->next_task >= queue->task_count); /* no task was left undone */
    return true;
}

bool task_queue_next(task_queue *queue, bool is_caller, size_t *task)
{
    if (queue->error)
        return false;
    sheaf_error *cancelled = NULL;
    if (is_caller && !progress_report(queue->reporter, queue->next_task, queue->task_count, &cancelled)) {
        task_queue_fail(queue, cancelled);
        return false;
    }
    *task = atomic_fetch_add(&queue->next_task, 1);
    return *task < queue->task_count;
}

void task_queue_fail(task_queue *queue, sheaf_error *cause)
{
    if (!cause)
        return;
    sheaf_error *none = NULL;
    if (!atomic_compare_exchange_strong(&queue->error, &none, cause))
        sheaf_error_free(cause);
}

void task_queue_fail_memory(task_queue *queue)
{
    sheaf_error *cause = NULL;
    fail_memory(&cause);
    task_queue_fail(queue, cause);
}
