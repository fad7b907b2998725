#include "object/stored/saved_terms.h"

#include "base/text.h"

static size_t owner_index(const shape_match *match, const sheaf_field *known)
{
    return level_index_in(match, shape_owner(match->to, known));
}

/* ---- The ancestry ---- */

/* A subclass names its ancestor's module as it knew it, which may be an earlier name of the recorded one. */
static bool may_be_earlier_name(const shape_match *match, size_t index)
{
    const shape_level *stored = match->levels[index].from, *level = &match->to->levels[index];
    return stored && level != shape_class(match->to) && level_has_unknown_age(match, level) &&
           text_equal(level->provider.vendor, stored->provider.vendor);
}

static bool keeps_identity(const saved_terms *terms, size_t index)
{
    if (may_be_earlier_name(terms->match, index))
        return true;
    const shape_level *stored = terms->match->levels[index].from, *level = &terms->match->to->levels[index];
    /* Only another level may be presumed, while this one's module says what it was. */
    return terms->keeps_identities && stored && !levels_share_a_module(stored, level) &&
           !module_was(level->module_was, stored->provider.vendor, stored->provider.name);
}

static bool is_stored(const shape_match *match, const sheaf_field *known)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == known)
            return true;
    return false;
}

static const char *with_words(memory_arena *arena, const char *words, const char *more)
{
    return more[0] ? arena_printf(arena, "%s%s%s", words, words[0] ? " " : "", more) : words;
}

/* Otherwise an older release would take a default that is left out for a field that has moved away. */
static const char *names_unsaved(const saved_terms *terms, const shape_level *level)
{
    const sheaf_shape *to = terms->match->to;
    const char *names = "";
    for (const sheaf_field *known = to->fields; known < to->fields + to->field_count; known++)
        if (text_equal(known->owner, level->name) && !is_stored(terms->match, known) &&
            terms_hold_back_default(terms, known))
            names = with_words(terms->arena, with_words(terms->arena, names, known->name), known->was);
    return names;
}

static bool has_import(const shape_level *level, const sheaf_provider *wanted)
{
    for (size_t i = 0; i < level->import_count; i++) {
        const sheaf_provider *from = &level->imports[i].exporter;
        if (text_equal(from->vendor, wanted->vendor) && text_equal(from->name, wanted->name) &&
            text_equal(from->version, wanted->version))
            return true;
    }
    return false;
}

/* Whether all is as it was, but for optional imports that are not installed here. Those stay on record. */
static bool only_lacks_imports(const shape_level *installed, const shape_level *stored)
{
    if (installed->import_count >= stored->import_count || !levels_share_a_module(installed, stored) ||
        !text_equal(installed->provider.version, stored->provider.version))
        return false;
    for (size_t i = 0; i < installed->import_count; i++)
        if (!has_import(stored, &installed->imports[i].exporter))
            return false;
    return true;
}

static shape_level level_to_save(const saved_terms *terms, size_t index)
{
    const shape_match *match = terms->match;
    const level_match *pair = &match->levels[index];
    shape_level level = match->to->levels[index];
    bool is_behind = terms->is_placeholder || pair->age == RELEASE_OLDER;
    if (pair->from && (keeps_identity(terms, index) || (is_behind && pair->from->version == level.version))) {
        level = *pair->from;
        level.version = match->to->levels[index].version;
    } else {
        level.unsaved = names_unsaved(terms, &match->to->levels[index]);
    }
    if (pair->from && only_lacks_imports(&level, pair->from)) {
        level.imports = pair->from->imports;
        level.import_count = pair->from->import_count;
    }
    return level;
}

/* A placeholder keeps the release that it was read with on record. If it did so beside a field of a later one, the
 * releases between the two would seem to have given that field away. So setting one changes the record. References are
 * checked against one identity for a whole layout, so another module goes on record without waiting for that. */
static void record_later_release(saved_terms *terms, size_t index, shape_level *saved)
{
    if (!terms->is_placeholder || terms->match->levels[index].age != RELEASE_NEWER || keeps_identity(terms, index))
        return;
    const shape_level *installed = &terms->match->to->levels[index];
    shape_level later = *saved;
    later.provider = installed->provider;
    later.imports = installed->imports;
    later.import_count = installed->import_count;
    later.dropped = installed->dropped;
    later.unsaved = names_unsaved(terms, installed);
    if (levels_share_a_module(saved, installed))
        terms->levels_once_set[index] = arena_copy(terms->arena, &later, 1, sizeof later);
    else if (later.unsaved[0])
        *saved = later;
}

static bool has_counterpart(const shape_match *match, const shape_level *stored)
{
    for (size_t i = 0; i < match->to->level_count; i++)
        if (match->levels[i].from == stored)
            return true;
    return false;
}

static bool has_name_twice(const sheaf_shape *ancestry)
{
    for (size_t i = 0; i < ancestry->level_count; i++)
        for (size_t k = 0; k < i; k++)
            if (text_equal(ancestry->levels[i].name, ancestry->levels[k].name))
                return true;
    return false;
}

/* Whether a placeholder's class brings in, under another of its names, one that the placeholder stands for. */
static bool brings_in_unserved_level(const shape_match *match)
{
    for (size_t i = 0; i < match->to->level_count; i++)
        for (size_t k = match->served; !match->levels[i].from && k < match->from->level_count; k++)
            if (levels_correspond(&match->from->levels[k], &match->to->levels[i]))
                return true;
    return false;
}

/* A stored ancestor that the class lacks stays, unless a release that is not older has let go of it. */
bool terms_find_ancestry(saved_terms *terms)
{
    const shape_match *match = terms->match;
    const sheaf_shape *from = match->from, *to = match->to;
    shape_level *levels = arena_new(terms->arena, from->level_count + to->level_count, sizeof *levels);
    terms->saved_levels = arena_new(terms->arena, to->level_count, sizeof *terms->saved_levels);
    terms->levels_once_set = arena_new(terms->arena, to->level_count, sizeof *terms->levels_once_set);
    if (!levels || !terms->saved_levels || !terms->levels_once_set)
        return false;
    size_t count = 0;
    const shape_level *next = from->levels;
    for (size_t i = 0; i < to->level_count; i++) {
        const level_match *pair = &match->levels[i];
        for (; pair->from && next <= pair->from; next++)
            if (!has_counterpart(match, next) && (terms->is_placeholder || pair->age == RELEASE_OLDER))
                levels[count++] = *next;
        terms->saved_levels[i] = &levels[count];
        levels[count] = level_to_save(terms, i);
        record_later_release(terms, i, &levels[count++]);
    }
    for (; next <= shape_class(from); next++)
        levels[count++] = *next;
    terms->ancestry = (sheaf_shape){.levels = levels, .level_count = count};
    return count <= SHAPE_MAX_LEVELS && !has_name_twice(&terms->ancestry) && !brings_in_unserved_level(match);
}

/* ---- Fields that the class has ---- */

bool pair_weakens(const sheaf_field *stored, const field_match *pair)
{
    for (size_t i = 0; pair->items && i < pair->items->from->field_count; i++)
        if (pair_weakens(&pair->items->from->fields[i], &pair->items->fields[i]))
            return true;
    return pair->to && pair->to->type.weak && !stored->type.weak;
}

/* Whether the installed field looks like an earlier state of the stored one. */
static bool says_less(const sheaf_field *stored, const field_match *pair)
{
    if (!pair->to)
        return false;
    for (size_t i = 0; pair->items && i < pair->items->from->field_count; i++)
        if (says_less(&pair->items->from->fields[i], &pair->items->fields[i]))
            return true;
    const field_type *type = &stored->type, *known = &pair->to->type;
    if (!text_equal(stored->name, pair->to->name) && was_named(stored->was, pair->to->name))
        return true;
    if (known->choices && !type->choices)
        return false;
    bool is_plainer = known->form == SHEAF_FORM_FIXED && (known->rank < type->rank || known->is_text < type->is_text);
    return pair->fate != FIELD_FITS || is_plainer || pair_weakens(stored, pair);
}

bool terms_keep_stored(const saved_terms *terms, size_t index)
{
    const shape_match *match = terms->match;
    const field_match *pair = &match->fields[index];
    size_t owner = owner_index(match, pair->to),
           declarer = pair->declarer ? level_index_in(match, pair->declarer) : owner;
    if (level_is_raised(match, owner) || level_is_raised(match, declarer))
        return false;
    if (terms->is_placeholder || keeps_identity(terms, owner))
        return true;
    if (match->levels[owner].age == RELEASE_OLDER || match->levels[declarer].age == RELEASE_OLDER)
        return true;
    return match->levels[owner].age == RELEASE_SAME && says_less(&match->from->fields[index], pair);
}

const char *terms_owner_of(const saved_terms *terms, const sheaf_field *known)
{
    return terms->saved_levels[owner_index(terms->match, known)]->name;
}

/* ---- Versions ---- */

static bool has_stored_value(const shape_match *match, const sheaf_field *known)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == known)
            return !match->from->fields[i].unset;
    return false;
}

/* Whether a level has an empty place that the stored field may move to, once its own class lets go of it. */
static bool may_move_to(const shape_match *match, const sheaf_field *stored, const shape_level *level)
{
    for (const sheaf_field *known = match->to->fields; known < match->to->fields + match->to->field_count; known++)
        if (text_equal(known->owner, level->name) && fields_correspond(stored, known) &&
            !has_stored_value(match, known))
            return true;
    return false;
}

/* The version of a level that a stored field of another class is to remember, or 0. */
static unsigned version_behind(const shape_match *match, size_t index, size_t level_at)
{
    const sheaf_field *stored = &match->from->fields[index];
    const field_match *pair = &match->fields[index];
    const shape_level *level = &match->to->levels[level_at];
    if (pair->declarer == level || (pair->to && text_equal(pair->to->owner, level->name)))
        return 0;
    unsigned version = version_when_stored(match, index, level_at);
    if (version == level->version)
        return 0;
    return field_behind(stored, level) || may_move_to(match, stored, level) ? version : 0;
}

static bool names_a_level(const shape_match *match, const char *word, size_t length, memory_arena *arena)
{
    sheaf_field one = {.behind = arena_strndup(arena, word, length)};
    for (size_t i = 0; i < match->to->level_count; i++)
        if (field_behind(&one, &match->to->levels[i]))
            return true;
    return false;
}

static const char *behind_to_save(const saved_terms *terms, size_t index)
{
    const shape_match *match = terms->match;
    const char *behind = "";
    size_t length;
    for (const char *rest = match->from->fields[index].behind, *word; (word = words_next(&rest, &length));)
        if (!names_a_level(match, word, length, terms->arena))
            behind = arena_printf(terms->arena, "%s%s%.*s", behind, behind[0] ? " " : "", (int)length, word);
    for (size_t i = 0; i < match->to->level_count; i++) {
        unsigned version = version_behind(match, index, i);
        if (version)
            behind = arena_printf(terms->arena, "%s%s%s@%u", behind, behind[0] ? " " : "", terms->saved_levels[i]->name,
                                  version);
    }
    return behind;
}

void terms_label_as_stored(const saved_terms *terms, size_t index, sheaf_field *field)
{
    const shape_match *match = terms->match;
    const sheaf_field *stored = &match->from->fields[index];
    const shape_level *declarer = match->fields[index].declarer;
    field->owner = declarer ? terms->saved_levels[level_index_in(match, declarer)]->name : stored->owner;
    field->behind = behind_to_save(terms, index);
    field->is_removed = stored->is_removed;
    if (declarer && match->levels[level_index_in(match, declarer)].age == RELEASE_NEWER && !terms->is_placeholder)
        field->is_removed = !match->fields[index].to && !field_is_kept_list(stored);
    field->version = shape_field_version(match->from, stored);
    const shape_level *owner = shape_owner(&terms->ancestry, field);
    if (owner && owner->version == field->version)
        field->version = 0;
}

void terms_label_as_installed(const saved_terms *terms, size_t index, sheaf_field *field)
{
    field->owner = terms_owner_of(terms, terms->match->fields[index].to);
    field->behind = behind_to_save(terms, index);
    field->version = 0;
    field->is_removed = false;
}

/* ---- Defaults ---- */

bool fields_are_twins(const sheaf_shape *class_shape, const sheaf_field *a, const sheaf_field *b)
{
    return a->owner != b->owner && fields_correspond(a, b) &&
           !levels_share_a_module(shape_owner(class_shape, a), shape_owner(class_shape, b));
}

bool terms_hold_back_default(const saved_terms *terms, const sheaf_field *known)
{
    const shape_match *match = terms->match;
    if (terms->is_placeholder)
        return true;
    for (size_t i = 0; i < match->to->level_count; i++)
        if (match->levels[i].age == RELEASE_OLDER)
            return true;
    for (const sheaf_field *twin = match->to->fields; twin < match->to->fields + match->to->field_count; twin++)
        if (fields_are_twins(match->to, twin, known))
            return true;
    size_t owner = owner_index(match, known);
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *stored = &match->from->fields[i];
        field_fate fate = match->fields[i].fate;
        if (fate == FIELD_DROPPED)
            continue;
        /* What a newer release carries is what it has removed. Any other may yet learn that it is this field. */
        if (fate == FIELD_CARRIED && !field_is_kept_list(stored) && match->levels[owner].age != RELEASE_NEWER)
            return true;
        /* With no values of its own, a class can still run its migrations when the one that is behind arrives. */
        if (fields_correspond(stored, known) || version_behind(match, i, owner))
            return true;
    }
    return false;
}

bool terms_default_is_removed(const saved_terms *terms, const sheaf_field *known)
{
    const level_match *pair = &terms->match->levels[owner_index(terms->match, known)];
    return pair->from && pair->age == RELEASE_OLDER && !level_drops(pair->from, known->name) &&
           !words_contain(pair->from->unsaved, known->name);
}

const shape_level *terms_level_once_set(const saved_terms *terms, const sheaf_field *known)
{
    return terms->levels_once_set[owner_index(terms->match, known)];
}

bool terms_doubt_hook_result(const saved_terms *terms, const sheaf_field *known)
{
    const shape_match *match = terms->match;
    if (!level_runs_hook(match, shape_owner(match->to, known)))
        return false;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].fate != FIELD_DROPPED && fields_correspond(&match->from->fields[i], known))
            return true;
    return false;
}
