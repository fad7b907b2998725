#include "catalog/resolve/recorded_class.h"

#include "base/text.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/hook_reads.h"
#include "catalog/resolve/module_copies.h"

static module_copies *provider_of(catalog_resolver *resolver, const shape_level *level)
{
    return copies_named(resolver, level->provider.vendor, level->provider.name);
}

static void note_provider(catalog_resolver *resolver, const sheaf_shape *shape, size_t level_index)
{
    const shape_level *level = &shape->levels[level_index];
    module_copies *copies = provider_of(resolver, level);
    if (!copies)
        return;
    copies->is_recorded = true;
    for (size_t i = 0; i < level->import_count; i++) {
        const sheaf_provider *from = &level->imports[i].exporter;
        module_copies *imported = copies_named(resolver, from->vendor, from->name);
        if (imported)
            imported->is_recorded = true;
    }
    if (level->provider.is_host && !copies->is_pinned && resolver->catalog->presumes_host) {
        copies->ranked.count = 0; /* no file stands in for the application */
        copies->is_recorded_host = resolver->host_is_recorded = true;
    }
    if (copies->ranked.count == 0 && (copies->is_recorded_host || resolver->is_lenient))
        presume_class(resolver, shape, level_index + 1);
}

void note_manifest(catalog_resolver *resolver, const sheaf_manifest *manifest)
{
    resolver->manifest = manifest;
    if (!resolver->catalog->presumes_host && !resolver->is_lenient)
        return; /* nothing is presumed, so nothing asks */
    EACH (use, manifest->uses)
        for (size_t i = 0; i < use->shape->level_count; i++)
            note_provider(resolver, use->shape, i);
}

/* A problem that another version of the level's module might not have. */
static const load_problem *problem_of_level(catalog_resolver *resolver, sheaf_status status, const shape_level *level,
                                            const char *words)
{
    load_problem *problem = problem_new(resolver, status, provider_of(resolver, level), words);
    problem->needs = problem->suspect;
    return problem;
}

static bool is_same_release(const sheaf_provider *wanted, const sheaf_module_info *module)
{
    return text_equal(wanted->name, module->name) && text_equal(wanted->vendor, module->vendor) &&
           text_equal(wanted->version, module->version);
}

static const load_problem *check_exact_versions(catalog_resolver *resolver, const sheaf_shape *recorded,
                                                const class_node *node)
{
    for (const plan_class *cls = &node->planned; cls && cls->info; cls = cls->super) {
        const sheaf_module_info *module = cls->info->module;
        if (description_is_resident(module))
            continue;
        for (const shape_level *level = recorded->levels; level <= shape_class(recorded); level++) {
            const sheaf_provider *wanted = &level->provider;
            if (!levels_correspond(level, shape_class(cls->shape)) || is_same_release(wanted, module))
                continue;
            const char *words = arena_printf(&resolver->arena, "exactly %s %s is asked for, and %s %s is installed",
                                             wanted->name, wanted->version, module->name, module->version);
            return problem_of_level(resolver, SHEAF_STATUS_MISSING, level, words);
        }
    }
    return NULL;
}

/* The recorded level that an installed ancestor serves, unless the document has that very class there. */
static const shape_level *level_taken_over(const sheaf_shape *recorded, const shape_level *installed)
{
    const shape_level *found = NULL;
    for (const shape_level *level = recorded->levels; level < shape_class(recorded); level++) {
        if (!levels_correspond(level, installed))
            continue;
        if (levels_share_a_module(level, installed))
            return NULL;
        found = level;
    }
    return found;
}

/* A superclass is found without regard to any document, so a presumed heir among them is judged here. */
static const load_problem *check_presumed_ancestors(catalog_resolver *resolver, const sheaf_shape *recorded,
                                                    bool is_live, const class_node *node, class_outcome *outcome)
{
    for (const plan_class *cls = &node->planned; cls->super && cls->super->info; cls = cls->super) {
        const sheaf_class_info *super = cls->super->info;
        const shape_level *level = level_taken_over(recorded, shape_class(cls->super->shape));
        if (!level || !is_presumed_heir(resolver, description_key_named(cls->info->module, cls->info->super), super))
            continue;
        if (may_presume_heir(resolver, super, is_live)) {
            outcome->presumed_for = level;
            outcome->presumed = super;
            continue;
        }
        module_list candidates = {0};
        ARENA_PUSH(&resolver->arena, candidates, super->module);
        const char *words = arena_printf(&resolver->arena,
                                         "its ancestor %s is not to be had from %s/%s, and another module has a class "
                                         "of that name that may be something else",
                                         level->name, level->provider.vendor, level->provider.name);
        load_problem *problem = problem_of_conflict(resolver, &candidates, provider_of(resolver, level), words);
        problem->needs = problem->suspect;
        return problem;
    }
    return NULL;
}

static const load_problem *problem_of_obstacle(catalog_resolver *resolver, const shape_match *match)
{
    buffer explanation = {.allocator = &resolver->arena.allocator};
    match_explain(match, &explanation);
    const char *words = resolver_keep_text(resolver, &explanation);
    return problem_of_level(resolver, match_status(match), match->obstacle.level, words);
}

/* For a class whose shape is not the recorded one. */
static const load_problem *check_changes(catalog_resolver *resolver, const shape_use *use, const sheaf_shape *recorded,
                                         const class_node *node, class_outcome *outcome)
{
    if (is_presumed_heir(resolver, level_key(shape_class(recorded)), outcome->found)) {
        outcome->presumed_for = shape_class(recorded);
        outcome->presumed = outcome->found;
    }
    const load_problem *problem = check_presumed_ancestors(resolver, recorded, use->is_live, node, outcome);
    if (problem)
        return problem;
    const shape_match *match =
        shape_compare_ancestor(&resolver->arena, use->shape, recorded->level_count, node->planned.shape);
    outcome->match = with_reads_checked(resolver, match);
    if (!outcome->match || !outcome->match->obstacle.kind)
        return NULL;
    return problem_of_obstacle(resolver, outcome->match);
}

static bool is_of_presumed_host(catalog_resolver *resolver, const shape_level *level)
{
    if (!level->provider.is_host)
        return false;
    const module_copies *copies = provider_of(resolver, level);
    return copies && copies->is_recorded_host;
}

class_outcome resolve_ancestor(catalog_resolver *resolver, const shape_use *use, size_t served)
{
    const shape_level *level = &use->shape->levels[served - 1];
    class_outcome outcome = {0};
    if (is_of_presumed_host(resolver, level))
        return outcome;
    class_query query = {level_key(level), level->was, use->shape, served, use->is_live};
    outcome.found = find_class(resolver, &query, &outcome.problem);
    if (!outcome.found)
        return outcome;
    class_node *node = class_node_for(resolver, outcome.found);
    if (!node)
        return outcome;
    sheaf_shape recorded = shape_ancestor(use->shape, served);
    outcome.problem = node->problem;
    if (!outcome.problem && resolver->choices.exact)
        outcome.problem = check_exact_versions(resolver, &recorded, node);
    if (!outcome.problem && !shape_same(&recorded, node->planned.shape))
        outcome.problem = check_changes(resolver, use, &recorded, node, &outcome);
    if (!outcome.problem)
        outcome.node = node;
    return outcome;
}

class_outcome resolve_use(catalog_resolver *resolver, const shape_use *use)
{
    class_outcome outcome = resolve_ancestor(resolver, use, use->shape->level_count);
    if (outcome.node && outcome.found->abstract && use->count > 0) {
        outcome.problem =
            problem_of_level(resolver, SHEAF_STATUS_INCOMPATIBLE, shape_class(outcome.node->planned.shape),
                             "the installed class is abstract, and can have no objects");
        outcome.node = NULL;
    }
    return outcome;
}
