#include "base/task_queue.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>

typedef struct helper_thread {
    task_queue *queue;
    pthread_t id;
    cpu_set_t allowed; /* the caller's processors */
    bool starts_elsewhere;
    atomic_bool has_begun;
} helper_thread;

static void allow_all_processors(const helper_thread *helper, pthread_t id)
{
    if (helper->starts_elsewhere)
        pthread_setaffinity_np(id, sizeof helper->allowed, &helper->allowed);
}

static void *run_helper(void *context)
{
    helper_thread *helper = context;
    helper->has_begun = true;
    allow_all_processors(helper, pthread_self());
    helper->queue->work(helper->queue, false);
    return NULL;
}

/* The kernel may leave a new thread waiting on its parent's processor for milliseconds, while another one is idle. */
static bool start_elsewhere(helper_thread *helper)
{
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof helper->allowed, &helper->allowed) != 0)
        return false;
    cpu_set_t others = helper->allowed;
    CPU_CLR((size_t)own, &others);
    pthread_attr_t attributes;
    if (CPU_COUNT(&others) == 0 || pthread_attr_init(&attributes) != 0)
        return false;
    helper->starts_elsewhere = true;
    if (pthread_attr_setaffinity_np(&attributes, sizeof others, &others) != 0 ||
        pthread_create(&helper->id, &attributes, run_helper, helper) != 0)
        helper->starts_elsewhere = false;
    pthread_attr_destroy(&attributes);
    return helper->starts_elsewhere;
}

/* The thread starts with all signals blocked, so that the host's handlers run only on threads of its own. */
static bool start_helper(helper_thread *helper)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = start_elsewhere(helper) || pthread_create(&helper->id, NULL, run_helper, helper) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void join_helper(const helper_thread *helper)
{
    if (!helper->has_begun) /* the other processors are busy, and this one is about to be free */
        allow_all_processors(helper, helper->id);
    pthread_join(helper->id, NULL);
}

bool task_queue_run(task_queue *queue, bool two_threads, sheaf_error **error)
{
    assert(queue->next_task == 0 && !queue->error); /* a queue runs once */
    helper_thread helper = {.queue = queue};
    bool helped = two_threads && start_helper(&helper);
    queue->is_helped = helped;
    queue->work(queue, true);
    if (helped)
        join_helper(&helper);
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
