#include "catalog/compat/name_audit.h"

#include "base/text.h"

#include <assert.h>

void remark_reused_name(compat_audit *audit, const char *class_name, const char *what, bool is_migrated)
{
    if (is_migrated)
        CAUTION(audit, class_name,
                "%s reuses a name that meant something else, so the migrate hook has to see to what old documents have "
                "under it",
                what);
    else
        BREAKS(audit, class_name,
               "%s reuses a name that meant something else, and would get the old values; give it another name", what);
}

void remark_unlisted_name(compat_audit *audit, const char *class_name, const char *what, const char *earlier_name)
{
    BREAKS(audit, class_name, "%s was once called %s, and its .was no longer says so; list every earlier name", what,
           earlier_name);
}

const char *next_earlier_name(compat_audit *audit, const char **was)
{
    size_t length;
    const char *word = words_next(was, &length);
    return word ? arena_strndup(&audit->resolver->arena, word, length) : NULL;
}

/* The fields that hold one stored value, release after release, for as long as any does. */
typedef VECTOR(const sheaf_field *) field_trail;

typedef struct name_audit {
    compat_audit *audit;
    field_site site;
    const shape_match *direct;
    VECTOR(const shape_match *) steps; /* from each release to the next */
} name_audit;

static const field_match *pair_of(const shape_match *match, const sheaf_field *field)
{
    return &match->fields[field - match->from->fields];
}

/* Follows a field of the release before that step. */
static field_trail follow_field(const name_audit *names, size_t step, const sheaf_field *field)
{
    field_trail trail = {0};
    for (; field; step++) {
        ARENA_PUSH(&names->audit->resolver->arena, trail, field);
        field = step < names->steps.count ? pair_of(names->steps.items[step], field)->to : NULL;
    }
    return trail;
}

/* The field of the new module in which a trail from that step ends, or NULL. */
static const sheaf_field *trail_end(const name_audit *names, size_t step, const field_trail *trail)
{
    return step + trail->count > names->steps.count ? trail->items[trail->count - 1] : NULL;
}

static void remark_reused_field(const name_audit *names, const sheaf_field *field)
{
    remark_reused_name(names->audit, names->site.class_name, site_name(names->audit, names->site, field->name),
                       site_is_migrated(names->site, names->direct, field));
}

/* ---- Choices ---- */

static const char *choice_words(const name_audit *names, const sheaf_field *field, const sheaf_choice *choice)
{
    return arena_printf(&names->audit->resolver->arena, "the choice %s of %s", choice->name,
                        site_name(names->audit, names->site, field->name));
}

static const sheaf_choice *follow_choice(const field_trail *trail, const sheaf_choice *choice)
{
    for (size_t i = 1; choice && i < trail->count; i++)
        choice = choice_counterpart(trail->items[i]->type.choices, choice);
    return choice;
}

static void audit_lost_choice(const name_audit *names, const field_trail *trail, const sheaf_choice *choice)
{
    const sheaf_field *from = trail->items[0], *to = trail->items[trail->count - 1];
    const sheaf_choice *successor = choice_numbered(to->type.choices, choice->value);
    const char *what = choice_words(names, to, choice);
    bool looks_renamed = successor && !choice_counterpart(from->type.choices, successor);
    if (looks_renamed && !site_is_migrated(names->site, names->direct, to))
        BREAKS(names->audit, names->site.class_name,
               "%s is gone, and the new %s has its number; if that is a rename, give it .was = \"%s\", and otherwise "
               "another number",
               what, successor->name, choice->name);
    else
        CAUTION(names->audit, names->site.class_name,
                "%s is gone, so old documents keep it, as a number that the module does not know", what);
}

static void audit_choice(const name_audit *names, const field_trail *trail, const sheaf_choice *choice)
{
    compat_audit *audit = names->audit;
    const char *class_name = names->site.class_name;
    const sheaf_field *to = trail->items[trail->count - 1];
    bool is_migrated = site_is_migrated(names->site, names->direct, to);
    const sheaf_choice *direct = choice_counterpart(to->type.choices, choice), *stepwise = follow_choice(trail, choice);
    if (!direct && !stepwise)
        audit_lost_choice(names, trail, choice);
    else if (!direct)
        remark_unlisted_name(audit, class_name, choice_words(names, to, stepwise), choice->name);
    else if (direct != stepwise)
        remark_reused_name(audit, class_name, choice_words(names, to, direct), is_migrated);
    for (const char *rest = choice->was, *earlier; direct && (earlier = next_earlier_name(audit, &rest));) {
        if (answers_to(direct->name, direct->was, earlier))
            continue;
        const sheaf_choice *same_name = choice_named(to->type.choices, earlier, strlen(earlier));
        if (same_name)
            remark_reused_name(audit, class_name, choice_words(names, to, same_name), is_migrated);
        else
            remark_unlisted_name(audit, class_name, choice_words(names, to, direct), earlier);
    }
}

static void audit_choices(const name_audit *names, const field_trail *whole)
{
    field_trail trail = {0};
    EACH (field, *whole)
        if ((*field)->type.choices)
            ARENA_PUSH(&names->audit->resolver->arena, trail, *field);
    if (names->audit->resolver->arena.failed || trail.count < 2)
        return;
    const choice_set *set = trail.items[0]->type.choices;
    for (size_t i = 0; i < set->count; i++)
        audit_choice(names, &trail, &set->choices[i]);
}

/* ---- Fields that are gone ---- */

static bool could_take_values(const sheaf_field *from, const sheaf_field *to)
{
    return type_same(&from->type, &to->type) ||
           (!from->type.items && class_key_equal(from->type.target, to->type.target) &&
            fate_between(from, to, NULL) == FIELD_FITS);
}

/* A field of the new module that came into the same class in the very release that this one left; or NULL. */
static const sheaf_field *probable_successor(const name_audit *names, const field_trail *trail)
{
    size_t step = trail->count - 1;
    assert(step < names->steps.count);
    const shape_match *match = names->steps.items[step];
    const sheaf_field *lost = trail->items[step];
    const field_match *pair = pair_of(match, lost);
    if (pair->fate != FIELD_CARRIED || !pair->declarer)
        return NULL;
    for (size_t i = 0; i < match->to->field_count; i++) {
        const sheaf_field *field = &match->to->fields[i];
        if (!text_equal(field->owner, pair->declarer->name) || !could_take_values(lost, field) ||
            !field_is_new(match, field))
            continue;
        field_trail later = follow_field(names, step + 1, field);
        const sheaf_field *successor = trail_end(names, step + 1, &later);
        if (successor && !site_is_migrated(names->site, names->direct, successor))
            return successor;
    }
    return NULL;
}

static const sheaf_field *field_called(const sheaf_shape *shape, const char *name)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (text_equal(shape->fields[i].name, name))
            return &shape->fields[i];
    return NULL;
}

static void audit_lost_field(const name_audit *names, const field_trail *trail)
{
    compat_audit *audit = names->audit;
    const sheaf_field *field = trail->items[0], *same_name = field_called(names->direct->to, field->name);
    const char *class_name = names->site.class_name, *name = site_name(audit, names->site, field->name);
    if (same_name) {
        CAUTION(audit, class_name,
                "%s is gone, and %s has a field of that name; if it moves there, documents that are saved between the "
                "two modules' upgrades may be refused",
                name, same_name->owner);
        return;
    }
    const sheaf_field *successor = probable_successor(names, trail);
    if (successor)
        BREAKS(audit, class_name,
               "%s is gone and %s is new; if that is a rename, give it .was = \"%s\", and otherwise put %s in .dropped",
               name, successor->name, field->name, field->name);
    else
        CAUTION(audit, class_name, "%s is gone, so its values are only carried along; name it in a .was or in .dropped",
                name);
}

/* ---- Fields that stay ---- */

/* A release lists the names of those before it, so these show without them. */
static void audit_earlier_names(const name_audit *names, const sheaf_field *from, const sheaf_field *to)
{
    const shape_level *owner = shape_owner(names->direct->to, to);
    if (was_named(from->was, to->name))
        return; /* it goes back, so the other names may be later ones */
    for (const char *rest = from->was, *earlier; (earlier = next_earlier_name(names->audit, &rest));) {
        if (answers_to(to->name, to->was, earlier))
            continue;
        const sheaf_field *same_name = field_called(names->direct->to, earlier);
        if (same_name && field_is_new(names->direct, same_name))
            remark_reused_field(names, same_name);
        else if (!owner || !level_drops(owner, earlier))
            remark_unlisted_name(names->audit, names->site.class_name, site_name(names->audit, names->site, to->name),
                                 earlier);
    }
}

static void audit_dropped_names(const name_audit *names)
{
    const shape_match *direct = names->direct;
    for (size_t i = 0; i < direct->to->field_count; i++) {
        const sheaf_field *field = &direct->to->fields[i];
        const shape_level *owner = shape_owner(direct->to, field);
        const shape_level *before = owner ? direct->levels[owner - direct->to->levels].from : NULL;
        if (before && level_drops(before, field->name) && field_is_new(direct, field))
            remark_reused_field(names, field);
    }
}

static void audit_members(const name_audit *names, size_t index, const field_trail *trail)
{
    shape_history history = {0};
    EACH (field, *trail)
        if ((*field)->type.items)
            ARENA_PUSH(&names->audit->resolver->arena, history, (*field)->type.items);
    audit_names(names->audit, site_within(names->audit, names->site, names->direct, index), &history,
                names->direct->fields[index].items);
}

static void audit_field(const name_audit *names, size_t index)
{
    compat_audit *audit = names->audit;
    const sheaf_field *field = &names->direct->from->fields[index];
    const field_match *pair = &names->direct->fields[index];
    field_trail trail = follow_field(names, 0, field);
    if (trail.count == 0 || audit->resolver->arena.failed || field_is_kept_list(field))
        return;
    const sheaf_field *stepwise = trail_end(names, 0, &trail);
    if (pair->fate == FIELD_DROPPED)
        CAUTION(audit, names->site.class_name, "%s is dropped, so its values are lost at the next save",
                site_name(audit, names->site, field->name));
    else if (!pair->to && !stepwise)
        audit_lost_field(names, &trail);
    else if (!pair->to)
        remark_unlisted_name(audit, names->site.class_name, site_name(audit, names->site, stepwise->name), field->name);
    else if (pair->to != stepwise)
        remark_reused_field(names, pair->to);
    if (!pair->to || pair->to != stepwise)
        return;
    audit_earlier_names(names, field, pair->to);
    if (pair->items)
        audit_members(names, index, &trail);
    if (field->type.choices && pair->to->type.choices)
        audit_choices(names, &trail);
}

void audit_names(compat_audit *audit, field_site site, const shape_history *history, const shape_match *direct)
{
    memory_arena *arena = &audit->resolver->arena;
    name_audit names = {audit, site, .direct = direct};
    for (size_t i = 1; i < history->count; i++)
        ARENA_PUSH(arena, names.steps, shape_compare(arena, history->items[i - 1], history->items[i]));
    if (arena->failed)
        return;
    for (size_t i = 0; i < direct->from->field_count; i++)
        audit_field(&names, i);
    audit_dropped_names(&names);
}
