#include "cli/help.h"

#include "cli/allocation.h"
#include "cli/command_list.h"
#include "cli/output/grid.h"

#include <stdio.h>
#include <stdlib.h>

static const char *usage_of(const command *chosen)
{
    if (!chosen)
        return "sheaf COMMAND [OPTION...] [ARGUMENT...]";
    return format("sheaf %s [OPTION...]%s%s", chosen->name, chosen->usage[0] ? " " : "", chosen->usage);
}

int misuse(const command_invocation *invocation, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    complain("%s", text);
    free(text);
    advise("Usage: %s", usage_of(invocation->command));
    advise("\"sheaf %s--help\" tells more.", invocation->command ? format("%s ", invocation->command->name) : "");
    return STATUS_USAGE;
}

static void add_options(grid *rows, const command_option *options)
{
    for (const command_option *option = options; option && option->name; option++) {
        grid_add(rows, PLAIN, "%s--%s%s", option->letter ? format("-%c, ", option->letter) : "    ", option->name,
                 option->value ? format(" %s", option->value) : "");
        grid_add(rows, PLAIN, "%s", option->help);
        grid_end_row(rows);
    }
}

static void print_commands(void)
{
    for (const command_group *group = command_groups; group->heading; group++) {
        print_heading(group->heading);
        for (const command *const *each = group->commands; *each; each++)
            print_line(PLAIN, "  %-10s %s", (*each)->name, (*each)->summary);
    }
}

void print_help(const command *chosen)
{
    print_text(BOLD, "Usage:");
    print_line(PLAIN, " %s", usage_of(chosen));
    print_line(PLAIN, "%s.",
               chosen ? chosen->summary : "Work with documents and the modules that define their objects");
    if (!chosen)
        print_commands();
    else if (chosen->details)
        printf("\n%s\n", chosen->details);

    print_heading("Options");
    grid rows = {.indent = 2};
    if (chosen)
        add_options(&rows, chosen->options);
    if (!chosen || chosen->searches)
        add_options(&rows, search_options);
    if (!chosen || chosen->has_json)
        add_options(&rows, json_options);
    add_options(&rows, general_options);
    grid_print(&rows);

    if (!chosen)
        puts("\nA document may be \"-\", for standard input or output.\n"
             "Exit status: 0 all is well, 1 a finding, 2 wrong usage, 3 unreadable input.\n"
             "\"sheaf COMMAND --help\" and \"man sheaf\" tell more.");
}
