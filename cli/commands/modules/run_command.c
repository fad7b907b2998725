/* sheaf run: a module as a program. */
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <unistd.h>

/* A name gets the hints of every command. A path may lead to sources, which are no module until they are loaded. */
static int check_operand(command_invocation *invocation, const char *operand)
{
    if (is_module_path(operand))
        return STATUS_WELL;
    int status;
    const sheaf_module_info *found = find_module(invocation, operand, &status);
    if (!found && is_folder(operand))
        advise("\"sheaf run ./%s\" runs the folder of that name.", operand);
    if (!found)
        return status;
    sheaf_module_info_unref(found);
    return STATUS_WELL;
}

static int run(command_invocation *invocation)
{
    const char *operand = invocation->operands[0];
    int status = check_operand(invocation, operand);
    if (status != STATUS_WELL)
        return status;

    sheaf_error *error = NULL;
    invocation->runtime = sheaf_runtime_new(&(sheaf_options){.build_sources = true}, &error);
    if (!invocation->runtime)
        return report_error(error);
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
    .details = "MODULE is [VENDOR/]NAME[@VERSION] or a path, also that of a source file or a\n"
               "folder of sources, which is compiled into the cache. All that follows it goes to\n"
               "the module, whose result is the exit status.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .searches = true,
    .passes_on = true,
    .run = run,
};
