/* What would be installed, were some modules removed or replaced. */
#ifndef CLI_DOCUMENTS_CHANGED_CATALOG_H
#define CLI_DOCUMENTS_CHANGED_CATALOG_H

#include "cli/command.h"

/* The invocation's catalog, less each --without, and with each --with as the only copy of its module. Release it with
 * sheaf_catalog_unref. If there is none it says why, and stores the exit status. */
sheaf_catalog *changed_catalog(command_invocation *invocation, int *status);

#endif
