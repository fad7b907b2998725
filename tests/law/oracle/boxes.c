/* When boxes must go, and when they may keep a document from opening or refreshing. */
#include "tests/law/oracle/oracle.h"

#include <string.h>

static int box_release(const module_history *history, const test_machine *machine)
{
    return machine->releases[product_of(box_holder(history))];
}

static bool has_box(const test_journey *journey, bool is_placeholder)
{
    for (void *object = NULL; (object = sheaf_doc_next(journey->doc, object));)
        if (sheaf_is_placeholder(object) == is_placeholder &&
            strcmp(sheaf_shape_name(sheaf_shape_of(object)), BOX_CLASS) == 0)
            return true;
    return false;
}

void note_live_boxes(test_journey *journey)
{
    int release = box_release(journey->history, &journey->machine);
    if (journey->newest_box_release < release && has_box(journey, false))
        journey->newest_box_release = release;
}

/* A release cannot know of a later name of its module. */
static bool may_lack_box_class(const test_journey *journey, const test_machine *machine)
{
    const module_history *history = journey->history;
    int release = box_release(history, machine), seen = journey->newest_box_release;
    if (!has_box_class(history, release))
        return true;
    return seen > release && strcmp(module_of(&history->releases[seen], box_holder(history)).text,
                                    module_of(&history->releases[release], box_holder(history)).text) != 0;
}

bool has_box_that_cannot_follow(const test_journey *journey, const test_machine *machine)
{
    return has_box(journey, false) && may_lack_box_class(journey, machine);
}

/* No hook runs while the holder's class does not serve the object, and a placeholder keeps what is `.dropped`. */
bool may_keep_box(const object_view *view)
{
    const module_history *history = view->journey->history;
    int release = view->releases[box_holder(history)];
    if (release == NONE || has_box_class(history, release) || may_be_elsewhere(view, BOXED_FIELD))
        return true;
    return sheaf_is_placeholder(view->object) && field_in(history, release, BOXED_FIELD)->dropped_names > 0;
}

static bool may_still_hold_a_box(test_journey *journey)
{
    EACH_INDEX (index, journey->model.subject_count) {
        object_view view = view_of(journey, index);
        if (view.subject->fields[BOXED_FIELD].is_in_box && may_keep_box(&view))
            return true;
    }
    return false;
}

bool check_opened_boxes(test_journey *journey)
{
    const sheaf_report *report = sheaf_doc_report(journey->doc);
    const sheaf_report_class *hole = NULL;
    EACH_INDEX (i, sheaf_report_class_count(report)) {
        const sheaf_report_class *entry = sheaf_report_class_at(report, (size_t)i);
        if (strcmp(entry->name, BOX_CLASS) == 0 && entry->status > SHEAF_STATUS_MOVED)
            hole = entry;
    }
    if (has_box(journey, true) != (hole != NULL))
        journey_fail(journey, "boxes are %s hole, and %s is a placeholder", hole ? "a" : "no", hole ? "none" : "one");
    if (!hole)
        return false;
    journey_note(journey, "  %s is %s: %s", hole->name, sheaf_status_name(hole->status), hole->reason);
    if (!may_lack_box_class(journey, &journey->machine) || !may_still_hold_a_box(journey))
        journey_fail(journey, "nothing allows that boxes are a hole");
    int release = box_release(journey->history, &journey->machine);
    if (release != NONE && !has_box_class(journey->history, release))
        tally(RARE_BOX_HELD);
    return true;
}
