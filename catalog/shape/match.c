#include "catalog/match.h"

#include "base/text.h"

#include <assert.h>

typedef struct shape_pair {
    const sheaf_shape *from, *to;
    const shape_level **counterparts; /* for each level of `from`, its counterpart in `to`, or NULL */
    field_match *fields;              /* for each field of `from` */
    bool *taken;                      /* for each field of `to`, whether one of `from` is paired with it */
} shape_pair;

/* The ancestor of `to` that is the same class; else one of the same name; else one that was renamed; else NULL. */
static const shape_level *counterpart_of(const shape_level *level, const sheaf_shape *to)
{
    const shape_level *namesake = NULL, *successor = NULL;
    for (const shape_level *other = to->levels; other < shape_class(to); other++) {
        if (class_key_equal(level_key(level), level_key(other)))
            return other;
        if (text_equal(level->name, other->name))
            namesake = other;
        else if (either_was_the_other(level->name, level->was, other->name, other->was))
            successor = other;
    }
    return namesake ? namesake : successor;
}

/* What the class that declares a field of `from` is called in `to`. */
static const char *owner_now(const shape_pair *pair, const sheaf_field *field)
{
    for (size_t i = 0; i < pair->from->level_count; i++)
        if (text_equal(pair->from->levels[i].name, field->owner))
            return pair->counterparts[i] ? pair->counterparts[i]->name : field->owner;
    return field->owner;
}

typedef enum owner_rule {
    SAME_OWNER,
    ANY_OWNER
} owner_rule;

typedef enum name_rule {
    SAME_NAME,
    EARLIER_NAME
} name_rule;

static bool field_names_fit(const sheaf_field *a, const sheaf_field *b, name_rule names)
{
    if (names == SAME_NAME)
        return text_equal(a->name, b->name);
    return either_was_the_other(a->name, a->was, b->name, b->was);
}

/* Gives each field that is still alone the one free field that fits it by these rules, if there is exactly one. */
static void pair_fields(shape_pair *pair, owner_rule owners, name_rule names)
{
    for (size_t i = 0; i < pair->from->field_count; i++) {
        if (pair->fields[i].to)
            continue;
        const sheaf_field *field = &pair->from->fields[i];
        const char *owner = owner_now(pair, field);
        size_t found = 0, count = 0;
        for (size_t k = 0; k < pair->to->field_count; k++) {
            const sheaf_field *other = &pair->to->fields[k];
            if (pair->taken[k] || !field_names_fit(field, other, names))
                continue;
            if (owners == ANY_OWNER || text_equal(owner, other->owner)) {
                found = k;
                count++;
            }
        }
        if (count == 1) {
            pair->fields[i].to = &pair->to->fields[found];
            pair->taken[found] = true;
        }
    }
}

/* Two classes of the old ancestry may each have a field of one name. If one of those was paired with a field of a third
 * class and the other was left alone, either could be the one that moved, so neither is paired. */
static void unpair_ambiguous(shape_pair *pair)
{
    for (size_t i = 0; i < pair->from->field_count; i++) {
        const sheaf_field *field = &pair->from->fields[i];
        if (!pair->fields[i].to || text_equal(owner_now(pair, field), pair->fields[i].to->owner))
            continue;
        for (size_t k = 0; k < pair->from->field_count; k++)
            if (!pair->fields[k].to && text_equal(field->name, pair->from->fields[k].name))
                pair->fields[i].to = NULL;
    }
}

/* Whether the list names the field, or a value struct that it is a member of. */
static bool names_field_or_its_struct(const char *names, const char *field_name)
{
    size_t length;
    for (const char *name; (name = words_next(&names, &length));)
        if (strncmp(name, field_name, length) == 0 && (field_name[length] == '\0' || field_name[length] == '.'))
            return true;
    return false;
}

/* It is for the field's owner to drop it; once the owner has left the ancestry, any class may. */
static bool is_dropped(const shape_pair *pair, const sheaf_field *field)
{
    const char *owner = owner_now(pair, field);
    bool by_another = false;
    for (const shape_level *level = pair->to->levels; level <= shape_class(pair->to); level++) {
        bool drops_it = names_field_or_its_struct(level->dropped, field->name);
        if (text_equal(level->name, owner))
            return drops_it;
        by_another |= drops_it;
    }
    return by_another;
}

static bool is_unsigned(sheaf_type type)
{
    return type >= SHEAF_TYPE_UINT8 && type <= SHEAF_TYPE_UINT64;
}

static bool always_fits(sheaf_type from, sheaf_type to)
{
    if (from == to || from == SHEAF_TYPE_BOOL)
        return true;
    if (to == SHEAF_TYPE_BOOL || (from >= SHEAF_TYPE_FLOAT && to < SHEAF_TYPE_FLOAT))
        return false;
    return type_size(to) > type_size(from) && (is_unsigned(from) || !is_unsigned(to));
}

static field_fate fate_of(const sheaf_field *from, const sheaf_field *to, const shape_match *items)
{
    bool numbers = type_is_number(from->type) && type_is_number(to->type);
    if ((!numbers && from->type != to->type) || (from->form == SHEAF_FORM_SINGLE) != (to->form == SHEAF_FORM_SINGLE))
        return FIELD_INCOMPATIBLE;
    if (from->form == SHEAF_FORM_FIXED && to->form == SHEAF_FORM_FIXED && from->length > to->length)
        return FIELD_INCOMPATIBLE;
    if (items && items->incompatible)
        return FIELD_INCOMPATIBLE;
    if (items)
        return items->narrows ? FIELD_NARROWED : FIELD_KEPT;
    bool bounded = from->form == SHEAF_FORM_LIST && to->form == SHEAF_FORM_FIXED;
    return bounded || (numbers && !always_fits(from->type, to->type)) ? FIELD_NARROWED : FIELD_KEPT;
}

static bool is_migrated(const shape_match *match, const sheaf_field *field)
{
    for (size_t i = 0; i < match->to->level_count; i++)
        if (text_equal(match->to->levels[i].name, field->owner))
            return match->old_versions[i] != 0 && match->old_versions[i] < match->to->levels[i].version;
    return false;
}

static bool decide_fate(memory_arena *arena, const shape_pair *pair, shape_match *match, size_t index)
{
    const sheaf_field *field = &pair->from->fields[index];
    field_match *result = &pair->fields[index];
    if (!result->to) {
        result->fate = is_dropped(pair, field) ? FIELD_DROPPED : FIELD_CARRIED;
        match->carries |= result->fate == FIELD_CARRIED;
        return true;
    }
    if (field->items && result->to->items) {
        result->items = shape_compare(arena, field->items, result->to->items);
        if (!result->items)
            return false;
    }
    result->fate = fate_of(field, result->to, result->items);
    result->migrated = is_migrated(match, result->to);
    match->carries |= result->items && result->items->carries && result->fate != FIELD_INCOMPATIBLE;
    match->narrows |= result->fate != FIELD_KEPT;
    if (result->fate == FIELD_INCOMPATIBLE && !result->migrated && !match->incompatible)
        match->incompatible = field;
    return true;
}

static void pair_levels(shape_pair *pair, shape_match *match, unsigned *old_versions)
{
    for (size_t i = 0; i < pair->from->level_count; i++) {
        const shape_level *level = &pair->from->levels[i];
        const shape_level *counterpart =
            level == shape_class(pair->from) ? shape_class(pair->to) : counterpart_of(level, pair->to);
        pair->counterparts[i] = counterpart;
        if (!counterpart)
            continue;
        old_versions[counterpart - pair->to->levels] = level->version;
        match->raises |= level->version < counterpart->version;
        if (level->version > counterpart->version)
            match->too_old = counterpart;
    }
}

const shape_match *shape_compare(memory_arena *arena, const sheaf_shape *from, const sheaf_shape *to)
{
    shape_match *match = arena_new(arena, 1, sizeof *match);
    unsigned *old_versions = arena_new(arena, to->level_count, sizeof *old_versions);
    shape_pair pair = {from, to, arena_new(arena, from->level_count, sizeof *pair.counterparts),
                       arena_new(arena, from->field_count, sizeof *pair.fields),
                       arena_new(arena, to->field_count, sizeof *pair.taken)};
    if (arena->failed)
        return NULL;
    *match = (shape_match){.from = from, .to = to, .fields = pair.fields, .old_versions = old_versions};

    pair_levels(&pair, match, old_versions);
    pair_fields(&pair, SAME_OWNER, SAME_NAME);
    pair_fields(&pair, SAME_OWNER, EARLIER_NAME);
    pair_fields(&pair, ANY_OWNER, SAME_NAME);
    pair_fields(&pair, ANY_OWNER, EARLIER_NAME);
    unpair_ambiguous(&pair);
    for (size_t i = 0; i < from->field_count; i++)
        if (!decide_fate(arena, &pair, match, i))
            return NULL;
    return match;
}

void match_explain(const shape_match *match, buffer *out)
{
    assert(match->too_old || match->incompatible);
    if (match->too_old) {
        buffer_printf(out, "the document has version %u of %s, and the installed one is version %u",
                      match->old_versions[match->too_old - match->to->levels], match->too_old->name,
                      match->too_old->version);
        return;
    }
    const sheaf_field *field = match->incompatible;
    const field_match *result = &match->fields[field - match->from->fields];
    buffer_printf(out, "field %s", field->name);
    if (result->items) {
        buffer_puts(out, ": ");
        match_explain(result->items, out);
        return;
    }
    buffer_puts(out, " is ");
    field_describe(field, out);
    buffer_puts(out, " in the document, and cannot become ");
    field_describe(result->to, out);
}
