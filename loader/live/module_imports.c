#include "loader/live/module_imports.h"

#include "base/text.h"
#include "loader/live/loaded_module.h"

#include <stdlib.h>

/* Those that `exporter` supplies to the module, or to anything that it imports. */
static const char *tables_supplied(memory_arena *arena, const sheaf_module *module, const sheaf_module *exporter)
{
    const char *tables = "";
    EACH (importer, module->import_closure) {
        const sheaf_module_info *info = (*importer)->info;
        for (size_t i = 0; i < info->declaration_count; i++) {
            const char *name = info->declarations[i]->name;
            if ((*importer)->table_links[i].exporter == exporter && !words_contain(tables, name))
                tables = arena_printf(arena, "%s%s%s", tables, tables[0] ? " " : "", name);
        }
    }
    return tables;
}

static int by_release(const void *first, const void *second)
{
    const sheaf_provider *a = &((const recorded_import *)first)->exporter;
    const sheaf_provider *b = &((const recorded_import *)second)->exporter;
    int order = strcmp(a->vendor, b->vendor);
    if (order == 0)
        order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->version, b->version);
}

void level_record_imports(memory_arena *arena, shape_level *level, const sheaf_module *module)
{
    if (module->import_closure.count < 2)
        return;
    recorded_import *imports = arena_new(arena, module->import_closure.count, sizeof *imports);
    if (!imports)
        return;
    size_t count = 0;
    EACH (exporter, module->import_closure) {
        if (*exporter == module || module_is_permanent(*exporter))
            continue;
        const sheaf_module_info *info = (*exporter)->info;
        imports[count++] =
            (recorded_import){{arena_strdup(arena, info->vendor), arena_strdup(arena, info->name),
                               arena_strdup(arena, info->version), .url = arena_strdup(arena, info->url)},
                              tables_supplied(arena, module, *exporter)};
    }
    qsort(imports, count, sizeof *imports, by_release);
    level->imports = imports;
    level->import_count = count;
}
