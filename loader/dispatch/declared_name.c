#include "loader/dispatch/declared_name.h"

#include "base/text.h"

declared_name declared_name_in(const sheaf_entry *entry, const char *name)
{
    declared_name found = {.name = name};
    if (!entry)
        return found;
    any_record record;
    const unsigned kinds = 1U << SHEAF_RECORD_MODULE | 1U << SHEAF_RECORD_SHARED | 1U << SHEAF_RECORD_CLASS;
    for (cursor in = entry_records(entry); records_next_of(&in, kinds, &record);) {
        /* `record` is a copy; this is the one that lasts. */
        const void *in_place = in.next - align_up(record.header.size, 8);
        if (record.header.kind == SHEAF_RECORD_MODULE)
            found.module = in_place;
        else if (record.header.kind == SHEAF_RECORD_SHARED && text_equal(record.shared.name, name))
            found.shared = in_place;
        else if (record.header.kind == SHEAF_RECORD_CLASS && text_equal(record.cls.name, name))
            found.is_own_class = true;
    }
    return found;
}
