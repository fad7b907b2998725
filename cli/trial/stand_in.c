#include "cli/trial/stand_in.h"

#include "base/memory.h"

#include <stddef.h>
#include <string.h>

static const stand_in_parts *parts_in_use; /* a process has one stand-in */

static bool set_up(void *self, sheaf_error **error)
{
    (void)error;
    parts_in_use->set_up(self);
    return true;
}

static bool init(void *self, sheaf_error **error)
{
    (void)error;
    parts_in_use->init(self);
    return true;
}

static bool construct(void *self, sheaf_error **error)
{
    (void)error;
    parts_in_use->construct(self);
    return true;
}

static bool migrate_nothing(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old, (void)old_version, (void)error;
    if (parts_in_use && parts_in_use->migrate)
        parts_in_use->migrate(self);
    return true;
}

/* A class keeps a migrate hook if it had one, since a document may be refused for the lack of it. */
static void replace_hooks(char *bytes, size_t size)
{
    sheaf_class_record cls = {0};
    memcpy(&cls, bytes, MIN(size, sizeof cls));
    bool has_migrate = cls.migrate != NULL, has_init = cls.init != NULL;
    bool sets_up_new = cls.construct || cls.init, sets_up_opened = cls.did_open != NULL;
    size_t first = offsetof(sheaf_class_record, init);
    memset((char *)&cls + first, 0, offsetof(sheaf_class_record, reads) - first);
    if (parts_in_use && parts_in_use->set_up && (sets_up_new || sets_up_opened)) {
        cls.init = sets_up_new ? set_up : NULL;
        cls.did_open = set_up;
        cls.finalize = parts_in_use->finalize;
    } else if (parts_in_use && parts_in_use->init && sets_up_new) {
        cls.init = has_init ? init : construct;
    }
    cls.migrate = has_migrate ? migrate_nothing : NULL;
    memcpy(bytes, &cls, MIN(size, sizeof cls));
}

static void replace_table(char *bytes, size_t size, size_t offset, const void *table)
{
    if (table && offset + sizeof table <= size)
        memcpy(bytes + offset, &table, sizeof table);
    else
        memset(bytes, 0, size);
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
        replace_table(bytes, record->size, offsetof(sheaf_protocol_record, table),
                      parts_in_use ? parts_in_use->protocol : NULL);
        break;
    case SHEAF_RECORD_EXPORT:
        replace_table(bytes, record->size, offsetof(sheaf_export_record, table),
                      parts_in_use ? parts_in_use->table : NULL);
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
    parts_in_use = parts;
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
