/* What a program loads for itself, outside any document. */
#include "base/arguments.h"
#include "loader/build/compiler.h"
#include "loader/live/loaded_module.h"
#include "loader/load/linking.h"
#include "loader/load/load.h"
#include "loader/rescan/catalog_update.h"
#include "loader/rescan/source_edits.h"

static sheaf_module *load_and_hold(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    runtime_lock(runtime);
    sheaf_module *module = goal_load_module(runtime, goal, error);
    if (module)
        module->holds++;
    runtime_unlock(runtime);
    return module;
}

sheaf_module *sheaf_runtime_load(sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    return load_and_hold(runtime, &(load_goal){.module_name = name}, error);
}

static bool add_to_search(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    if (!runtime_update_catalog(runtime, SCAN_IF_FOLDERS_CHANGED, error))
        return false;
    sheaf_error *lack = NULL;
    if (catalog_module_at(runtime->catalog, path, &lack))
        return true;
    if (sheaf_error_code(lack) == SHEAF_ERROR_MEMORY)
        return fail_with(error, lack);
    sheaf_error_free(lack);
    /* A path that is no module must not stay in the search. */
    sheaf_error *cause = NULL;
    const sheaf_module_info *info = sheaf_module_info_read(path, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_FOREIGN && has_sources(path)) {
        sheaf_error_free(cause);
        return sources_add_bare(runtime, path, error);
    }
    if (!info)
        return fail_with(error, cause);
    sheaf_module_info_unref(info);
    return sheaf_search_add_file(runtime->search, path, error);
}

sheaf_module *sheaf_runtime_load_path(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    runtime_lock(runtime);
    sheaf_module *module = NULL;
    if (add_to_search(runtime, path, error))
        module = load_and_hold(runtime, &(load_goal){.module_path = path}, error);
    runtime_unlock(runtime);
    return module;
}

void sheaf_module_release(sheaf_module *module)
{
    if (!module)
        return;
    sheaf_runtime *runtime = module->runtime;
    runtime_lock(runtime);
    if (module->holds > 0)
        module->holds--;
    runtime->unload_due = true;
    runtime_unlock(runtime);
}

bool sheaf_runtime_is_loaded(sheaf_runtime *runtime, const char *name)
{
    bool found = false;
    runtime_lock(runtime);
    EACH (module, runtime->modules)
        found |= module_is_loaded_as(*module, name);
    runtime_unlock(runtime);
    return found;
}

void sheaf_runtime_each_module(sheaf_runtime *runtime, sheaf_module_fn *visit, void *context)
{
    runtime_lock(runtime);
    const loaded_list *modules = &runtime->modules;
    for (size_t i = 0; i < modules->count; i++) {
        sheaf_module *module = modules->items[i];
        if (module_is_permanent(module))
            continue;
        module_begin_use(module);
        visit(context, module);
        /* The visit may have unloaded earlier modules, but not this one, which is in use. */
        while (i >= modules->count || modules->items[i] != module) {
            assert(i > 0);
            i--;
        }
        module_end_use(module);
    }
    runtime_unlock(runtime);
}

/* ---- Classes ---- */

static const sheaf_class *load_class_for_program(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    sheaf_class *cls = goal_load_class(runtime, goal, error);
    if (cls)
        cls->given_to_program = true;
    return cls;
}

const sheaf_class *sheaf_runtime_class_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *name,
                                           sheaf_error **error)
{
    runtime_lock(runtime);
    load_goal goal = {.class_name = name, .caller = module_of_entry(runtime, caller)};
    const sheaf_class *cls = load_class_for_program(runtime, &goal, error);
    if (cls)
        cls->module->holds++;
    runtime_unlock(runtime);
    return cls;
}

const sheaf_class *sheaf_module_class(sheaf_module *module, const char *name, sheaf_error **error)
{
    const sheaf_class_info *info = description_class(module->info, name);
    if (!info) {
        fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no class named %s", module->info->name, name);
        return NULL;
    }
    runtime_lock(module->runtime);
    const sheaf_class *cls = module->classes[info->index].variants;
    while (cls && !cls->given_to_program)
        cls = cls->next_variant;
    if (!cls)
        cls = load_class_for_program(module->runtime, &(load_goal){.class_name = name, .caller = module}, error);
    runtime_unlock(module->runtime);
    return cls;
}

const sheaf_class *sheaf_module_principal_class(sheaf_module *module, sheaf_error **error)
{
    if (module->info->principal[0])
        return sheaf_module_class(module, module->info->principal, error);
    fail(error, SHEAF_ERROR_NOT_FOUND, "%s declares no principal class", module->info->name);
    return NULL;
}

/* ---- Tables ---- */

static const void *import_from(sheaf_module *module, const sheaf_import *import, sheaf_error **error)
{
    if (!module->imported_by_host) {
        module->imported_by_host = true;
        if (!scope_show_extensions(module, module->runtime->options.host)) {
            fail_memory(error);
            return NULL;
        }
    }
    return module_export(module, import->name, import->size, error);
}

/* The SHEAF_IMPORT with which a module would ask for the same table. */
static sheaf_declaration declaration_for(const sheaf_entry *host, const sheaf_import *import)
{
    const char *from = import->from;
    if (!from) {
        const sheaf_shared_record *shared = declared_name_in(host, import->name).shared;
        from = shared ? shared->from : "";
    }
    return (sheaf_declaration){.kind = SHEAF_RECORD_IMPORT,
                               .name = import->name,
                               .owner = "",
                               .from = from,
                               .version = import->version ? import->version : "",
                               .compatible = "",
                               .size = import->size,
                               .exact = import->exact};
}

/* Sets `*exporter` only if it succeeds. */
static const void *import_and_hold(sheaf_runtime *runtime, const sheaf_import *import, sheaf_module **exporter,
                                   sheaf_error **error)
{
    sheaf_declaration wanted = declaration_for(runtime->options.host, import);
    const void *table = NULL;
    runtime_lock(runtime);
    sheaf_module *module = goal_load_module(runtime, &(load_goal){.import = &wanted}, error);
    if (module)
        table = import_from(module, import, error);
    if (table) {
        module->holds++;
        *exporter = module;
    }
    runtime_unlock(runtime);
    return table;
}

const void *sheaf_runtime_import_sized(sheaf_runtime *runtime, const sheaf_import *import, size_t import_size,
                                       sheaf_module **exporter, sheaf_error **error)
{
    sheaf_import wanted;
    sheaf_module *held = NULL;
    const void *table = NULL;
    if (read_sized_struct(&wanted, sizeof wanted, import, import_size, "sheaf_import", error))
        table = import_and_hold(runtime, &wanted, &held, error);
    if (exporter)
        *exporter = held;
    return table;
}
