/* What `install` and `update` share: they select packages, which then all arrive, or none. */
#ifndef CLI_DISTRIBUTION_INSTALL_INSTALL_TRANSACTION_H
#define CLI_DISTRIBUTION_INSTALL_INSTALL_TRANSACTION_H

#include "cli/distribution/install/install_selection.h"

typedef struct install_request {
    bool (*select)(install_selection *selection);
    const char *nothing_to_do; /* the sentence for an empty selection */
    const char *lock_to_write; /* or NULL */
    bool is_dry_run;
} install_request;

/* Prints what came of it, and returns the exit status. */
int run_installation(command_invocation *invocation, const install_request *request);

#endif
