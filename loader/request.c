/* What a program loads for itself, outside any document. */
#include "base/arguments.h"
#include "loader/load/load.h"

static sheaf_module *load_and_hold(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    runtime_lock(runtime);
    sheaf_module *module = question_module(runtime, asked, error);
    if (module)
        module->holds++;
    runtime_unlock(runtime);
    return module;
}

sheaf_module *sheaf_runtime_load(sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    return load_and_hold(runtime, &(question){.module_name = name}, error);
}

static bool make_known(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    if (!runtime_look(runtime, false, error))
        return false;
    if (catalog_module_at(runtime->catalog, path, NULL))
        return true;
    const sheaf_module_info *module = sheaf_module_info_read(path, error);
    bool added = module && sheaf_search_add_file(runtime->search, path, error);
    sheaf_module_info_unref(module);
    return added;
}

sheaf_module *sheaf_runtime_load_path(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    runtime_lock(runtime);
    sheaf_module *module =
        make_known(runtime, path, error) ? load_and_hold(runtime, &(question){.module_path = path}, error) : NULL;
    runtime_unlock(runtime);
    return module;
}

void sheaf_module_release(sheaf_module *module)
{
    if (!module)
        return;
    sheaf_runtime *runtime = module->runtime;
    runtime_lock(runtime);
    module->holds -= module->holds > 0;
    runtime->sweep_due = true;
    runtime_unlock(runtime);
}

bool sheaf_runtime_is_loaded(sheaf_runtime *runtime, const char *name)
{
    bool found = false;
    runtime_lock(runtime);
    EACH (module, runtime->modules)
        found |= !module_is_permanent(*module) && info_is_named((*module)->info, name);
    runtime_unlock(runtime);
    return found;
}

void sheaf_runtime_each_module(sheaf_runtime *runtime, sheaf_module_fn *visit, void *context)
{
    runtime_lock(runtime);
    const module_list *modules = &runtime->modules;
    for (size_t i = 0; i < modules->count; i++) {
        sheaf_module *module = modules->items[i];
        if (module_is_permanent(module))
            continue;
        module->uses++;
        visit(context, module);
        while (i >= modules->count || modules->items[i] != module)
            i--; /* the visit has unloaded earlier ones */
        module_end_use(module);
    }
    runtime_unlock(runtime);
}

/* ---- Classes ---- */

static const sheaf_class *lend_class(sheaf_runtime *runtime, const question *asked, sheaf_error **error)
{
    sheaf_class *cls = question_class(runtime, asked, error);
    if (cls)
        cls->lent = true;
    return cls;
}

const sheaf_class *sheaf_runtime_class_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *name,
                                           sheaf_error **error)
{
    runtime_lock(runtime);
    const sheaf_class *cls =
        lend_class(runtime, &(question){.class_name = name, .caller = module_of_entry(runtime, caller)}, error);
    if (cls)
        cls->module->holds++;
    runtime_unlock(runtime);
    return cls;
}

const sheaf_class *sheaf_module_class(sheaf_module *module, const char *name, sheaf_error **error)
{
    const sheaf_class_info *info = info_class(module->info, name);
    if (!info) {
        fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no class named %s", module->info->name, name);
        return NULL;
    }
    runtime_lock(module->runtime);
    const sheaf_class *cls = module->classes[info->index].variants;
    while (cls && !cls->lent)
        cls = cls->next_variant;
    if (!cls)
        cls = lend_class(module->runtime, &(question){.class_name = name, .caller = module}, error);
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
    if (!module->seen_by_host) {
        module->seen_by_host = true;
        if (!scope_show_extensions(module, module->runtime->options.host)) {
            fail_memory(error);
            return NULL;
        }
    }
    return module_export(module, import->name, import->size, error);
}

static const void *import_and_hold(sheaf_runtime *runtime, const sheaf_import *import, sheaf_module **exporter,
                                   sheaf_error **error)
{
    const sheaf_shared_record *shared = meaning_declared(runtime->options.host, import->name).shared;
    sheaf_declaration wanted = {.kind = SHEAF_RECORD_IMPORT,
                                .name = import->name,
                                .owner = "",
                                .from = import->from ? import->from : (shared ? shared->from : ""),
                                .version = import->version ? import->version : "",
                                .compatible = "",
                                .size = import->size,
                                .exact = import->exact};
    runtime_lock(runtime);
    sheaf_module *module = question_module(runtime, &(question){.import = &wanted}, error);
    const void *found = module ? import_from(module, import, error) : NULL;
    if (found)
        module->holds++;
    *exporter = found ? module : NULL;
    runtime_unlock(runtime);
    return found;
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
