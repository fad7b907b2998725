#include "catalog/compat/ancestry_audit.h"

#include "base/text.h"
#include "catalog/resolve/all_modules.h"
#include "catalog/resolve/class_lookup.h"

static const char *class_name_of(const shape_match *match)
{
    return shape_class(match->from)->name;
}

static bool is_of_next(const compat_audit *audit, const shape_level *level)
{
    return text_equal(level->provider.name, audit->next->name) &&
           text_equal(level->provider.vendor, audit->next->vendor);
}

static const shape_level *corresponding_level(const sheaf_shape *shape, const shape_level *level)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (levels_correspond(&shape->levels[i], level))
            return &shape->levels[i];
    return NULL;
}

/* Steps through words such as "Part@2", and gives the class's name. NULL after the last. */
static const char *next_versioned_class(compat_audit *audit, const char **words)
{
    const char *word = next_earlier_name(audit, words);
    return word ? arena_strndup(&audit->resolver->arena, word, strcspn(word, "@")) : NULL;
}

/* ---- Ancestors ---- */

static bool says_when_joined(compat_audit *audit, const sheaf_shape *shape, const shape_level *ancestor)
{
    for (const shape_level *level = ancestor + 1; level <= shape_class(shape); level++)
        for (const char *rest = level->joined, *name; (name = next_versioned_class(audit, &rest));)
            if (answers_to(ancestor->name, ancestor->was, name))
                return true;
    return false;
}

/* The version that the first release to have the ancestor migrates it from, or 0. */
static unsigned first_joined_with(compat_audit *audit, const shape_history *history, const shape_level *ancestor)
{
    EACH (shape, *history) {
        const shape_level *level = corresponding_level(*shape, ancestor);
        if (!level)
            continue;
        const shape_match *match = shape_compare(&audit->resolver->arena, history->items[0], *shape);
        return match ? match->levels[level_index_in(match, level)].old_version : 0;
    }
    return 0;
}

static void audit_gained_ancestor(compat_audit *audit, const shape_history *history, const shape_match *match,
                                  const shape_level *ancestor)
{
    const char *name = class_name_of(match);
    unsigned from_version = match->levels[level_index_in(match, ancestor)].old_version;
    unsigned first = first_joined_with(audit, history, ancestor);
    if (from_version && first && first != from_version)
        BREAKS(audit, name,
               "%s came into the ancestry of %s with version %u, and would now be migrated from version %u; "
               "give %s .joined = \"%s@%u\"",
               ancestor->name, name, first, from_version, name, ancestor->name, first);
    else if (from_version && ancestor->version > 1 && !says_when_joined(audit, match->to, ancestor))
        CAUTION(audit, name,
                "%s gains the ancestor %s, which takes over fields and has version %u: its migrate hook "
                "runs on them from version %u, unless .joined says otherwise",
                name, ancestor->name, ancestor->version, from_version);
    bool was_known = !is_of_next(audit, ancestor) || (audit->old && description_class(audit->old, ancestor->name));
    if (was_known)
        CAUTION(audit, name,
                "%s is now a subclass of %s, so earlier releases refuse a reference of that type that holds one", name,
                ancestor->name);
}

/* ---- Fields that move ---- */

static void audit_move(compat_audit *audit, const shape_match *match, size_t index)
{
    const char *name = class_name_of(match), *field_name = match->from->fields[index].name;
    const shape_level *left = match->fields[index].declarer, *entered = shape_owner(match->to, match->fields[index].to);
    if (!left || left == entered)
        return;
    bool is_raised =
        level_is_raised(match, level_index_in(match, left)) || level_is_raised(match, level_index_in(match, entered));
    if (pair_has_two_hooks(match, &match->fields[index]))
        CAUTION(audit, name,
                "%s moves from %s to %s, and both migrate: an object is refused if both hooks change it, "
                "unless one .reads the other",
                field_name, left->name, entered->name);
    else if (!levels_share_a_module(left, entered))
        CAUTION(audit, name,
                "%s moves from %s to %s of another module, so documents that are saved between the two "
                "modules' upgrades may be refused",
                field_name, left->name, entered->name);
    else if (is_raised)
        CAUTION(audit, name,
                "%s moves from %s to %s, and one of them has a higher version, so documents that are saved "
                "between the move and the migration may be refused",
                field_name, left->name, entered->name);
}

static void remark_like_name(compat_audit *audit, const sheaf_field *field, const shape_level *other)
{
    CAUTION(audit, field->owner,
            "%s.%s is new, and %s of %s has or had a field of that name; if it moves from there, "
            "documents that are saved between the two modules' upgrades may be refused",
            field->owner, field->name, other->name, other->provider.name);
}

static bool has_or_had(const sheaf_shape *shape, const shape_level *level, const sheaf_field *field)
{
    for (const sheaf_field *other = shape->fields; other < shape->fields + shape->field_count; other++)
        if (text_equal(other->owner, level->name) && answers_to(field->name, field->was, other->name))
            return true;
    return level_drops(level, field->name);
}

/* Compares the new fields of the match's class with the classes of other modules in `relatives`. */
static void audit_new_fields(compat_audit *audit, const shape_match *match, const sheaf_shape *relatives)
{
    for (size_t i = 0; i < match->to->field_count; i++) {
        const sheaf_field *field = &match->to->fields[i];
        if (!is_of_next(audit, shape_owner(match->to, field)) || !field_is_new(match, field))
            continue;
        for (const shape_level *level = relatives->levels; level <= shape_class(relatives); level++)
            if (!is_of_next(audit, level) && has_or_had(relatives, level, field))
                remark_like_name(audit, field, level);
    }
}

void audit_foreign_subclasses(compat_audit *audit, const shape_match *match)
{
    bool gains_fields = false;
    for (size_t i = 0; i < match->to->field_count && !gains_fields; i++)
        gains_fields = field_is_new(match, &match->to->fields[i]);
    if (!gains_fields)
        return;
    module_list modules = modules_in_use(audit->resolver);
    class_list classes = classes_of(audit->resolver, &modules);
    EACH (info, classes) {
        const plan_class *cls = (*info)->super[0] ? loadable_class(audit->resolver, *info) : NULL;
        if (cls && shape_is_a(cls->shape, level_key(shape_class(match->to))))
            audit_new_fields(audit, match, cls->shape);
    }
}

/* ---- Hooks ---- */

/* A release says nothing of the versions of other modules that its documents have. */
static void audit_foreign_reads(compat_audit *audit, const shape_level *level)
{
    for (const char *rest = level->reads, *name; (name = next_versioned_class(audit, &rest));)
        if (!description_class(audit->old, name) && !description_class(audit->next, name))
            CAUTION(audit, level->name,
                    "the migrate hook of %s reads %s, so documents with another version of %s are refused", level->name,
                    level->reads, name);
}

static bool has_hook_that_reads(const sheaf_shape *shape, const shape_level *other)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++)
        if (level_reads(level, other))
            return true;
    return false;
}

static bool drops_all_of(const shape_match *match, const shape_level *stored)
{
    bool has_any = false;
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (!text_equal(match->from->fields[i].owner, stored->name))
            continue;
        if (match->fields[i].fate != FIELD_DROPPED)
            return false;
        has_any = true;
    }
    return has_any;
}

/* The class in the last release that gives it a hook, or NULL. One that has left the ancestry may have got it since. */
static const shape_level *last_with_hook(compat_audit *audit, const shape_history *history, const shape_level *stored)
{
    const plan_class *present =
        loadable_class(audit->resolver, find_class_by_key(audit->resolver, level_key(stored), NULL));
    if (present && shape_class(present->shape)->has_migrate)
        return shape_class(present->shape);
    for (size_t i = history->count - 1; i-- > 0;) {
        const shape_level *level = corresponding_level(history->items[i], stored);
        if (level && level->has_migrate)
            return level;
    }
    return NULL;
}

/* A document does not tell that its values lack a migration. Only the hook did. */
static void audit_lost_hook(compat_audit *audit, const shape_history *history, const shape_match *direct,
                            const shape_level *stored)
{
    const shape_level *now = corresponding_level(direct->to, stored);
    if ((now && now->has_migrate) || has_hook_that_reads(direct->to, stored) || drops_all_of(direct, stored))
        return;
    const shape_level *hooked = last_with_hook(audit, history, stored);
    if (!hooked)
        return;
    const char *name = class_name_of(direct);
    if (now)
        BREAKS(audit, name,
               "%s has lost its migrate hook, so what it stored before version %u keeps its old meaning; keep the hook",
               now->name, hooked->version);
    else
        BREAKS(audit, name,
               "%s loses the migrate hook of %s, so what that class stored before version %u keeps its old meaning in "
               "any class that it has moved to; keep the ancestor, or give %s a higher .version and .reads = \"%s@%u\"",
               name, hooked->name, hooked->version, name, hooked->name, hooked->version);
}

void audit_ancestry(compat_audit *audit, const shape_history *history, const shape_match *direct)
{
    const char *name = class_name_of(direct);
    for (const shape_level *level = direct->from->levels; level < shape_class(direct->from); level++)
        if (!corresponding_level(direct->to, level))
            BREAKS(audit, name, "%s is no longer a subclass of %s, so references of that type cannot hold it", name,
                   level->name);
    for (const shape_level *level = direct->from->levels; level <= shape_class(direct->from); level++)
        audit_lost_hook(audit, history, direct, level);
    for (const shape_level *level = direct->to->levels; level <= shape_class(direct->to); level++) {
        if (!direct->levels[level_index_in(direct, level)].from)
            audit_gained_ancestor(audit, history, direct, level);
        if (audit->old && level_runs_hook(direct, level))
            audit_foreign_reads(audit, level);
    }
    for (size_t i = 0; i < direct->from->field_count; i++)
        if (direct->fields[i].to)
            audit_move(audit, direct, i);
    audit_new_fields(audit, direct, direct->to);
}
