#include "cli/trial/stand_in.h"

#include "base/memory.h"

#include <stddef.h>
#include <string.h>

static bool migrate_nothing(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)self, (void)old, (void)old_version, (void)error;
    return true;
}

/* A class keeps a migrate hook if it had one, since a document may be refused for the lack of it. */
static void replace_hooks(char *bytes, size_t size)
{
    sheaf_class_record cls = {0};
    memcpy(&cls, bytes, MIN(size, sizeof cls));
    bool has_migrate = cls.migrate != NULL;
    size_t first = offsetof(sheaf_class_record, init);
    memset((char *)&cls + first, 0, offsetof(sheaf_class_record, reads) - first);
    cls.migrate = has_migrate ? migrate_nothing : NULL;
    memcpy(bytes, &cls, MIN(size, sizeof cls));
}

/* Leaves what means something without the program's code. Zeros read as padding. */
static void remove_code(char *bytes, const sheaf_record *record)
{
    size_t hooks = offsetof(sheaf_module_record, will_load);
    switch (record->kind) {
    case SHEAF_RECORD_MODULE:
        if (record->size > hooks)
            memset(bytes + hooks, 0, record->size - hooks);
        break;
    case SHEAF_RECORD_CLASS:
        replace_hooks(bytes, record->size);
        break;
    case SHEAF_RECORD_IMPLEMENTS:
    case SHEAF_RECORD_EXTENDS:
    case SHEAF_RECORD_EXPORT:
    case SHEAF_RECORD_IMPORT:
        memset(bytes, 0, record->size);
        break;
    default:
        break;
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
        if (record.size <= size - at)
            remove_code(records + at, &record);
        at += align_up(MAX(record.size, sizeof record), sizeof record); /* padding has a size of 0 */
    }
    *entry = (sheaf_entry){SHEAF_RECORD_MAGIC, sizeof *entry, .records = records, .records_end = records + size};
    return true;
}
