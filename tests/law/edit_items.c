/* Editing a list of structs, some of whose members the module may not know. */
#include "tests/law/edits.h"

#include <string.h>

typedef union any_item {
    char bytes[ITEM_SIZE];
    sheaf_tag tag;
} any_item;

typedef SHEAF_ARRAY(any_item) item_list;

typedef struct model_item {
    double cells[MEMBERS];
    unsigned char states[MEMBERS];
} model_item;

static model_item model_take(field_value *value, int index)
{
    model_item item;
    EACH_INDEX (member, MEMBERS) {
        item.cells[member] = value->cells[index * MEMBERS + member];
        item.states[member] = value->states[index * MEMBERS + member];
    }
    for (int cell = index * MEMBERS; cell < CELLS; cell++) {
        value->cells[cell] = cell + MEMBERS < CELLS ? value->cells[cell + MEMBERS] : 0;
        value->states[cell] = cell + MEMBERS < CELLS ? value->states[cell + MEMBERS] : 0;
    }
    value->most = --value->least;
    return item;
}

static void model_put(field_value *value, int index, const model_item *item)
{
    for (int cell = CELLS - 1; cell >= index * MEMBERS; cell--) {
        bool is_new = cell / MEMBERS == index;
        value->cells[cell] = is_new ? item->cells[cell % MEMBERS] : value->cells[cell - MEMBERS];
        value->states[cell] = is_new ? item->states[cell % MEMBERS] : value->states[cell - MEMBERS];
    }
    value->most = ++value->least;
}

static int32_t *member_in(const field_copy *copy, any_item *item, int member)
{
    const sheaf_shape *shape = sheaf_field_items(copy_field(copy));
    size_t i = 0;
    while (strcmp(sheaf_field_name(sheaf_shape_field(shape, i)), text_of("m%d", member).text) != 0)
        i++;
    return (int32_t *)(item->bytes + sheaf_field_offset(sheaf_shape_field(shape, i)));
}

/* An item without a tag that is put into a list is a new one, whatever it was copied from. */
static void forget_carried(const field_spec *spec, model_item *item)
{
    EACH_INDEX (member, MEMBERS)
        if (!spec->has_member[member])
            item->states[member] = CELL_UNSET;
}

/* Nothing tells an untagged item that is appended directly from the others, so it may get what they all carry. */
static void share_carried(const field_edit *edit, model_item *item)
{
    const field_value *value = &edit->value;
    EACH_INDEX (member, MEMBERS) {
        bool is_shared = !edit->copy->spec->has_member[member];
        EACH_INDEX (index, value->least)
            is_shared &= value->states[index * MEMBERS + member] != CELL_UNSET &&
                         value->cells[index * MEMBERS + member] == value->cells[member];
        if (!is_shared)
            continue;
        item->cells[member] = value->cells[member];
        item->states[member] = CELL_SHARED;
    }
}

static const char *append_directly(field_edit *edit, item_list *list, const any_item *item, model_item *model)
{
    item_list longer = {0};
    assert_true(SHEAF_RESIZE(edit->journey->doc, longer, list->count + 1));
    memcpy(longer.items, list->items, list->count * sizeof *item);
    longer.items[list->count] = *item;
    if (!edit->copy->spec->is_tagged)
        share_carried(edit, model);
    model_put(&edit->value, (int)list->count, model);
    *list = longer;
    tally(EVENT_APPEND_DIRECT);
    return "append to";
}

static const char *insert_item(field_edit *edit, item_list *list)
{
    test_journey *journey = edit->journey;
    const field_spec *spec = edit->copy->spec;
    any_item item = {0};
    model_item model = {0};
    bool is_duplicate = list->count > 0 && one_in(&journey->seed, 3);
    if (is_duplicate) {
        field_value scratch = edit->value;
        int original = below(&journey->seed, (int)list->count);
        item = list->items[original];
        model = model_take(&scratch, original);
    }
    if (!is_duplicate || !spec->is_tagged)
        forget_carried(spec, &model);
    EACH_INDEX (member, MEMBERS) {
        if (!spec->has_member[member])
            continue;
        model.cells[member] = *member_in(edit->copy, &item, member) = journey->serial++;
        model.states[member] = CELL_STORED;
    }
    if (edit->is_direct && list->count > 0)
        return append_directly(edit, list, &item, &model);
    int index = below(&journey->seed, (int)list->count + 1);
    assert_true(SHEAF_INSERT(journey->doc, *list, (size_t)index, item));
    model_put(&edit->value, index, &model);
    edit->is_direct = false;
    return is_duplicate ? "duplicate an item of" : "insert into";
}

static void cut(field_edit *edit, item_list *list, int index)
{
    if (edit->is_direct)
        memmove(&list->items[index], &list->items[index + 1], (--list->count - (size_t)index) * sizeof *list->items);
    else
        assert_true(SHEAF_REMOVE(edit->journey->doc, *list, (size_t)index));
}

static const char *move_item(field_edit *edit, item_list *list, int from)
{
    int to = below(&edit->journey->seed, (int)list->count);
    any_item item = list->items[from];
    model_item model = model_take(&edit->value, from);
    cut(edit, list, from);
    if (edit->is_direct) {
        memmove(&list->items[to + 1], &list->items[to], (list->count++ - (size_t)to) * sizeof item);
        list->items[to] = item;
    } else {
        assert_true(SHEAF_INSERT(edit->journey->doc, *list, (size_t)to, item));
    }
    if (!edit->is_direct && !edit->copy->spec->is_tagged)
        forget_carried(edit->copy->spec, &model);
    model_put(&edit->value, to, &model);
    return "move an item of";
}

static const char *set_member(field_edit *edit, item_list *list, int index)
{
    sheaf_error *error = NULL;
    const field_copy *copy = edit->copy;
    int member = below(&edit->journey->seed, MEMBERS), number = edit->journey->serial++;
    if (!copy->spec->has_member[member])
        member = 0;
    short_text path = text_of("%s[%d].m%d", copy->path.text, index, member);
    if (edit->is_direct)
        *member_in(copy, &list->items[index], member) = number;
    else
        JOURNEY_MUST(edit->journey, sheaf_set(copy->object, path.text, sheaf_int(number), &error));
    edit->value.cells[index * MEMBERS + member] = number;
    edit->value.states[index * MEMBERS + member] = CELL_STORED;
    return "set a member of";
}

static const char *change_list(field_edit *edit)
{
    uint64_t *seed = &edit->journey->seed;
    item_list *list = copy_address(edit->copy);
    int count = (int)list->count;
    if (count == 0 || (count < MOST_ITEMS && one_in(seed, count + 1)))
        return insert_item(edit, list);
    int index = below(seed, count);
    if (one_in(seed, 2))
        return move_item(edit, list, index);
    if (one_in(seed, 2))
        return set_member(edit, list, index);
    cut(edit, list, index);
    model_take(&edit->value, index);
    return "remove from";
}

const char *edit_items(field_edit *edit)
{
    const field_spec *spec = edit->copy->spec;
    const char *action = change_list(edit);
    bool carries = false;
    EACH_INDEX (cell, edit->value.least * MEMBERS) {
        if (spec->has_member[cell % MEMBERS] || edit->value.states[cell] == CELL_UNSET)
            continue;
        carries = true;
        if (edit->is_direct && !spec->is_tagged && edit->value.states[cell] == CELL_STORED)
            edit->value.states[cell] = CELL_AT_RISK;
    }
    if (carries)
        tally(spec->is_tagged ? EVENT_EDIT_TAGGED : EVENT_EDIT_UNTAGGED);
    return action;
}
