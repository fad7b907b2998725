/* sheaf run: a module as a program. */
#include "cli/output/print.h"
#include "cli/setup.h"

#include <unistd.h>

static int run(command_invocation *invocation)
{
    const char *operand = invocation->operands[0];
    int status;
    const sheaf_module_info *found = find_module(invocation, operand, &status);
    if (!found)
        return status;
    sheaf_module_info_unref(found);

    sheaf_error *error = NULL;
    if (!configure_runtime(invocation, &error))
        return report_error(error);
    sheaf_module *module;
    if (is_module_path(operand))
        module = sheaf_runtime_load_path(invocation->runtime, operand, &error);
    else
        module = sheaf_runtime_load(invocation->runtime, operand, &error);
    if (!module)
        return report_error(error);
    optind = 0; /* the module may use getopt too */
    bool ran = sheaf_module_run(module, invocation->operand_count, invocation->operands, &status, &error);
    sheaf_module_release(module);
    if (!ran)
        return report_error(error);
    return status;
}

const command run_command = {
    .name = "run",
    .usage = "MODULE [ARG...]",
    .summary = "Load a module with its imports, and call its run entry",
    .details = "MODULE is [VENDOR/]NAME or a path. All that follows it goes to the module, whose\n"
               "result is the exit status.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .searches = true,
    .passes_on = true,
    .run = run,
};
