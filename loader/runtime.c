/* Making and freeing a runtime, and its lock. */
#include "loader/live/module.h"

#include "base/arguments.h"
#include "base/text.h"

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

static bool start_search(sheaf_runtime *runtime, sheaf_error **error)
{
    const sheaf_entry *host = runtime->options.host;
    runtime->search = sheaf_search_new(runtime->options.app, runtime->allocator, error);
    runtime->options.app = NULL; /* it was only borrowed */
    if (!runtime->search)
        return false;
    sheaf_search_allow_sources(runtime->search, runtime->options.build_sources);
    search_forbid_threads(runtime->search, runtime->options.no_threads);
    return !host || search_add_resident(runtime->search, host, SHEAF_ORIGIN_HOST, error);
}

static bool take_signers(sheaf_runtime *runtime, sheaf_error **error)
{
    const char *const *borrowed = runtime->options.trusted_signers;
    runtime->options.trusted_signers = NULL;
    if (!borrowed || !keyring_fill(&runtime->signers, runtime->allocator, borrowed, error))
        return !borrowed;
    buffer keys = {.allocator = runtime->allocator};
    keyring_spell(&runtime->signers, &keys);
    bool ok = keys.failed ? fail_memory(error) : search_set_signers(runtime->search, buffer_text(&keys), error);
    buffer_free(&keys);
    return ok;
}

static bool start_watch(sheaf_runtime *runtime, sheaf_error **error)
{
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
    if (start_search(runtime, error) && take_signers(runtime, error) && (!chosen.watch || start_watch(runtime, error)))
        return runtime;
    sheaf_runtime_unref(runtime);
    return NULL;
}

sheaf_runtime *sheaf_runtime_ref(sheaf_runtime *runtime)
{
    runtime->references++;
    return runtime;
}

void sheaf_runtime_unref(sheaf_runtime *runtime)
{
    if (!runtime || --runtime->references > 0)
        return;
    runtime->references = 1; /* the last hooks may still open and close documents */
    runtime_lock(runtime);
    unload_all(runtime);
    listeners_end(runtime, NULL);
    client_data_release(&runtime->client);
    runtime_unlock(runtime);

    sheaf_allocator allocator = runtime->options.allocator;
    sheaf_catalog_unref(runtime->catalog);
    sheaf_catalog_unref(runtime->reported);
    sheaf_search_free(runtime->search);
    file_close(runtime->watch);
    pthread_mutex_destroy(&runtime->mutex);
    hash_map_free(&allocator, &runtime->instances);
    memory_free(&allocator, runtime->signers.keys);
    memory_free(&allocator, runtime->modules.items);
    memory_free(&allocator, runtime->listeners.items);
    memory_free(&allocator, runtime);
}

void runtime_lock(sheaf_runtime *runtime)
{
    pthread_mutex_lock(&runtime->mutex);
    runtime->depth++;
}

void runtime_unlock(sheaf_runtime *runtime)
{
    if (runtime->depth == 1 && runtime->sweep_due)
        unload_retired(runtime);
    runtime->depth--;
    pthread_mutex_unlock(&runtime->mutex);
}

void runtime_log(const sheaf_runtime *runtime, sheaf_log_level level, const char *format, ...)
{
    if (!runtime->options.log)
        return;
    buffer line = {.allocator = runtime->allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf_printable(&line, format, arguments);
    va_end(arguments);
    if (!line.failed)
        runtime->options.log(runtime->options.context, level, buffer_text(&line));
    buffer_free(&line);
}

uint64_t runtime_load_count(const sheaf_runtime *runtime)
{
    return runtime->load_count;
}

const sheaf_allocator *runtime_allocator(const sheaf_runtime *runtime)
{
    return runtime->allocator;
}

const sheaf_limits *runtime_limits(const sheaf_runtime *runtime)
{
    return &runtime->options.limits;
}

bool runtime_may_use_threads(const sheaf_runtime *runtime)
{
    return !runtime->options.no_threads;
}

/* `make` may run hooks that ask for the same thing, and get there first. */
void client_data_fill(client_data *kept, client_data_make_fn *make, void *context, sheaf_error **error)
{
    client_data made = {0};
    if (kept->data || !make(context, &made, error))
        return;
    if (kept->data)
        client_data_release(&made);
    else
        *kept = made;
}

void client_data_release(client_data *kept)
{
    client_data released = *kept;
    *kept = (client_data){0};
    if (released.release)
        released.release(released.data);
}

void *runtime_client_data(sheaf_runtime *runtime, client_data_make_fn *make, void *context, sheaf_error **error)
{
    runtime_lock(runtime);
    client_data_fill(&runtime->client, make, context, error);
    void *data = runtime->client.data;
    runtime_unlock(runtime);
    return data;
}
