#include "base/process.h"

#include "base/file.h"
#include "base/memory.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SHELL_CANNOT_RUN = 126,
    SHELL_CANNOT_FIND = 127,
    POLL_INTERVAL = 2 /* milliseconds between checks of whether the program has ended */
};

/* Fails only without memory. */
static bool redirect(posix_spawn_file_actions_t *files, int output, int channel)
{
    if (posix_spawn_file_actions_adddup2(files, output, STDOUT_FILENO) != 0)
        return false;
    if (posix_spawn_file_actions_adddup2(files, output, STDERR_FILENO) != 0)
        return false;
    if (channel && posix_spawn_file_actions_adddup2(files, channel, PROCESS_CHANNEL) != 0)
        return false;
    return posix_spawn_file_actions_addopen(files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0;
}

/* Gives 0 or an error number. The signals that the host blocks or ignores are not so in the program. */
static int spawn(const process *child, int output, pid_t *id)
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
    char *const *arguments = (char *const *)child->arguments;
    char *const *variables = child->variables ? (char *const *)child->variables : environ;
    int cause = ENOMEM;
    if (redirect(&files, output, child->channel))
        cause = posix_spawnp(id, arguments[0], &files, &attributes, arguments, variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

static double monotonic_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Reads what the program has printed, waiting up to `wait` milliseconds for it. Tells whether there was anything. */
static bool read_output(buffer *output, struct pollfd *from, int wait)
{
    char chunk[4096];
    if (poll(from, 1, wait) <= 0)
        return false;
    ssize_t size = read(from->fd, chunk, sizeof chunk);
    if (size == 0)
        from->fd = -1; /* the pipe has ended; from now on poll only waits */
    if (size > 0 && output->size < PROCESS_MOST_OUTPUT)
        buffer_add(output, chunk, (size_t)size);
    return size > 0;
}

/* The end of the pipe is not that of the program, which may close it early or leave it to a child that lives on. */
static void wait_for_exit(process *child, pid_t id, int output)
{
    struct pollfd from = {.fd = output, .events = POLLIN};
    double deadline = monotonic_seconds() + child->seconds;
    pid_t ended;
    while ((ended = waitpid(id, &child->status, WNOHANG)) == 0) {
        if (child->seconds > 0 && !child->timed_out && monotonic_seconds() > deadline)
            child->timed_out = kill(id, SIGKILL) == 0;
        read_output(child->output, &from, POLL_INTERVAL);
    }
    child->status_is_lost = ended < 0;
    while (!child->output->failed && child->output->size < PROCESS_MOST_OUTPUT)
        if (!read_output(child->output, &from, 0))
            break;
}

static bool run_directly(process *child, sheaf_error **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot run %s", child->arguments[0]);
    pid_t id;
    int cause = spawn(child, ends[1], &id);
    file_close(ends[1]);
    if (cause == 0)
        wait_for_exit(child, id, ends[0]);
    file_close(ends[0]);
    errno = cause;
    if (cause != 0)
        return fail_errno(error, "cannot run %s", child->arguments[0]);
    if (child->output->failed)
        return fail_memory(error);
    return true;
}

/* It does if it ignores SIGCHLD, and may from a handler. */
static bool host_may_reap(void)
{
    struct sigaction action;
    sigaction(SIGCHLD, NULL, &action);
    return action.sa_handler != SIG_DFL || action.sa_flags & SA_NOCLDWAIT;
}

static bool read_shells_report(process *child, int channel, sheaf_error **error)
{
    char digits[8] = "";
    if (pread(channel, digits, sizeof digits - 1, 0) <= 0)
        return fail(error, SHEAF_ERROR_SYSTEM, "cannot tell how %s ended", child->arguments[0]);
    int code = (int)strtol(digits, NULL, 10);
    child->status = W_EXITCODE(code, 0);
    if (code != SHELL_CANNOT_RUN && code != SHELL_CANNOT_FIND)
        return true;
    errno = code == SHELL_CANNOT_FIND ? ENOENT : EACCES;
    return fail_errno(error, "cannot run %s", child->arguments[0]);
}

/* Only a parent hears how a process ended, so a shell is made the parent, and writes that to the channel. */
static bool run_under_shell(process *child, sheaf_error **error)
{
    assert(!child->channel && child->seconds == 0);
    static const char *const shell[] = {"/bin/sh", "-c", "\"$@\" 3>&-; echo $? >&3", "sh"};
    size_t count = 0;
    while (child->arguments[count])
        count++;
    const char **arguments = memory_new(child->output->allocator, COUNT_OF(shell) + count + 1, sizeof *arguments);
    if (!arguments)
        return fail_memory(error);
    for (size_t i = 0; i < COUNT_OF(shell) + count; i++)
        arguments[i] = i < COUNT_OF(shell) ? shell[i] : child->arguments[i - COUNT_OF(shell)];
    process parent = *child;
    parent.arguments = arguments;
    parent.channel = memfd_create("sheaf-status", MFD_CLOEXEC);
    bool ok;
    if (parent.channel < 0)
        ok = fail_errno(error, "cannot run %s", child->arguments[0]);
    else
        ok = run_directly(&parent, error) && read_shells_report(child, parent.channel, error);
    file_close(parent.channel);
    memory_free(child->output->allocator, arguments);
    return ok;
}

bool process_run(process *child, sheaf_error **error)
{
    return child->needs_status && host_may_reap() ? run_under_shell(child, error) : run_directly(child, error);
}
