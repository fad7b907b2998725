/* Plans whose modules the dynamic linker will accept. */
#include "catalog/libraries/link_survey.h"
#include "catalog/report.h"
#include "catalog/resolve/module_node.h"

typedef struct plan_survey {
    link_survey links;
    const plan_maker *maker;
    VECTOR(const link_lack *) lacks;
} plan_survey;

/* A module that calls dlopen may load what those that build on it lack, and only running it would tell. `helpers` has
 * a flag for each earlier module of the plan: whether it is such a one, or builds on one. */
static bool builds_on_helper(const load_plan *plan, const plan_module *module, const bool *helpers)
{
    for (size_t i = 0; i < module->info->declaration_count; i++)
        if (module->links[i].exporter && helpers[module->links[i].exporter->index])
            return true;
    EACH (cls, plan->classes)
        if ((*cls)->module == module && (*cls)->super && (*cls)->super->info && helpers[(*cls)->super->module->index])
            return true;
    return false;
}

static bool class_needs_module(const plan_class *cls, const plan_module *module, size_t module_count)
{
    for (size_t i = 0; module && i < module_count; i++, module = module->needed_by) /* imports may make a circle */
        if (cls && cls->module == module)
            return true;
    return false;
}

static void add_notice(plan_survey *survey, const load_plan *plan, const plan_module *module, const char *words)
{
    if (!plan->report)
        return;
    memory_arena *arena = &survey->links.arena;
    const sheaf_manifest *manifest = ((const catalog_resolver *)plan)->manifest;
    for (size_t i = 0; i < plan->report->class_count; i++) {
        size_t last_level = manifest->uses.items[i].shape->level_count - 1;
        if (!class_needs_module(plan->served[i][last_level], module, plan->modules.count))
            continue;
        const char *earlier = sheaf_report_notice_text(&plan->report->classes[i], SHEAF_NOTICE_OTHER_LIBRARY);
        report_add_notice(plan->report, i, SHEAF_NOTICE_OTHER_LIBRARY,
                          earlier ? arena_printf(arena, "%s %s", earlier, words) : words);
    }
    arena->failed |= plan->report->arena.failed;
}

/* Any earlier module that calls dlopen might supply what one lacks, though nothing says so. That is too little for a
 * check, or to pass over a sound copy. */
static bool is_left_to_loading(plan_survey *survey, const sheaf_module_info *module, bool follows_helper)
{
    return survey->maker->will_load && catalog_has_only(survey->links.host.catalog, module) &&
           (follows_helper || link_survey_has_opener(&survey->links));
}

static void weigh_lack(plan_survey *survey, const load_plan *plan, const plan_module *module, const link_lack *lack,
                       const bool *helpers)
{
    memory_arena *arena = &survey->links.arena;
    if (helpers && builds_on_helper(plan, module, helpers)) {
        if (!survey->maker->will_load)
            add_notice(survey, plan, module,
                       arena_printf(arena,
                                    "%s loads only if a module that it builds on supplies what it lacks, which \"sheaf "
                                    "check --load\" shows: %s.",
                                    module->info->name, lack->words));
        return;
    }
    if (is_left_to_loading(survey, module->info, helpers != NULL))
        return;
    const link_lack *kept = arena_copy(arena, lack, 1, sizeof *lack);
    if (kept)
        ARENA_PUSH(arena, survey->lacks, kept);
}

static void survey_plan(plan_survey *survey, const load_plan *plan)
{
    memory_arena *arena = &survey->links.arena;
    const plan_maker *maker = survey->maker;
    bool *helpers = NULL;
    link_survey_rewind(&survey->links);
    EACH (each, plan->modules) {
        const plan_module *module = *each;
        if (description_is_resident(module->info) ||
            (maker->is_loaded && maker->is_loaded(maker->context, module->info)))
            continue;
        link_verdict verdict = link_survey_add(&survey->links, module->info);
        module_node *node = hash_map_get(&((const catalog_resolver *)plan)->modules, (uintptr_t)module->info);
        node->planned.is_inert = verdict.is_inert;
        if (verdict.lack.module)
            weigh_lack(survey, plan, module, &verdict.lack, helpers);
        bool is_helped = helpers && builds_on_helper(plan, module, helpers);
        if (verdict.opens_libraries && !helpers)
            helpers = arena_new(arena, plan->modules.count, sizeof *helpers);
        if (helpers)
            helpers[module->index] = is_helped || verdict.opens_libraries;
        EACH (clash, verdict.clashes)
            add_notice(survey, plan, module, library_clash_words(arena, module->info, *clash));
    }
}

/* Each round but the last rules out another file. */
static load_plan *plan_until_linkable(plan_survey *survey, sheaf_catalog *catalog, plan_choices choices,
                                      sheaf_error **error)
{
    for (;;) {
        load_plan *plan = survey->maker->make(survey->maker->context, catalog, &choices, error);
        if (!plan)
            return NULL;
        survey_plan(survey, plan);
        if (survey->lacks.count == choices.lack_count && !survey->links.arena.failed)
            return plan;
        plan_free(plan);
        if (survey->links.arena.failed) {
            fail_memory(error);
            return NULL;
        }
        choices.lacks = survey->lacks.items;
        choices.lack_count = survey->lacks.count;
    }
}

load_plan *plan_linkable(sheaf_catalog *catalog, const plan_choices *choices, const plan_maker *maker,
                         sheaf_error **error)
{
    if (!link_survey_applies(catalog))
        return maker->make(maker->context, catalog, choices, error);
    plan_survey survey = {.maker = maker};
    link_survey_begin(&survey.links, catalog);
    survey.links.runs_copies = maker->runs_copies;
    load_plan *plan = plan_until_linkable(&survey, catalog, *choices, error);
    link_survey_end(&survey.links);
    return plan;
}

typedef struct checked_document {
    const sheaf_manifest *manifest;
    const char *name;
} checked_document;

static load_plan *plan_document(const void *context, sheaf_catalog *catalog, const plan_choices *choices,
                                sheaf_error **error)
{
    const checked_document *document = context;
    return plan_for_manifest(catalog, choices, document->manifest, document->name, error);
}

load_plan *plan_for_check(sheaf_catalog *catalog, const sheaf_manifest *manifest, const char *document, unsigned flags,
                          sheaf_error **error)
{
    plan_choices choices = plan_choices_for(flags);
    plan_maker maker = {plan_document, .context = &(checked_document){manifest, document}};
    crash_list crashes = {.arena.allocator = catalog->arena.allocator};
    crash_list_read(&crashes, &catalog->crashes, crash_document_key(document));
    crash_list_read_trials(&crashes, &catalog->crashes);
    choices.crashes = &crashes;
    load_plan *result = NULL;
    if (crashes.arena.failed)
        fail_memory(error);
    else
        result = plan_linkable(catalog, &choices, &maker, error);
    arena_free(&crashes.arena);
    return result;
}
