#include "cli/distribution/package_modules.h"

#include "cli/allocation.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void package_modules_add(package_modules *modules, const sheaf_module_info *module)
{
    PUSH(modules->items, modules->count, module);
}

/* The catalog of one package, which has its plug-ins too. */
static sheaf_catalog *scan_package(const char *path, sheaf_error **error)
{
    sheaf_search *search = sheaf_search_new(NULL, NULL, error);
    if (!search)
        return NULL;
    sheaf_catalog *catalog = NULL;
    if (sheaf_search_add_file(search, path, error))
        catalog = sheaf_search_scan(search, error);
    sheaf_search_free(search);
    return catalog;
}

bool package_modules_read(package_modules *modules, const sheaf_module_info *module)
{
    sheaf_error *error = NULL;
    sheaf_catalog *catalog = scan_package(module->path, &error);
    if (!catalog) {
        report_error(error);
        return false;
    }
    package_modules_add(modules, sheaf_module_info_ref(module));
    for (const sheaf_module_info **each = give_back_at_exit(sheaf_catalog_modules(catalog, NULL)); *each; each++)
        if ((*each)->parent[0] && !(*each)->fault[0])
            package_modules_add(modules, sheaf_module_info_ref(*each));
    sheaf_catalog_unref(catalog);
    return true;
}

void package_modules_free(package_modules *modules)
{
    for (size_t i = 0; i < modules->count; i++)
        sheaf_module_info_unref(modules->items[i]);
    free(modules->items);
}

const sheaf_declaration *find_shared(const sheaf_module_info *module, const char *name)
{
    for (size_t i = 0; i < module->declaration_count; i++)
        if (module->declarations[i]->kind == SHEAF_RECORD_SHARED && strcmp(module->declarations[i]->name, name) == 0)
            return module->declarations[i];
    return NULL;
}

bool has_foreign_superclass(const sheaf_class_info *cls)
{
    for (size_t i = 0; i < cls->module->class_count; i++)
        if (strcmp(cls->module->classes[i]->name, cls->super) == 0)
            return false;
    return cls->super[0] != '\0';
}

const char *version_in_name(const char *name)
{
    const char *mark = name + strlen(without_version(name));
    return mark[0] ? mark + 1 : NULL;
}

bool is_release_named(const sheaf_module_info *module, const char *name)
{
    const char *version = version_in_name(name);
    if (version && sheaf_version_compare(version, module->version) != 0)
        return false;
    return sheaf_module_info_is_named(module, without_version(name));
}

bool is_remnant_named(const sheaf_module_info *module, const char *name)
{
    const char *file = basename(module->path), *extension = strrchr(file, '.');
    const char *bare_name = basename(without_version(name)), *version = version_in_name(name);
    size_t length = strlen(bare_name);
    if (module->name[0] || !extension || strncmp(file, bare_name, length) != 0)
        return false;
    const char *rest = file + length;
    if (rest == extension)
        return !version;
    if (rest > extension || rest[0] != '-' || !isdigit((unsigned char)rest[1]))
        return false;
    return !version || sheaf_version_compare(version, format("%.*s", (int)(extension - rest - 1), rest + 1)) == 0;
}
