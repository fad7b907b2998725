/* Changes to where a field is declared, and under what name. */
#include "tests/law/history/author.h"

/* The hook that migrated a field goes on doing so after it has moved away. That hook can tell the stored values that
 * are its to migrate only if its class had the field from the start. */
static bool may_move(const module_author *author, int field)
{
    const field_facts *facts = &author->history->facts[field];
    if (facts->namesake != NONE)
        return false;
    return !facts->is_migrated || (facts->moves == 0 && field_in(author->history, 0, field)->owner != NONE);
}

static bool move_field(module_author *author, tally_kind kind, int field)
{
    field_spec *spec = &author->next->fields[field];
    int target = below(&author->seed, CLASSES);
    bool is_up = kind == CHANGE_MOVE_UP || kind == CHANGE_MOVE_UP_ACROSS;
    bool is_across = kind == CHANGE_MOVE_UP_ACROSS || kind == CHANGE_MOVE_DOWN_ACROSS;
    if (!may_move(author, field) || is_across != (product_of(target) != product_of(spec->owner)))
        return false;
    if (!is_ancestor(author->next, is_up ? target : spec->owner, is_up ? spec->owner : target))
        return false;
    spec->owner = target;
    author->history->facts[field].moves++;
    return true;
}

static bool was_always_ancestor(const module_author *author, int ancestor, int cls)
{
    EACH_INDEX (release, author->release + 1)
        if (!is_ancestor(&author->history->releases[release], ancestor, cls))
            return false;
    return true;
}

static bool add_namesake(module_author *author, int field)
{
    field_facts *facts = author->history->facts;
    const field_spec *spec = &author->next->fields[field];
    int cls = below(&author->seed, CLASSES);
    if (facts[field].namesake != NONE || facts[field].moves > 0 || spec->renames > 0)
        return false;
    if (!was_always_ancestor(author, cls, spec->owner) && !was_always_ancestor(author, spec->owner, cls))
        return false;
    if (author->has_left_an_ancestry[cls] || author->has_left_an_ancestry[spec->owner])
        return false;
    int namesake = author_add_field(author, cls, facts[field].kind);
    if (namesake == NONE)
        return false;
    facts[field].namesake = namesake;
    facts[namesake].namesake = field;
    return true;
}

bool change_place(module_author *author, tally_kind kind, int field)
{
    field_spec *spec = &author->next->fields[field];
    const field_facts *facts = &author->history->facts[field];
    if (field == BOXED_FIELD && kind != CHANGE_RENAME)
        return false;
    switch (kind) {
    case CHANGE_REMOVE:
        /* One of two namesakes has to be dropped, or it would seem to have moved. */
        if (facts->namesake != NONE)
            return false;
        spec->owner = NONE;
        return true;
    case CHANGE_DROP:
        spec->dropped_by = spec->owner;
        spec->owner = NONE;
        return true;
    case CHANGE_RENAME:
        spec->renames++;
        return true;
    case CHANGE_NAMESAKE:
        return add_namesake(author, field);
    default:
        return move_field(author, kind, field);
    }
}
