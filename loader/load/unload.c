/* Modules can need one another in a circle, so counting users would not do. Instead an unloading has three steps:
 *
 * 1. The candidates are marked.
 * 2. Each that is held, in use, or needed by an unmarked module is unmarked again.
 * 3. The rest go together. */
#include "loader/load/unload.h"

#include "loader/live/client_data.h"
#include "loader/live/lease_state.h"
#include "loader/live/listeners.h"
#include "loader/live/live_class.h"
#include "loader/live/loaded_module.h"
#include "loader/live/module_hooks.h"
#include "loader/load/linking.h"

/* ---- Who needs whom ---- */

/* `reason` follows the name of the module in need, in the message that refuses an unloading. */
typedef void need_fn(void *context, sheaf_module *needed, const char *reason);

/* A class whose address the program has needs its ancestors always. Any other can be freed and made anew, so it does
 * not keep a retired ancestor, and in a permanent module it keeps none. A document holds the ancestors by itself. */
static void each_superclass_need(const sheaf_module *module, need_fn *visit, void *context)
{
    EACH_CLASS (cls, module) {
        for (const sheaf_class *super = sheaf_class_super(cls); super; super = sheaf_class_super(super))
            if (cls->given_to_program || !(super->module->retired || module_is_permanent(module)))
                visit(context, super->module, "which subclasses one of its classes");
    }
}

static void each_need(const sheaf_module *module, need_fn *visit, void *context)
{
    EACH (imported, module->import_closure)
        visit(context, *imported, "which imports it");
    each_superclass_need(module, visit, context);
    for (const module_lease *lease = module->leases; lease; lease = lease->next)
        EACH (held, lease->held)
            visit(context, *held, "whose principal instance uses it");
}

static void find_retired(void *found, sheaf_module *needed, const char *reason)
{
    (void)reason;
    *(bool *)found |= needed->retired;
}

bool module_needs_retired(const sheaf_module *module)
{
    bool found = false;
    each_need(module, find_retired, &found);
    return found;
}

/* ---- Marking ---- */

static size_t count_marked(const sheaf_runtime *runtime)
{
    size_t count = 0;
    EACH (module, runtime->modules)
        count += (*module)->marked;
    return count;
}

/* The module joins the list `pending`, of those whose own needs are still to be unmarked. */
static void unmark(void *pending, sheaf_module *module, const char *reason)
{
    (void)reason;
    if (!module->marked)
        return;
    module->marked = false;
    sheaf_module **first = pending;
    module->next_listed = *first;
    *first = module;
}

static void unmark_needed(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    sheaf_module *pending = NULL;
    for (const module_lease *lease = runtime->leases; lease; lease = lease->next)
        EACH (held, lease->held)
            unmark(&pending, *held, "");
    EACH (module, runtime->modules) {
        if (!(*module)->marked)
            each_need(*module, unmark, &pending);
        else if ((*module)->holds > 0 || (*module)->uses > 0)
            unmark(&pending, *module, "");
    }
    while (pending) {
        sheaf_module *module = pending;
        pending = module->next_listed;
        each_need(module, unmark, &pending);
    }
}

/* ---- Going ---- */

static void announce_end(sheaf_module *module)
{
    if (module->started)
        announce_module(module, SHEAF_MODULE_UNLOADING);
}

static void release_client_data(sheaf_module *module)
{
    client_data_release(&module->client);
}

static void stop(sheaf_module *module)
{
    module_stop(module);
    listeners_end(module->runtime, module);
}

static void make_unusable(sheaf_module *module)
{
    module->unusable = true;
    module_retire(module);
}

static void disconnect(sheaf_module *module)
{
    listeners_end(module->runtime, module);
    module_unlink(module);
}

/* Newest first. Hooks may load more meanwhile, but cannot unload. */
static void each_marked(const sheaf_runtime *runtime, void (*step)(sheaf_module *))
{
    for (size_t i = runtime->modules.count; i-- > 0;)
        if (runtime->modules.items[i]->marked)
            step(runtime->modules.items[i]);
}

static bool has_marked_ancestry(const sheaf_class *cls)
{
    for (; cls; cls = sheaf_class_super(cls))
        if (cls->module->marked)
            return true;
    return false;
}

/* Moves the variants that cannot stay to the list `unlisted`. */
static void unlist_variants(declared_class *declared, sheaf_class **unlisted)
{
    sheaf_class **link = &declared->variants;
    while (*link) {
        sheaf_class *cls = *link;
        if (has_marked_ancestry(cls)) {
            assert(cls->module->marked || !cls->given_to_program);
            *link = cls->next_variant;
            cls->next_variant = *unlisted;
            *unlisted = cls;
        } else {
            link = &cls->next_variant;
        }
    }
}

/* None is freed until all are unlisted, since the test reads a class's ancestors. */
static void free_marked_classes(const sheaf_runtime *runtime)
{
    sheaf_class *unlisted = NULL;
    EACH (module, runtime->modules)
        for (size_t i = 0; i < (*module)->info->class_count; i++)
            unlist_variants(&(*module)->classes[i], &unlisted);
    while (unlisted) {
        sheaf_class *cls = unlisted;
        unlisted = cls->next_variant;
        class_free(cls);
    }
}

/* Takes the marked modules out of the runtime, and gives them as a list, newest first. */
static sheaf_module *unlist_marked_modules(sheaf_runtime *runtime)
{
    sheaf_module *unlisted = NULL;
    size_t kept = 0;
    EACH (listed, runtime->modules) {
        sheaf_module *module = *listed;
        if (!module->marked) {
            runtime->modules.items[kept++] = module;
            continue;
        }
        assert(runtime->is_closing || (module->holds == 0 && module->uses == 0));
        hash_map_remove(&runtime->modules_by_identity, hash_text(0, module_identity(module)), module);
        if (module->retired)
            runtime->retired_count--;
        module->next_listed = unlisted;
        unlisted = module;
    }
    runtime->modules.count = kept;
    assert(runtime->modules_by_identity.count == kept && runtime->retired_count <= kept);
    return unlisted;
}

/* Gives the number of those whose code has left the process. */
static size_t free_marked_modules(sheaf_runtime *runtime)
{
    size_t unmapped = 0;
    sheaf_module *unlisted = unlist_marked_modules(runtime);
    while (unlisted) {
        sheaf_module *module = unlisted;
        unlisted = module->next_listed;
        if (module_free(module))
            unmapped++;
    }
    return unmapped;
}

typedef struct unload_result {
    size_t stopped;  /* modules that can no longer be used */
    size_t unmapped; /* those of them whose code has left the process */
} unload_result;

/* Each step is taken for all before the next, since one module's principal may hold another's objects. */
static unload_result unload_marked(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime) && !runtime->is_unloading);
    unload_result result = {.stopped = count_marked(runtime)};
    if (result.stopped == 0)
        return result;
    runtime->is_unloading = true;
    each_marked(runtime, make_unusable);
    bind_cache_clear(&runtime->bind_cache);
    each_marked(runtime, announce_end);
    each_marked(runtime, release_client_data);
    each_marked(runtime, stop);
    assert(count_marked(runtime) == result.stopped); /* no hook can mark or unmark */
    if (!runtime->is_closing)
        unmark_needed(runtime); /* what a hook has taken hold of goes later, with its last user */
    each_marked(runtime, disconnect);
    bind_cache_clear(&runtime->bind_cache);
    free_marked_classes(runtime);
    result.unmapped = free_marked_modules(runtime);
    runtime->is_unloading = false;
    return result;
}

/* ---- Retiring, and unloading what nobody holds ---- */

void module_retire(sheaf_module *module)
{
    assert(runtime_is_locked(module->runtime));
    if (module->retired || module_is_permanent(module))
        return;
    module->retired = true;
    module->runtime->retired_count++;
    module->runtime->unload_due = true;
}

void module_replace(sheaf_module *module)
{
    if (module->retired)
        return;
    module_retire(module);
    announce_module(module, SHEAF_MODULE_REPLACED);
}

void unload_retired(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    while (!runtime->is_unloading && runtime->unload_due && runtime->retired_count > 0) {
        runtime->unload_due = false;
        EACH (module, runtime->modules)
            (*module)->marked = (*module)->retired;
        unmark_needed(runtime);
        unload_marked(runtime);
    }
}

void unload_all(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    runtime->is_closing = true;
    while (runtime->modules.count > 0) { /* a last hook may be the first to need Sheaf's own classes */
        EACH (module, runtime->modules)
            (*module)->marked = true;
        unload_marked(runtime);
    }
    bind_cache_clear(&runtime->bind_cache);
}

size_t sheaf_runtime_unload_unused(sheaf_runtime *runtime, bool *unmapped)
{
    unload_result result = {0};
    runtime_lock(runtime);
    if (!runtime->is_unloading) {
        EACH (module, runtime->modules)
            (*module)->marked = !module_is_permanent(*module);
        unmark_needed(runtime);
        result = unload_marked(runtime);
    }
    runtime_unlock(runtime);
    if (unmapped)
        *unmapped = result.unmapped == result.stopped;
    return result.stopped;
}

/* ---- Unloading by name ---- */

typedef struct user_search {
    const sheaf_module *used;
    const char *reason; /* the first that was found, or NULL */
} user_search;

static void find_use(void *context, sheaf_module *needed, const char *reason)
{
    user_search *search = context;
    if (needed == search->used && !search->reason)
        search->reason = reason;
}

static bool imports_directly(const sheaf_module *importer, const sheaf_module *module)
{
    for (size_t i = 0; i < importer->info->declaration_count; i++)
        if (importer->table_links[i].exporter == module)
            return true;
    return false;
}

/* The last but one on a shortest way of imports from `user` to `module`. A closure lists the nearest first. */
static const sheaf_module *importer_on_way(const sheaf_module *user, const sheaf_module *module)
{
    EACH (imported, user->import_closure)
        if (imports_directly(*imported, module))
            return *imported;
    return user;
}

/* Names those between the two, beginning next to `module`. */
static void print_way(const sheaf_module *user, const sheaf_module *module, buffer *out)
{
    const char *words = " through ";
    while ((module = importer_on_way(user, module)) != user) {
        buffer_printf(out, "%s%s", words, module->info->name);
        words = " and ";
    }
}

/* Each begins with a semicolon. */
static void print_users(const sheaf_module *module, buffer *out)
{
    const sheaf_runtime *runtime = module->runtime;
    if (module->holds > 0)
        buffer_puts(out, "; the program, which has not called sheaf_module_release");
    if (module->uses > 0)
        buffer_puts(out, "; a call that has not returned");
    for (const module_lease *lease = runtime->leases; lease; lease = lease->next)
        if (loaded_list_has(&lease->held, module))
            buffer_printf(out, "; %s%s", lease->document_path ? "the document " : "an unsaved document",
                          lease->document_path ? lease->document_path : "");
    EACH (user, runtime->modules) {
        user_search search = {.used = module};
        if (*user != module && !(*user)->marked)
            each_need(*user, find_use, &search);
        if (!search.reason)
            continue;
        buffer_printf(out, "; %s, %s", (*user)->info->name, search.reason);
        print_way(*user, module, out);
    }
}

/* Marks the modules of that name; and those in a circle of imports with them, since they can only go together. */
static void mark_named(const sheaf_runtime *runtime, const char *name)
{
    assert(count_marked(runtime) == 0);
    EACH (module, runtime->modules) {
        if (!module_is_loaded_as(*module, name))
            continue;
        EACH (imported, (*module)->import_closure)
            if (loaded_list_has(&(*imported)->import_closure, *module))
                (*imported)->marked = true;
    }
}

/* Fails, saying who uses them, if any modules of that name were unmarked. */
static bool check_unused(const sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    buffer users = {.allocator = runtime->allocator};
    EACH (module, runtime->modules)
        if (module_is_loaded_as(*module, name) && !(*module)->marked)
            print_users(*module, &users);
    bool ok = true;
    if (users.failed)
        ok = fail_memory(error);
    else if (users.size > 0)
        ok = fail(error, SHEAF_ERROR_IN_USE, "cannot unload %s, which is still used by%s", name,
                  users.bytes + strlen(";"));
    buffer_free(&users);
    return ok;
}

static bool unload_named(sheaf_runtime *runtime, const char *name, unload_result *result, sheaf_error **error)
{
    if (runtime->is_unloading)
        return fail(error, SHEAF_ERROR_USAGE, "cannot unload %s while other modules are being unloaded", name);
    mark_named(runtime, name);
    if (count_marked(runtime) == 0)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "no module named %s is loaded", name);
    unmark_needed(runtime);
    if (!check_unused(runtime, name, error)) {
        EACH (module, runtime->modules)
            (*module)->marked = false;
        return false;
    }
    *result = unload_marked(runtime);
    return true;
}

bool sheaf_runtime_unload(sheaf_runtime *runtime, const char *name, bool *unmapped, sheaf_error **error)
{
    unload_result result = {0};
    runtime_lock(runtime);
    bool ok = unload_named(runtime, name, &result, error);
    runtime_unlock(runtime);
    if (unmapped)
        *unmapped = ok && result.unmapped == result.stopped;
    return ok;
}
