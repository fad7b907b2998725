#include "catalog/shape/pairing.h"

#include "base/text.h"

#include <sheaf/catalog.h>

typedef bool level_test_fn(const shape_level *a, const shape_level *b);

static bool have_one_key(const shape_level *a, const shape_level *b)
{
    return class_key_equal(level_key(a), level_key(b));
}

static bool have_one_name(const shape_level *a, const shape_level *b)
{
    return text_equal(a->name, b->name);
}

static bool is_paired(const sheaf_shape *to, const level_match *levels, const shape_level *stored)
{
    for (size_t i = 0; i < to->level_count; i++)
        if (levels[i].from == stored)
            return true;
    return false;
}

static void pair_ancestors(const sheaf_shape *from, const sheaf_shape *to, level_match *levels, level_test_fn *test)
{
    for (size_t i = 0; i < to->level_count; i++)
        for (const shape_level *stored = from->levels; !levels[i].from && stored < shape_class(from); stored++)
            if (test(stored, &to->levels[i]) && !is_paired(to, levels, stored))
                levels[i].from = stored;
}

bool levels_share_a_module(const shape_level *a, const shape_level *b)
{
    return text_equal(a->provider.name, b->provider.name) && text_equal(a->provider.vendor, b->provider.vendor);
}

static const shape_level *level_of_module(const sheaf_shape *shape, const shape_level *installed)
{
    for (size_t i = shape->level_count; i-- > 0;)
        if (levels_share_a_module(&shape->levels[i], installed))
            return &shape->levels[i];
    return NULL;
}

/* A module's version tells. Builds that share a version, and modules that were renamed, still show it by their classes.
 */
static release_age age_of(const sheaf_shape *from, const shape_level *stored, const shape_level *installed)
{
    if (stored && stored->version != installed->version)
        return stored->version < installed->version ? RELEASE_NEWER : RELEASE_OLDER;
    if (stored && !levels_share_a_module(stored, installed) &&
        module_was(installed->module_was, stored->provider.vendor, stored->provider.name))
        return RELEASE_NEWER;
    const shape_level *recorded =
        stored && levels_share_a_module(stored, installed) ? stored : level_of_module(from, installed);
    int order = recorded ? sheaf_version_compare(installed->provider.version, recorded->provider.version) : 0;
    /* A class that is on record in another module may have gone there later than any release of this one. */
    if (order < 0 || (order > 0 && (!stored || recorded == stored)))
        return order > 0 ? RELEASE_NEWER : RELEASE_OLDER;
    if (!stored || have_one_name(stored, installed))
        return RELEASE_SAME;
    return was_named(stored->was, installed->name) ? RELEASE_OLDER : RELEASE_NEWER;
}

void pair_levels(const shape_match *match, level_match *levels)
{
    sheaf_shape served = *match->from;
    served.level_count = match->served;
    const sheaf_shape *from = &served, *to = match->to;
    levels[to->level_count - 1].from = shape_class(from);
    pair_ancestors(from, to, levels, have_one_key);
    pair_ancestors(from, to, levels, have_one_name);
    pair_ancestors(from, to, levels, levels_correspond);
    for (size_t i = to->level_count; i-- > 0;) {
        /* A module that the document knows nothing of came in with its subclass's. */
        if (!levels[i].from && !level_of_module(from, &to->levels[i]))
            levels[i].age = levels[i + 1].age;
        else
            levels[i].age = age_of(from, levels[i].from, &to->levels[i]);
    }
}

typedef struct field_pairing {
    const shape_match *match;
    field_match *fields; /* for each field of `from` */
    size_t *partners;    /* for each field of `to`, the index of the one that it is paired with, plus one */
} field_pairing;

static const shape_level *declarer_of(const shape_match *match, const sheaf_field *field)
{
    const sheaf_shape *to = match->to;
    const shape_level *stored = shape_owner(match->from, field), *renamed = NULL;
    for (size_t i = 0; i < to->level_count; i++) {
        if (stored && match->levels[i].from == stored)
            return &to->levels[i];
        if (!stored && text_equal(to->levels[i].name, field->owner))
            return &to->levels[i];
        if (!stored && was_named(to->levels[i].was, field->owner))
            renamed = &to->levels[i];
    }
    return renamed;
}

/* A field whose class has left the ancestry may by now belong to any subclass that is missing. */
static bool is_unserved(const shape_match *match, const field_match *pair, const sheaf_field *field)
{
    if (pair->declarer || match->served == match->from->level_count)
        return false;
    const shape_level *stored = shape_owner(match->from, field);
    return !stored || stored >= match->from->levels + match->served;
}

/* Whether one of the names is the field's, or that of a value struct which it is a member of. */
static bool names_cover(const char *names, const char *field_name)
{
    size_t length;
    for (const char *name; (name = words_next(&names, &length));)
        if (strncmp(name, field_name, length) == 0 && strchr("." KEPT_LIST_MARK, field_name[length]))
            return true;
    return false;
}

bool level_drops(const shape_level *level, const char *field_name)
{
    return names_cover(level->dropped, field_name);
}

/* It is for the class that stored a field to drop it. Once that has left the ancestry, any class may. */
static bool is_dropped(const shape_match *match, const field_match *pair, const sheaf_field *field)
{
    if (pair->is_unserved)
        return false;
    if (pair->declarer)
        return level_drops(pair->declarer, field->name);
    for (size_t i = 0; i < match->to->level_count; i++)
        if (level_drops(&match->to->levels[i], field->name) && match->levels[i].age != RELEASE_OLDER)
            return true;
    return false;
}

static release_age age_at(const shape_match *match, const shape_level *installed)
{
    return match->levels[installed - match->to->levels].age;
}

static bool is_lacked_by_older(const shape_match *match, const field_match *pair, const sheaf_field *field)
{
    const shape_level *stored = shape_owner(match->from, field);
    if (field->is_removed)
        return false;
    if (pair->declarer)
        return age_at(match, pair->declarer) == RELEASE_OLDER;
    for (size_t i = 0; stored && i < match->to->level_count; i++)
        if (match->levels[i].from && match->levels[i].from > stored)
            return match->levels[i].age == RELEASE_OLDER;
    return false;
}

/* A field that an older release lacks may be one that it is yet to get. It has only come from another class if that
 * class's release is older too, and its recorded one has not dropped the name. */
static bool can_have_moved(const shape_match *match, const field_match *pair, const sheaf_field *field,
                           const sheaf_field *other)
{
    if (pair->declarer && level_drops(pair->declarer, field->name))
        return false;
    if (!pair->is_lacked_by_older)
        return true;
    const level_match *giver = &match->levels[level_index_in(match, shape_owner(match->to, other))];
    return giver->age == RELEASE_OLDER && !(giver->from && level_drops(giver->from, other->name));
}

typedef struct pairing_rule {
    bool same_owner; /* or else another */
    bool same_name;  /* or else an earlier one */
} pairing_rule;

static bool may_pair(const field_pairing *pairing, size_t index, const sheaf_field *other, pairing_rule rule)
{
    const sheaf_field *field = &pairing->match->from->fields[index];
    const field_match *pair = &pairing->fields[index];
    if (pair->to || pair->is_unserved)
        return false;
    if (rule.same_name ? !text_equal(field->name, other->name)
                       : !either_was_the_other(field->name, field->was, other->name, other->was))
        return false;
    bool same_owner = text_equal(pair->declarer ? pair->declarer->name : field->owner, other->owner);
    if (rule.same_owner)
        return same_owner;
    return !same_owner && !field->unset && can_have_moved(pairing->match, pair, field, other);
}

/* A default that nobody set does not hold its place against a value that has moved there. */
static bool is_free(const field_pairing *pairing, size_t other_index, pairing_rule rule)
{
    size_t partner = pairing->partners[other_index];
    return !partner || (!rule.same_owner && pairing->match->from->fields[partner - 1].unset);
}

/* Whether the document has had a field of the class beside the value, if only as a default. */
static bool was_there_too(const field_pairing *pairing, size_t other_index, const shape_level *owner)
{
    const shape_match *match = pairing->match;
    const shape_level *recorded = match->levels[level_index_in(match, owner)].from;
    return pairing->partners[other_index] ||
           (recorded && names_cover(recorded->unsaved, match->to->fields[other_index].name));
}

/* Whether the value has moved only if a release of unknown age is the later one; or only if the recorded releases,
 * which had the name twice, were out of step. */
static bool is_in_doubt(const field_pairing *pairing, size_t index, size_t other_index)
{
    const shape_match *match = pairing->match;
    const shape_level *declarer = pairing->fields[index].declarer;
    const shape_level *owner = shape_owner(match->to, &match->to->fields[other_index]);
    if (declarer != owner && pairing->fields[index].is_lacked_by_older && was_there_too(pairing, other_index, owner))
        return true;
    if (!declarer || declarer == owner || !level_has_unknown_age(match, declarer))
        return false;
    return was_there_too(pairing, other_index, owner) ||
           (age_at(match, owner) != RELEASE_OLDER && !levels_share_a_module(declarer, owner));
}

/* The index of the only field of `to` that the rule allows, plus one; or 0. */
static size_t only_partner(const field_pairing *pairing, size_t index, pairing_rule rule)
{
    size_t found = 0;
    for (size_t k = 0; k < pairing->match->to->field_count; k++) {
        if (!is_free(pairing, k, rule) || !may_pair(pairing, index, &pairing->match->to->fields[k], rule))
            continue;
        if (found)
            return 0;
        found = k + 1;
    }
    return found;
}

/* The same, but quick where it is the field at `likely`, as it mostly is. One owner has no name twice. */
static size_t partner_near(const field_pairing *pairing, size_t index, pairing_rule rule, size_t likely)
{
    const sheaf_shape *to = pairing->match->to;
    if (rule.same_owner && rule.same_name && likely < to->field_count && !pairing->partners[likely] &&
        may_pair(pairing, index, &to->fields[likely], rule))
        return likely + 1;
    return only_partner(pairing, index, rule);
}

static bool has_rival(const field_pairing *pairing, size_t index, const sheaf_field *other, pairing_rule rule)
{
    for (size_t i = 0; i < pairing->match->from->field_count; i++)
        if (i != index && may_pair(pairing, i, other, rule))
            return true;
    return false;
}

/* Pairs two fields where each is the only one that the rule allows the other. */
static void pair_by_rule(field_pairing *pairing, pairing_rule rule)
{
    size_t next = 0;
    for (size_t i = 0; i < pairing->match->from->field_count; i++) {
        size_t found = pairing->fields[i].to ? 0 : partner_near(pairing, i, rule, next);
        if (!found)
            continue;
        next = found;
        const sheaf_field *other = &pairing->match->to->fields[found - 1];
        bool is_certain = rule.same_owner && rule.same_name;
        if (!is_certain && (has_rival(pairing, i, other, rule) || is_in_doubt(pairing, i, found - 1)))
            continue;
        size_t *partner = &pairing->partners[found - 1];
        if (*partner) {
            pairing->fields[*partner - 1].to = NULL;
            pairing->fields[*partner - 1].fate = FIELD_DROPPED;
        }
        pairing->fields[i].to = other;
        pairing->fields[i].has_moved = !rule.same_owner;
        *partner = i + 1;
    }
}

/* Whether a field that is left over could have moved to a place that is still empty. */
static bool could_have_moved(const field_pairing *pairing, size_t index)
{
    const pairing_rule by_name = {.same_name = true}, by_earlier_name = {0};
    for (size_t k = 0; k < pairing->match->to->field_count; k++) {
        const sheaf_field *other = &pairing->match->to->fields[k];
        if (is_free(pairing, k, by_name) &&
            (may_pair(pairing, index, other, by_name) || may_pair(pairing, index, other, by_earlier_name)))
            return true;
    }
    return false;
}

bool pair_fields(memory_arena *arena, const shape_match *match, field_match *fields)
{
    field_pairing pairing = {match, fields, arena_new(arena, match->to->field_count, sizeof *pairing.partners)};
    if (!pairing.partners)
        return false;
    for (size_t i = 0; i < match->from->field_count; i++) {
        fields[i].declarer = declarer_of(match, &match->from->fields[i]);
        fields[i].is_unserved = is_unserved(match, &fields[i], &match->from->fields[i]);
        fields[i].is_lacked_by_older = is_lacked_by_older(match, &fields[i], &match->from->fields[i]);
    }
    static const pairing_rule rules[] = {{true, true}, {true, false}, {false, true}, {false, false}};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        pair_by_rule(&pairing, rules[i]);
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        if (!fields[i].to && fields[i].fate != FIELD_DROPPED)
            fields[i].fate = is_dropped(match, &fields[i], field) ? FIELD_DROPPED : FIELD_CARRIED;
        fields[i].is_ambiguous = fields[i].fate == FIELD_CARRIED && could_have_moved(&pairing, i);
    }
    return true;
}
