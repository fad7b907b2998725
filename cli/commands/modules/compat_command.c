/* sheaf compat: what a new build of a module breaks. */
#include "cli/allocation.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <string.h>
#include <unistd.h>

/* What the new build is compared with. One of the two is set. */
typedef struct baseline {
    const sheaf_module_info *module;
    sheaf_manifest *manifest;
} baseline;

static int read_baseline(command_invocation *invocation, const char *operand, baseline *old)
{
    int status = STATUS_WELL;
    bool is_input = strcmp(operand, "-") == 0;
    if (!is_input && access(operand, F_OK) != 0) {
        old->module = find_module(invocation, operand, &status);
        return status;
    }
    if (!is_input)
        old->module = sheaf_module_info_read(operand, NULL);
    if (old->module)
        return STATUS_WELL;
    sheaf_error *error = NULL;
    old->manifest = read_manifest(invocation, operand, &error);
    if (old->manifest)
        return STATUS_WELL;
    if (sheaf_error_code(error) != SHEAF_ERROR_FOREIGN)
        return report_input_error(operand, error);
    sheaf_error_free(error);
    complain("%s is neither a module, an application nor a document", operand);
    return STATUS_TROUBLE;
}

static int compare(command_invocation *invocation, baseline old, const sheaf_module_info *next)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    sheaf_findings *findings;
    if (old.module)
        findings = sheaf_compat_module(invocation->catalog, old.module, next, &error);
    else
        findings = sheaf_compat_manifest(invocation->catalog, old.manifest, next, &error);
    if (!findings)
        return report_error(error);
    const char *what = old.module ? format("that worked with %s %s", old.module->name, old.module->version)
                                  : format("in %s", invocation->operands[0]);
    return present_findings(invocation, findings, format("%s %s breaks nothing %s.", next->name, next->version, what));
}

static int compat(command_invocation *invocation)
{
    baseline old = {0};
    int status = read_baseline(invocation, invocation->operands[0], &old);
    if (status != STATUS_WELL)
        return status;
    const sheaf_module_info *next = find_module(invocation, invocation->operands[1], &status);
    if (next)
        status = compare(invocation, old, next);
    sheaf_module_info_unref(next);
    sheaf_module_info_unref(old.module);
    sheaf_manifest_free(old.manifest);
    return status;
}

const command compat_command = {
    .name = "compat",
    .usage = "OLD NEW",
    .summary = "Tell what a new build of a module breaks",
    .details = "OLD is a module, an application or a document, and NEW the new module. Neither\n"
               "is run. The exit status is 1 if something breaks, and 0 for cautions alone.",
    .min_operands = 2,
    .max_operands = 2,
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = compat,
};
