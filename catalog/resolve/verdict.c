/* How the classes of a document fare, and the plan and the report that follow. */
#include "base/arguments.h"
#include "base/text.h"
#include "catalog/match.h"
#include "catalog/report.h"
#include "catalog/resolve/resolver.h"

#include <sheaf/archive.h>

static family *provider_of(resolver *work, const shape_level *level)
{
    return family_named(work, level->provider.vendor, level->provider.name);
}

void note_providers(resolver *work, const sheaf_manifest *manifest)
{
    if (!work->catalog->presumes_host && !work->compares)
        return;
    EACH (use, manifest->uses) {
        for (size_t i = 0; i < use->shape->level_count; i++) {
            const shape_level *level = &use->shape->levels[i];
            family *kin = provider_of(work, level);
            if (!kin)
                return;
            kin->is_recorded = true;
            if (level->provider.is_host && !kin->is_pinned && work->catalog->presumes_host) {
                kin->copies.count = 0;
                kin->is_recorded_host = work->host_is_recorded = true;
            }
            if (kin->copies.count > 0 || !(kin->is_recorded_host || work->compares))
                continue;
            sheaf_shape ancestor = shape_ancestor(use->shape, i + 1);
            presume_class(work, &ancestor);
        }
    }
}

static const problem *wanting(resolver *work, sheaf_status status, const shape_level *level, const char *words)
{
    problem *made = problem_new(work, status, provider_of(work, level), words);
    made->needs = made->suspect;
    return made;
}

static const problem *check_versions(resolver *work, const sheaf_shape *recorded, const class_node *node)
{
    for (const plan_class *cls = &node->planned; cls && cls->info; cls = cls->super) {
        const sheaf_module_info *module = cls->info->module;
        for (const shape_level *level = recorded->levels; level <= shape_class(recorded); level++) {
            const sheaf_provider *wanted = &level->provider;
            if (info_is_resident(module) || !levels_correspond(level, shape_class(cls->shape)) ||
                (text_equal(wanted->name, module->name) && text_equal(wanted->vendor, module->vendor) &&
                 text_equal(wanted->version, module->version)))
                continue;
            return wanting(work, SHEAF_STATUS_MISSING, level,
                           arena_printf(&work->arena, "exactly %s %s is asked for, and %s %s is installed",
                                        wanted->name, wanted->version, module->name, module->version));
        }
    }
    return NULL;
}

static const problem *check_fields(resolver *work, const sheaf_shape *recorded, const sheaf_shape *installed)
{
    const shape_match *match =
        shape_same(recorded, installed) ? NULL : shape_compare(&work->arena, recorded, installed);
    if (!match || (!match->too_old && !match->incompatible))
        return NULL;
    const shape_level *level = match->too_old ? match->too_old : installed->levels;
    while (!match->too_old &&
           !text_equal(level->name, match->fields[match->incompatible - recorded->fields].to->owner) &&
           level < shape_class(installed))
        level++;
    buffer words = {.allocator = &work->arena.allocator};
    match_explain(match, &words);
    return wanting(work, match->too_old ? SHEAF_STATUS_TOO_OLD : SHEAF_STATUS_INCOMPATIBLE, level,
                   resolver_keep(work, &words));
}

verdict judge_shape(resolver *work, const sheaf_shape *recorded)
{
    const shape_level *level = shape_class(recorded);
    const family *kin = level->provider.is_host ? provider_of(work, level) : NULL;
    if (kin && kin->is_recorded_host)
        return (verdict){0};
    verdict result = {0};
    result.found = find_class(work, &(class_query){level_key(level), level->was, recorded}, &result.problem);
    class_node *node = result.found ? class_node_for(work, result.found) : NULL;
    if (!node)
        return result;
    result.problem = node->problem;
    if (!result.problem && work->choices.exact)
        result.problem = check_versions(work, recorded, node);
    if (!result.problem)
        result.problem = check_fields(work, recorded, node->planned.shape);
    result.node = result.problem ? NULL : node;
    return result;
}

verdict judge_use(resolver *work, const shape_use *use)
{
    verdict result = judge_shape(work, use->shape);
    if (result.node && result.found->abstract && use->count > 0) {
        result.problem = wanting(work, SHEAF_STATUS_INCOMPATIBLE, shape_class(result.node->planned.shape),
                                 "the installed class is abstract, and can have no objects");
        result.node = NULL;
    }
    return result;
}

/* Asks the host about a class that could serve, and plans it if it may. */
static void admit(resolver *work, verdict *result, const sheaf_shape *recorded, const plan_class **served)
{
    if (!result->node || (result->problem = class_obstacle(work, result->node)))
        return;
    place_class(work, result->node);
    served[recorded->level_count - 1] = &result->node->planned;
    for (size_t i = 0; i + 1 < recorded->level_count; i++)
        for (const plan_class *above = result->node->planned.super; above && above->info; above = above->super)
            if (text_equal(recorded->levels[i].name, above->info->name) ||
                (!served[i] && levels_correspond(&recorded->levels[i], shape_class(above->shape))))
                served[i] = above;
}

static void serve_nearest_ancestor(resolver *work, const sheaf_shape *shape, const plan_class **served)
{
    for (size_t count = shape->level_count - 1; count > 0; count--) {
        sheaf_shape ancestor = shape_ancestor(shape, count);
        verdict result = judge_shape(work, &ancestor);
        admit(work, &result, &ancestor, served);
        if (!result.problem)
            return;
    }
}

/* A subclass's entry is the only place where the report can say where its ancestor's module is to be had. */
static void add_whereabouts(sheaf_report *report, sheaf_report_class *entry, const sheaf_shape *shape,
                            const family *needed)
{
    if (!needed || (text_equal(needed->name, entry->module) && text_equal(needed->vendor, entry->vendor)))
        return;
    for (const shape_level *level = shape->levels; level < shape_class(shape); level++) {
        const sheaf_provider *from = &level->provider;
        if (text_equal(from->name, needed->name) && text_equal(from->vendor, needed->vendor)) {
            entry->reason = arena_printf(&report->arena, "%s (saved with %s %s%s%s)", entry->reason, from->name,
                                         from->version, from->url[0] ? ", from " : "", from->url);
            return;
        }
    }
}

static void report_verdict(resolver *work, sheaf_report *report, size_t index, const shape_use *use,
                           const verdict *result)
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
    if (result->found) {
        entry->found_name = arena_strdup(arena, result->found->name);
        entry->found = report_module(arena, result->found->module);
    }
    if (result->problem) {
        report_problem(work, report, index, result->problem);
        add_whereabouts(report, entry, use->shape, problem_root(result->problem)->needs);
    } else if (result->found && !class_key_equal(info_class_key(result->found), level_key(level))) {
        bool stayed = text_equal(entry->found.module, entry->module) && text_equal(entry->found.vendor, entry->vendor);
        entry->status = stayed ? SHEAF_STATUS_OK : SHEAF_STATUS_MOVED;
        entry->reason = arena_printf(arena, "it is now %s of %s %s (%s)", entry->found_name, entry->found.module,
                                     entry->found.version, entry->found.vendor);
    }
}

static void report_loads(sheaf_report *report, const plan *made)
{
    report->loads = arena_new(&report->arena, made->modules.count, sizeof *report->loads);
    EACH (module, made->modules)
        if (report->loads && !info_is_resident((*module)->info))
            report->loads[report->load_count++] = report_module(&report->arena, (*module)->info);
}

static void settle_copies(resolver *work, const sheaf_manifest *manifest, verdict *verdicts)
{
    note_providers(work, manifest);
    do {
        for (size_t i = 0; i < manifest->uses.count; i++) {
            verdicts[i] = judge_use(work, &manifest->uses.items[i]);
            problem_blame(verdicts[i].problem);
        }
    } while (resolver_try_other_copies(work));
}

bool check_open_flags(unsigned flags, sheaf_error **error)
{
    return check_flags(flags, SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES | SHEAF_OPEN_EXACT, "SHEAF_OPEN_", error);
}

plan_choices plan_choices_for(unsigned open_flags)
{
    return (plan_choices){.exact = open_flags & SHEAF_OPEN_EXACT, .no_modules = open_flags & SHEAF_OPEN_NO_MODULES};
}

plan *plan_for_manifest(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_manifest *manifest,
                        const char *document, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, choices, error);
    if (!work)
        return NULL;
    plan *made = &work->made;
    size_t count = manifest->uses.count;
    verdict *verdicts = arena_new(&work->arena, count, sizeof *verdicts);
    made->served = arena_new(&work->arena, count, sizeof *made->served);
    made->report = report_new(document, count);
    if (!verdicts || !made->served || !made->report) {
        work->arena.failed = true;
        return resolver_finish(work, error);
    }
    settle_copies(work, manifest, verdicts);
    for (size_t i = 0; i < count; i++) {
        const shape_use *use = &manifest->uses.items[i];
        made->served[i] = arena_new(&work->arena, use->shape->level_count, sizeof **made->served);
        if (work->arena.failed)
            break;
        admit(work, &verdicts[i], use->shape, made->served[i]);
        if (verdicts[i].problem)
            serve_nearest_ancestor(work, use->shape, made->served[i]);
        report_verdict(work, made->report, i, use, &verdicts[i]);
    }
    report_loads(made->report, made);
    work->arena.failed |= made->report->arena.failed;
    return resolver_finish(work, error);
}

sheaf_report *sheaf_catalog_check(sheaf_catalog *catalog, const sheaf_manifest *manifest, const char *document,
                                  unsigned flags, sheaf_error **error)
{
    if (!check_open_flags(flags, error))
        return NULL;
    plan_choices choices = plan_choices_for(flags);
    plan *made = plan_for_manifest(catalog, &choices, manifest, document, error);
    if (!made)
        return NULL;
    sheaf_report *report = made->report;
    made->report = NULL;
    plan_free(made);
    return report;
}
