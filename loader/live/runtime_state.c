/* A runtime's lock, its log, and what the higher floors may read of it. */
#include "loader/live/runtime_state.h"

#include "base/text.h"
#include "loader/crash_mark.h"
#include "loader/load/unload.h"

void runtime_lock(sheaf_runtime *runtime)
{
    pthread_mutex_lock(&runtime->mutex);
    if (runtime->lock_depth++ == 0)
        atomic_store_explicit(&runtime->lock_holder, pthread_self(), memory_order_relaxed);
}

void runtime_unlock(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    if (runtime->lock_depth == 1 && runtime->unload_due)
        unload_retired(runtime);
    if (--runtime->lock_depth == 0) {
        assert(!runtime->is_unloading && runtime->publish_depth == 0);
        atomic_store_explicit(&runtime->lock_holder, 0, memory_order_relaxed);
    }
    pthread_mutex_unlock(&runtime->mutex);
}

void runtime_log(const sheaf_runtime *runtime, sheaf_log_level level, const char *format, ...)
{
    assert(runtime_is_locked(runtime));
    if (!runtime->options.log)
        return;
    buffer line = {.allocator = runtime->allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf_printable(&line, format, arguments);
    va_end(arguments);
    crash_mark hosts_own = {0};
    crash_mark_begin(&hosts_own);
    if (!line.failed)
        runtime->options.log(runtime->options.context, level, buffer_text(&line));
    crash_mark_end(&hosts_own);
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

const sheaf_options *runtime_options(const sheaf_runtime *runtime)
{
    return &runtime->options;
}

const sheaf_limits *runtime_limits(const sheaf_runtime *runtime)
{
    return &runtime->options.limits;
}

bool runtime_may_use_threads(const sheaf_runtime *runtime)
{
    return !runtime->options.no_threads;
}

const char *runtime_journal_folder(const sheaf_runtime *runtime)
{
    return runtime->journal_folder;
}

void runtime_warn(sheaf_runtime *runtime, const char *message)
{
    runtime_lock(runtime);
    runtime_log(runtime, SHEAF_LOG_WARNING, "%s", message);
    runtime_unlock(runtime);
}
