/* Members of untagged items that were carried through a direct edit. */
#include "tests/law/oracle/oracle.h"

#include <string.h>

static bool is_in_kept_list(const field_copy *copy, int member, double number)
{
    const sheaf_shape *shape = sheaf_shape_of(copy->object);
    EACH_INDEX (i, sheaf_shape_field_count(shape)) {
        const sheaf_field *field = sheaf_shape_field(shape, (size_t)i);
        double kept;
        EACH_INDEX (item, strchr(sheaf_field_name(field), '~') ? MOST_ITEMS : 0) {
            short_text path =
                text_of("%s::%s[%d].m%d", sheaf_field_owner(field), sheaf_field_name(field), item, member);
            if (sheaf_get_double(copy->object, path.text, &kept, NULL) && kept == number)
                return true;
        }
    }
    return false;
}

static bool tells_of_kept_list(const sheaf_report *report)
{
    EACH_INDEX (i, sheaf_report_class_count(report))
        if (sheaf_report_class_at(report, (size_t)i)->notices & SHEAF_NOTICE_KEPT_LIST)
            return true;
    return false;
}

void check_members_at_risk(const object_view *view, const field_copy *copy, const field_value *read,
                           field_value *answer)
{
    EACH_INDEX (cell, read->least * MEMBERS) {
        cell_state state = answer->states[cell];
        if ((state != CELL_AT_RISK && state != CELL_SHARED) || !copy->spec->has_member[cell % MEMBERS])
            continue;
        answer->states[cell] = read->cells[cell] == answer->cells[cell] ? CELL_STORED : CELL_UNSET;
        if (answer->states[cell] == CELL_STORED || state == CELL_SHARED)
            continue;
        if (!is_in_kept_list(copy, cell % MEMBERS, answer->cells[cell]))
            journey_fail(view->journey, "%s lost the member %g, and no kept list has it", copy->path.text,
                         answer->cells[cell]);
        if (!tells_of_kept_list(sheaf_doc_report(view->journey->doc)))
            journey_fail(view->journey, "the report does not tell of the list kept for %s", copy->path.text);
        tally(EVENT_KEPT_LIST);
    }
}
