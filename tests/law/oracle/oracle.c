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
    if (!answer && copy->kind == KIND_SERIES && !copy->spec->is_list)
        value.least = 0;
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

/* One of the object's ancestors here may have let go of the class, though the newest release of its own has it back. */
static bool leaves_an_ancestry_here(const object_view *view, int ancestor)
{
    const module_history *history = view->journey->history;
    EACH_INDEX (cls, view->releases[ancestor] == NONE ? CLASSES : 0)
        if (view->releases[cls] != NONE && was_ever_in_ancestry(history, ancestor, cls) &&
            !is_ancestor(&history->releases[view->releases[cls]], ancestor, cls) &&
            !is_ancestor(&history->releases[NEWEST], ancestor, cls))
            return true;
    return false;
}

/* Nothing in a document tells that a class which has left the ancestry has migrated the field, or went on to. */
static bool may_miss_hook(const object_view *view, int field)
{
    const module_history *history = view->journey->history;
    EACH_INDEX (release, history->facts[field].moves > 0 ? RELEASES : 0) {
        const migration *step = &field_in(history, release, field)->step;
        if (!step->version || !(leaves_the_ancestry(view, step->by) || leaves_an_ancestry_here(view, step->by)))
            continue;
        int seen = view->subject->newest_seen[step->by], here = view->releases[step->by];
        bool skips_it = here == NONE && seen != NONE && (seen < release || view->subject->fields[field].was_astray);
        bool goes_back = here != NONE && here < release && view->subject->fields[field].newest_read >= release;
        if (skips_it || goes_back)
            return true;
    }
    return false;
}

/* A field that is removed without `.dropped` looks as if it had gone back to an old release of the class that it came
 * from, whose migration it has had already. The newest release does not read it. */
static bool may_go_back_unseen(const object_view *view, const field_copy *copy)
{
    const module_history *history = copy->history;
    const field_spec *newest = field_in(history, NEWEST, copy->field);
    int newest_read = view->subject->fields[copy->field].newest_read;
    if (newest->owner != NONE || newest->dropped_by != NONE || newest_read <= copy->release)
        return false;
    int taker = field_in(history, newest_read, copy->field)->owner;
    return taker != NONE && product_of(taker) != product_of(copy->spec->owner) &&
           history->facts[copy->field].is_migrated &&
           (view->releases[taker] == NONE || field_in(history, view->releases[taker], copy->field)->owner == NONE);
}

static void note_reading(expectation *expected, const field_copy *copies, int count)
{
    EACH_INDEX (i, count)
        if (expected->newest_read < copies[i].release)
            expected->newest_read = copies[i].release;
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
    expected->may_have_missed_hook |= count > 0 && may_miss_hook(view, field);
    expected->may_have_gone_back |= count > 0 && may_go_back_unseen(view, &copies[0]);
    if (expected->may_have_missed_hook || expected->may_have_gone_back) {
        tally(expected->may_have_missed_hook ? RARE_HOOK_MISSED : RARE_GONE_BACK);
        return;
    }
    note_reading(expected, copies, count);
    if (count > 0 && is_lone_namesake(view, field))
        tally(RARE_LONE_NAMESAKE);
    EACH_INDEX (i, count)
        holders += check_copy(view, &copies[i], count > 1 || is_elsewhere);
    if (count > 1 && holders == 0 && !is_elsewhere)
        journey_fail(view->journey, "C%d has f%d twice, and neither has its value", view->subject->cls, field);
    check_carried(view, field);
    if (expected->is_in_box && holders > 0 && !may_keep_box(view)) {
        expected->is_in_box = false;
        tally(EVENT_UNBOXED);
    }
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
    note_live_boxes(journey);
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
                                  .has_rival_values = count > 1 && is_migrated_from_afar(view->journey->history, field),
                                  .arrived_absent = count != 1,
                                  .was_astray = count != 1};
        note_reading(expected, copies, count);
        EACH_INDEX (i, count) {
            field_value value = value_default(&copies[i]);
            add_answer(view, expected, &value);
        }
    }
}

void oracle_edit(const object_view *view, const field_copy *copy, const field_value *value, bool is_sure)
{
    expectation *expected = &view->subject->fields[copy->field];
    field_value read = value_read(copy);
    field_copy copies[CLASSES];
    expected->is_blank = false;
    if (copy->spec->is_boxed) {
        expected->is_in_box = true;
        note_live_boxes(view->journey);
    }
    int namesake = copy->history->facts[copy->field].namesake;
    expected->is_edited_beside_twin |= namesake != NONE || view_copies(view, copy->field, copies) > 1 || !is_sure ||
                                       (copy->history->facts[copy->field].moves > 0 && expected->was_astray);
    expected->has_rival_values |= !is_sure;
    if (!expected->has_rival_values) {
        expected->answer_count = 0;
        expected->may_be_absent = expected->arrived_absent && reads_as_idle(view, copy, &read);
    }
    add_answer(view, expected, value);
    if (!value_agrees(copy, &read, value, releases_visited(view->subject)))
        fail_reading(view, copy, &read);
}

void oracle_undo(test_journey *journey, const document_model *undone)
{
    EACH_INDEX (index, undone->subject_count) {
        object_view view = view_of(journey, index);
        EACH_INDEX (field, journey->history->field_count) {
            if (view.subject->fields[field].is_edited_beside_twin)
                tally(RARE_UNDONE_TWIN);
            view.subject->fields[field] = undone->subjects[index].fields[field];
            check_field(&view, field);
        }
    }
}
