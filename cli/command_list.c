#include "cli/command_list.h"

#include "cli/hint.h"
#include "cli/output/print.h"

#include <string.h>

extern const command check_command, info_command, dump_command, convert_command, recover_command, diff_command,
    merge_command, setup_git_command, graph_command;
static const command *const document_commands[] = {&check_command,   &info_command, &dump_command,  &convert_command,
                                                   &recover_command, &diff_command, &merge_command, &setup_git_command,
                                                   &graph_command,   NULL};

extern const command audit_command, upgrade_command, replace_command;
static const command *const archive_commands[] = {&audit_command, &upgrade_command, &replace_command, NULL};

extern const command list_command, conflicts_command, describe_command, compat_command, gather_command, run_command;
static const command *const module_commands[] = {
    &list_command, &conflicts_command, &describe_command, &compat_command, &gather_command, &run_command, NULL};

extern const command new_command, build_command, doctor_command;
static const command *const author_commands[] = {&new_command, &build_command, &doctor_command, NULL};

extern const command search_command, install_command, update_command, uninstall_command;
static const command *const installing_commands[] = {&search_command, &install_command, &update_command,
                                                     &uninstall_command, NULL};

extern const command pack_command, keygen_command, sign_command, verify_command, index_command;
static const command *const publishing_commands[] = {&pack_command,   &keygen_command, &sign_command,
                                                     &verify_command, &index_command,  NULL};

const command_group command_groups[] = {
    {"Documents", document_commands},
    {"Many documents", archive_commands},
    {"Modules", module_commands},
    {"Writing modules", author_commands},
    {"Installing", installing_commands},
    {"Publishing", publishing_commands},
    {0},
};

const command_option search_options[] = {
    {"modules", 'M', "DIR", .help = "look for modules in DIR; may be repeated"},
    {"app", 0, "NAME", .help = "then in the standard folders of that application"},
    {"kind", 0, "[SUB/]EXT", .help = "also take *.EXT, in the subfolder SUB if given"},
    {"host", 0, "EXECUTABLE", .help = "read the application's own classes from it"},
    {"prefer", 0, "MODULE", .help = "settle conflicts in favour of [VENDOR/]MODULE"},
    {0},
};

const command_option json_options[] = {
    {"json", .help = "print JSON, one value to a line"},
    {0},
};

const command_option general_options[] = {
    {"help", 'h', .help = "show this help"},
    {"version", .help = "show the version of Sheaf"},
    {0},
};

const command *command_named(const char *name)
{
    hint nearest = {.typed = name};
    for (const command_group *group = command_groups; group->heading; group++) {
        for (const command *const *each = group->commands; *each; each++) {
            if (strcmp((*each)->name, name) == 0)
                return *each;
            hint_consider(&nearest, (*each)->name);
        }
    }
    complain("there is no command \"%s\"%s", name, hint_text(&nearest, ""));
    advise("\"sheaf --help\" lists the commands.");
    return NULL;
}
