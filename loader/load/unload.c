/* Unloading. Modules can need one another in a circle, so counting users would not do. The candidates are marked as
 * doomed, all that a module or document outside them needs is spared again, and the rest go together. */
#include "loader/live/module.h"

/* ---- Who needs whom ---- */

typedef void need_fn(void *context, sheaf_module *needed, const char *how);

/* A class that no document or program holds can be made anew over another build of its ancestors. */
static void each_superclass_need(const sheaf_module *module, need_fn *visit, void *context)
{
    EACH_CLASS(cls, module)
    {
        for (const sheaf_class *super = cls; (super = sheaf_class_super(super));)
            if (cls->lent || !(super->module->retired || module_is_permanent(module)))
                visit(context, super->module, "which subclasses one of its classes");
    }
}

static void each_need(const sheaf_module *module, need_fn *visit, void *context)
{
    EACH (imported, module->closure)
        visit(context, *imported, "which imports it");
    each_superclass_need(module, visit, context);
    for (const module_lease *lease = module->leases; lease; lease = lease->next)
        EACH (held, lease->held)
            visit(context, *held, "whose principal instance uses it");
}

static void note_retired(void *found, sheaf_module *needed, const char *how)
{
    (void)how;
    *(bool *)found |= needed->retired;
}

bool module_needs_retired(const sheaf_module *module)
{
    bool found = false;
    each_need(module, note_retired, &found);
    return found;
}

static void spare(void *pending, sheaf_module *module, const char *how)
{
    (void)how;
    if (!module->doomed)
        return;
    module->doomed = false;
    module->link = *(sheaf_module **)pending;
    *(sheaf_module **)pending = module;
}

static void spare_needed(sheaf_runtime *runtime)
{
    sheaf_module *pending = NULL;
    for (const module_lease *lease = runtime->leases; lease; lease = lease->next)
        EACH (held, lease->held)
            spare(&pending, *held, "");
    EACH (module, runtime->modules) {
        if ((*module)->holds > 0 || (*module)->uses > 0)
            spare(&pending, *module, "");
        else if (!(*module)->doomed)
            each_need(*module, spare, &pending);
    }
    while (pending) {
        sheaf_module *module = pending;
        pending = module->link;
        each_need(module, spare, &pending);
    }
}

/* ---- Going ---- */

static void announce_end(sheaf_module *module)
{
    if (module->started)
        announce(module, SHEAF_MODULE_UNLOADING);
}

static void release_keepsake(sheaf_module *module)
{
    client_data_release(&module->client);
}

static void stop(sheaf_module *module)
{
    module_stop(module);
    listeners_end(module->runtime, module);
}

static void spend(sheaf_module *module)
{
    module->spent = true;
    module_retire(module);
}

static void cut_off(sheaf_module *module)
{
    listeners_end(module->runtime, module);
    module_unlink(module);
}

/* Newest first. Hooks may load more meanwhile, but cannot unload. */
static void each_doomed(const sheaf_runtime *runtime, void (*step)(sheaf_module *))
{
    for (size_t i = runtime->modules.count; i-- > 0;)
        if (runtime->modules.items[i]->doomed)
            step(runtime->modules.items[i]);
}

static bool has_doomed_ancestry(const sheaf_class *cls)
{
    while (cls && !cls->module->doomed)
        cls = sheaf_class_super(cls);
    return cls != NULL;
}

static void free_doomed_classes(const sheaf_runtime *runtime)
{
    sheaf_class *unlisted = NULL;
    EACH (module, runtime->modules) {
        for (size_t i = 0; i < (*module)->info->class_count; i++) {
            for (sheaf_class **place = &(*module)->classes[i].variants, *cls; (cls = *place);) {
                if (has_doomed_ancestry(cls)) {
                    *place = cls->next_variant;
                    cls->next_variant = unlisted;
                    unlisted = cls;
                } else {
                    place = &cls->next_variant;
                }
            }
        }
    }
    for (sheaf_class *cls; (cls = unlisted); class_free(cls))
        unlisted = cls->next_variant;
}

static size_t free_doomed(sheaf_runtime *runtime, bool *unmapped)
{
    sheaf_module *unlisted = NULL;
    size_t kept = 0;
    EACH (module, runtime->modules) {
        if ((*module)->doomed) {
            hash_map_remove(&runtime->instances, hash_text(0, module_identity(*module)), *module);
            runtime->retired_count -= (*module)->retired;
            (*module)->link = unlisted;
            unlisted = *module;
        } else {
            runtime->modules.items[kept++] = *module;
        }
    }
    size_t count = runtime->modules.count - kept;
    runtime->modules.count = kept;
    for (sheaf_module *module; (module = unlisted); *unmapped &= module_free(module))
        unlisted = module->link;
    return count;
}

static bool any_doomed(const sheaf_runtime *runtime)
{
    EACH (module, runtime->modules)
        if ((*module)->doomed)
            return true;
    return false;
}

/* Each step is taken for all before the next, since one module's principal may hold another's objects. */
static size_t unload_doomed(sheaf_runtime *runtime, bool *unmapped)
{
    if (!any_doomed(runtime))
        return 0;
    runtime->sweeping = true;
    each_doomed(runtime, spend);
    bind_cache_clear(&runtime->bindings);
    each_doomed(runtime, announce_end);
    each_doomed(runtime, release_keepsake);
    each_doomed(runtime, stop);
    size_t stopped = 0;
    EACH (module, runtime->modules)
        stopped += (*module)->doomed;
    if (!runtime->closing)
        spare_needed(runtime); /* what a hook has taken hold of goes later, with its last user */
    each_doomed(runtime, cut_off);
    bind_cache_clear(&runtime->bindings);
    free_doomed_classes(runtime);
    *unmapped &= free_doomed(runtime, unmapped) == stopped;
    runtime->sweeping = false;
    return stopped;
}

void module_retire(sheaf_module *module)
{
    if (module->retired || module_is_permanent(module))
        return;
    module->retired = true;
    module->runtime->retired_count++;
    module->runtime->sweep_due = true;
}

void module_replace(sheaf_module *module)
{
    if (module->retired)
        return;
    module_retire(module);
    announce(module, SHEAF_MODULE_REPLACED);
}

void unload_retired(sheaf_runtime *runtime)
{
    bool unmapped = true;
    while (!runtime->sweeping && runtime->sweep_due && runtime->retired_count > 0) {
        runtime->sweep_due = false;
        EACH (module, runtime->modules)
            (*module)->doomed = (*module)->retired;
        spare_needed(runtime);
        unload_doomed(runtime, &unmapped);
    }
}

void unload_all(sheaf_runtime *runtime)
{
    bool unmapped = true;
    runtime->closing = true;
    while (runtime->modules.count > 0) { /* a last hook may be the first to need Sheaf's own classes */
        EACH (module, runtime->modules)
            (*module)->doomed = true;
        unload_doomed(runtime, &unmapped);
    }
    bind_cache_clear(&runtime->bindings);
}

size_t sheaf_runtime_unload_unused(sheaf_runtime *runtime, bool *unmapped)
{
    bool all_gone = true;
    size_t count = 0;
    runtime_lock(runtime);
    if (!runtime->sweeping) {
        EACH (module, runtime->modules)
            (*module)->doomed = !module_is_permanent(*module);
        spare_needed(runtime);
        count = unload_doomed(runtime, &all_gone);
    }
    runtime_unlock(runtime);
    if (unmapped)
        *unmapped = all_gone;
    return count;
}

/* ---- Unloading by name ---- */

typedef struct user_search {
    const sheaf_module *used;
    const char *how;
} user_search;

static void note_use(void *context, sheaf_module *needed, const char *how)
{
    user_search *search = context;
    if (needed == search->used && !search->how)
        search->how = how;
}

static void list_users(const sheaf_module *module, buffer *out)
{
    const sheaf_runtime *runtime = module->runtime;
    if (module->holds > 0)
        buffer_puts(out, "; the program, which has not called sheaf_module_release");
    if (module->uses > 0)
        buffer_puts(out, "; a call that has not returned");
    for (const module_lease *lease = runtime->leases; lease; lease = lease->next)
        if (module_list_has(&lease->held, module))
            buffer_printf(out, "; %s%s", lease->document ? "the document " : "an unsaved document",
                          lease->document ? lease->document : "");
    EACH (user, runtime->modules) {
        user_search search = {.used = module};
        if (*user != module && !(*user)->doomed)
            each_need(*user, note_use, &search);
        if (search.how)
            buffer_printf(out, "; %s, %s", (*user)->info->name, search.how);
    }
}

static bool is_named(const sheaf_module *module, const char *name)
{
    return !module_is_permanent(module) && info_is_named(module->info, name);
}

/* Modules that import each other can only go together. */
static bool doom_named(const sheaf_runtime *runtime, const char *name)
{
    EACH (module, runtime->modules)
        if (is_named(*module, name))
            EACH (imported, (*module)->closure)
                (*imported)->doomed |= module_list_has(&(*imported)->closure, *module);
    return any_doomed(runtime);
}

static bool unload_named(sheaf_runtime *runtime, const char *name, bool *unmapped, sheaf_error **error)
{
    if (runtime->sweeping)
        return fail(error, SHEAF_ERROR_USAGE, "cannot unload %s while other modules are being unloaded", name);
    if (!doom_named(runtime, name))
        return fail(error, SHEAF_ERROR_NOT_FOUND, "no module named %s is loaded", name);
    spare_needed(runtime);
    buffer users = {.allocator = runtime->allocator};
    EACH (module, runtime->modules)
        if (is_named(*module, name) && !(*module)->doomed)
            list_users(*module, &users);
    bool unused = users.size == 0 && !users.failed;
    if (unused) {
        unload_doomed(runtime, unmapped);
    } else {
        EACH (module, runtime->modules)
            (*module)->doomed = false;
        if (users.failed)
            fail_memory(error);
        else
            fail(error, SHEAF_ERROR_IN_USE, "cannot unload %s, which is still used by%s", name, users.bytes + 1);
    }
    buffer_free(&users);
    return unused;
}

bool sheaf_runtime_unload(sheaf_runtime *runtime, const char *name, bool *unmapped, sheaf_error **error)
{
    bool all_gone = true;
    runtime_lock(runtime);
    bool unloaded = unload_named(runtime, name, &all_gone, error);
    runtime_unlock(runtime);
    if (unmapped)
        *unmapped = unloaded && all_gone;
    return unloaded;
}
