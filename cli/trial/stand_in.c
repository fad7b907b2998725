#include "cli/trial/stand_in.h"

#include "base/memory.h"

#include <stddef.h>
#include <string.h>

/* How much of a record means something without the program's code. Zeros read as padding. */
static size_t size_without_code(const sheaf_record *record)
{
    switch (record->kind) {
    case SHEAF_RECORD_MODULE:
        return offsetof(sheaf_module_record, will_load);
    case SHEAF_RECORD_CLASS:
        return offsetof(sheaf_class_record, init);
    case SHEAF_RECORD_SHARED:
    case SHEAF_RECORD_STRUCT:
    case SHEAF_RECORD_FIELD:
        return record->size;
    default:
        return 0;
    }
}

bool stand_in_read(sheaf_entry *entry, const char *executable, sheaf_error **error)
{
    size_t size;
    char *records = sheaf_class_list_read(executable, &size, error);
    if (!records)
        return false;
    for (size_t at = 0; at + sizeof(sheaf_record) <= size;) {
        sheaf_record record;
        memcpy(&record, records + at, sizeof record);
        size_t kept = size_without_code(&record);
        if (kept < record.size && record.size <= size - at)
            memset(records + at + kept, 0, record.size - kept);
        at += align_up(MAX(record.size, sizeof record), sizeof record); /* padding has a size of 0 */
    }
    *entry = (sheaf_entry){SHEAF_RECORD_MAGIC, sizeof *entry, .records = records, .records_end = records + size};
    return true;
}
