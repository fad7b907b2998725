/* Really opening a document, in a child process, for `sheaf check --load`. The application is not run: its classes
 * stand in, and what needs more of it is not tried. */
#ifndef CLI_TRIAL_REHEARSAL_H
#define CLI_TRIAL_REHEARSAL_H

#include "cli/command.h"

#include <jansson.h>

typedef struct rehearsal {
    command_invocation *invocation;
    const char *path;           /* "-" for standard input, which has been read */
    unsigned flags;             /* SHEAF_OPEN_ */
    const sheaf_report *report; /* what was foreseen; it has no hole */
    unsigned seconds;           /* that it may take without any progress */
} rehearsal;

/* Gives {"ok", "failures", "untried"}. A failure has "name" (of its class, or "" if it is no one class's), "module",
 * "vendor", "status", "reason" and the lines of "advice". The untried are names of classes. */
json_t *rehearse_opening(const rehearsal *wanted);

/* A sheaf_answer_fn that repeats what the modules said, from the "answers" of that outcome. It may be NULL. */
sheaf_need_state answer_as_rehearsed(void *outcome, const sheaf_need *requirement, sheaf_error **reason);

#endif
