/* sheaf compat: what a new build of a module breaks. */
#include "cli/allocation.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What the new build is compared with: earlier releases, or one document. */
typedef struct baseline {
    const sheaf_module_info **releases;
    size_t release_count;
    sheaf_manifest *manifest;
} baseline;

static int read_document(command_invocation *invocation, const char *operand, baseline *old)
{
    sheaf_error *error = NULL;
    old->manifest = read_manifest(invocation, operand, &error);
    if (old->manifest && invocation->operand_count > 2)
        return misuse(invocation, "%s is a document, and only modules can be given together", operand);
    if (old->manifest)
        return STATUS_WELL;
    if (sheaf_error_code(error) != SHEAF_ERROR_FOREIGN)
        return report_input_error(operand, error);
    sheaf_error_free(error);
    complain("%s is neither a module, an application nor a document", operand);
    return STATUS_TROUBLE;
}

static int add_to_baseline(command_invocation *invocation, const char *operand, baseline *old)
{
    if (strcmp(operand, "-") == 0)
        return read_document(invocation, operand, old);
    int status = STATUS_WELL;
    bool is_file = access(operand, F_OK) == 0;
    const sheaf_module_info *module =
        is_file ? sheaf_module_info_read(operand, NULL) : find_module(invocation, operand, &status);
    if (!module)
        return is_file ? read_document(invocation, operand, old) : status;
    PUSH(old->releases, old->release_count, module);
    return STATUS_WELL;
}

static const char *baseline_words(const command_invocation *invocation, const baseline *old)
{
    if (old->manifest)
        return format("in %s", invocation->operands[0]);
    const char *words = "that worked with";
    for (size_t i = 0; i < old->release_count; i++)
        words = format("%s%s %s %s", words, i > 0 ? "," : "", old->releases[i]->name, old->releases[i]->version);
    return words;
}

static int compare(command_invocation *invocation, const baseline *old, const sheaf_module_info *next)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    sheaf_findings *findings;
    if (old->manifest)
        findings = sheaf_compat_manifest(invocation->catalog, old->manifest, next, &error);
    else
        findings = sheaf_compat_releases(invocation->catalog, old->releases, old->release_count, next, &error);
    if (!findings)
        return report_error(error);
    return present_findings(
        invocation, findings,
        format("%s %s breaks nothing %s.", next->name, next->version, baseline_words(invocation, old)));
}

static int compat(command_invocation *invocation)
{
    baseline old = {0};
    int status = STATUS_WELL, last = invocation->operand_count - 1;
    for (int i = 0; i < last && status == STATUS_WELL; i++)
        status = add_to_baseline(invocation, invocation->operands[i], &old);
    const sheaf_module_info *next = NULL;
    if (status == STATUS_WELL)
        next = find_module(invocation, invocation->operands[last], &status);
    if (next)
        status = compare(invocation, &old, next);
    sheaf_module_info_unref(next);
    for (size_t i = 0; i < old.release_count; i++)
        sheaf_module_info_unref(old.releases[i]);
    free(old.releases);
    sheaf_manifest_free(old.manifest);
    return status;
}

const command compat_command = {
    .name = "compat",
    .usage = "OLD... NEW",
    .summary = "Tell what a new build of a module breaks",
    .details = "OLD is a module, an application or a document, and NEW the new module. Give all\n"
               "the earlier releases to find names that are used again. Nothing is run. The exit\n"
               "status is 1 if something breaks, and 0 for cautions alone.",
    .min_operands = 2,
    .max_operands = INT_MAX,
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = compat,
};
