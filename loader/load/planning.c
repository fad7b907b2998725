/* Planning against what is installed at this moment. */
#include "loader/load/load.h"

#include "base/text.h"
#include "catalog/report.h"

static size_t pinned_count(const question *asked)
{
    return asked->pinned ? asked->pinned->count : 0;
}

static bool is_same_module(const void *value, const void *wanted)
{
    return text_equal(module_identity(value), module_identity(wanted));
}

/* A pin changes nothing for a module that has no other copy, and a document may hold hundreds of those. */
static bool pins_matter(const question *asked)
{
    for (size_t i = 0; i < pinned_count(asked); i++) {
        sheaf_module *module = asked->pinned->items[i];
        const sheaf_runtime *runtime = module->runtime;
        if (module->only_copy_at != runtime->catalog_count && !catalog_has_only(runtime->catalog, module->info))
            return true;
        module->only_copy_at = runtime->catalog_count;
    }
    return false;
}

/* Gives `choices` the last of each module's pinned builds. */
static bool choose_pinned(const sheaf_allocator *allocator, const question *asked, const sheaf_module_info **room,
                          plan_choices *choices)
{
    hash_map seen = {0};
    if (!room || !hash_map_reserve(allocator, &seen, pinned_count(asked)))
        return false;
    for (size_t i = pinned_count(asked); i-- > 0;) {
        sheaf_module *module = asked->pinned->items[i];
        uint64_t hash = hash_text(0, module_identity(module));
        if (!hash_map_find(&seen, hash, is_same_module, module) && hash_map_add(allocator, &seen, hash, module))
            room[choices->pinned_count++] = module->info;
    }
    choices->pinned = room;
    hash_map_free(allocator, &seen);
    return true;
}

static plan *plan_for_path(sheaf_catalog *catalog, const plan_choices *choices, const char *path, sheaf_error **error)
{
    const sheaf_module_info *module = catalog_module_at(catalog, path, error);
    return module ? plan_for_copy(catalog, choices, module, error) : NULL;
}

static plan *plan_with(sheaf_catalog *catalog, const question *asked, plan_choices *choices, sheaf_error **error)
{
    const bind_request *request = asked->request;
    if (request) {
        choices->allow = request->allow;
        choices->context = request->context;
        return plan_for_manifest(catalog, choices, request->manifest, request->document, error);
    }
    if (asked->class_name)
        return plan_for_class(catalog, choices, asked->caller ? asked->caller->info : NULL, asked->class_name, error);
    if (asked->module_name)
        return plan_for_module(catalog, choices, asked->module_name, error);
    if (asked->module_path)
        return plan_for_path(catalog, choices, asked->module_path, error);
    return plan_for_import(catalog, choices, asked->import, error);
}

static plan *plan_once(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    const sheaf_module_info **pinned = memory_raw(runtime->allocator, pinned_count(asked), sizeof *pinned);
    plan_choices choices = plan_choices_for(asked->request ? asked->request->flags : 0);
    sheaf_catalog *catalog = sheaf_catalog_ref(runtime->catalog); /* the `allow` callback might rescan */
    /* Where no module may be loaded, only a pin shows those that are. */
    bool chosen = !(choices.no_modules || pins_matter(asked)) ||
                  choose_pinned(runtime->allocator, asked, pinned, &choices) || fail_memory(error);
    plan *planned = chosen ? plan_with(catalog, asked, &choices, error) : NULL;
    sheaf_catalog_unref(catalog);
    memory_free(runtime->allocator, pinned);
    return planned;
}

static bool is_stale(const question *asked, const plan *planned)
{
    EACH (module, planned->modules) {
        const sheaf_module_info *info = (*module)->info;
        if (!info_is_resident(info) && !question_pinned(asked, info) && !info_is_current(info))
            return true;
    }
    return false;
}

/* The report of a plan that has holes, or of its failure; otherwise NULL. */
static const sheaf_report *holes_of(const plan *planned, const sheaf_error *cause)
{
    const sheaf_report *report = planned ? planned->report : sheaf_error_report(cause);
    return report && !sheaf_report_ok(report) ? report : NULL;
}

plan *question_plan(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    /* Sheaf's own classes depend on no file. A look could run listeners and hooks on the thread of an autosave. */
    if (asked->caller && asked->caller->entry == builtin_entry())
        return plan_once(runtime, asked, error);
    const bind_request *request = asked->request;
    bool is_refresh = request && request->rescan;
    bool wants_modules = !(request && request->flags & SHEAF_OPEN_NO_MODULES);
    sheaf_missing_fn *missing = wants_modules && !is_refresh ? runtime->options.missing : NULL;
    for (bool thorough = is_refresh || !runtime->catalog; runtime_look(runtime, thorough, error); thorough = true) {
        sheaf_error *cause = NULL;
        plan *planned = plan_once(runtime, asked, &cause);
        const sheaf_report *holes = holes_of(planned, cause);
        bool again = thorough ? holes && missing && missing(runtime->options.context, runtime, holes)
                              : wants_modules && sheaf_error_code(cause) != SHEAF_ERROR_MEMORY &&
                                    (!planned || holes || is_stale(asked, planned));
        if (!again) {
            fail_with(error, cause);
            return planned;
        }
        sheaf_error_free(cause);
        plan_free(planned);
    }
    return NULL;
}

static void report_class(const load *work, sheaf_error **error)
{
    const plan_class *wanted = work->plan->wanted_class;
    sheaf_report *report = report_for_class(info_class_key(wanted->info), wanted->info);
    if (!report)
        fail_memory(error);
    else if (load_report(work, report, 0, error))
        fail_report(error, report);
    else
        sheaf_report_free(report);
}

sheaf_class *question_class(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    plan *planned = question_plan(runtime, asked, error);
    load work;
    if (!planned || !load_begin(&work, runtime, asked, planned, error))
        return NULL;
    sheaf_class *cls = load_permit(&work, planned->wanted_class) ? load_class(&work, planned->wanted_class) : NULL;
    if (!cls)
        report_class(&work, error);
    load_end(&work, !cls);
    return cls;
}

sheaf_module *question_module(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    plan *planned = question_plan(runtime, asked, error);
    load work;
    if (!planned || !load_begin(&work, runtime, asked, planned, error))
        return NULL;
    sheaf_module *module = load_module(&work, planned->wanted_module);
    if (!module)
        load_explain(&work, error);
    load_end(&work, !module);
    return module;
}

sheaf_module *question_pinned(const question *asked, const sheaf_module_info *info)
{
    for (size_t i = pinned_count(asked); i-- > 0;)
        if (info_same(asked->pinned->items[i]->info, info))
            return asked->pinned->items[i];
    return asked->caller && info_same(asked->caller->info, info) ? asked->caller : NULL;
}
