/* What the child of a trial tells its parent: see loader/trial_protocol.h. Any thread or signal handler may. */
#ifndef CLI_TRIAL_MESSAGES_H
#define CLI_TRIAL_MESSAGES_H

#include "loader/trial_protocol.h"

#include <sheaf/sheaf.h>

void send_message(int kind, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* Sends one line: of a report, the reason for its last hole. Frees the error. */
void send_error(sheaf_trial_result result, const char *subject, const char *words, sheaf_error *error);

/* All that the dynamic linker has in the process now. */
void send_files(void);

#endif
