/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* For one command, or for all if it is NULL. The completion script reads this: only a command's line starts with two
 * spaces and a letter in the overview, and only an option's with spaces and a dash anywhere. */
void print_help(const command *chosen);

#endif
