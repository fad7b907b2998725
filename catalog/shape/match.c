/* The second half of comparing two shapes: which migrations the stored values need, and what stands in the way.
 *
 * A class's version counts the changes of meaning among its own fields. A value that moves into the class has had none
 * of those that came after the move, and those before it do not touch the value. So the version that the class had when
 * the value was stored is the right one to migrate from; a class that was not in the ancestry yet had the one
 * that a subclass says it `joined` with, or else its first. But what comes down to the class from its own ancestors
 * may have done so before it joined, and has all its migrations. */
#include "catalog/match.h"

#include "base/text.h"
#include "catalog/shape/pairing.h"

#include <sheaf/abi.h>

#include <assert.h>
#include <stdlib.h>

/* Steps through words such as "Part@2", and gives the next version of the level's class; or 0. */
static unsigned next_version_of(const char **words, const shape_level *level)
{
    size_t length;
    for (const char *word; (word = words_next(words, &length));) {
        const char *at = memchr(word, '@', length);
        char name[SHEAF_NAME_SIZE];
        if (!at || (size_t)(at - word) >= sizeof name)
            continue;
        *(char *)mempcpy(name, word, (size_t)(at - word)) = '\0';
        if (answers_to(level->name, level->was, name))
            return (unsigned)strtoul(at + 1, NULL, 10);
    }
    return 0;
}

unsigned field_behind(const sheaf_field *field, const shape_level *level)
{
    const char *words = field->behind;
    return next_version_of(&words, level);
}

bool level_reads(const shape_level *level, const shape_level *other)
{
    const char *words = level->reads;
    return next_version_of(&words, other) != 0;
}

bool level_can_read(const shape_level *level, const shape_level *other)
{
    const char *words = level->reads;
    for (unsigned version; (version = next_version_of(&words, other));)
        if (version == other->version)
            return true;
    return !level_reads(level, other);
}

/* Whether the hook of one installed class reads the other, and was written knowing of its present version.
 * Its author has then seen to the order in which the two change a value. */
static bool hooks_know_each_other(const shape_level *a, const shape_level *b)
{
    if (levels_share_a_module(a, b))
        return level_reads(a, b) || level_reads(b, a);
    return (level_reads(a, b) && level_can_read(a, b)) || (level_reads(b, a) && level_can_read(b, a));
}

bool pair_has_two_hooks(const shape_match *match, const field_match *pair)
{
    if (!pair->has_moved || !pair->declarer)
        return false;
    const shape_level *owner = shape_owner(match->to, pair->to);
    return level_runs_hook(match, owner) && level_runs_hook(match, pair->declarer) &&
           !hooks_know_each_other(owner, pair->declarer);
}

static void obstruct(shape_match *match, match_obstacle obstacle)
{
    if (!match->obstacle.kind)
        match->obstacle = obstacle;
}

/* 0 if the class was not in the ancestry then. */
static unsigned recorded_version(const shape_match *match, const sheaf_field *field, size_t level_index)
{
    unsigned behind = field_behind(field, &match->to->levels[level_index]);
    if (behind)
        return behind;
    return match->levels[level_index].from ? match->levels[level_index].from->version : 0;
}

/* Whether the level's hook has the value to see to: it is one of its fields now, or was once. */
static bool concerns(const shape_match *match, size_t field_index, size_t level_index)
{
    const field_match *pair = &match->fields[field_index];
    const shape_level *level = &match->to->levels[level_index];
    assert(match->to->levels);
    if (pair->to)
        return text_equal(pair->to->owner, level->name) ||
               (pair->declarer == level && !match->levels[level_index].from);
    if (match->levels[level_index].from || pair->is_unserved)
        return false;
    return pair->declarer == level || level_drops(level, match->from->fields[field_index].name);
}

static unsigned version_at_joining(const sheaf_shape *shape, const shape_level *ancestor)
{
    for (const shape_level *level = shape_class(shape); level > ancestor; level--) {
        const char *words = level->joined;
        unsigned version = next_version_of(&words, ancestor);
        if (version)
            return version;
    }
    return 1;
}

const shape_level *brought_in_by(const shape_match *match, size_t level_index)
{
    while (!match->levels[level_index].from)
        level_index++;
    return &match->to->levels[level_index];
}

static bool is_older(const shape_match *match, const shape_level *level)
{
    return match->levels[level_index_in(match, level)].age == RELEASE_OLDER;
}

/* Whether one of the level's ancestors stored the value, and has not gone back to a release before it had the field. */
static bool comes_down_to(const shape_match *match, size_t field_index, size_t level_index)
{
    const field_match *pair = &match->fields[field_index];
    return pair->declarer && level_index_in(match, pair->declarer) < level_index && !pair->is_lacked_by_older;
}

unsigned version_when_stored(const shape_match *match, size_t field_index, size_t level_index)
{
    unsigned version = recorded_version(match, &match->from->fields[field_index], level_index);
    if (version)
        return version;
    const shape_level *level = &match->to->levels[level_index];
    const shape_level *subclass = brought_in_by(match, level_index);
    if (is_older(match, subclass) && levels_share_a_module(subclass, level))
        return level->version; /* a later release has let go of the class, with these migrations behind it */
    unsigned joined = version_at_joining(match->to, level);
    return joined <= level->version && comes_down_to(match, field_index, level_index) ? 1 : joined;
}

typedef struct version_range {
    unsigned low, high; /* 0 while it is empty */
    const sheaf_field *lowest;
} version_range;

static void widen_range(version_range *range, unsigned version, const sheaf_field *field)
{
    if (version && (!range->lowest || version < range->low)) {
        range->lowest = field;
        range->low = version;
    }
    range->high = MAX(range->high, version);
}

static unsigned old_version_of(shape_match *match, size_t level_index)
{
    const shape_level *level = &match->to->levels[level_index], *stored = match->levels[level_index].from;
    version_range recorded = {0}, inferred = {0}, unpaired = {0};
    bool has_unknown = false;
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (!concerns(match, i, level_index))
            continue;
        const sheaf_field *field = &match->from->fields[i];
        if (match->fields[i].declarer == level) {
            widen_range(match->fields[i].to ? &recorded : &unpaired, shape_field_version(match->from, field), field);
            has_unknown |= shape_field_version(match->from, field) == 0;
        } else {
            widen_range(&recorded, recorded_version(match, field, level_index), field);
            widen_range(&inferred, version_when_stored(match, i, level_index), field);
        }
    }
    /* Fields without a place only tell how far the class had come when it left the ancestry. One that it was already
     * carrying then has an earlier version, and stays behind. */
    if (unpaired.high > recorded.high)
        widen_range(&recorded, unpaired.high, unpaired.lowest);
    /* Format 1 kept no version for a field whose class had left the ancestry. */
    version_range range = recorded.high || has_unknown ? recorded : inferred;
    if (range.low != range.high && range.high <= level->version)
        obstruct(match, (match_obstacle){OBSTACLE_MIXED_VERSIONS, level, range.lowest, .version = range.low});
    if (stored && (stored->version > level->version || !range.high))
        return stored->version;
    return range.high;
}

static void find_old_versions(shape_match *match, level_match *levels)
{
    for (size_t i = 0; i < match->to->level_count; i++) {
        const shape_level *level = &match->to->levels[i];
        levels[i].old_version = old_version_of(match, i);
        match->raises |= level_is_raised(match, i);
        if (levels[i].old_version > level->version)
            match->obstacle = (match_obstacle){OBSTACLE_CLASS_TOO_OLD, level, .version = levels[i].old_version};
    }
}

/* A hook names a class as it is called now, and the document may have it under an earlier name. */
static bool can_read_stored(const shape_match *match, const shape_level *reader, const shape_level *stored)
{
    for (size_t i = 0; i < match->to->level_count; i++) {
        shape_level renamed = match->to->levels[i];
        renamed.version = stored->version;
        if (match->levels[i].from == stored && level_reads(reader, &renamed))
            return level_can_read(reader, &renamed);
    }
    return level_can_read(reader, stored);
}

static void check_reads(shape_match *match)
{
    for (size_t i = 0; i < match->to->level_count; i++) {
        const shape_level *level = &match->to->levels[i];
        for (const shape_level *other = match->from->levels; other <= shape_class(match->from); other++)
            if (level_is_raised(match, i) && !can_read_stored(match, level, other))
                obstruct(match, (match_obstacle){OBSTACLE_READS, level, .other = other, .version = other->version});
    }
}

bool pair_two_fields(memory_arena *arena, const sheaf_field *from, const sheaf_field *to, field_match *pair)
{
    pair->to = to;
    pair->items = NULL;
    if (from->type.items && to->type.items) {
        pair->items = shape_compare(arena, from->type.items, to->type.items);
        if (!pair->items)
            return false;
    }
    pair->fate = fate_between(from, to, pair->items);
    pair->is_same_type = type_same(&from->type, &to->type);
    bool is_bytes = pair->is_same_type && field_is_flat(from) && from->type.base != SHEAF_TYPE_STRING;
    pair->copy_size = is_bytes ? field_size(from) : 0;
    return true;
}

/* Whether the level that a value moves to may have had it before the class that stored it did, and migrated it. If that
 * class is gone, a newer release has folded it away with all its migrations behind it; any other has yet to meet them.
 * The classes of one module are in step, though a placeholder may have them on record under two releases. */
static bool may_predate_migrations(const shape_match *match, const field_match *pair, size_t level_index)
{
    release_age age = match->levels[level_index].age;
    if (!pair->declarer)
        return age != RELEASE_NEWER;
    return age == RELEASE_OLDER && !is_older(match, pair->declarer) &&
           !levels_share_a_module(pair->declarer, &match->to->levels[level_index]);
}

/* Whether a value that moves may or may not have had the migrations of the level that it comes to. The document's
 * versions tell that only where the level's recorded release had a place for it, or has given it away. */
static bool has_unknown_migrations(const shape_match *match, const field_match *pair, const sheaf_field *field,
                                   const shape_level *level)
{
    size_t level_index = level_index_in(match, level);
    if (!pair->has_moved)
        return false;
    /* An older release cannot keep in the stored terms what a newer one's hook may have changed. */
    if (pair->declarer && level_is_raised(match, level_index_in(match, pair->declarer)) &&
        match->levels[level_index].from && is_older(match, level))
        return true;
    if (!level->has_migrate)
        return false;
    if (!match->levels[level_index].from) {
        const shape_level *subclass = brought_in_by(match, level_index);
        if (level_has_unknown_age(match, subclass))
            return true;
        if (is_older(match, subclass))
            return !levels_share_a_module(subclass, level);
    }
    if (pair->is_lacked_by_older)
        return level_is_raised(match, level_index);
    return match->levels[level_index].from && is_older(match, level) && !field_behind(field, level);
}

static bool decide_fate(memory_arena *arena, shape_match *match, field_match *pair, const sheaf_field *field)
{
    if (pair->is_ambiguous)
        obstruct(match, (match_obstacle){OBSTACLE_AMBIGUOUS, pair->declarer ? pair->declarer : shape_class(match->to),
                                         .field = field});
    if (!pair->to) {
        match->carries |= pair->fate == FIELD_CARRIED;
        return true;
    }
    if (!pair_two_fields(arena, field, pair->to, pair))
        return false;
    const shape_level *level = shape_owner(match->to, pair->to);
    size_t level_index = level ? (size_t)(level - match->to->levels) : match->to->level_count - 1;
    level = &match->to->levels[level_index];
    pair->migrated = level_runs_hook(match, level) || (pair->declarer && level_runs_hook(match, pair->declarer));
    match->carries |= pair->items && pair->items->carries && pair->fate != FIELD_INCOMPATIBLE;
    match->narrows |= pair->fate != FIELD_FITS;

    unsigned version = shape_field_version(match->from, field);
    if (version > 1 && may_predate_migrations(match, pair, level_index))
        obstruct(match, (match_obstacle){OBSTACLE_VALUE_TOO_OLD, level, field, .version = version});
    if (has_unknown_migrations(match, pair, field, level))
        obstruct(match, (match_obstacle){OBSTACLE_LATER_MEANING, level, .field = field});
    const shape_level *stored_owner = shape_owner(match->from, field);
    if (pair->has_moved && stored_owner && version < stored_owner->version)
        obstruct(match, (match_obstacle){OBSTACLE_LEFT_BEHIND, pair->declarer ? pair->declarer : level, field,
                                         .version = version});
    if (pair->fate == FIELD_INCOMPATIBLE && !pair->migrated)
        obstruct(match, (match_obstacle){OBSTACLE_TYPE, level, .field = field});
    return true;
}

const shape_match *shape_compare_ancestor(memory_arena *arena, const sheaf_shape *from, size_t served,
                                          const sheaf_shape *to)
{
    shape_match *match = arena_new(arena, 1, sizeof *match);
    level_match *levels = arena_new(arena, to->level_count, sizeof *levels);
    field_match *fields = arena_new(arena, from->field_count, sizeof *fields);
    if (!match || !levels || !fields)
        return NULL;
    *match = (shape_match){.from = from, .to = to, .served = served, .fields = fields, .levels = levels};
    pair_levels(match, levels);
    if (!pair_fields(arena, match, fields))
        return NULL;
    find_old_versions(match, levels);
    check_reads(match);
    for (size_t i = 0; i < from->field_count; i++)
        if (!decide_fate(arena, match, &fields[i], &from->fields[i]))
            return NULL;
    return match;
}

const shape_match *shape_compare(memory_arena *arena, const sheaf_shape *from, const sheaf_shape *to)
{
    return shape_compare_ancestor(arena, from, from->level_count, to);
}
