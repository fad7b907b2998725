/* Making and freeing a runtime. */
#include "base/arguments.h"
#include "base/path.h"
#include "loader/crash/crash_memory.h"
#include "loader/live/client_data.h"
#include "loader/live/listeners.h"
#include "loader/live/runtime_state.h"
#include "loader/load/unload.h"
#include "loader/rescan/source_edits.h"

#include <sys/inotify.h>

static void fill_limits(sheaf_limits *limits)
{
    const uint64_t mebibyte = 1 << 20;
    const uint64_t gibibyte = 1 << 30;
    limits->objects = limits->objects ? MIN(limits->objects, 4000000000U) : 200000000;
    limits->memory = limits->memory ? limits->memory : 16 * gibibyte;
    limits->manifest = limits->manifest ? limits->manifest : 64 * mebibyte;
    limits->entries = limits->entries ? limits->entries : 1000000;
    limits->inflated = limits->inflated ? limits->inflated : 16 * gibibyte;
}

static void make_recursive(pthread_mutex_t *mutex)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static bool choose_journal_folder(sheaf_runtime *runtime, sheaf_error **error)
{
    const char *folder = runtime->options.journal_folder, *app = runtime->options.app;
    runtime->options.journal_folder = NULL; /* it was only borrowed */
    if (!folder && !app)
        return true;
    if (folder && !folder[0])
        return fail(error, SHEAF_ERROR_USAGE, "`journal_folder` is empty; name a folder, or leave it NULL");
    memory_arena arena = {.allocator = *runtime->allocator};
    if (folder) {
        folder = path_absolute(&arena, folder);
    } else {
        const char *state = state_folder_of_app(&arena, app);
        folder = state ? arena_printf(&arena, "%s/journals", state) : "";
    }
    runtime->journal_folder = arena.failed ? NULL : memory_strdup(runtime->allocator, folder);
    arena_free(&arena);
    return runtime->journal_folder || fail_memory(error);
}

static bool start_search(sheaf_runtime *runtime, sheaf_error **error)
{
    const sheaf_entry *host = runtime->options.host;
    runtime->search = sheaf_search_new(runtime->options.app, runtime->allocator, error);
    bool has_app = runtime->options.app != NULL;
    runtime->options.app = NULL; /* it was only borrowed */
    if (!runtime->search || !crash_memory_start(runtime, has_app, error))
        return false;
    sheaf_search_allow_sources(runtime->search, runtime->options.build_sources);
    search_forbid_threads(runtime->search, runtime->options.no_threads);
    if (!host)
        return true;
    return search_add_resident(runtime->search, host, SHEAF_ORIGIN_HOST, error);
}

static bool take_signers(sheaf_runtime *runtime, sheaf_error **error)
{
    const char *const *borrowed = runtime->options.trusted_signers;
    runtime->options.trusted_signers = NULL;
    if (!borrowed)
        return true;
    if (!keyring_fill(&runtime->signers, runtime->allocator, borrowed, error))
        return false;
    buffer keys = {.allocator = runtime->allocator};
    keyring_print(&runtime->signers, &keys);
    bool ok;
    if (keys.failed)
        ok = fail_memory(error);
    else
        ok = search_set_signers(runtime->search, buffer_text(&keys), error);
    buffer_free(&keys);
    return ok;
}

static bool start_watch(sheaf_runtime *runtime, sheaf_error **error)
{
    if (!runtime->options.watch)
        return true;
    runtime->watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (runtime->watch < 0)
        return fail_errno(error, "cannot watch the module folders");
    return sheaf_runtime_rescan(runtime, NULL, error);
}

sheaf_runtime *sheaf_runtime_new_sized(const sheaf_options *options, size_t options_size, sheaf_error **error)
{
    sheaf_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_options", error))
        return NULL;
    if (!chosen.allocator.allocate != !chosen.allocator.release) {
        fail(error, SHEAF_ERROR_USAGE, "an allocator needs both of its functions, .allocate and .release");
        return NULL;
    }
    sheaf_runtime *runtime = memory_new(&chosen.allocator, 1, sizeof *runtime);
    if (!runtime) {
        fail_memory(error);
        return NULL;
    }
    fill_limits(&chosen.limits);
    runtime->options = chosen;
    runtime->allocator = &runtime->options.allocator;
    runtime->host_extent = image_extent_of(chosen.host);
    runtime->watch = -1;
    runtime->references = 1;
    make_recursive(&runtime->mutex);
    if (!choose_journal_folder(runtime, error) || !start_search(runtime, error) || !take_signers(runtime, error) ||
        !start_watch(runtime, error)) {
        sheaf_runtime_unref(runtime);
        return NULL;
    }
    return runtime;
}

sheaf_runtime *sheaf_runtime_ref(sheaf_runtime *runtime)
{
    runtime->references++;
    return runtime;
}

void sheaf_runtime_unref(sheaf_runtime *runtime)
{
    if (!runtime)
        return;
    if (--runtime->references > 0)
        return;
    runtime->references = 1; /* the last hooks may still open and close documents */
    runtime_lock(runtime);
    unload_all(runtime);
    listeners_end(runtime, NULL);
    client_data_release(&runtime->client);
    runtime_unlock(runtime);

    assert(runtime->modules.count == 0 && runtime->retired_count == 0 && !runtime->scopes.first);
    sheaf_allocator allocator = runtime->options.allocator;
    sheaf_catalog_unref(runtime->catalog);
    sheaf_catalog_unref(runtime->last_reported);
    sources_forget_all(runtime);
    sheaf_search_free(runtime->search);
    file_close(runtime->watch);
    pthread_mutex_destroy(&runtime->mutex);
    hash_map_free(&allocator, &runtime->modules_by_identity);
    memory_free(&allocator, runtime->journal_folder);
    memory_free(&allocator, runtime->signers.keys);
    memory_free(&allocator, runtime->modules.items);
    memory_free(&allocator, runtime->listeners.items);
    memory_free(&allocator, runtime);
}
