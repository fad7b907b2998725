/* The trial before a module's first load. A verdict is a file in the cache, named by the keys of catalog/crashes.h as
 * MODULE-PROGRAM:
 *
 *     8 bytes       a hash of the code's path and stamp, and of the dynamic linker's variables
 *     text, NUL     why it is refused; nothing if it is not
 *     files         all the code that took part, listed as in a crash */
#include "base/stable_hash.h"
#include "catalog/search.h"
#include "loader/crash/crash_memory.h"
#include "loader/crash_mark.h"
#include "loader/live/runtime_state.h"
#include "loader/trial/trial_run.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

typedef struct trial_verdict {
    memory_arena arena;
    const sheaf_module_info *module, *code;
    const sheaf_runtime *runtime; /* NULL if the host has called the policy for reasons of its own */
    const sheaf_entry *host;      /* or NULL */
    const char *file;             /* NULL if there is no cache */
    uint64_t key;                 /* what that begins with */
    buffer content;               /* as in the file */
    bool may_change;              /* the module could not be loaded, and what it lacks may be installed tomorrow */
    bool is_kept;                 /* in the file */
} trial_verdict;

static void add_result(void *context, sheaf_trial_result result, const char *message)
{
    trial_verdict *verdict = context;
    if (result == SHEAF_TRIAL_CRASHED || result == SHEAF_TRIAL_HUNG)
        buffer_puts(&verdict->content, message);
    if (result == SHEAF_TRIAL_UNLOADABLE)
        verdict->may_change = true;
}

/* Tells whether the file holds a verdict whose causes are all as they were. */
static bool read_cached(trial_verdict *verdict)
{
    if (!verdict->file || !file_read_whole(verdict->file, &verdict->content, NULL))
        return false;
    cursor in = {.next = (const uint8_t *)verdict->content.bytes, .left = verdict->content.size};
    if (cursor_number(&in, sizeof verdict->key) != verdict->key || in.failed)
        return false;
    return cursor_take(&in, strnlen((const char *)in.next, in.left) + 1) && listed_files_are_unchanged(in);
}

/* The file that the host's classes can be read from, or NULL: an update may have replaced it, say. */
static const char *host_file(memory_arena *arena, const sheaf_entry *host)
{
    Dl_info info;
    void *file = NULL;
    if (!host || !dladdr1(host, &info, &file, RTLD_DL_LINKMAP))
        return NULL;
    const char *name = ((const struct link_map *)file)->l_name;
    char real[PATH_MAX];
    if (!realpath(name[0] ? name : "/proc/self/exe", real))
        return NULL;
    size_t size;
    void *records = sheaf_class_list_read(real, &size, NULL);
    const char *path = records ? arena_strdup(arena, real) : NULL;
    free(records);
    return path;
}

static bool make_trial(trial_verdict *verdict, sheaf_error **error)
{
    buffer_truncate(&verdict->content, 0);
    buffer_add(&verdict->content, &verdict->key, sizeof verdict->key);
    sheaf_trial_options options = {.host = host_file(&verdict->arena, verdict->host)};
    if (verdict->arena.failed)
        return fail_memory(error);
    trial_grounds grounds = {.files.allocator = &system_allocator, .may_not_last = verdict->host && !options.host};
    bool ok = trial_run_with_grounds(verdict->module, &options, add_result, verdict, &grounds, error);
    buffer_add(&verdict->content, "", 1);
    buffer_add(&verdict->content, grounds.files.bytes, grounds.files.size);
    buffer_free(&grounds.files);
    if (!ok)
        return false;
    if (verdict->content.failed)
        return fail_memory(error);
    if (verdict->file && !grounds.may_not_last && !verdict->may_change && description_is_current(verdict->code))
        verdict->is_kept = file_replace(verdict->file, verdict->content.bytes, verdict->content.size, NULL);
    return true;
}

static bool check_verdict(trial_verdict *verdict, sheaf_error **error)
{
    memory_arena *arena = &verdict->arena;
    const char *folder = cache_folder_make(arena, "trials", NULL);
    if (folder)
        verdict->file = arena_printf(arena, "%s/%016" PRIx64 "-%016" PRIx64, folder, crash_module_key(verdict->module),
                                     crash_program_key());
    if (arena->failed)
        return fail_memory(error);
    verdict->key = stable_hash_text(crash_build_key(verdict->code) ^ crash_linker_key(), verdict->code->file);
    verdict->is_kept = read_cached(verdict);
    if (!verdict->is_kept && !make_trial(verdict, error))
        return false;
    const char *refusal = verdict->content.bytes + sizeof verdict->key;
    if (!refusal[0])
        return true;
    cursor files = {.next = (const uint8_t *)verdict->content.bytes, .left = verdict->content.size};
    cursor_take(&files, sizeof verdict->key + strlen(refusal) + 1);
    if (verdict->runtime && verdict->is_kept)
        crash_memory_note_refusal(verdict->runtime, verdict->module, files);
    return fail(error, SHEAF_ERROR_UNRESOLVED, "in a trial %s. %s", refusal, crash_advice(arena, verdict->module));
}

static sheaf_runtime *asking_runtime(void)
{
    const crash_mark *mark = crash_this_thread.mark;
    return mark ? mark->asking : NULL;
}

bool sheaf_trial_policy(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    (void)context;
    sheaf_runtime *runtime = asking_runtime();
    if (runtime)
        runtime->notes_crashes = true; /* a trial cannot foresee them all */
    sheaf_error *cause = NULL;
    const sheaf_module_info *code = trial_code(module, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    if (!code)
        return true; /* the loader will say why it cannot be loaded */
    trial_verdict verdict = {.module = module,
                             .code = code,
                             .runtime = runtime,
                             .host = runtime ? runtime->options.host : NULL,
                             .content.allocator = &system_allocator};
    bool allowed = check_verdict(&verdict, error);
    buffer_free(&verdict.content);
    arena_free(&verdict.arena);
    sheaf_module_info_unref(code);
    return allowed;
}
