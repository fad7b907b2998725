#include "loader/live/module_records.h"

#include "loader/live/loaded_module.h"
#include "loader/live/managed_members.h"

#include <string.h>

static void add_protocol_table(sheaf_module *module, const sheaf_protocol_record *record, const protocol_table **first)
{
    protocol_table *added = arena_new(&module->arena, 1, sizeof *added);
    void *padded = arena_new(&module->arena, 1, SHEAF_TABLE_LIMIT);
    if (!added || !padded)
        return;
    memcpy(padded, record->table, MIN(record->size, SHEAF_TABLE_LIMIT));
    *added = (protocol_table){.next = *first,
                              .class_name = arena_strdup(&module->arena, record->owner),
                              .protocol = declared_name_in(module->entry, arena_strdup(&module->arena, record->name)),
                              .table = padded};
    *first = added;
}

static void add_accessors(sheaf_module *module, const sheaf_accessors_record *record)
{
    if (record->value_size == 0) {
        module->withholds_hooks = true;
        return;
    }
    member_accessors added = {module->accessors, .record = *record};
    added.record.owner[sizeof record->owner - 1] = '\0';
    added.key = accessors_key(added.record.owner, record->offset);
    module->accessors = arena_copy(&module->arena, &added, 1, sizeof added);
}

static declared_class *class_named(const sheaf_module *module, const char *name)
{
    return &module->classes[description_class(module->info, name)->index];
}

static table_link *export_named(const sheaf_module *module, const char *name)
{
    return &module->table_links[description_declaration(module->info, SHEAF_RECORD_EXPORT, name, "")->index];
}

/* The records were checked against the description, so every name in them is found there. */
static void take_record(sheaf_module *module, const any_record *record)
{
    switch (record->header.kind) {
    case SHEAF_RECORD_MODULE:
        module->record = record->module;
        break;
    case SHEAF_RECORD_CLASS: {
        declared_class *declared = class_named(module, record->cls.name);
        declared->record = record->cls;
        declared->shared = description_declaration(module->info, SHEAF_RECORD_SHARED, record->cls.name, "");
        break;
    }
    case SHEAF_RECORD_STRUCT:
        module->structs[description_struct(module->info, record->value.name)->index] = record->value;
        break;
    case SHEAF_RECORD_ACCESSORS:
        add_accessors(module, &record->accessors);
        break;
    case SHEAF_RECORD_IMPLEMENTS:
        add_protocol_table(module, &record->protocol, &class_named(module, record->protocol.owner)->protocols);
        break;
    case SHEAF_RECORD_EXTENDS:
        add_protocol_table(module, &record->protocol, &module->extensions);
        break;
    case SHEAF_RECORD_EXPORT:
        export_named(module, record->exported.name)->table = record->exported.table;
        break;
    default:
        break;
    }
}

bool module_read_records(sheaf_module *module, sheaf_error **error)
{
    module->classes = arena_new(&module->arena, module->info->class_count, sizeof *module->classes);
    module->structs = arena_new(&module->arena, module->info->struct_count, sizeof *module->structs);
    module->table_links = arena_new(&module->arena, module->info->declaration_count, sizeof *module->table_links);
    const unsigned kinds = ~(1U << SHEAF_RECORD_FIELD | 1U << SHEAF_RECORD_MEMBER);
    any_record record;
    for (cursor in = entry_records(module->entry); !module->arena.failed && records_next_of(&in, kinds, &record);)
        take_record(module, &record);
    if (module->arena.failed)
        return fail_memory(error);
    return module_check_accessors(module, error);
}
