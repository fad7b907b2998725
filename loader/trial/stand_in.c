#include "loader/stand_in.h"

#include "base/memory.h"

#include <stddef.h>
#include <string.h>

static bool migrate_nothing(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)self, (void)old, (void)old_version, (void)error;
    return true;
}

/* A class keeps a migrate hook if it had one, since a document may be refused for the lack of it. */
static void replace_hooks(char *bytes, size_t size, const stand_in_parts *parts)
{
    sheaf_class_record cls = {0};
    memcpy(&cls, bytes, MIN(size, sizeof cls));
    bool has_migrate = cls.migrate != NULL, has_init = cls.init != NULL;
    bool sets_up_new = cls.construct || cls.init, sets_up_opened = cls.did_open != NULL;
    size_t first = offsetof(sheaf_class_record, init);
    memset((char *)&cls + first, 0, offsetof(sheaf_class_record, reads) - first);
    if (parts && parts->set_up && (sets_up_new || sets_up_opened)) {
        cls.init = sets_up_new ? parts->set_up : NULL;
        cls.did_open = parts->set_up;
        cls.finalize = parts->finalize;
    } else if (parts && parts->init && sets_up_new) {
        cls.init = has_init ? parts->init : parts->construct;
    }
    if (has_migrate)
        cls.migrate = parts && parts->migrate ? parts->migrate : migrate_nothing;
    memcpy(bytes, &cls, MIN(size, sizeof cls));
}

static void replace_table(char *bytes, size_t size, size_t offset, const void *table)
{
    if (table && offset + sizeof table <= size)
        memcpy(bytes + offset, &table, sizeof table);
    else
        memset(bytes, 0, size);
}

static void clear_from(char *bytes, size_t size, size_t offset)
{
    if (size > offset)
        memset(bytes + offset, 0, size - offset);
}

/* Leaves what means something without the program's code. Zeros read as padding. */
static void remove_code(char *bytes, const sheaf_record *record, const stand_in_parts *parts)
{
    size_t hooks = offsetof(sheaf_module_record, will_load);
    size_t constructors = offsetof(sheaf_struct_record, construct);
    size_t accessors = parts && parts->is_for_saving ? offsetof(sheaf_accessors_record, value_size) : 0;
    switch (record->kind) {
    case SHEAF_RECORD_MODULE:
        clear_from(bytes, record->size, hooks);
        break;
    case SHEAF_RECORD_CLASS:
        replace_hooks(bytes, record->size, parts);
        break;
    case SHEAF_RECORD_IMPLEMENTS:
    case SHEAF_RECORD_EXTENDS:
        replace_table(bytes, record->size, offsetof(sheaf_protocol_record, table), parts ? parts->protocol : NULL);
        break;
    case SHEAF_RECORD_EXPORT:
        replace_table(bytes, record->size, offsetof(sheaf_export_record, table), parts ? parts->table : NULL);
        break;
    case SHEAF_RECORD_STRUCT:
        clear_from(bytes, record->size, constructors);
        break;
    case SHEAF_RECORD_ACCESSORS:
        clear_from(bytes, record->size, accessors);
        break;
    case SHEAF_RECORD_IMPORT:
        memset(bytes, 0, record->size);
        break;
    default:
        break;
    }
}

bool stand_in_read(sheaf_entry *entry, const char *executable, const stand_in_parts *parts, sheaf_error **error)
{
    size_t size;
    char *records = sheaf_class_list_read(executable, &size, error);
    if (!records)
        return false;
    for (size_t at = 0; at + sizeof(sheaf_record) <= size;) {
        sheaf_record record;
        memcpy(&record, records + at, sizeof record);
        if (record.size <= size - at)
            remove_code(records + at, &record, parts);
        at += align_up(MAX(record.size, sizeof record), sizeof record); /* padding has a size of 0 */
    }
    *entry = (sheaf_entry){SHEAF_RECORD_MAGIC, sizeof *entry, .records = records, .records_end = records + size};
    return true;
}
