#include "tests/law/oracle/oracle.h"

#include <stdlib.h>
#include <string.h>

object_view view_of(test_journey *journey, int index)
{
    object_view view = {journey, &journey->model.subjects[index], scene_of(journey)->subjects.items[index], {0}};
    EACH_INDEX (cls, CLASSES)
        view.releases[cls] = NONE;
    for (const sheaf_class *cls = sheaf_class_of(view.object); cls; cls = sheaf_class_super(cls)) {
        const char *version = sheaf_module_description(sheaf_class_module(cls))->version; /* "1.RELEASE.0" */
        view.releases[strtol(sheaf_class_name(cls) + 1, NULL, 10)] = (int)strtol(version + 2, NULL, 10);
    }
    return view;
}

int view_copies(const object_view *view, int field, field_copy copies[CLASSES])
{
    const module_history *history = view->journey->history;
    int count = 0;
    EACH_INDEX (cls, CLASSES) {
        int release = view->releases[cls];
        if (release == NONE || field_in(history, release, field)->owner != cls)
            continue;
        const field_spec *spec = field_in(history, release, field);
        short_text path = text_of("%s::%s", class_name(cls, class_in(history, release, cls)->renames).text,
                                  field_name(history, field, spec->renames).text);
        copies[count++] = (field_copy){history, view->object, field, release, history->facts[field].kind, spec, path};
    }
    return count;
}

bool has_ever_owned(const module_history *history, int cls, int field)
{
    EACH_INDEX (release, RELEASES)
        if (field_in(history, release, field)->owner == cls)
            return true;
    return false;
}

bool leaves_the_ancestry(const object_view *view, int cls)
{
    return cls != view->subject->cls &&
           !is_ancestor(&view->journey->history->releases[NEWEST], cls, view->subject->cls);
}

bool has_left_under_a_later_name(const module_history *history, const subject_model *subject, int cls, int release)
{
    int seen = subject->newest_seen[cls];
    return seen != NONE && cls != subject->cls && !is_ancestor(&history->releases[NEWEST], cls, subject->cls) &&
           class_in(history, seen, cls)->renames > class_in(history, release, cls)->renames;
}

static bool owner_has_left_under_a_later_name(const object_view *view, int field)
{
    const module_history *history = view->journey->history;
    EACH_INDEX (cls, CLASSES)
        if (view->releases[cls] != NONE && field_in(history, view->releases[cls], field)->owner == cls)
            return has_left_under_a_later_name(history, view->subject, cls, view->releases[cls]);
    return false;
}

static bool has_an_older_release(const object_view *view)
{
    EACH_INDEX (cls, CLASSES)
        if (view->releases[cls] != NONE && view->releases[cls] < view->subject->newest_seen[cls])
            return true;
    return false;
}

/* Whether the class may have stored the field, and for all that the document tells be yet to get it. Of a class that
 * has left the ancestry, the document has no release on record. */
static bool lacks_it_as_older(const object_view *view, int cls, int field)
{
    int release = view->releases[cls], seen = view->subject->newest_seen[cls];
    if (seen == NONE || !has_ever_owned(view->journey->history, cls, field))
        return false;
    if (release == NONE)
        return has_an_older_release(view);
    return field_in(view->journey->history, release, field)->owner != cls &&
           (release < seen || leaves_the_ancestry(view, cls));
}

static bool holds_it_as_no_older(const object_view *view, int cls, int field)
{
    const module_history *history = view->journey->history;
    int release = view->releases[cls];
    if (release == NONE || field_in(history, release, field)->owner != cls)
        return false;
    return release >= view->subject->newest_live[cls] || leaves_the_ancestry(view, cls) ||
           has_later_module_name(history, view->subject, cls, release);
}

/* Nothing moves in a placeholder. And a field that an older release lacks could as well be an unrelated namesake, if
 * its new place is in a release that is not older. */
bool may_be_elsewhere(const object_view *view, int field)
{
    if (view->journey->history->facts[field].moves == 0)
        return sheaf_is_placeholder(view->object) && owner_has_left_under_a_later_name(view, field);
    if (sheaf_is_placeholder(view->object))
        return true;
    bool is_lacked = false, may_be_unrelated = false;
    EACH_INDEX (cls, CLASSES) {
        is_lacked |= lacks_it_as_older(view, cls, field);
        may_be_unrelated |= holds_it_as_no_older(view, cls, field);
    }
    return is_lacked && may_be_unrelated;
}

bool is_lone_namesake(const object_view *view, int field)
{
    field_copy copies[CLASSES];
    int namesake = view->journey->history->facts[field].namesake;
    return namesake != NONE && view->subject->fields[field].may_be_absent &&
           view->subject->fields[namesake].answer_count > 0 && view_copies(view, namesake, copies) == 0;
}

static bool is_plain_number(const module_history *history, int field)
{
    const field_facts *facts = &history->facts[field];
    return facts->kind == KIND_SCALAR && !facts->is_migrated && facts->namesake == NONE && field != BOXED_FIELD &&
           field_in(history, NEWEST, field)->type != SHEAF_TYPE_STRING;
}

static bool is_called(const module_history *history, int field, const char *name)
{
    EACH_INDEX (renames, field_in(history, NEWEST, field)->renames + 1)
        if (strcmp(name, field_name(history, field, renames).text) == 0)
            return true;
    return false;
}

/* A default that nobody set may be carried beside the value, and may equal it. */
short_text check_carried(const object_view *view, int field)
{
    const module_history *history = view->journey->history;
    const expectation *expected = &view->subject->fields[field];
    field_copy copies[CLASSES];
    if (!is_plain_number(history, field) || expected->may_be_absent || expected->has_rival_values ||
        view_copies(view, field, copies) > 0)
        return (short_text){""};
    const sheaf_shape *shape = sheaf_shape_of(view->object);
    short_text found = {""};
    int holders = 0;
    EACH_INDEX (i, sheaf_shape_field_count(shape)) {
        const sheaf_field *each = sheaf_shape_field(shape, (size_t)i);
        if (!is_called(history, field, sheaf_field_name(each)))
            continue;
        short_text path = text_of("%s::%s", sheaf_field_owner(each), sheaf_field_name(each));
        double number;
        if (sheaf_get_double(view->object, path.text, &number, NULL) && number == expected->answers[0].cells[0]) {
            found = path;
            holders++;
        }
    }
    if (holders == 0)
        journey_fail(view->journey, "C%d no longer carries f%d as %g", view->subject->cls, field,
                     expected->answers[0].cells[0]);
    return holders == 1 ? found : (short_text){""};
}
