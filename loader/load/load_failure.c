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

/* All zero unless the dynamic linker has refused the module for something that the plan could not foresee. */
static link_lack unforeseen_lack(memory_arena *arena, const module_load *load)
{
    const load_step *step = load->failed_module ? step_of(load, load->failed_module) : NULL;
    if (!step || step->status != SHEAF_STATUS_UNLOADABLE)
        return (link_lack){0};
    return lack_in_message(arena, load->failed_module->info, sheaf_error_message(step->failure));
}

/* The cure follows if `with_cure`, and there is one. */
static bool fail_in_words(const module_load *load, const link_lack *lack, bool with_cure, sheaf_error **error)
{
    if (!load->failed_module)
        return fail_memory(error);
    const load_step *step = step_of(load, load->failed_module);
    const sheaf_module_info *info = load->failed_module->info;
    sheaf_code code = step->status == SHEAF_STATUS_FAILED ? SHEAF_ERROR_HOOK : SHEAF_ERROR_UNRESOLVED;
    buffer chain = {.allocator = load->runtime->allocator};
    print_import_chain(load, &chain);
    if (with_cure && lack->cure)
        buffer_printf(&chain, ". %s", lack->cure);
    if (chain.failed)
        fail_memory(error);
    else
        fail(error, code, "%s %s (%s) was found, but %s: %s%s", info->name, info->version,
             description_is_resident(info) ? "linked in" : info->path,
             step->status == SHEAF_STATUS_FORBIDDEN ? "may not load" : "cannot load",
             lack->words ? lack->words : sheaf_error_message(step->failure), buffer_text(&chain));
    buffer_free(&chain);
    return false;
}

bool fail_load(const module_load *load, sheaf_error **error)
{
    memory_arena arena = {.allocator = *load->runtime->allocator};
    link_lack lack = unforeseen_lack(&arena, load);
    if (arena.failed)
        fail_memory(error);
    else
        fail_in_words(load, &lack, true, error);
    arena_free(&arena);
    return false;
}

/* The class's own module may be sound, and the one that failed be an exporter or a superclass's. */
static const char *cure_for_refusal(memory_arena *arena, const module_load *load)
{
    const sheaf_module_info *info = load->failed_module->info;
    if (step_of(load, load->failed_module)->status == SHEAF_STATUS_FORBIDDEN || description_is_resident(info))
        return "";
    return arena_printf(arena, "Mend what is complained of, or install another build of %s in place of %s.", info->name,
                        info->path);
}

bool load_report(const module_load *load, sheaf_report *report, size_t index, sheaf_error **error)
{
    if (status_is_hole(report->classes[index].status))
        return true;
    link_lack lack = unforeseen_lack(&report->arena, load);
    sheaf_error *cause = NULL;
    fail_in_words(load, &lack, false, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    report_set(report, index, step_of(load, load->failed_module)->status, "%s", sheaf_error_message(cause));
    report_set_cure(report, index, lack.cure ? lack.cure : cure_for_refusal(&report->arena, load));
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
