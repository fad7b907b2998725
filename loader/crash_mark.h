/* Whose code a thread is running, in case the process dies there. A mark lies on the stack of the call that it is
 * about, and costs a few stores: nothing is looked up or written unless there is a crash. */
#ifndef LOADER_CRASH_MARK_H
#define LOADER_CRASH_MARK_H

#include "loader/lease.h"

#include <stdatomic.h>

/* With neither `cls` nor `module`, it is for a callback of the host, which is no module's fault. */
typedef struct crash_mark {
    const sheaf_class *cls;    /* whose hook runs... */
    const module_lease *lease; /* ...in this document */
    sheaf_module *module;      /* or else the module whose own hook runs, or that is being mapped... */
    const char *file;          /* ...from the file that the dynamic linker knows by this name */
    const char *hook;
    sheaf_runtime *asking; /* the runtime whose policy runs */

    struct crash_mark *outer;
    volatile bool is_noted; /* a crash has been written down, which is void if the call returns after all */
} crash_mark;

typedef struct crash_thread {
    crash_mark *volatile mark; /* the innermost */
    bool has_spare_stack;      /* or cannot have one */
} crash_thread;

/* With this model, a signal handler can read it. */
extern _Thread_local crash_thread crash_this_thread __attribute__((tls_model("initial-exec")));

/* Some runtime of this process remembers crashes. */
extern atomic_bool crashes_are_watched;

void crash_give_spare_stack(void);
void crash_note_withdraw(crash_mark *mark);

static inline void crash_mark_begin(crash_mark *mark)
{
    if (!crash_this_thread.has_spare_stack && atomic_load_explicit(&crashes_are_watched, memory_order_relaxed))
        crash_give_spare_stack();
    mark->outer = crash_this_thread.mark;
    atomic_signal_fence(memory_order_release);
    crash_this_thread.mark = mark;
}

static inline void crash_mark_end(crash_mark *mark)
{
    crash_this_thread.mark = mark->outer;
    if (mark->is_noted)
        crash_note_withdraw(mark);
}

#endif
