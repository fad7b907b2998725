/* Which installed class a name means: the recorded module's, else the one that has a claim to be its heir. */
#include "base/text.h"
#include "catalog/match.h"
#include "catalog/resolve/resolver.h"

const sheaf_class_info *class_answering(const sheaf_module_info *module, const char *name, const char *was)
{
    const sheaf_class_info *found = info_class(module, name);
    for (size_t i = 0; !found && i < module->class_count; i++)
        if (was_named(module->classes[i]->was, name))
            found = module->classes[i];
    for (size_t i = 0; !found && was[0] && i < module->class_count; i++)
        if (was_named(was, module->classes[i]->name))
            found = module->classes[i];
    return found;
}

/* A name that does not say whose class it is means only the classes that have it now. */
static const sheaf_class_info *class_in(const sheaf_module_info *module, const class_query *query)
{
    if (!module)
        return NULL;
    if (query->key.vendor[0])
        return class_answering(module, query->key.name, query->was);
    return !query->key.module[0] || text_equal(module->name, query->key.module) ? info_class(module, query->key.name)
                                                                                : NULL;
}

bool levels_correspond(const shape_level *a, const shape_level *b)
{
    return names_correspond(a->name, a->was, b->name, b->was);
}

bool shape_has_counterpart(const sheaf_shape *shape, const shape_level *level)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (levels_correspond(&shape->levels[i], level))
            return true;
    return false;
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

static bool is_heir(resolver *work, const class_query *query, const family *recorded, const sheaf_class_info *cls)
{
    const class_key *key = &query->key;
    if (!key->vendor[0] || module_was(cls->module->was, key->vendor, key->module))
        return true;
    const sheaf_module_info *installed = family_copy(recorded);
    if (installed && module_was(installed->was, cls->module->vendor, cls->module->name))
        return true;
    if (!text_equal(cls->module->vendor, key->vendor))
        return false;
    const class_node *node = query->recorded ? class_node_for(work, cls) : NULL;
    if (!node || node->problem)
        return true; /* there is nothing to compare, and its own problem is the one to report */
    const shape_match *match = shape_compare(&work->arena, query->recorded, node->planned.shape);
    return match && !match->carries && same_ancestors(match->from, match->to);
}

typedef struct namesakes {
    module_list all, heirs;
    family *lagging; /* has the class, but not in the copy that is in use */
} namesakes;

static namesakes find_namesakes(resolver *work, const class_query *query, const family *recorded)
{
    family_list claimants = {0};
    families_with(work, NAME_OF_CLASS, query->key.name, strlen(query->key.name), &claimants);
    size_t length;
    for (const char *rest = query->was, *word; (word = words_next(&rest, &length));)
        families_with(work, NAME_OF_CLASS, word, length, &claimants);
    namesakes found = {0};
    EACH (kin, claimants) {
        if (*kin == recorded)
            continue;
        const sheaf_class_info *cls = class_in(family_copy(*kin), query);
        if (!cls) {
            found.lagging = (*kin)->settled || (*kin)->copies.count < 2 ? found.lagging : *kin;
            continue;
        }
        ARENA_PUSH(&work->arena, found.all, cls->module);
        if (is_heir(work, query, recorded, cls))
            ARENA_PUSH(&work->arena, found.heirs, cls->module);
    }
    return found;
}

static const sheaf_module_info *choose(const resolver *work, const class_query *query, const namesakes *found)
{
    EACH (module, found->all)
        if (!query->key.module[0] && (*module)->origin == SHEAF_ORIGIN_HOST)
            return *module;
    size_t preferred = preferred_among(work, &found->all);
    if (preferred < found->all.count)
        return found->all.items[preferred];
    return found->heirs.count == 1 ? found->heirs.items[0] : NULL;
}

/* The module's file if it is there and unusable, or NULL. */
static const sheaf_module_info *broken_copy(const family *kin)
{
    const sheaf_module_info *installed = family_copy(kin);
    if (installed)
        return installed->fault[0] ? installed : NULL;
    return kin ? kin->passed_over : NULL;
}

static const problem *explain_absence(resolver *work, const class_query *query, family *recorded, family *lagging)
{
    memory_arena *arena = &work->arena;
    const class_key *key = &query->key;
    const sheaf_module_info *installed = family_copy(recorded);
    if (work->choices.no_modules)
        return problem_new(work, SHEAF_STATUS_FORBIDDEN, NULL, "the loading of modules is switched off");
    if (broken_copy(recorded))
        return fault_of(work, broken_copy(recorded), recorded);
    const char *words = installed  ? arena_printf(arena, "%s %s is installed, and has no %s", installed->name,
                                                  installed->version, key->name)
                        : recorded ? arena_printf(arena, "the module %s is not installed", key->module)
                                   : arena_printf(arena, "no installed module%s%s has a class %s",
                                                  key->module[0] ? " " : "", key->module, key->name);
    bool may_move = recorded && !recorded->settled && recorded->copies.count > 1;
    problem *made = problem_new(work, SHEAF_STATUS_MISSING, may_move || !lagging ? recorded : lagging, words);
    made->needs = recorded;
    return made;
}

static const problem *explain_conflict(resolver *work, const class_query *query, family *recorded,
                                       const namesakes *found)
{
    const class_key *key = &query->key;
    const char *absence = family_copy(recorded) ? "no longer has it" : "is not installed";
    const char *words = !recorded ? arena_printf(&work->arena, "several modules have a class %s", key->name)
                                  : arena_printf(&work->arena, "%s/%s %s, and %s", key->vendor, key->module, absence,
                                                 found->heirs.count > 1 ? "several modules could take its place"
                                                 : found->all.count > 1
                                                     ? "others have classes of that name that may be something else"
                                                     : "another has a class of that name that may be something else");
    problem *made = conflict_among(work, &found->all, recorded, words);
    made->needs = recorded;
    return made;
}

/* A copy that is older than the document has not given the class away, so those still to be tried come before heirs. */
static bool awaits_another_copy(const class_query *query, const family *recorded)
{
    const sheaf_module_info *installed = family_copy(recorded);
    if (!recorded || !installed || recorded->settled || !query->recorded ||
        sheaf_version_compare(installed->version, shape_class(query->recorded)->provider.version) >= 0)
        return false;
    for (size_t i = recorded->current + 1; i < recorded->copies.count; i++)
        if (class_in(recorded->copies.items[i], query))
            return true;
    return false;
}

const sheaf_class_info *find_class(resolver *work, const class_query *query, const problem **why)
{
    family *recorded = query->key.vendor[0] ? family_named(work, query->key.vendor, query->key.module) : NULL;
    const sheaf_class_info *cls = class_in(family_copy(recorded), query);
    if (cls)
        return cls;
    /* No module takes a class from a host that is taken as present. */
    bool stays = (recorded && recorded->is_recorded_host) || awaits_another_copy(query, recorded);
    namesakes found = stays ? (namesakes){0} : find_namesakes(work, query, recorded);
    cls = class_in(choose(work, query, &found), query);
    bool contested = found.all.count > 0 && !work->choices.no_modules && !broken_copy(recorded);
    if (!cls && why)
        *why = contested ? explain_conflict(work, query, recorded, &found)
                         : explain_absence(work, query, recorded, found.lagging);
    return cls;
}
