#include "loader/load/linking.h"

#include "loader/live/loaded_module.h"

#include <string.h>

const void *module_export(sheaf_module *module, const char *name, size_t size, sheaf_error **error)
{
    assert(runtime_is_locked(module->runtime));
    const sheaf_declaration *declared = description_declaration(module->info, SHEAF_RECORD_EXPORT, name, "");
    table_link *exported = &module->table_links[declared->index];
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
    return module->table_links[description_declaration(module->info, SHEAF_RECORD_IMPORT, name, "")->index].exporter;
}

static bool next_import(const sheaf_module *module, cursor *in, any_record *record)
{
    return module->info->declaration_count > 0 && records_next_of(in, 1U << SHEAF_RECORD_IMPORT, record);
}

/* Several source files may each import one table into a variable of their own, so this goes by the records. */
static bool fill_imports(sheaf_module *module, sheaf_error **error)
{
    any_record record;
    for (cursor in = entry_records(module->entry); next_import(module, &in, &record);) {
        sheaf_module *exporter = exporter_of(module, record.imported.name);
        const void *table = NULL; /* for an optional import that nobody exports */
        if (exporter) {
            table = module_export(exporter, record.imported.name, record.imported.size, error);
            if (!table)
                return false;
        }
        memcpy(record.imported.pointer, &table, sizeof table);
    }
    return true;
}

static void clear_imports(const sheaf_module *module)
{
    any_record record;
    for (cursor in = entry_records(module->entry); next_import(module, &in, &record);)
        memset(record.imported.pointer, 0, sizeof(const void *));
}

/* Adds the exporters of `importer` that are not `seen` yet to the module's import closure. False without memory. */
static bool add_exporters(sheaf_module *module, const sheaf_module *importer, hash_map *seen)
{
    const sheaf_allocator *allocator = module->runtime->allocator;
    for (size_t i = 0; i < importer->info->declaration_count; i++) {
        sheaf_module *exporter = importer->table_links[i].exporter;
        if (!exporter || hash_map_get(seen, (uintptr_t)exporter))
            continue;
        if (!hash_map_add(allocator, seen, (uintptr_t)exporter, exporter))
            return false;
        if (!VECTOR_PUSH(allocator, module->import_closure, exporter))
            return false;
    }
    return true;
}

static bool find_import_closure(sheaf_module *module)
{
    assert(module->import_closure.count == 1); /* itself alone: a module is linked once */
    const sheaf_allocator *allocator = module->runtime->allocator;
    hash_map seen = {0};
    bool ok = hash_map_add(allocator, &seen, (uintptr_t)module, module);
    for (size_t i = 0; ok && i < module->import_closure.count; i++)
        ok = add_exporters(module, module->import_closure.items[i], &seen);
    hash_map_free(allocator, &seen);
    return ok;
}

bool module_link(sheaf_module *module, sheaf_error **error)
{
    assert(runtime_is_locked(module->runtime));
    if (!find_import_closure(module) || !scope_show_extensions(module, module->entry))
        return fail_memory(error);
    return fill_imports(module, error);
}

void module_unlink(sheaf_module *module)
{
    assert(runtime_is_locked(module->runtime) && !module->started);
    scope_remove_module(module);
    /* If the host has imports, it is a module of another runtime, and they are that runtime's to clear. */
    if (module->info->origin != SHEAF_ORIGIN_HOST)
        clear_imports(module);
}
