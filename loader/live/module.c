#include "loader/live/module.h"

#include "loader/build/source.h"

static bool open_code(const sheaf_module *module, image *mapped, image_request request, sheaf_error **error)
{
    if (module->info->origin != SHEAF_ORIGIN_SOURCE)
        return image_open(mapped, &request, error);
    const sheaf_runtime *runtime = module->runtime;
    const sheaf_module_info *code =
        source_compiled(runtime->allocator, module->info, runtime->options.build_flags, error);
    if (!code)
        return false;
    request.path = code->file;
    request.stamp = description_of(code)->stamp;
    bool opened = image_open(mapped, &request, error);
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
    if (module->info->origin == SHEAF_ORIGIN_HOST)
        return image_owner(module->entry) ||
               fail(error, SHEAF_ERROR_USAGE,
                    "the host %s has a SHEAF_IMPORT, which nothing would fill; call sheaf_runtime_import instead",
                    module->info->name);
    return image_exchange_owner(module->entry, NULL, module) ||
           fail(error, SHEAF_ERROR_IN_USE, "it is linked into the program, and another runtime has filled its imports");
}

static bool map_file(sheaf_module *module, const checksum *signed_sum, sheaf_error **error)
{
    image_request request = {.path = module->info->file,
                             .stamp = description_of(module->info)->stamp,
                             .wants_copy = module->runtime->options.watch,
                             .owner = module,
                             .signed_sum = signed_sum};
    image mapped;
    if (!open_code(module, &mapped, request, error))
        return false;
    module->image = mapped;
    module->entry = mapped.entry;
    if (request.wants_copy && mapped.copy < 0)
        runtime_log(module->runtime, SHEAF_LOG_WARNING, "%s runs from its own file, so replace it by renaming",
                    module->info->path);
    return info_describes(module->info, module->entry) ||
           fail(error, SHEAF_ERROR_UNRESOLVED, "its code does not declare what its file promised; rebuild it");
}

static void add_implementation(sheaf_module *module, const sheaf_protocol_record *record, const implementation **first)
{
    implementation *added = arena_new(&module->arena, 1, sizeof *added);
    void *padded = arena_new(&module->arena, 1, SHEAF_TABLE_LIMIT);
    if (!added || !padded)
        return;
    *added = (implementation){.next = *first,
                              .owner = arena_strdup(&module->arena, record->owner),
                              .protocol = meaning_declared(module->entry, arena_strdup(&module->arena, record->name)),
                              .table = memcpy(padded, record->table, MIN(record->size, SHEAF_TABLE_LIMIT))};
    *first = added;
}

static declared_class *class_named(const sheaf_module *module, const char *name)
{
    return &module->classes[info_class(module->info, name)->index];
}

static table_end *table_named(const sheaf_module *module, sheaf_record_kind kind, const char *name)
{
    return &module->tables[info_declaration(module->info, kind, name, "")->index];
}

/* The description has vouched for the names, so only what it cannot hold is taken: the pointers. */
static void take_record(sheaf_module *module, const any_record *record)
{
    switch (record->header.kind) {
    case SHEAF_RECORD_MODULE:
        module->record = record->module;
        break;
    case SHEAF_RECORD_CLASS: {
        declared_class *declared = class_named(module, record->cls.name);
        declared->record = record->cls;
        declared->shared = info_declaration(module->info, SHEAF_RECORD_SHARED, record->cls.name, "");
        break;
    }
    case SHEAF_RECORD_IMPLEMENTS:
        add_implementation(module, &record->protocol, &class_named(module, record->protocol.owner)->implementations);
        break;
    case SHEAF_RECORD_EXTENDS:
        add_implementation(module, &record->protocol, &module->extensions);
        break;
    case SHEAF_RECORD_EXPORT:
        table_named(module, SHEAF_RECORD_EXPORT, record->exported.name)->table = record->exported.table;
        break;
    default:
        break;
    }
}

static bool read_records(sheaf_module *module, sheaf_error **error)
{
    module->classes = arena_new(&module->arena, module->info->class_count, sizeof *module->classes);
    module->tables = arena_new(&module->arena, module->info->declaration_count, sizeof *module->tables);
    any_record record;
    for (cursor in = entry_records(module->entry); !module->arena.failed && records_next(&in, &record);)
        take_record(module, &record);
    return !module->arena.failed || fail_memory(error);
}

static bool enlist(sheaf_module *module, sheaf_error **error)
{
    sheaf_runtime *runtime = module->runtime;
    if (!VECTOR_PUSH(runtime->allocator, module->closure, module) ||
        !VECTOR_RESERVE(runtime->allocator, runtime->modules, runtime->modules.count + 1) ||
        !hash_map_add(runtime->allocator, &runtime->instances, hash_text(0, module_identity(module)), module))
        return fail_memory(error);
    runtime->modules.items[runtime->modules.count++] = module;
    runtime->load_count++;
    return true;
}

sheaf_module *module_new(sheaf_runtime *runtime, const sheaf_module_info *info, const checksum *signed_sum,
                         sheaf_error **error)
{
    sheaf_module *module = memory_new(runtime->allocator, 1, sizeof *module);
    if (!module) {
        fail_memory(error);
        return NULL;
    }
    module->runtime = runtime;
    module->info = sheaf_module_info_ref(info);
    module->arena.allocator = *runtime->allocator;
    if (!(info_is_resident(info) ? take_resident(module, error) : map_file(module, signed_sum, error)) ||
        !read_records(module, error) || !enlist(module, error)) {
        module_free(module);
        return NULL;
    }
    module->extent = image_extent_of(module->entry);
    return module;
}

bool module_free(sheaf_module *module)
{
    const sheaf_runtime *runtime = module->runtime;
    bool gone = module->image.handle && image_close(&module->image);
    if (!module->image.handle && module->entry)
        image_exchange_owner(module->entry, module, NULL);
    if (module->image.handle && !gone)
        runtime_log(runtime, SHEAF_LOG_WARNING,
                    "the system keeps the code of %s mapped; if it is C++, compile it with -fno-gnu-unique",
                    module->info->path);
    sheaf_module_info_unref(module->info);
    memory_free(runtime->allocator, module->closure.items);
    arena_free(&module->arena);
    memory_free(runtime->allocator, module);
    return gone;
}

sheaf_module *module_of_entry(const sheaf_runtime *runtime, const sheaf_entry *entry)
{
    sheaf_module *owner = entry ? image_owner(entry) : NULL;
    if (owner && owner->runtime == runtime)
        return owner;
    EACH (module, runtime->modules)
        if ((*module)->entry == entry)
            return *module;
    return NULL;
}

sheaf_module *module_at(const sheaf_runtime *runtime, const void *address)
{
    EACH (module, runtime->modules)
        if ((*module)->image.handle && range_holds((*module)->extent.whole, address))
            return *module;
    return NULL;
}

void module_end_use(sheaf_module *module)
{
    module->uses--;
    module->runtime->sweep_due = true;
}

bool module_list_has(const module_list *modules, const sheaf_module *module)
{
    EACH (listed, *modules)
        if (*listed == module)
            return true;
    return false;
}

void *module_client_data(sheaf_module *module, client_data_make_fn *make, void *context, sheaf_error **error)
{
    runtime_lock(module->runtime);
    module->uses++;
    if (module->spent && !module->client.data)
        fail(error, SHEAF_ERROR_USAGE, "%s is being unloaded", module->info->name);
    else
        client_data_fill(&module->client, make, context, error);
    void *data = module->client.data;
    module_end_use(module);
    runtime_unlock(module->runtime);
    return data;
}

sheaf_module *sheaf_module_for(const sheaf_entry *caller, sheaf_runtime *runtime)
{
    runtime_lock(runtime);
    if (!runtime->catalog)
        runtime_look(runtime, false, NULL); /* which gives the host its module */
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
    return info_is_resident(module->info) || info_is_current(module->info);
}
