#include "loader/crash/crash_memory.h"

#include "base/stable_hash.h"
#include "loader/crash/crash_signals.h"
#include "loader/crash_mark.h"
#include "loader/live/lease_state.h"
#include "loader/live/loaded_module.h"

#include <sheaf/trial.h>

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_HASHED = 512 << 10 /* bytes at either end of a document in memory; a zip's end has all its checksums */
};

bool crash_memory_start(sheaf_runtime *runtime, bool has_app, sheaf_error **error)
{
    if (runtime->options.policy && !search_set_crashing_executable(runtime->search, "/proc/self/exe", error))
        return false;
    runtime->crashes = *search_crash_store(runtime->search);
    runtime->notes_crashes = has_app;
    if (!runtime->crashes.folder)
        return true;
    runtime->program_key = crash_program_key();
    runtime->linker_key = crash_linker_key();
    return true;
}

static bool renew_handlers(const sheaf_runtime *runtime)
{
    if (!runtime->notes_crashes || !runtime->crashes.folder)
        return false;
    crash_signals_watch();
    return true;
}

void crash_memory_watch(sheaf_module *module)
{
    const sheaf_runtime *runtime = module->runtime;
    if (!renew_handlers(runtime))
        return;
    module->crash_keys =
        (crash_keys){true, crash_module_key(module->info), crash_build_key(module->info), stamp_clock()};
    memory_arena arena = {0};
    unlink(crash_refusal_path(&arena, &runtime->crashes, module->crash_keys.module));
    arena_free(&arena);
}

void crash_memory_note_refusal(const sheaf_runtime *runtime, const sheaf_module_info *module, cursor files)
{
    if (!runtime->crashes.folder)
        return;
    crash_header header = {CRASH_MAGIC, crash_build_key(module), runtime->program_key,
                           .linker_settings = runtime->linker_key};
    buffer note = {.allocator = &system_allocator};
    buffer_add(&note, &header, sizeof header);
    buffer_add(&note, files.next, files.left);
    memory_arena arena = {0};
    char *folder = arena_copy(&arena, runtime->crashes.folder, strlen(runtime->crashes.folder) + 1, 1);
    const char *path = crash_refusal_path(&arena, &runtime->crashes, crash_module_key(module));
    if (!arena.failed && !note.failed && file_make_path(folder, 0700))
        file_replace(path, note.bytes, note.size, NULL);
    arena_free(&arena);
    buffer_free(&note);
}

/* Returns how many are left. */
static size_t drop_running(crash_header *crashes, size_t count, const loaded_list *running)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool runs = false;
        EACH (module, *running)
            runs |= (*module)->crash_keys.build == crashes[i].build;
        if (!runs)
            crashes[kept++] = crashes[i];
    }
    return kept;
}

void crash_memory_recall(sheaf_runtime *runtime, const module_lease *lease, crash_list *list)
{
    list->arena.allocator = *runtime->allocator;
    crash_list_read(list, &runtime->crashes, lease ? lease->crash_key : CRASH_NO_DOCUMENT);
    list->of_loading.count = drop_running(list->of_loading.items, list->of_loading.count, &runtime->modules);
    if (lease)
        list->of_document.count = drop_running(list->of_document.items, list->of_document.count, &lease->held);
}

bool crash_memory_concerns(sheaf_runtime *runtime, const module_lease *lease)
{
    if (atomic_load(&crashes_are_watched))
        renew_handlers(runtime);
    crash_list list = {0};
    crash_memory_recall(runtime, lease, &list);
    bool concerns = !crash_list_is_empty(&list) || list.arena.failed;
    arena_free(&list.arena);
    return concerns;
}

/* ---- Documents ---- */

/* A document without a path is known by one passing thing after another, and its crashes follow it. */
static void set_key(module_lease *lease, uint64_t key)
{
    if (lease->owner)
        return;
    if (!lease->document_path)
        crashes_hand_on(&lease->runtime->crashes, lease->crash_key, key);
    lease->crash_key = key;
}

void crash_memory_set_path(module_lease *lease, const char *path)
{
    if (lease->runtime->crashes.folder)
        set_key(lease, crash_document_key(path));
}

void lease_set_document_alias(module_lease *lease, const void *bytes, size_t size)
{
    if (!lease->runtime->crashes.folder || lease->document_path)
        return;
    size_t part = MIN(size, MOST_HASHED);
    uint64_t key = stable_hash_bytes(size, bytes, part);
    set_key(lease, size > part ? stable_hash_bytes(key, (const char *)bytes + size - part, part) : key);
}

/* ---- Trying again ---- */

/* With a `store`, only that host's crashes. */
static bool forget(memory_arena *arena, const sheaf_module_info *module, const crash_store *store, sheaf_error **error)
{
    const char *any_host = arena_printf(arena, "%016" PRIx64, crash_module_key(module));
    const char *trials = cache_folder_path(arena, "trials");
    const char *folders[] = {crash_store_of_app(arena, "").folder, crash_store_of_executable(arena, "").folder};
    const char *prefix = store ? arena_printf(arena, "%s-%016" PRIx64, any_host, store->host) : any_host;
    if (arena->failed)
        return fail_memory(error);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (!verdicts_remove(folders[i], prefix, error))
            return false;
    return verdicts_remove(trials, any_host, error);
}

bool sheaf_trial_forget(const sheaf_module_info *module, sheaf_error **error)
{
    memory_arena arena = {0};
    bool ok = forget(&arena, module, NULL, error);
    arena_free(&arena);
    return ok;
}

static bool forget_named(sheaf_runtime *runtime, const sheaf_module_info *const *modules, const char *name,
                         sheaf_error **error)
{
    memory_arena arena = {.allocator = *runtime->allocator};
    bool ok = true, is_found = !name;
    for (; ok && *modules; modules++) {
        if (description_is_resident(*modules) || (name && !description_is_named(*modules, name)))
            continue;
        is_found = true;
        ok = forget(&arena, *modules, &runtime->crashes, error);
    }
    arena_free(&arena);
    if (!is_found)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "there is no module \"%s\" to try again", name);
    return ok;
}

bool sheaf_runtime_retry(sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, error);
    const sheaf_module_info **modules = catalog ? sheaf_catalog_modules(catalog, error) : NULL;
    bool ok = modules != NULL;
    if (ok)
        ok = forget_named(runtime, modules, name, error);
    free(modules);
    sheaf_catalog_unref(catalog);
    return ok;
}
