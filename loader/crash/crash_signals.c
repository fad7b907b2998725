/* A handler notes the crash first, since the one that it passes the signal to may never return. If that one mends the
 * fault instead, the note is withdrawn.
 *
 * A host may set a handler of its own after Sheaf's, and perhaps call Sheaf's from it. Then Sheaf goes before that one
 * again, with a handler of another generation, so the chain has no circle. */
#include "loader/crash/crash_signals.h"

#include "base/memory.h"
#include "loader/crash/crash_note.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    GENERATIONS = 4,
    SPARE_STACK_SIZE = 1 << 20, /* the host's handler runs on it too; only the pages that are used take memory */
    STACK_GUARD_SIZE = 64 << 10
};

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};

/* What one signal's handlers pass it on to. An entry is complete before its handler is set, and never changes. */
typedef struct signal_chain {
    struct sigaction next[GENERATIONS];
    atomic_size_t count;
} signal_chain;

_Thread_local crash_thread crash_this_thread __attribute__((tls_model("initial-exec")));
atomic_bool crashes_are_watched;

static _Thread_local sigjmp_buf *volatile way_out __attribute__((tls_model("initial-exec")));
static signal_chain chains[COUNT_OF(crash_signals)];
static pthread_mutex_t chains_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t spare_stack_key;
static bool has_spare_stack_key;

/* ---- Inside a handler ---- */

/* The crash may have damaged the stack, or what the note is made from. A second fault only cuts a step short. Tells
 * whether it has written a note. */
static bool note_despite_faults(crash_mark *mark, int signal_number)
{
    sigset_t faults, blocked;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &faults, &blocked);
    sigjmp_buf here;
    volatile crash_site site = SITE_MODULE;
    volatile bool is_noted = false;
    if (sigsetjmp(here, 1) == 0) {
        way_out = &here;
        site = crash_note_site(mark, signal_number);
    }
    if (sigsetjmp(here, 1) == 0 && site != SITE_ELSEWHERE && !mark->is_noted) { /* a crash may come here twice */
        crash_note_write(mark, site, signal_number);
        is_noted = mark->is_noted;
    }
    way_out = NULL;
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    return is_noted;
}

static bool was_sent(const siginfo_t *info)
{
    return info && info->si_code <= 0;
}

/* The signal comes again as it was, once the handler has returned, so a core dump shows the fault and not Sheaf. */
static void die_by_default(int signal_number, siginfo_t *info)
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!info || syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), signal_number, info) != 0)
        raise(signal_number);
}

/* A handler that wants the process to die sets another in its place or raises the signal, and abort() insists. */
static bool is_mended(int signal_number, const struct sigaction *before)
{
    struct sigaction after;
    sigset_t pending;
    sigaction(signal_number, NULL, &after);
    sigpending(&pending);
    return signal_number != SIGABRT && after.sa_handler == before->sa_handler && after.sa_handler != SIG_DFL &&
           !sigismember(&pending, signal_number);
}

static void handle(size_t generation, int signal_number, siginfo_t *info, void *context)
{
    if (way_out)
        siglongjmp(*way_out, 1);
    int saved_errno = errno;
    size_t index = 0;
    while (crash_signals[index] != signal_number)
        index++;
    atomic_load(&chains[index].count); /* which makes the entry visible */
    const struct sigaction *next = &chains[index].next[generation];

    /* A host that puts this handler back with signal() has it called without the details. */
    struct sigaction current;
    sigaction(signal_number, NULL, &current);
    siginfo_t *details = current.sa_flags & SA_SIGINFO ? info : NULL;
    bool is_kill = was_sent(details) && details->si_pid != getpid();

    crash_mark *mark = crash_this_thread.mark;
    crash_this_thread.mark = NULL; /* what follows is the host's, and may jump out of the marked call */
    bool is_noted = mark && !is_kill && note_despite_faults(mark, signal_number);
    errno = saved_errno;
    if (next->sa_handler == SIG_DFL || (next->sa_handler == SIG_IGN && !was_sent(details)))
        die_by_default(signal_number, details);
    else if (next->sa_handler != SIG_IGN && next->sa_flags & SA_SIGINFO)
        next->sa_sigaction(signal_number, info, context);
    else if (next->sa_handler != SIG_IGN)
        next->sa_handler(signal_number);
    if (is_noted && is_mended(signal_number, &current))
        crash_note_withdraw(mark);
    crash_this_thread.mark = mark;
    errno = saved_errno;
}

#define HANDLER(generation)                                                            \
    static void handle_##generation(int signal_number, siginfo_t *info, void *context) \
    {                                                                                  \
        handle(generation, signal_number, info, context);                              \
    }
HANDLER(0)
HANDLER(1)
HANDLER(2)
HANDLER(3)

static void (*const handlers[GENERATIONS])(int, siginfo_t *, void *) = {handle_0, handle_1, handle_2, handle_3};

/* ---- A module that calls exit() ---- */

static void note_exit(void)
{
    crash_mark *mark = crash_this_thread.mark;
    crash_this_thread.mark = NULL;
    if (mark)
        note_despite_faults(mark, 0);
}

/* ---- A stack for the handlers, for when the thread's own has overflowed ---- */

static void free_spare_stack(void *memory)
{
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == (char *)memory + STACK_GUARD_SIZE)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(memory, STACK_GUARD_SIZE + SPARE_STACK_SIZE);
}

void crash_give_spare_stack(void)
{
    crash_this_thread.has_spare_stack = true;
    stack_t current;
    if (!atomic_load(&crashes_are_watched) || !has_spare_stack_key)
        return;
    if (sigaltstack(NULL, &current) != 0 || !(current.ss_flags & SS_DISABLE))
        return;
    char *memory = mmap(NULL, STACK_GUARD_SIZE + SPARE_STACK_SIZE, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return;
    stack_t spare = {.ss_sp = memory + STACK_GUARD_SIZE, .ss_size = SPARE_STACK_SIZE};
    if (mprotect(spare.ss_sp, spare.ss_size, PROT_READ | PROT_WRITE) != 0 || sigaltstack(&spare, NULL) != 0 ||
        pthread_setspecific(spare_stack_key, memory) != 0)
        free_spare_stack(memory);
}

/* ---- Setting the handlers ---- */

static void lock_chains(void)
{
    pthread_mutex_lock(&chains_lock);
}

static void unlock_chains(void)
{
    pthread_mutex_unlock(&chains_lock);
}

/* The end of a process that a hook has forked is not the host's. */
static void forget_marks_in_child(void)
{
    crash_this_thread.mark = NULL;
    unlock_chains();
}

static void begin_watching(void)
{
    crash_note_prepare();
    has_spare_stack_key = pthread_key_create(&spare_stack_key, free_spare_stack) == 0;
    pthread_atfork(lock_chains, unlock_chains, forget_marks_in_child);
    atexit(note_exit);
    atomic_store(&crashes_are_watched, true);
}

/* The generation that is `current`, or passes on to it, or is the next to be used. GENERATIONS if all are taken. */
static size_t generation_for(const signal_chain *chain, const struct sigaction *current)
{
    for (size_t i = 0; i < chain->count; i++) {
        const struct sigaction *next = &chain->next[i];
        bool is_alike = next->sa_flags == current->sa_flags || current->sa_handler == SIG_DFL;
        if (current->sa_sigaction == handlers[i] || (next->sa_handler == current->sa_handler && is_alike))
            return i;
    }
    return chain->count;
}

static void watch_signal(int signal_number, signal_chain *chain)
{
    struct sigaction current;
    if (sigaction(signal_number, NULL, &current) != 0)
        return;
    size_t generation = generation_for(chain, &current);
    if (generation == GENERATIONS || (current.sa_sigaction == handlers[generation] && current.sa_flags & SA_SIGINFO))
        return;
    if (generation == chain->count) {
        chain->next[generation] = current;
        chain->count++;
    }
    struct sigaction own = chain->next[generation]; /* its mask and flags are what that handler counts on */
    own.sa_sigaction = handlers[generation];
    own.sa_flags |= SA_SIGINFO | SA_ONSTACK;
    sigaction(signal_number, &own, NULL);
}

void crash_signals_watch(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, begin_watching);
    lock_chains();
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        watch_signal(crash_signals[i], &chains[i]);
    unlock_chains();
}
