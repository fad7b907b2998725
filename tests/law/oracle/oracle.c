#include "tests/law/oracle/oracle.h"

#include "tests/law/modules/source.h"

static void add_answer(const object_view *view, expectation *expected, const field_value *value)
{
    EACH_INDEX (i, expected->answer_count)
        if (value_equal(&expected->answers[i], value))
            return;
    if (expected->answer_count == ANSWERS)
        journey_fail(view->journey, "the model has no room for another answer");
    expected->answers[expected->answer_count++] = *value;
}

static const field_value *find_answer(const object_view *view, const field_copy *copy, const field_value *read)
{
    const expectation *expected = &view->subject->fields[copy->field];
    for (int i = expected->answer_count - 1; i >= 0; i--)
        if (value_agrees(copy, read, &expected->answers[i], releases_visited(view->subject)))
            return &expected->answers[i];
    return NULL;
}

static _Noreturn void fail_reading(const object_view *view, const field_copy *copy, const field_value *read)
{
    const expectation *expected = &view->subject->fields[copy->field];
    const char *answers = expected->may_be_absent ? " [the default]" : "";
    EACH_INDEX (i, expected->answer_count)
        answers = format("%s [%s]", answers, value_describe(&expected->answers[i]).text);
    journey_fail(view->journey, "%s of C%d reads [%s], and should be%s", copy->path.text, view->subject->cls,
                 value_describe(read).text, answers);
}

field_value oracle_read(const object_view *view, const field_copy *copy, bool *is_stored)
{
    field_value read = value_read(copy);
    const field_value *answer = find_answer(view, copy, &read);
    *is_stored = !reads_as_idle(view, copy, &read);
    if (!answer && *is_stored)
        fail_reading(view, copy, &read);
    field_value value = answer ? *answer : read;
    const expectation *expected = &view->subject->fields[copy->field];
    /* A C array does not show which of several lengths its list has. */
    for (const field_value *other = expected->answers; other < expected->answers + expected->answer_count; other++) {
        if (copy->kind != KIND_SERIES || !value_agrees(copy, &read, other, 0))
            continue;
        value.least = other->least < value.least ? other->least : value.least;
        value.most = other->most > value.most ? other->most : value.most;
    }
    return value;
}

/* A release that is not older than the document saves in its own terms. */
static void allow_own_terms(const object_view *view, const field_copy *copy, field_value *answer)
{
    if (copy->release < view->subject->newest_live[copy->spec->owner])
        return;
    if (copy->kind == KIND_SERIES && !copy->spec->is_list && answer->most < copy->spec->columns)
        answer->most = copy->spec->columns;
    if (copy->spec->is_weak && answer->cells[0] > ANCHORS)
        add_answer(view, &view->subject->fields[copy->field], &(field_value){0});
}

static void allow_nameless(const object_view *view, const field_copy *copy)
{
    expectation *expected = &view->subject->fields[copy->field];
    EACH_INDEX (i, expected->answer_count) {
        field_value nameless = value_with_nameless(copy, expected->answers[i]);
        add_answer(view, expected, &nameless);
    }
}

/* Returns whether the copy has one of the answers. `may_be_idle` if the value may be somewhere else in the object. */
static bool check_copy(const object_view *view, const field_copy *copy, bool may_be_idle)
{
    expectation *expected = &view->subject->fields[copy->field];
    field_value read = value_read(copy);
    if (copy->spec->is_named && copy->history->facts[copy->field].was_number)
        allow_nameless(view, copy);
    if (expected->may_be_absent && reads_as_default(copy, &read))
        add_answer(view, expected, &read);
    field_value *answer = (field_value *)find_answer(view, copy, &read);
    if (!answer && !(may_be_idle && reads_as_idle(view, copy, &read)))
        fail_reading(view, copy, &read);
    if (!answer)
        return false;
    if (view->journey->is_at_end)
        tally(expected->answer_count == 1 ? EVENT_FINAL_EXACT : EVENT_FINAL_OPEN);
    else
        tally(EVENT_VALUE_READ);
    if (copy->kind == KIND_ITEMS)
        check_members_at_risk(view, copy, &read, answer);
    allow_own_terms(view, copy, answer);
    return true;
}

static bool is_dropped(const object_view *view, int field)
{
    EACH_INDEX (cls, CLASSES)
        if (view->releases[cls] != NONE &&
            field_in(view->journey->history, view->releases[cls], field)->dropped_by == cls)
            return true;
    return false;
}

/* The copy may show its namesake's value. That is counted, and the journey does not edit it. */
static void check_mistakable(const object_view *view, const field_copy *copy)
{
    field_value read = value_read(copy);
    if (reads_as_default(copy, &read) || find_answer(view, copy, &read))
        check_copy(view, copy, false);
    else
        tally(LIMIT_MISTAKEN);
}

bool is_misread_by_ancestor(const object_view *view, const field_copy *copy)
{
    const field_facts *facts = &copy->history->facts[copy->field];
    if (!sheaf_is_placeholder(view->object) || facts->moves == 0 || !facts->is_migrated ||
        is_migrated_in_place(copy->history, copy->release, copy->field))
        return false;
    field_value read = value_read(copy);
    return !find_answer(view, copy, &read) && !reads_as_idle(view, copy, &read);
}

static void check_field(const object_view *view, int field)
{
    expectation *expected = &view->subject->fields[field];
    field_copy copies[CLASSES];
    int count = view_copies(view, field, copies), holders = 0;

    bool is_elsewhere = may_be_elsewhere(view, field);
    expected->may_be_absent |= is_dropped(view, field);
    expected->arrived_absent = expected->may_be_absent;
    expected->is_blank &= count != 1;
    expected->was_astray |= count != 1 || is_elsewhere;
    if (count > 0 && is_mistakable(view, field)) {
        check_mistakable(view, &copies[0]);
        return;
    }
    if (count > 0 && is_misread_by_ancestor(view, &copies[0])) {
        tally(LIMIT_MISREAD);
        return;
    }
    EACH_INDEX (i, count)
        holders += check_copy(view, &copies[i], count > 1 || is_elsewhere);
    if (count > 1 && holders == 0 && !is_elsewhere)
        journey_fail(view->journey, "C%d has f%d twice, and neither has its value", view->subject->cls, field);
    check_carried(view, field);
}

static void note_releases(const object_view *view)
{
    EACH_INDEX (cls, CLASSES) {
        if (view->releases[cls] == NONE)
            continue;
        view->subject->visited[product_of(cls)] |= 1U << view->releases[cls];
        if (view->subject->newest_seen[cls] < view->releases[cls])
            view->subject->newest_seen[cls] = view->releases[cls];
        if (view->subject->newest_live[cls] < view->releases[cls] && !sheaf_is_placeholder(view->object))
            view->subject->newest_live[cls] = view->releases[cls];
    }
}

static void tally_changes(const object_view *view)
{
    const module_history *history = view->journey->history;
    EACH_INDEX (i, history->change_count) {
        const history_change *change = &history->changes[i];
        if (view->releases[change->cls] != NONE && view->subject->born[product_of(change->cls)] < change->release)
            tally(change->kind);
    }
}

void oracle_arrive(test_journey *journey)
{
    sheaf_error *error = NULL;
    JOURNEY_MUST(journey, sheaf_doc_verify(journey->doc, &error));
    EACH_INDEX (index, journey->model.subject_count) {
        object_view view = view_of(journey, index);
        if (sheaf_is_placeholder(view.object)) {
            check_refusal(&view);
        } else {
            tally(journey->is_at_end ? EVENT_FINAL_LIVE : EVENT_LIVE);
            if (journey->is_at_end)
                tally_changes(&view);
        }
        note_releases(&view);
        EACH_INDEX (field, journey->history->field_count)
            check_field(&view, field);
    }
}

/* The hook of a class that the field has left chooses for itself between two copies. */
static bool is_migrated_from_afar(const module_history *history, int field)
{
    EACH_INDEX (release, RELEASES) {
        const migration *step = &field_in(history, release, field)->step;
        if (step->version && history->facts[field].moves > 0 && step->by != field_in(history, NEWEST, field)->owner)
            return true;
    }
    return false;
}

void oracle_birth(const object_view *view)
{
    EACH_INDEX (cls, CLASSES)
        view->subject->newest_seen[cls] = view->subject->newest_live[cls] = NONE;
    note_releases(view);
    EACH_INDEX (field, view->journey->history->field_count) {
        expectation *expected = &view->subject->fields[field];
        field_copy copies[CLASSES];
        int count = view_copies(view, field, copies);
        *expected = (expectation){.may_be_absent = count != 1,
                                  .is_blank = count != 1 && !is_migrated_from_afar(view->journey->history, field),
                                  .is_contested = count > 1 && is_migrated_from_afar(view->journey->history, field),
                                  .arrived_absent = count != 1,
                                  .was_astray = count != 1};
        EACH_INDEX (i, count) {
            field_value value = value_default(&copies[i]);
            add_answer(view, expected, &value);
        }
    }
}

void oracle_edit(const object_view *view, const field_copy *copy, const field_value *before, const field_value *value,
                 bool is_sure)
{
    expectation *expected = &view->subject->fields[copy->field];
    field_value read = value_read(copy);
    field_copy copies[CLASSES];
    expected->has_idle_twin |= expected->is_blank && view_copies(view, copy->field, copies) > 1;
    expected->is_blank = false;
    if (!is_sure) {
        expected->is_contested = true;
        expected->edits_in_doubt++;
        expected->displaced = *before;
    }
    if (!expected->is_contested) {
        expected->answer_count = 0;
        expected->may_be_absent = expected->arrived_absent && reads_as_idle(view, copy, &read);
    }
    add_answer(view, expected, value);
    if (!value_agrees(copy, &read, value, releases_visited(view->subject)))
        fail_reading(view, copy, &read);
}

/* Once a refresh lies between, undoing the edit of a field that exists twice is one more edit of it. */
static void undo_field(const object_view *view, int field, const expectation *undone)
{
    expectation *expected = &view->subject->fields[field];
    bool was_edited_in_doubt = expected->edits_in_doubt > undone->edits_in_doubt;
    field_value displaced = expected->displaced;
    *expected = *undone;
    if (!was_edited_in_doubt)
        return;
    expected->is_contested = true;
    add_answer(view, expected, &displaced);
    tally(LIMIT_UNDONE_TWICE);
}

void oracle_undo(test_journey *journey, const document_model *undone)
{
    EACH_INDEX (index, undone->subject_count) {
        object_view view = view_of(journey, index);
        EACH_INDEX (field, journey->history->field_count) {
            undo_field(&view, field, &undone->subjects[index].fields[field]);
            check_field(&view, field);
        }
    }
}
