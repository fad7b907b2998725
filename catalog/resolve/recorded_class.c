#include "catalog/resolve/recorded_class.h"

#include "base/text.h"
#include "catalog/match.h"
#include "catalog/resolve/class_lookup.h"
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
    if (level->provider.is_host && !copies->is_pinned && resolver->catalog->presumes_host) {
        copies->ranked.count = 0; /* no file stands in for the application */
        copies->is_recorded_host = resolver->host_is_recorded = true;
    }
    if (copies->ranked.count == 0 && (copies->is_recorded_host || resolver->is_lenient)) {
        sheaf_shape ancestor = shape_ancestor(shape, level_index + 1);
        presume_class(resolver, &ancestor);
    }
}

void note_providers(catalog_resolver *resolver, const sheaf_manifest *manifest)
{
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

static const load_problem *check_fields(catalog_resolver *resolver, const sheaf_shape *recorded,
                                        const sheaf_shape *installed)
{
    if (shape_same(recorded, installed))
        return NULL;
    const shape_match *match = shape_compare(&resolver->arena, recorded, installed);
    if (!match || !match->obstacle.kind)
        return NULL;
    buffer explanation = {.allocator = &resolver->arena.allocator};
    match_explain(match, &explanation);
    const char *words = resolver_keep_text(resolver, &explanation);
    return problem_of_level(resolver, match_status(match), match->obstacle.level, words);
}

static bool is_of_presumed_host(catalog_resolver *resolver, const shape_level *level)
{
    if (!level->provider.is_host)
        return false;
    const module_copies *copies = provider_of(resolver, level);
    return copies && copies->is_recorded_host;
}

class_outcome resolve_shape(catalog_resolver *resolver, const sheaf_shape *recorded)
{
    const shape_level *level = shape_class(recorded);
    class_outcome outcome = {0};
    if (is_of_presumed_host(resolver, level))
        return outcome;
    outcome.found = find_class(resolver, &(class_query){level_key(level), level->was, recorded}, &outcome.problem);
    if (!outcome.found)
        return outcome;
    class_node *node = class_node_for(resolver, outcome.found);
    if (!node)
        return outcome;
    outcome.problem = node->problem;
    if (!outcome.problem && resolver->choices.exact)
        outcome.problem = check_exact_versions(resolver, recorded, node);
    if (!outcome.problem)
        outcome.problem = check_fields(resolver, recorded, node->planned.shape);
    if (!outcome.problem)
        outcome.node = node;
    return outcome;
}

class_outcome resolve_use(catalog_resolver *resolver, const shape_use *use)
{
    class_outcome outcome = resolve_shape(resolver, use->shape);
    if (outcome.node && outcome.found->abstract && use->count > 0) {
        outcome.problem =
            problem_of_level(resolver, SHEAF_STATUS_INCOMPATIBLE, shape_class(outcome.node->planned.shape),
                             "the installed class is abstract, and can have no objects");
        outcome.node = NULL;
    }
    return outcome;
}
