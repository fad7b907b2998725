/* From a command line to an invocation. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

/* Finds the command, its options and its operands, or complains. The command stays NULL if none is named. */
bool parse_command_line(command_invocation *invocation, int argc, char **argv);

/* Whether the command has been given what it needs, and nothing else; complains if not. */
bool check_invocation(const command_invocation *invocation);

#endif
