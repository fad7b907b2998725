/* Running another program to its end. No shell reads its arguments, and the calling process is never forked. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    PROCESS_CHANNEL = 3,            /* the descriptor under which the program gets `channel` */
    PROCESS_MOST_OUTPUT = 256 << 10 /* what it prints past this is dropped */
};

typedef struct process {
    const char *const *arguments; /* up to a NULL; the first is looked for on the PATH */
    buffer *output;               /* is given its standard output and standard error */
    int channel;                  /* a descriptor for it, or 0 */
    const char *const *variables; /* its whole environment, up to a NULL; or NULL for this process's */
    double seconds;               /* after which it is killed; 0 for no limit */
    bool needs_status;            /* even from a host that reaps its children by itself; not with `seconds` */

    /* Filled in by process_run: */
    int status;          /* as from waitpid */
    bool status_is_lost; /* the host has reaped it, and `status` is 0 */
    bool timed_out;      /* it was killed because `seconds` had passed */
} process;

/* Fails only if the program cannot be started. */
bool process_run(process *child, sheaf_error **error);

#endif
