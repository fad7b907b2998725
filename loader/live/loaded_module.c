#include "loader/live/loaded_module.h"

#include "base/staying_code.h"
#include "loader/live/module_records.h"
#include "loader/rescan/catalog_update.h"
#include "loader/rescan/source_edits.h"

static bool open_code(const sheaf_module *module, module_image *image, image_request request, sheaf_error **error)
{
    if (module->info->origin != SHEAF_ORIGIN_SOURCE)
        return image_open(image, &request, error);
    const sheaf_module_info *code = sources_code(module->runtime, module->info, error);
    if (!code)
        return false;
    request.path = code->file;
    request.stamp = description_of(code)->stamp;
    bool opened = image_open(image, &request, error);
    sheaf_module_info_unref(code);
    return opened;
}

static bool has_imports(const sheaf_module_info *info)
{
    for (size_t i = 0; i < info->declaration_count; i++)
        if (info->declarations[i]->kind == SHEAF_RECORD_IMPORT)
            return true;
    return false;
}

/* What is linked into the host cannot be copied, so runtimes share it, unless they would both fill its imports. */
static bool take_resident(sheaf_module *module, sheaf_error **error)
{
    module->entry = description_of(module->info)->entry;
    if (!has_imports(module->info))
        return true;
    if (module->info->origin == SHEAF_ORIGIN_HOST) {
        if (image_owner(module->entry)) /* it is a module of another runtime, which has filled them */
            return true;
        return fail(error, SHEAF_ERROR_USAGE,
                    "the host %s has a SHEAF_IMPORT, which nothing would fill; call sheaf_runtime_import instead",
                    module->info->name);
    }
    if (!image_exchange_owner(module->entry, NULL, module))
        return fail(error, SHEAF_ERROR_IN_USE,
                    "it is linked into the program, and another runtime has filled its imports");
    return true;
}

static bool map_file(sheaf_module *module, bool is_inert, const checksum *signed_sum, sheaf_error **error)
{
    image_request request = {.path = module->info->file,
                             .stamp = description_of(module->info)->stamp,
                             .wants_copy = module->runtime->options.watch,
                             .is_inert = is_inert,
                             .owner = module,
                             .signed_sum = signed_sum,
                             .stock = &module->runtime->page_stock};
    crash_memory_watch(module);
    module_image image;
    if (!open_code(module, &image, request, error))
        return false;
    module->image = image;
    module->entry = image.entry;
    if (image.why_shared)
        runtime_log(module->runtime, SHEAF_LOG_WARNING, "%s runs from its own file, since %s; replace it by renaming",
                    module->info->path, image.why_shared);
    if (!description_matches_code(module->info, module->entry))
        return fail(error, SHEAF_ERROR_UNRESOLVED, "its code does not declare what its file promised; rebuild it");
    return true;
}

static bool add_to_runtime(sheaf_module *module, sheaf_error **error)
{
    sheaf_runtime *runtime = module->runtime;
    if (!VECTOR_RESERVE(runtime->allocator, runtime->modules, runtime->modules.count + 1))
        return fail_memory(error);
    if (!hash_map_add(runtime->allocator, &runtime->modules_by_identity, hash_text(0, module_identity(module)), module))
        return fail_memory(error);
    runtime->modules.items[runtime->modules.count++] = module;
    runtime->load_count++;
    assert(runtime->modules.count == runtime->modules_by_identity.count);
    return true;
}

static bool set_up(sheaf_module *module, bool is_inert, const checksum *signed_sum, sheaf_error **error)
{
    bool has_code;
    if (description_is_resident(module->info))
        has_code = take_resident(module, error);
    else
        has_code = map_file(module, is_inert, signed_sum, error);
    if (!has_code)
        return false;
    module->extent = image_extent_of(module->entry);
    if (!module_read_records(module, error))
        return false;
    if (!VECTOR_PUSH(module->runtime->allocator, module->import_closure, module))
        return fail_memory(error);
    return add_to_runtime(module, error);
}

sheaf_module *module_new(sheaf_runtime *runtime, const plan_module *planned, const checksum *signed_sum,
                         sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    sheaf_module *module = memory_new(runtime->allocator, 1, sizeof *module);
    if (!module) {
        fail_memory(error);
        return NULL;
    }
    module->runtime = runtime;
    module->info = sheaf_module_info_ref(planned->info);
    module->arena.allocator = *runtime->allocator;
    if (!set_up(module, planned->is_inert, signed_sum, error)) {
        module_free(module);
        return NULL;
    }
    return module;
}

/* Tells whether the code has left the process. */
static bool release_code(sheaf_module *module)
{
    if (!module_is_mapped(module)) {
        if (module->entry)
            image_exchange_owner(module->entry, module, NULL);
        return false;
    }
    const char *cause = why_code_would_stay(module->image.handle);
    if (image_close(&module->image))
        return true;
    runtime_log(module->runtime, SHEAF_LOG_WARNING, "the system keeps the code of %s mapped: %s", module->info->path,
                cause);
    return false;
}

bool module_free(sheaf_module *module)
{
    const sheaf_runtime *runtime = module->runtime;
    assert(runtime_is_locked(runtime) && !module->started);
    bool gone = release_code(module);
    sheaf_module_info_unref(module->info);
    memory_free(runtime->allocator, module->import_closure.items);
    arena_free(&module->arena);
    memory_free(runtime->allocator, module);
    return gone;
}

sheaf_module *module_of_entry(const sheaf_runtime *runtime, const sheaf_entry *entry)
{
    assert(runtime_is_locked(runtime));
    sheaf_module *owner = entry ? image_owner(entry) : NULL;
    if (owner && owner->runtime == runtime)
        return owner;
    EACH (module, runtime->modules)
        if ((*module)->entry == entry)
            return *module;
    return NULL;
}

sheaf_module *module_at_address(const sheaf_runtime *runtime, const void *address)
{
    assert(runtime_is_locked(runtime));
    EACH (module, runtime->modules)
        if (module_maps_address(*module, address))
            return *module;
    return NULL;
}

void module_begin_use(sheaf_module *module)
{
    assert(runtime_is_locked(module->runtime));
    module->uses++;
}

void module_end_use(sheaf_module *module)
{
    assert(runtime_is_locked(module->runtime) && module->uses > 0);
    module->uses--;
    module->runtime->unload_due = true;
}

bool loaded_list_has(const loaded_list *modules, const sheaf_module *module)
{
    EACH (listed, *modules)
        if (*listed == module)
            return true;
    return false;
}

sheaf_module *sheaf_module_for(const sheaf_entry *caller, sheaf_runtime *runtime)
{
    runtime_lock(runtime);
    if (!runtime->catalog)
        runtime_update_catalog(runtime, SCAN_IF_FOLDERS_CHANGED, NULL); /* which gives the host its module */
    sheaf_module *module = module_of_entry(runtime, caller);
    runtime_unlock(runtime);
    return module;
}

sheaf_runtime *sheaf_module_runtime(const sheaf_module *module)
{
    return module->runtime;
}

const char *sheaf_module_name(const sheaf_module *module)
{
    return module->info->name;
}

const sheaf_module_info *sheaf_module_description(const sheaf_module *module)
{
    return module->info;
}

bool sheaf_module_matches_file(const sheaf_module *module)
{
    if (description_is_resident(module->info))
        return true;
    runtime_lock(module->runtime);
    bool is_rebuilt = sources_were_rebuilt(module->runtime, module->info);
    runtime_unlock(module->runtime);
    return !is_rebuilt && description_is_current(module->info);
}
