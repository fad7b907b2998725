#include "base/crew.h"

#include <pthread.h>
#include <signal.h>

static void *assist(void *team)
{
    ((crew *)team)->work(team, false);
    return NULL;
}

/* The host's signals are not for a thread that it does not know of. */
static bool start_helper(pthread_t *helper, crew *team)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(helper, NULL, assist, team) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool crew_run(crew *team, bool two_threads, sheaf_error **error)
{
    pthread_t helper;
    bool helped = two_threads && start_helper(&helper, team);
    team->work(team, true);
    if (helped)
        pthread_join(helper, NULL);
    return !team->error || fail_with(error, team->error);
}

bool crew_next(crew *team, bool is_caller, size_t *task)
{
    sheaf_error *cancelled = NULL;
    if (is_caller && !team->error && !progress_tell(team->meter, team->next_task, team->task_count, &cancelled))
        crew_fail(team, cancelled);
    return !team->error && (*task = team->next_task++) < team->task_count;
}

void crew_fail(crew *team, sheaf_error *cause)
{
    sheaf_error *none = NULL;
    if (cause && !atomic_compare_exchange_strong(&team->error, &none, cause))
        sheaf_error_free(cause);
}
