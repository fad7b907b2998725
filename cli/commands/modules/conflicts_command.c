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
    .summary = "Show names that two modules claim, and unmet imports",
    .details = "It finds classes and exported tables that several modules claim, imports that\n"
               "nothing satisfies, and modules that cannot be loaded. No module's code runs.",
    .searches = true,
    .has_json = true,
    .run = conflicts,
};
