/* Filling a module's imports with its exporters' tables. */
#include "loader/live/module.h"

#include <string.h>

const void *module_export(sheaf_module *module, const char *name, size_t size, sheaf_error **error)
{
    const sheaf_declaration *declared = info_declaration(module->info, SHEAF_RECORD_EXPORT, name, "");
    table_end *exported = &module->tables[declared->index];
    if (size <= declared->size)
        return exported->table;
    if (size > exported->padded_size) {
        void *padded = arena_new(&module->arena, 1, size);
        if (!padded) {
            fail_memory(error);
            return NULL;
        }
        exported->padded = memcpy(padded, exported->table, declared->size);
        exported->padded_size = size;
    }
    return exported->padded;
}

static sheaf_module *exporter_of(const sheaf_module *module, const char *name)
{
    return module->tables[info_declaration(module->info, SHEAF_RECORD_IMPORT, name, "")->index].exporter;
}

/* Several source files may each import one table into a variable of their own, so this goes by the records. */
static bool set_imports(sheaf_module *module, bool filled, sheaf_error **error)
{
    any_record record;
    for (cursor in = entry_records(module->entry); records_next(&in, &record);) {
        if (record.header.kind != SHEAF_RECORD_IMPORT)
            continue;
        sheaf_module *exporter = filled ? exporter_of(module, record.imported.name) : NULL;
        const void *found =
            exporter ? module_export(exporter, record.imported.name, record.imported.size, error) : NULL;
        if (exporter && !found)
            return false;
        memcpy(record.imported.pointer, &found, sizeof found);
    }
    return true;
}

static bool find_closure(sheaf_module *module)
{
    const sheaf_allocator *allocator = module->runtime->allocator;
    hash_map seen = {0};
    bool found = hash_map_add(allocator, &seen, (uintptr_t)module, module);
    for (size_t i = 0; found && i < module->closure.count; i++) {
        const sheaf_module *importer = module->closure.items[i];
        for (size_t j = 0; found && j < importer->info->declaration_count; j++) {
            sheaf_module *exporter = importer->tables[j].exporter;
            if (exporter && !hash_map_get(&seen, (uintptr_t)exporter))
                found = hash_map_add(allocator, &seen, (uintptr_t)exporter, exporter) &&
                        VECTOR_PUSH(allocator, module->closure, exporter);
        }
    }
    hash_map_free(allocator, &seen);
    return found;
}

bool module_link(sheaf_module *module, sheaf_error **error)
{
    if (!find_closure(module) || !scope_show_extensions(module, module->entry))
        return fail_memory(error);
    return set_imports(module, true, error);
}

/* The host's own imports, if it has any, are those of a module in another runtime. */
void module_unlink(sheaf_module *module)
{
    scope_withdraw(module);
    if (module->info->origin != SHEAF_ORIGIN_HOST)
        set_imports(module, false, NULL);
}
