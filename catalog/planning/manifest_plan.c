/* The plan and the report for a document's manifest. */
#include "base/arguments.h"
#include "base/text.h"
#include "catalog/match.h"
#include "catalog/planning/load_order.h"
#include "catalog/planning/notices.h"
#include "catalog/planning/obsolete_classes.h"
#include "catalog/report.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/recorded_class.h"
#include "catalog/scan/read_ahead.h"

#include <sheaf/archive.h>

/* The installed ancestor with the level's name; else the nearest that corresponds by an earlier name; else NULL. */
static const plan_class *ancestor_serving(const plan_class *cls, const shape_level *level)
{
    const plan_class *renamed = NULL;
    for (const plan_class *ancestor = cls->super; ancestor && ancestor->info; ancestor = ancestor->super) {
        if (text_equal(level->name, ancestor->info->name))
            return ancestor;
        if (!renamed && levels_correspond(level, shape_class(ancestor->shape)))
            renamed = ancestor;
    }
    return renamed;
}

/* Adds a class that could serve to the plan, and fills `served` for each recorded level. If the host refuses the class,
 * that becomes the outcome's problem. */
static void plan_if_allowed(catalog_resolver *resolver, class_outcome *outcome, const sheaf_shape *recorded,
                            const plan_class **served)
{
    if (!outcome->node)
        return;
    outcome->problem = class_problem_or_refusal(resolver, outcome->node);
    if (outcome->problem)
        return;
    plan_add_class(resolver, outcome->node);
    served[recorded->level_count - 1] = &outcome->node->planned;
    for (size_t i = 0; i + 1 < recorded->level_count; i++)
        served[i] = ancestor_serving(&outcome->node->planned, &recorded->levels[i]);
}

/* Gives that ancestor's outcome, which is all zero if there is none. */
static class_outcome plan_nearest_ancestor(catalog_resolver *resolver, const shape_use *use, const plan_class **served)
{
    for (size_t count = use->shape->level_count - 1; count > 0; count--) {
        class_outcome outcome = resolve_ancestor(resolver, use, count);
        if (outcome.problem)
            continue;
        sheaf_shape ancestor = shape_ancestor(use->shape, count);
        plan_if_allowed(resolver, &outcome, &ancestor, served);
        if (!outcome.problem)
            return outcome;
    }
    return (class_outcome){0};
}

static bool is_copy_of(const sheaf_provider *recorded, const module_copies *copies)
{
    return text_equal(recorded->name, copies->name) && text_equal(recorded->vendor, copies->vendor);
}

/* What a shape records of a module, as that of an ancestor or as an import; or NULL. */
static const sheaf_provider *recorded_release(const sheaf_shape *shape, const module_copies *copies)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++)
        if (is_copy_of(&level->provider, copies))
            return &level->provider;
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++)
        for (size_t i = 0; i < level->import_count; i++)
            if (is_copy_of(&level->imports[i].exporter, copies))
                return &level->imports[i].exporter;
    return NULL;
}

/* If it is not the class's own module that is needed, adds its version and address to the reason: the report may have
 * no entry for it. */
static void add_needed_address(sheaf_report *report, sheaf_report_class *entry, const sheaf_shape *shape,
                               const module_copies *needed)
{
    if (!needed || is_copy_of(&shape_class(shape)->provider, needed))
        return;
    const sheaf_provider *from = recorded_release(shape, needed);
    if (from)
        entry->reason = arena_printf(&report->arena, "%s (saved with %s %s%s%s)", entry->reason, from->name,
                                     from->version, from->url[0] ? ", from " : "", from->url);
}

/* Installing the recorded version is no advice where that is there, and lacks the class. */
static void note_recorded_version(sheaf_report *report, sheaf_report_class *entry, const module_copies *needed)
{
    const sheaf_module_info *installed = copy_in_use(needed);
    if (installed && !entry->found_name[0] && identity_is(entry->needs, entry->vendor, entry->module) &&
        text_equal(installed->version, entry->version))
        entry->found = report_module(&report->arena, installed);
}

static void report_outcome(catalog_resolver *resolver, sheaf_report *report, size_t index, const shape_use *use,
                           const class_outcome *outcome)
{
    memory_arena *arena = &report->arena;
    const shape_level *level = shape_class(use->shape);
    sheaf_report_class *entry = &report->classes[index];
    entry->name = arena_strdup(arena, level->name);
    entry->count = use->count;
    entry->module = arena_strdup(arena, level->provider.name);
    entry->version = arena_strdup(arena, level->provider.version);
    entry->vendor = arena_strdup(arena, level->provider.vendor);
    entry->url = arena_strdup(arena, level->provider.url);
    if (outcome->found) {
        entry->found_name = arena_strdup(arena, outcome->found->name);
        entry->found = report_module(arena, outcome->found->module);
    }
    if (outcome->is_obsolete) {
        report_add_notice(report, index, SHEAF_NOTICE_OBSOLETE,
                          arena_printf(&resolver->arena,
                                       "%s no longer has %s. Its objects are read for a migration and then discarded, "
                                       "provided that nothing else refers to them.",
                                       entry->module, entry->name));
    } else if (outcome->problem) {
        report_problem(resolver, report, index, outcome->problem);
        add_needed_address(report, entry, use->shape, problem_root(outcome->problem)->needs);
        if (entry->status == SHEAF_STATUS_MISSING || entry->status == SHEAF_STATUS_CONFLICT)
            note_recorded_version(report, entry, problem_root(outcome->problem)->needs);
    } else if (outcome->found && !class_key_equal(key_of_class(outcome->found), level_key(level))) {
        bool stayed = text_equal(entry->found.module, entry->module) && text_equal(entry->found.vendor, entry->vendor);
        entry->status = stayed ? SHEAF_STATUS_OK : SHEAF_STATUS_MOVED;
        entry->reason = arena_printf(arena, "it is now %s of %s %s (%s)", entry->found_name, entry->found.module,
                                     entry->found.version, entry->found.vendor);
    }
}

static void report_loads(sheaf_report *report, const load_plan *result)
{
    report->loads = arena_new(&report->arena, result->modules.count, sizeof *report->loads);
    if (!report->loads)
        return;
    EACH (module, result->modules)
        if (!description_is_resident((*module)->info))
            report->loads[report->load_count++] = report_module(&report->arena, (*module)->info);
}

/* Resolves every shape, over and over while other copies of modules might leave fewer holes. */
static void resolve_all_uses(catalog_resolver *resolver, const sheaf_manifest *manifest, class_outcome *outcomes)
{
    note_manifest(resolver, manifest);
    do {
        for (size_t i = 0; i < manifest->uses.count; i++) {
            outcomes[i] = resolve_use(resolver, &manifest->uses.items[i]);
            problem_blame(outcomes[i].problem);
        }
    } while (resolver_try_other_copies(resolver));
}

bool check_open_flags(unsigned flags, sheaf_error **error)
{
    return check_flags(flags, SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES | SHEAF_OPEN_EXACT | SHEAF_OPEN_RECOVER,
                       "SHEAF_OPEN_", error);
}

plan_choices plan_choices_for(unsigned open_flags)
{
    return (plan_choices){.exact = open_flags & SHEAF_OPEN_EXACT, .no_modules = open_flags & SHEAF_OPEN_NO_MODULES};
}

load_plan *plan_for_manifest(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_manifest *manifest,
                             const char *document, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, choices, error);
    if (!resolver)
        return NULL;
    load_plan *result = &resolver->result;
    size_t count = manifest->uses.count;
    class_outcome *outcomes = arena_new(&resolver->arena, count, sizeof *outcomes);
    class_outcome *serving = arena_new(&resolver->arena, count, sizeof *serving);
    result->served = arena_new(&resolver->arena, count, sizeof *result->served);
    result->report = report_new(document, count);
    if (!outcomes || !serving || !result->served || !result->report) {
        resolver->arena.failed = true;
        return resolver_finish(resolver, error);
    }
    if (!choices->no_modules)
        catalog_read_ahead(catalog, manifest);
    resolve_all_uses(resolver, manifest, outcomes);
    for (size_t i = 0; i < count; i++) {
        const shape_use *use = &manifest->uses.items[i];
        result->served[i] = arena_new(&resolver->arena, use->shape->level_count, sizeof **result->served);
        if (resolver->arena.failed)
            return resolver_finish(resolver, error);
        plan_if_allowed(resolver, &outcomes[i], use->shape, result->served[i]);
        serving[i] = outcomes[i].problem ? plan_nearest_ancestor(resolver, use, result->served[i]) : outcomes[i];
    }
    find_obsolete_classes(resolver, manifest->uses.items, outcomes, serving, count);
    for (size_t i = 0; i < count && !resolver->arena.failed; i++) {
        const shape_use *use = &manifest->uses.items[i];
        report_outcome(resolver, result->report, i, use, &outcomes[i]);
        report_notices(resolver, result->report, i, use->shape, &serving[i]);
    }
    report_loads(result->report, result);
    resolver->arena.failed |= result->report->arena.failed;
    return resolver_finish(resolver, error);
}

sheaf_report *sheaf_catalog_check(sheaf_catalog *catalog, const sheaf_manifest *manifest, const char *document,
                                  unsigned flags, sheaf_error **error)
{
    if (!check_open_flags(flags, error))
        return NULL;
    load_plan *result = plan_for_check(catalog, manifest, document, flags, error);
    if (!result)
        return NULL;
    sheaf_report *report = NULL;
    if (report_list_needs(result->report, manifest, NULL, error)) {
        report = result->report;
        result->report = NULL;
    }
    plan_free(result);
    return report;
}
