/* What a command is, and what it is given.
 *
 * To add one: define its descriptor in a file of cli/commands/, name it in command_list.c and files.am, and give it
 * a section in data/sheaf.1 and a row in docs/command.md; a test looks for both. Help and completion follow. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <sheaf/sheaf.h>

#include <limits.h>

enum {
    STATUS_WELL,
    STATUS_FINDING, /* something is missing, in conflict or different */
    STATUS_USAGE,
    STATUS_TROUBLE /* input that is unreadable or damaged, or output that cannot be written */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of a line of help */
typedef struct command_option {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* such as "DIR", or "zip|text" for a choice, which is then checked; NULL for a switch */
    const char *help;
    bool required; /* the command does not run without it */
} command_option;

typedef struct command_invocation command_invocation;

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *details;                        /* for --help, in lines of at most 80 columns; may be NULL */
    int min_operands, max_operands;             /* operands; INT_MAX for any number */
    const command_option *options;              /* its own, up to one without a name; may be NULL */
    bool searches;                              /* -M and the other search options matter to it */
    bool takes_documents;                       /* as operands, which may then be "-" */
    bool has_json;                              /* it takes --json */
    bool passes_on;                             /* all that follows its first operand is an operand */
    int (*run)(command_invocation *invocation); /* returns the exit status */
} command;

struct command_invocation {
    const command *command;
    char **operands; /* end in NULL */
    int operand_count;
    bool json; /* --json was given */

    struct given_option {
        const command_option *option;
        const char *value;
    } * given; /* in the order of the command line */
    size_t given_count;

    /* Made on first need and released by main; see setup.h. */
    sheaf_runtime *runtime;
    sheaf_search *search;
    sheaf_catalog *catalog;
    char *input; /* all of standard input */
    size_t input_size;
};

/* Options go by their long names; that of -M is "modules". A switch that was given has the value "". */
const char *option_value(const command_invocation *invocation, const char *name); /* the last one given, or NULL */
const char *option_at(const command_invocation *invocation, const char *name, size_t index); /* NULL past the last */

/* Says what is wrong and how the command is used. Returns STATUS_USAGE. */
int misuse(const command_invocation *invocation, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

#endif
