#include "tests/law/edits.h"

#include "tests/history/crash.h"

#include <string.h>

enum {
    LONGEST_LIST = 6
};

typedef SHEAF_ARRAY(char) any_list;

Token *token_new(test_journey *journey, int mark)
{
    sheaf_error *error = NULL;
    Token *token = sheaf_new(journey->doc, "Token", &error);
    JOURNEY_MUST(journey, token);
    token->mark = mark;
    return token;
}

/* Mostly one that fits every type, and never a default. */
static double random_number(field_edit *edit)
{
    static const double odd_ones[] = {-5, 200, 40000, 123456789, 12.5};
    uint64_t *seed = &edit->journey->seed;
    double number = odd_ones[below(seed, sizeof odd_ones / sizeof *odd_ones)];
    bool is_migrated = edit->copy->history->facts[edit->copy->field].is_migrated;
    return one_in(seed, 6) && !is_migrated && number_fits(edit->copy->spec, number) ? number : 10 + below(seed, 110);
}

/* Returns the size of the type. */
static size_t write_number(void *items, int index, sheaf_type type, double number)
{
#define WRITE_AS(TYPE, c_type)                     \
    case SHEAF_TYPE_##TYPE:                        \
        ((c_type *)items)[index] = (c_type)number; \
        return sizeof(c_type)
    switch (type) {
        WRITE_AS(INT8, int8_t);
        WRITE_AS(INT16, int16_t);
        WRITE_AS(INT32, int32_t);
        WRITE_AS(INT64, int64_t);
        WRITE_AS(UINT8, uint8_t);
        WRITE_AS(UINT16, uint16_t);
        WRITE_AS(FLOAT, float);
    default:
        ((double *)items)[index] = number;
        return sizeof(double);
    }
}

static void set(field_edit *edit, const char *subscripts, sheaf_value value)
{
    sheaf_error *error = NULL;
    short_text path = text_of("%s%s", edit->copy->path.text, subscripts);
    JOURNEY_MUST(edit->journey, sheaf_set(edit->copy->object, path.text, value, &error));
}

/* Always a new one, since an undo state does not have the values of boxes. */
static void put_in_box(field_edit *edit, double number)
{
    sheaf_error *error = NULL;
    void *box = sheaf_new(edit->journey->doc, BOX_CLASS, &error);
    JOURNEY_MUST(edit->journey, box && sheaf_set(box, "number", sheaf_double(number), &error));
    if (edit->is_direct)
        *(void **)copy_address(edit->copy) = box;
    else
        set(edit, "", sheaf_ref(box));
}

static const char *edit_scalar(field_edit *edit)
{
    const field_copy *copy = edit->copy;
    double number;
    do
        number = random_number(edit);
    while (in_newest_terms(copy->history, copy->field, copy->release, number) == edit->value.cells[0]);
    edit->value.cells[0] = in_newest_terms(copy->history, copy->field, copy->release, number);

    short_text text = text_of("t%.17g", number);
    if (copy->spec->is_boxed)
        put_in_box(edit, number);
    else if (!edit->is_direct)
        set(edit, "", copy->spec->type == SHEAF_TYPE_STRING ? sheaf_string(text.text) : sheaf_double(number));
    else if (copy->spec->text_size)
        memcpy(copy_address(copy), text.text, strlen(text.text) + 1);
    else if (copy->spec->type == SHEAF_TYPE_STRING)
        *(const char **)copy_address(copy) = sheaf_strdup(edit->journey->doc, text.text);
    else
        write_number(copy_address(copy), 0, copy->spec->type, number);
    return "set";
}

/* Of a list that the machine has as a C array, either length may be saved. */
static const char *edit_array(field_edit *edit)
{
    const field_spec *spec = edit->copy->spec;
    field_value *value = &edit->value;
    int index = below(&edit->journey->seed, spec->rows * spec->columns);
    double number = value->cells[cell_at(spec, index)] = random_number(edit);
    if (edit->is_direct)
        write_number(copy_address(edit->copy), index, spec->type, number);
    else if (spec->rows > 1 && !spec->is_flat)
        set(edit, text_of("[%d][%d]", index / spec->columns, index % spec->columns).text, sheaf_double(number));
    else
        set(edit, text_of("[%d]", index).text, sheaf_double(number));
    value->least = value->least < spec->columns ? value->least : spec->columns;
    value->most = value->most > spec->columns ? value->most : spec->columns;
    return "set one of";
}

static const char *edit_list(field_edit *edit)
{
    test_journey *journey = edit->journey;
    any_list *list = copy_address(edit->copy);
    double item, number = random_number(edit), *cells = edit->value.cells;
    size_t size = write_number(&item, 0, edit->copy->spec->type, number);
    int count = (int)list->count, index = below(&journey->seed, count + 1);
    const char *action = "insert into";
    if (index < count && (count == LONGEST_LIST || one_in(&journey->seed, 3))) {
        assert_true(sheaf_items_remove(journey->doc, list, size, (size_t)index));
        memmove(&cells[index], &cells[index + 1], (size_t)(count - index) * sizeof *cells);
        action = "remove from";
    } else {
        assert_true(sheaf_items_insert(journey->doc, list, size, size, (size_t)index, &item));
        memmove(&cells[index + 1], &cells[index], (size_t)(count - index) * sizeof *cells);
        cells[index] = number;
    }
    edit->value.least = edit->value.most = (int)list->count;
    return action;
}

static short_text choice_here(const field_copy *copy, int place)
{
    int choice = copy->spec->order[place];
    return choice_name(copy->field, choice, copy->spec->choice_renames[choice]);
}

static const char *edit_choice(field_edit *edit)
{
    const field_spec *spec = edit->copy->spec;
    int place;
    do
        place = below(&edit->journey->seed, spec->choice_count);
    while (spec->order[place] == edit->value.cells[0]);
    edit->value.cells[0] = spec->order[place];
    if (edit->is_direct)
        *(int32_t *)copy_address(edit->copy) = place;
    else
        set(edit, "", spec->is_named ? sheaf_string(choice_here(edit->copy, place).text) : sheaf_int(place));
    return "choose";
}

/* One flag is flipped. Naming all that are to be set clears those that the module does not know. */
static const char *edit_flags(field_edit *edit)
{
    const field_spec *spec = edit->copy->spec;
    int flipped = below(&edit->journey->seed, spec->choice_count);
    int chosen = (int)edit->value.cells[0] ^ 1 << spec->order[flipped], known = 0;
    short_text names = {""};
    EACH_INDEX (place, spec->choice_count) {
        if (!(chosen >> spec->order[place] & 1))
            continue;
        known |= 1 << spec->order[place];
        names = text_of("%s%s%s", names.text, *names.text ? " " : "", choice_here(edit->copy, place).text);
    }
    if (edit->is_direct)
        *(int32_t *)copy_address(edit->copy) ^= 1 << flipped;
    else
        set(edit, "", spec->is_named ? sheaf_string(names.text) : sheaf_int(known));
    edit->value.cells[0] = edit->is_direct ? chosen : known;
    return "flip a flag of";
}

static const char *edit_reference(field_edit *edit)
{
    test_journey *journey = edit->journey;
    int anchor = ((int)edit->value.cells[0] + below(&journey->seed, ANCHORS - 1)) % ANCHORS;
    Token *token = scene_of(journey)->anchors.items[anchor];
    if (!edit->copy->spec->is_weak && one_in(&journey->seed, 2))
        token = token_new(journey, journey->serial++);
    edit->value.cells[0] = token->mark;
    if (edit->is_direct)
        *(void **)copy_address(edit->copy) = token;
    else
        set(edit, "", sheaf_ref(token));
    return "point";
}

static const char *edit_value(field_edit *edit)
{
    static const char *(*const editors[KINDS])(field_edit * edit) = {
        [KIND_SCALAR] = edit_scalar, [KIND_SERIES] = edit_array, [KIND_MATRIX] = edit_array,
        [KIND_CHOICE] = edit_choice, [KIND_FLAGS] = edit_flags,  [KIND_REFERENCE] = edit_reference,
        [KIND_ITEMS] = edit_items};
    if (edit->copy->kind == KIND_SERIES && edit->copy->spec->is_list)
        return edit_list(edit);
    return editors[edit->copy->kind](edit);
}

/* Of a field that exists twice, an edit is sure only in the one copy that holds the stored value, or if none does. */
static void edit_field(const object_view *view, const field_copy *copies, int count)
{
    test_journey *journey = view->journey;
    int chosen = below(&journey->seed, count);
    field_edit edit = {journey, &copies[chosen], .is_direct = one_in(&journey->seed, 2)};
    bool is_placeholder = sheaf_is_placeholder(view->object);
    bool is_sure = !may_be_elsewhere(view, edit.copy->field);
    EACH_INDEX (i, count) {
        bool is_stored;
        field_value value = oracle_read(view, &copies[i], &is_stored);
        is_sure &= count == 1 || view->subject->fields[edit.copy->field].is_blank || is_stored == (i == chosen);
        if (i == chosen)
            edit.value = copies[i].spec->choice_count > 0 && !copies[i].spec->is_named
                             ? value_without_nameless(copies[i].kind, value)
                             : value;
    }
    int turns = edit.copy->spec->is_list ? 1 + below(&journey->seed, 6) : 1;
    EACH_INDEX (turn, turns) {
        const char *action = edit_value(&edit);
        journey_note(journey, "  C%d: %s %s %s: [%s]", view->subject->cls, action, edit.copy->path.text,
                     edit.is_direct ? "directly" : "by a call", value_describe(&edit.value).text);
        tally(edit.is_direct ? EVENT_EDIT_DIRECT : EVENT_EDIT_BY_CALL);
        edit.is_direct = one_in(&journey->seed, 2);
    }
    oracle_edit(view, edit.copy, &edit.value, is_sure);
    if (is_placeholder)
        tally(EVENT_EDIT_PLACEHOLDER);
    if (count > 1)
        tally(EVENT_EDIT_TWICE);
}

static void edit_carried(const object_view *view, int field)
{
    sheaf_error *error = NULL;
    short_text path = check_carried(view, field);
    if (!*path.text)
        return;
    int number = 10 + below(&view->journey->seed, 110);
    journey_note(view->journey, "  C%d: set the carried %s: [ %d]", view->subject->cls, path.text, number);
    JOURNEY_MUST(view->journey, sheaf_set(view->object, path.text, sheaf_int(number), &error));
    view->subject->fields[field].answers[0].cells[0] = number;
    tally(EVENT_EDIT_CARRIED);
}

static void commit_to_journal(test_journey *journey)
{
    sheaf_error *error = NULL;
    JOURNEY_MUST(journey, sheaf_history_commit(sheaf_doc_history(journey->doc), NULL, &error));
    if (!would_be_recovered(journey->doc, journey->journaled))
        journey_fail(journey, "the journal does not give the document back");
}

void edit_document(test_journey *journey, int percent)
{
    EACH_INDEX (index, journey->model.subject_count) {
        object_view view = view_of(journey, index);
        EACH_INDEX (field, journey->history->field_count) {
            field_copy copies[CLASSES];
            const expectation *expected = &view.subject->fields[field];
            int eagerness = journey->history->facts[field].kind == KIND_ITEMS ? 2 : 1;
            if (below(&journey->seed, 100) >= percent * eagerness || expected->may_have_missed_hook ||
                expected->may_have_gone_back)
                continue;
            int count = view_copies(&view, field, copies);
            if (count == 0)
                edit_carried(&view, field);
            else
                edit_field(&view, copies, count);
            if (journey->journaled)
                commit_to_journal(journey);
        }
    }
}
