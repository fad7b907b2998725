/* Telling a default from a value. */
#include "tests/law/oracle/oracle.h"

#include "tests/law/modules/source.h"

/* A hook that migrates in place does so to a default too, from whichever version the object had. */
static bool reads_as_default_of(const field_copy *copy, const field_copy *giver, const field_value *read)
{
    field_value value = value_default(giver);
    if (value_agrees(copy, read, &value, 0))
        return true;
    if (!copy->history->facts[copy->field].is_migrated ||
        !is_migrated_in_place(copy->history, giver->release, copy->field))
        return false;
    EACH_INDEX (release, giver->release)
        if (read->cells[0] == in_newest_terms(copy->history, copy->field, release, giver->spec->initial))
            return true;
    return false;
}

bool reads_as_default(const field_copy *copy, const field_value *read)
{
    return reads_as_default_of(copy, copy, read);
}

bool reads_as_idle(const object_view *view, const field_copy *copy, const field_value *read)
{
    EACH_INDEX (release, RELEASES) {
        field_copy earlier = *copy;
        earlier.release = release;
        earlier.spec = field_in(copy->history, release, copy->field);
        if (releases_visited(view->subject) >> release & 1 && earlier.spec->owner != NONE &&
            reads_as_default_of(copy, &earlier, read))
            return true;
    }
    return false;
}
