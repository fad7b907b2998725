/* All commands, and the options that they share. */
#ifndef CLI_COMMAND_LIST_H
#define CLI_COMMAND_LIST_H

#include "cli/command.h"

typedef struct command_group {
    const char *heading;
    const command *const *commands; /* end in NULL */
} command_group;

/* Each ends in an item of zeros. */
extern const command_group command_groups[];
extern const command_option search_options[], json_options[], general_options[];

/* Complains, and gives NULL, if there is none. */
const command *command_named(const char *name);

#endif
