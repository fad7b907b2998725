#include "catalog/resolve/class_lookup.h"

#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/match.h"
#include "catalog/resolve/class_node.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"

/* The modules, other than the one that a query names, that have a class of its name. */
typedef struct namesakes {
    module_list all;
    module_list heirs;            /* those that may take the class over without the user's word */
    module_copies *in_other_copy; /* a module that may have the class, though not in its copy in use; or NULL */
} namesakes;

/* Earlier names count only if the query says whose class it is. */
static const sheaf_class_info *class_in(const sheaf_module_info *module, const class_query *query)
{
    if (!module)
        return NULL;
    if (query->key.vendor[0])
        return class_answering_to(module, query->key.name, query->was);
    if (!key_accepts_module(query->key, module->vendor, module->name))
        return NULL;
    return description_class(module, query->key.name);
}

static bool same_ancestors(const sheaf_shape *a, const sheaf_shape *b)
{
    if (a->level_count != b->level_count)
        return false;
    for (size_t i = 0; i + 1 < a->level_count; i++)
        if (!levels_correspond(&a->levels[i], &b->levels[i]))
            return false;
    return true;
}

/* Whether a class has the ancestors and all the fields of the one that the document recorded. */
static bool resembles_recorded(catalog_resolver *resolver, const sheaf_class_info *cls, const class_query *query)
{
    const class_node *node = class_node_for(resolver, cls);
    if (!node || node->problem)
        return true; /* there is nothing to compare, and its own problem is the one to report */
    sheaf_shape recorded = shape_ancestor(query->recorded, query->level_count);
    const shape_match *match = shape_compare(&resolver->arena, &recorded, node->planned.shape);
    return match && !match->carries && same_ancestors(match->from, match->to);
}

/* In these functions, `named` is the module that the query names, or NULL if it names no vendor. */
static bool is_declared_heir(class_key key, const module_copies *named, const sheaf_module_info *module)
{
    if (provider_fit(module, key) >= SHEAF_FIT_HEIR)
        return true;
    const sheaf_module_info *installed = copy_in_use(named);
    return installed && module_was(installed->was, module->vendor, module->name);
}

bool is_presumed_heir(catalog_resolver *resolver, class_key key, const sheaf_class_info *cls)
{
    const sheaf_module_info *module = cls->module;
    if (provider_fit(module, key) != SHEAF_FIT_SAME_VENDOR)
        return false;
    if (is_declared_heir(key, copies_named(resolver, key.vendor, key.module), module))
        return false;
    return !preferred_among(resolver, &(module_list){&module, 1, 1});
}

static const shape_level *find_recorded(catalog_resolver *resolver, const void *class_info)
{
    const sheaf_class_info *cls = class_info;
    EACH (use, resolver->manifest->uses)
        for (const shape_level *level = use->shape->levels; level <= shape_class(use->shape); level++)
            if (answers_to(cls->name, cls->was, level->name) &&
                provider_fit(cls->module, level_key(level)) == SHEAF_FIT_NAMED)
                return level;
    return NULL;
}

bool may_presume_heir(catalog_resolver *resolver, const sheaf_class_info *cls, bool is_live)
{
    return !is_live && !(resolver->manifest && resolver_search_manifest(resolver, find_recorded, cls));
}

static bool is_heir(catalog_resolver *resolver, const class_query *query, const module_copies *named,
                    const sheaf_class_info *cls)
{
    if (is_declared_heir(query->key, named, cls->module))
        return true;
    if (provider_fit(cls->module, query->key) != SHEAF_FIT_SAME_VENDOR)
        return false;
    if (!query->recorded)
        return true;
    return may_presume_heir(resolver, cls, query->is_live) && resembles_recorded(resolver, cls, query);
}

/* Built-in objects are stored with more than their fields, so they cannot stand in for a module's. */
static bool is_builtin_for_a_module(const sheaf_class_info *cls, const class_query *query)
{
    return query->key.vendor[0] && description_of(cls->module)->entry == builtin_entry();
}

static namesakes find_namesakes(catalog_resolver *resolver, const class_query *query, const module_copies *named)
{
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_CLASS, query->key.name, strlen(query->key.name), &declarers);
    size_t length;
    for (const char *rest = query->was, *word; (word = words_next(&rest, &length));)
        collect_declarers(resolver, NAME_OF_CLASS, word, length, &declarers);
    namesakes found = {0};
    EACH (copies, declarers) {
        if (*copies == named)
            continue;
        const sheaf_class_info *cls = class_in(copy_in_use(*copies), query);
        if (!cls) {
            if (copies_can_move_on(*copies))
                found.in_other_copy = *copies;
            continue;
        }
        if (is_builtin_for_a_module(cls, query))
            continue;
        ARENA_PUSH(&resolver->arena, found.all, cls->module);
        if (is_heir(resolver, query, named, cls))
            ARENA_PUSH(&resolver->arena, found.heirs, cls->module);
    }
    return found;
}

/* For a bare name the host; else the one that is preferred; else the only heir; else NULL. */
static const sheaf_module_info *choose_namesake(const catalog_resolver *resolver, const class_query *query,
                                                const namesakes *found)
{
    EACH (module, found->all)
        if (!query->key.module[0] && (*module)->origin == SHEAF_ORIGIN_HOST)
            return *module;
    const sheaf_module_info *preferred = preferred_among(resolver, &found->all);
    if (preferred)
        return preferred;
    return found->heirs.count == 1 ? found->heirs.items[0] : NULL;
}

/* The module's file if it is there and unusable, or NULL. */
static const sheaf_module_info *broken_copy(const module_copies *copies)
{
    const sheaf_module_info *installed = copy_in_use(copies);
    if (installed)
        return installed->fault[0] ? installed : NULL;
    return copies ? copies->passed_over : NULL;
}

static const char *absence_words(memory_arena *arena, class_key key, const module_copies *named)
{
    const sheaf_module_info *installed = copy_in_use(named);
    if (installed)
        return arena_printf(arena, "%s %s is installed, and has no %s", installed->name, installed->version, key.name);
    if (named)
        return arena_printf(arena, "the module %s is not installed", key.module);
    return arena_printf(arena, "no installed module%s%s has a class %s", key.module[0] ? " " : "", key.module,
                        key.name);
}

static const char *conflict_words(memory_arena *arena, class_key key, const module_copies *named,
                                  const namesakes *found)
{
    if (!named)
        return arena_printf(arena, "several modules have a class %s", key.name);
    const char *absence = copy_in_use(named) ? "no longer has it" : "is not installed";
    const char *others = "another has a class of that name that may be something else";
    if (found->heirs.count > 1)
        others = "several modules could take its place";
    else if (found->all.count > 1)
        others = "others have classes of that name that may be something else";
    return arena_printf(arena, "%s/%s %s, and %s", key.vendor, key.module, absence, others);
}

static const load_problem *explain_failure(catalog_resolver *resolver, class_key key, module_copies *named,
                                           const namesakes *found)
{
    if (resolver->choices.no_modules)
        return problem_new(resolver, SHEAF_STATUS_FORBIDDEN, NULL, "the loading of modules is switched off");
    if (broken_copy(named))
        return problem_of_fault(resolver, broken_copy(named), named);
    load_problem *problem;
    if (found->all.count > 0) {
        problem =
            problem_of_conflict(resolver, &found->all, named, conflict_words(&resolver->arena, key, named, found));
    } else {
        problem = problem_new(resolver, SHEAF_STATUS_MISSING, named, absence_words(&resolver->arena, key, named));
        if (found->in_other_copy && !(named && copies_can_move_on(named)))
            problem->suspect = found->in_other_copy;
    }
    problem->needs = named;
    return problem;
}

/* A copy that is older than the document lacks the class because it did not have it yet, not because it gave it to
 * another module. So copies that have it, and are still to be tried, come before heirs. */
static bool later_copy_has_it(const class_query *query, const module_copies *named)
{
    const sheaf_module_info *installed = copy_in_use(named);
    if (!named || !installed || named->all_were_tried || !query->recorded)
        return false;
    if (sheaf_version_compare(installed->version, query->recorded->levels[query->level_count - 1].provider.version) >=
        0)
        return false;
    for (size_t i = named->current + 1; i < named->ranked.count; i++)
        if (class_in(named->ranked.items[i], query))
            return true;
    return false;
}

const sheaf_class_info *find_class(catalog_resolver *resolver, const class_query *query, const load_problem **why)
{
    module_copies *named = NULL;
    if (query->key.vendor[0])
        named = copies_named(resolver, query->key.vendor, query->key.module);
    const sheaf_class_info *cls = class_in(copy_in_use(named), query);
    if (cls)
        return cls;
    namesakes found = {0};
    bool is_presumed_hosts = named && named->is_recorded_host; /* from which no module can take a class over */
    if (!is_presumed_hosts && !later_copy_has_it(query, named))
        found = find_namesakes(resolver, query, named);
    cls = class_in(choose_namesake(resolver, query, &found), query);
    if (!cls && why)
        *why = explain_failure(resolver, query->key, named, &found);
    return cls;
}

const sheaf_class_info *find_class_by_key(catalog_resolver *resolver, class_key key, const load_problem **why)
{
    return find_class(resolver, &(class_query){.key = key, .was = ""}, why);
}
