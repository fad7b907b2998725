/* sheaf conflicts: what is wrong among the installed modules. */
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

static int conflicts(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_strict_catalog(invocation, &error))
        return report_error(error);
    sheaf_findings *findings = sheaf_catalog_conflicts(invocation->catalog, &error);
    if (!findings)
        return report_error(error);
    int status = present_findings(invocation, findings, "There are no conflicts.");
    advise_on_folders(invocation);
    return status;
}

const command conflicts_command = {
    .name = "conflicts",
    .usage = "",
    .summary = "Show what modules disagree about, and what cannot be loaded",
    .details = "It finds classes, tables, extensions and libraries that several modules claim,\n"
               "imports that nothing satisfies, and every file that cannot be loaded: damaged,\n"
               "packed, misplaced, or lacking a library or a symbol. No module's code runs.",
    .searches = true,
    .has_json = true,
    .run = conflicts,
};
