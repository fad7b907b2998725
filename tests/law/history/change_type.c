/* Changes to what a field holds, and to what its values mean. */
#include "tests/law/history/author.h"

#include <string.h>

bool is_roomy(sheaf_type type)
{
    return type == SHEAF_TYPE_INT32 || type == SHEAF_TYPE_INT64 || type == SHEAF_TYPE_DOUBLE;
}

static bool resize_number(module_author *author, field_spec *spec, field_facts *facts, bool is_wider)
{
    static const sheaf_type pairs[][2] = {{SHEAF_TYPE_INT8, SHEAF_TYPE_INT16},   {SHEAF_TYPE_INT8, SHEAF_TYPE_INT32},
                                          {SHEAF_TYPE_INT8, SHEAF_TYPE_FLOAT},   {SHEAF_TYPE_INT16, SHEAF_TYPE_INT64},
                                          {SHEAF_TYPE_UINT8, SHEAF_TYPE_UINT16}, {SHEAF_TYPE_UINT16, SHEAF_TYPE_INT32},
                                          {SHEAF_TYPE_INT32, SHEAF_TYPE_INT64},  {SHEAF_TYPE_INT32, SHEAF_TYPE_DOUBLE},
                                          {SHEAF_TYPE_FLOAT, SHEAF_TYPE_DOUBLE}};
    const sheaf_type *pair = pairs[below(&author->seed, sizeof pairs / sizeof *pairs)];
    if (facts->kind > KIND_MATRIX || spec->type != pair[!is_wider] || (facts->is_migrated && !is_roomy(pair[is_wider])))
        return false;
    spec->type = pair[is_wider];
    facts->was_narrow |= !is_roomy(spec->type);
    return true;
}

static bool resize_text(module_author *author, field_spec *spec, const field_facts *facts)
{
    int size = 6 * below(&author->seed, 3);
    if (spec->type != SHEAF_TYPE_STRING || facts->is_migrated || size == spec->text_size)
        return false;
    spec->text_size = size;
    return true;
}

static bool change_default(module_author *author, field_spec *spec, field_kind kind)
{
    if (kind > KIND_CHOICE)
        return false;
    int initial =
        kind == KIND_CHOICE ? spec->order[below(&author->seed, spec->choice_count)] : below(&author->seed, 10);
    if (initial == spec->initial)
        return false;
    spec->initial = initial;
    spec->is_set_by_init = kind == KIND_SERIES || kind == KIND_MATRIX || one_in(&author->seed, 2);
    return true;
}

static bool reshape(module_author *author, tally_kind change, field_spec *spec, field_kind kind)
{
    bool is_array = kind == KIND_SERIES && !spec->is_list;
    bool is_matrix = kind == KIND_MATRIX && !spec->is_flat;
    int *extent = is_matrix && one_in(&author->seed, 2) ? &spec->rows : &spec->columns;
    if (change == CHANGE_TO_LIST && is_array)
        spec->is_list = true;
    else if (change == CHANGE_TO_MATRIX && spec->is_flat)
        spec->is_flat = false;
    else if (*extent < SIDE && ((change == CHANGE_LENGTHEN && is_array) || (change == CHANGE_GROW_MATRIX && is_matrix)))
        ++*extent;
    else
        return false;
    return true;
}

static bool change_choices(module_author *author, tally_kind change, field_spec *spec)
{
    if (!spec->is_named)
        return false;
    int place = below(&author->seed, spec->choice_count), choice = spec->order[place];
    size_t rest = (size_t)(spec->choice_count - place) * sizeof choice;
    if (change == CHANGE_INSERT_CHOICE && spec->choices_used < CHOICES) {
        memmove(&spec->order[place + 1], &spec->order[place], rest);
        spec->order[place] = spec->choices_used++;
        spec->choice_count++;
    } else if (change == CHANGE_REORDER_CHOICES && place > 0) {
        spec->order[place] = spec->order[0];
        spec->order[0] = choice;
    } else if (change == CHANGE_RENAME_CHOICE) {
        spec->choice_renames[choice]++;
    } else if (change == CHANGE_REMOVE_CHOICE && spec->choice_count > 2 && choice != spec->initial) {
        memmove(&spec->order[place], &spec->order[place + 1], rest - sizeof choice);
        spec->choice_count--;
    } else {
        return false;
    }
    return true;
}

static bool change_members(module_author *author, tally_kind change, field_spec *spec)
{
    int member = change == CHANGE_ADD_MEMBER ? spec->members_used : 1 + below(&author->seed, MEMBERS - 1);
    int initial = 10 + author->release * MEMBERS + member;
    if (change == CHANGE_ADD_MEMBER && member < MEMBERS) {
        spec->members_used++;
        spec->has_member[member] = true;
        spec->member_initial[member] = one_in(&author->seed, 4) ? 0 : initial;
    } else if (change == CHANGE_REMOVE_MEMBER && spec->has_member[member]) {
        spec->has_member[member] = false;
    } else if (change == CHANGE_MEMBER_INITIAL && spec->has_member[member]) {
        spec->member_initial[member] = initial;
    } else if (change == CHANGE_ADD_TAG && !spec->is_tagged) {
        spec->is_tagged = true;
    } else {
        return false;
    }
    return true;
}

/* A hook that reads `old` would miss what another class's hook does to the field, and one that `.reads` the other class
 * would have to do that itself. */
static bool can_follow_other_hooks(const module_author *author, tally_kind change, int field)
{
    int owner = author->next->fields[field].owner;
    EACH_INDEX (release, author->release + 1) {
        const migration *step = &field_in(author->history, release, field)->step;
        if (step->version && step->by != owner &&
            (change != CHANGE_MIGRATE_IN_PLACE || step->by == ROOT_CLASS || owner == ROOT_CLASS))
            return false;
    }
    return true;
}

static bool migrate(module_author *author, tally_kind change, int field)
{
    field_spec *spec = &author->next->fields[field];
    field_facts *facts = &author->history->facts[field];
    if (facts->kind != KIND_SCALAR || facts->was_narrow || spec->step.version)
        return false;
    if (!can_follow_other_hooks(author, change, field) ||
        (change == CHANGE_MIGRATE_READING && spec->owner == ROOT_CLASS))
        return false;
    if (change != CHANGE_MIGRATE_FROM_OLD && spec->type == SHEAF_TYPE_STRING)
        return false;
    class_spec *owner = &author->next->classes[spec->owner];
    const class_spec *before = class_in(author->history, author->release - 1, spec->owner);
    if (!before->exists)
        return false;
    owner->version = before->version + 1;
    spec->step = (migration){owner->version, spec->owner, .reads_root = change == CHANGE_MIGRATE_READING,
                             .is_from_old = change == CHANGE_MIGRATE_FROM_OLD || change == CHANGE_MIGRATE_TYPE};
    if (change == CHANGE_MIGRATE_TYPE)
        spec->type = SHEAF_TYPE_STRING;
    facts->is_migrated = true;
    return true;
}

/* The number takes the reference's name, or else a new one while the reference is dropped. */
static bool unbox(module_author *author, field_spec *spec)
{
    if (!migrate(author, CHANGE_MIGRATE_FROM_OLD, BOXED_FIELD))
        return false;
    spec->is_boxed = false;
    if (one_in(&author->seed, 2))
        spec->dropped_names = ++spec->renames;
    return true;
}

bool change_type(module_author *author, tally_kind kind, int field)
{
    field_spec *spec = &author->next->fields[field];
    field_facts *facts = &author->history->facts[field];
    if (spec->is_boxed || kind == CHANGE_UNBOX)
        return spec->is_boxed && kind == CHANGE_UNBOX && unbox(author, spec);
    if (kind == CHANGE_DEFAULT)
        return change_default(author, spec, facts->kind);
    if (kind <= CHANGE_NARROW)
        return resize_number(author, spec, facts, kind == CHANGE_WIDEN);
    if (kind == CHANGE_TEXT)
        return resize_text(author, spec, facts);
    if (kind <= CHANGE_GROW_MATRIX)
        return reshape(author, kind, spec, facts->kind);
    if (kind == CHANGE_WEAKNESS && facts->kind == KIND_REFERENCE) {
        spec->is_weak = !spec->is_weak;
        return true;
    }
    if (kind == CHANGE_TO_CHOICE && facts->was_number && !spec->is_named) {
        spec->is_named = true;
        return true;
    }
    if (kind <= CHANGE_REMOVE_CHOICE)
        return change_choices(author, kind, spec);
    if (kind <= CHANGE_ADD_TAG)
        return facts->kind == KIND_ITEMS && change_members(author, kind, spec);
    return migrate(author, kind, field);
}
