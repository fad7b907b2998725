#include "loader/load/load_failure.h"

#include "catalog/report.h"

/* The count ends the chain where modules import each other. */
static void print_import_chain(const module_load *load, buffer *out)
{
    const plan_module *needed = load->failed_module;
    for (size_t i = 0; needed->needed_by && i < load->plan->modules.count; i++) {
        buffer_printf(out, "%s %s needs %s from %s", i > 0 ? ", and" : ";", needed->needed_by->info->name,
                      needed->needed_for, needed->info->name);
        needed = needed->needed_by;
    }
}

bool fail_load(const module_load *load, sheaf_error **error)
{
    if (!load->failed_module)
        return fail_memory(error);
    const load_step *step = step_of(load, load->failed_module);
    const sheaf_module_info *info = load->failed_module->info;
    sheaf_code code = step->status == SHEAF_STATUS_FAILED ? SHEAF_ERROR_HOOK : SHEAF_ERROR_UNRESOLVED;
    buffer chain = {.allocator = load->runtime->allocator};
    print_import_chain(load, &chain);
    if (chain.failed)
        fail_memory(error);
    else
        fail(error, code, "%s %s (%s) was found, but %s: %s%s", info->name, info->version,
             description_is_resident(info) ? "linked in" : info->path,
             step->status == SHEAF_STATUS_FORBIDDEN ? "may not load" : "cannot load",
             sheaf_error_message(step->failure), buffer_text(&chain));
    buffer_free(&chain);
    return false;
}

bool load_report(const module_load *load, sheaf_report *report, size_t index, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    fail_load(load, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    report_set(report, index, step_of(load, load->failed_module)->status, "%s", sheaf_error_message(cause));
    sheaf_error_free(cause);
    return true;
}

bool fail_load_of_class(const module_load *load, sheaf_error **error)
{
    const sheaf_class_info *wanted = load->plan->wanted_class->info;
    sheaf_report *report = report_for_class(key_of_class(wanted), wanted);
    if (!report)
        return fail_memory(error);
    if (!load_report(load, report, 0, error)) {
        sheaf_report_free(report);
        return false;
    }
    return fail_report(error, report);
}
