#include "base/process.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    GLANCE = 2 /* milliseconds between looks at whether it has ended */
};

/* Gives 0 or an error number. What the host blocks or ignores is not handed down. */
static int start(const process *child, int output, pid_t *id)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    bool ready = posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) == 0 &&
                 posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO) == 0 &&
                 (!child->channel || posix_spawn_file_actions_adddup2(&files, child->channel, PROCESS_CHANNEL) == 0) &&
                 posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0;
    char *const *arguments = (char *const *)child->arguments;
    int cause = ready ? posix_spawnp(id, arguments[0], &files, &attributes, arguments, environ) : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Whether there was any. */
static bool take_output(buffer *output, struct pollfd *from, int wait)
{
    char chunk[4096];
    ssize_t size = poll(from, 1, wait) > 0 ? read(from->fd, chunk, sizeof chunk) : -1;
    if (size == 0)
        from->fd = -1;
    if (size > 0 && output->size < PROCESS_MOST_OUTPUT)
        buffer_add(output, chunk, (size_t)size);
    return size > 0;
}

/* The pipe's end proves nothing: the program may close it early, or leave it to one that lives on. */
static void follow(process *child, pid_t id, int output)
{
    struct pollfd from = {.fd = output, .events = POLLIN};
    double deadline = now() + child->seconds;
    while (waitpid(id, &child->status, WNOHANG) == 0) {
        if (child->seconds > 0 && !child->timed_out && now() > deadline)
            child->timed_out = kill(id, SIGKILL) == 0;
        take_output(child->output, &from, GLANCE);
    }
    for (bool more = true; more && !child->output->failed && child->output->size < PROCESS_MOST_OUTPUT;)
        more = take_output(child->output, &from, 0);
}

bool process_run(process *child, sheaf_error **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot run %s", child->arguments[0]);
    pid_t id;
    int cause = start(child, ends[1], &id);
    file_close(ends[1]);
    if (cause == 0)
        follow(child, id, ends[0]);
    file_close(ends[0]);
    errno = cause;
    if (cause != 0)
        return fail_errno(error, "cannot run %s", child->arguments[0]);
    return !child->output->failed || fail_memory(error);
}
