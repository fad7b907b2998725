#include "catalog/compat/class_audit.h"

#include "base/text.h"
#include "catalog/compat/ancestry_audit.h"
#include "catalog/compat/type_audit.h"
#include "catalog/planning/notices.h"
#include "catalog/planning/obsolete_classes.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"

static class_outcome *resolve_uses(compat_audit *audit, const shape_use *uses, size_t count)
{
    class_outcome *outcomes = arena_new(&audit->resolver->arena, count, sizeof *outcomes);
    if (!outcomes)
        return NULL;
    for (size_t i = 0; i < count; i++)
        outcomes[i] = resolve_use(audit->resolver, &uses[i]);
    find_obsolete_classes(audit->resolver, uses, outcomes, outcomes, count);
    return outcomes;
}

/* Whether another part of the audit says it better than the resolver's problem does. */
static bool is_told_elsewhere(const compat_audit *audit, const shape_match *match)
{
    if (!match)
        return false;
    if (match->obstacle.kind == OBSTACLE_READS || match->obstacle.kind == OBSTACLE_MAY_READ)
        return audit->old && !description_is_named(audit->old, match->obstacle.other->provider.name);
    return match->obstacle.kind == OBSTACLE_TYPE;
}

static void audit_outcome(compat_audit *audit, const char *name, const class_outcome *outcome)
{
    if (outcome->is_obsolete)
        CAUTION(audit, name,
                "%s is obsolete: its objects are read for a migration and then discarded, and a document in "
                "which anything else refers to one does not open",
                name);
    else if (outcome->problem && !is_told_elsewhere(audit, outcome->match))
        BREAKS(audit, name, "documents with %s no longer open (%s): %s", name,
               sheaf_status_name(outcome->problem->status), problem_text(audit->resolver, outcome->problem));
    else if (outcome->presumed)
        CAUTION(audit, name,
                "%s is only presumed to take over %s, so a document that has objects from both modules is a "
                "conflict; give it .was = \"%s/%s\"",
                outcome->presumed->module->name, outcome->presumed_for->name, outcome->presumed_for->provider.vendor,
                outcome->presumed_for->provider.name);
}

static void audit_lockouts(compat_audit *audit, const char *name, const class_outcome *outcome)
{
    for (size_t i = 0; outcome->node && outcome->match && i < outcome->match->to->level_count; i++) {
        const sheaf_provider *locked_out;
        const char *reason = lockout_reason(audit->resolver, outcome, i, &locked_out);
        if (reason)
            CAUTION(audit, name, "%s, so earlier releases of %s refuse the documents that this one saves%s", reason,
                    locked_out->name, level_is_raised(outcome->match, i) ? " (too-old)" : "");
    }
}

static void audit_earlier_class_names(compat_audit *audit, const shape_level *old, const sheaf_class_info *cls)
{
    if (was_named(old->was, cls->name))
        return; /* it goes back, so the other names may be later ones */
    for (const char *rest = old->was, *earlier; (earlier = next_earlier_name(audit, &rest));) {
        if (answers_to(cls->name, cls->was, earlier))
            continue;
        if (description_class(cls->module, earlier))
            remark_reused_name(audit, earlier, earlier, false);
        else
            remark_unlisted_name(audit, cls->name, cls->name, earlier);
    }
}

/* `history` has the use's shape and those of the later releases, and gets the new one. */
static void audit_use(compat_audit *audit, const shape_use *use, const class_outcome *outcome, shape_history *history)
{
    memory_arena *arena = &audit->resolver->arena;
    const char *name = sheaf_shape_name(use->shape);
    audit_outcome(audit, name, outcome);
    const plan_class *cls = loadable_class(audit->resolver, outcome->found);
    if (!cls)
        return;
    const shape_match *match = shape_compare(arena, use->shape, cls->shape);
    ARENA_PUSH(arena, *history, cls->shape);
    if (!match || arena->failed)
        return;
    field_site site = {.class_name = name, .path = name};
    audit_earlier_class_names(audit, shape_class(use->shape), outcome->found);
    audit_names(audit, site, history, match);
    audit_types(audit, site, match);
    audit_ancestry(audit, history, match);
    if (audit->old)
        audit_foreign_subclasses(audit, match);
    audit_lockouts(audit, name, outcome);
    if (outcome->found->transient && use->count > 0)
        BREAKS(audit, name, "%s is now transient, so documents that have one can no longer be saved", name);
}

/* ---- The classes of a release ---- */

/* Follows a class of the first release through the later ones. Where they lose it, or lead to another class than its
 * name does, the name is used again. */
static shape_history follow_class(compat_audit *audit, const earlier_release *releases, size_t count,
                                  const sheaf_shape *shape)
{
    shape_history history = {0};
    ARENA_PUSH(&audit->resolver->arena, history, shape);
    const sheaf_class_info *cls = description_class(releases[0].module, sheaf_shape_name(shape));
    const sheaf_class_info *direct = class_answering_to(audit->next, cls->name, cls->was);
    for (size_t i = 1; cls && i < count; i++) {
        cls = class_answering_to(releases[i].module, cls->name, cls->was);
        const plan_class *planned = loadable_class(releases[i].resolver, cls);
        if (planned)
            ARENA_PUSH(&audit->resolver->arena, history, planned->shape);
    }
    if (direct && (!cls || class_answering_to(audit->next, cls->name, cls->was) != direct)) {
        remark_reused_name(audit, direct->name, direct->name, false);
        history.count = MIN(history.count, 1);
    }
    return history;
}

static bool can_be_saved(const sheaf_class_info *cls)
{
    return cls && !cls->abstract && !cls->transient;
}

static void audit_new_classes(compat_audit *audit)
{
    for (size_t i = 0; i < audit->next->class_count; i++) {
        const sheaf_class_info *cls = audit->next->classes[i];
        if (can_be_saved(cls) && !can_be_saved(class_answering_to(audit->old, cls->name, cls->was)))
            CAUTION(audit, cls->name, "%s is new in documents, so earlier releases refuse those that have one",
                    cls->name);
    }
}

/* Gives `manifest` the shapes of a document that has all of the release's classes. */
static void list_saved_classes(compat_audit *audit, const earlier_release *release, sheaf_manifest *manifest)
{
    const sheaf_module_info *old = release->module;
    manifest->uses.items = arena_new(&audit->resolver->arena, old->class_count, sizeof *manifest->uses.items);
    for (size_t i = 0; manifest->uses.items && i < old->class_count; i++) {
        const sheaf_class_info *cls = old->classes[i];
        const class_node *node = class_node_for(release->resolver, cls);
        if (node && node->problem)
            CAUTION(audit, cls->name, "%s cannot be compared: %s", cls->name,
                    problem_text(release->resolver, node->problem));
        else if (node && !cls->transient)
            manifest->uses.items[manifest->uses.count++] = (shape_use){node->planned.shape, .count = !cls->abstract};
        else if (!class_answering_to(audit->next, cls->name, ""))
            BREAKS(audit, cls->name, "the class %s is gone", cls->name);
    }
}

void audit_classes(compat_audit *audit, const earlier_release *releases, size_t count)
{
    sheaf_manifest manifest = {0};
    list_saved_classes(audit, releases, &manifest);
    audit->resolver->manifest = &manifest;
    const class_outcome *outcomes = resolve_uses(audit, manifest.uses.items, manifest.uses.count);
    for (size_t i = 0; outcomes && i < manifest.uses.count; i++) {
        shape_history history = follow_class(audit, releases, count, manifest.uses.items[i].shape);
        audit_use(audit, &manifest.uses.items[i], &outcomes[i], &history);
    }
    audit->resolver->manifest = NULL;
    audit_new_classes(audit);
}

/* ---- The classes of a document ---- */

/* Whether the new module provides the class or one of its ancestors, or used to. */
static bool concerns(compat_audit *audit, const sheaf_shape *shape)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++) {
        if (text_equal(audit->next->name, level->provider.name) ||
            module_was(audit->next->was, level->provider.vendor, level->provider.name))
            return true;
    }
    const sheaf_class_info *found = resolve_use(audit->resolver, &(shape_use){.shape = shape}).found;
    return found && found->module == audit->next;
}

/* A subclass whose module is not installed cannot be judged, but its ancestor from the new module can. This cuts such
 * subclasses off the shape. */
static sheaf_shape without_absent_subclasses(compat_audit *audit, const sheaf_shape *shape)
{
    size_t count = shape->level_count;
    for (; count > 1; count--) {
        sheaf_shape super = shape_ancestor(shape, count - 1);
        if (!concerns(audit, &super))
            break;
        const sheaf_provider *provider = &shape->levels[count - 1].provider;
        if (copy_in_use(copies_named(audit->resolver, provider->vendor, provider->name)))
            break;
    }
    return shape_ancestor(shape, count);
}

void audit_manifest(compat_audit *audit, const sheaf_manifest *manifest)
{
    memory_arena *arena = &audit->resolver->arena;
    note_manifest(audit->resolver, manifest);
    shape_use *uses = arena_new(arena, manifest->uses.count, sizeof *uses);
    sheaf_shape *parts = arena_new(arena, manifest->uses.count, sizeof *parts);
    if (!uses || !parts)
        return;
    size_t count = 0;
    EACH (use, manifest->uses) {
        if (!concerns(audit, use->shape))
            continue;
        parts[count] = without_absent_subclasses(audit, use->shape);
        bool is_whole = parts[count].level_count == use->shape->level_count;
        uses[count] = is_whole ? *use : (shape_use){.shape = &parts[count]};
        count++;
    }
    if (count == 0)
        CAUTION(audit, audit->next->name, "the document uses no class of %s", description_of(audit->next)->identity);
    const class_outcome *outcomes = resolve_uses(audit, uses, count);
    for (size_t i = 0; outcomes && i < count; i++) {
        shape_history history = {0};
        ARENA_PUSH(arena, history, uses[i].shape);
        audit_use(audit, &uses[i], &outcomes[i], &history);
    }
}
