/* The trial before a module's first load. A verdict is a file in the cache, named after the path of the code:
 *
 *     file_stamp    of the code that was tried
 *     text          why it is refused; nothing if it is not */
#include "base/file.h"
#include "base/stable_hash.h"
#include "catalog/search.h"
#include "loader/trial/trial_run.h"

#include <inttypes.h>
#include <string.h>

typedef struct trial_verdict {
    buffer content;  /* as in its file */
    bool may_change; /* the module could not be loaded, and what it lacks may be installed tomorrow */
} trial_verdict;

static void add_result(void *context, sheaf_trial_result result, const char *message)
{
    trial_verdict *verdict = context;
    if (result == SHEAF_TRIAL_CRASHED || result == SHEAF_TRIAL_HUNG)
        buffer_puts(&verdict->content, message);
    if (result == SHEAF_TRIAL_UNLOADABLE)
        verdict->may_change = true;
}

/* Tells whether the file holds a verdict on the code that has this stamp. */
static bool read_cached(const char *file, const file_stamp *stamp, trial_verdict *verdict)
{
    if (!file_read_whole(file, &verdict->content, NULL))
        return false;
    return verdict->content.size >= sizeof *stamp && memcmp(verdict->content.bytes, stamp, sizeof *stamp) == 0;
}

/* `file` is NULL if there is no cache. */
static bool reach_verdict(const sheaf_module_info *module, const sheaf_module_info *code, const char *file,
                          trial_verdict *verdict, sheaf_error **error)
{
    const file_stamp *stamp = &description_of(code)->stamp;
    if (file && read_cached(file, stamp, verdict))
        return true;
    buffer_truncate(&verdict->content, 0);
    buffer_add(&verdict->content, stamp, sizeof *stamp);
    bool racy = stamp_is_racy(stamp, stamp_clock());
    if (!sheaf_trial_run(module, NULL, add_result, verdict, error))
        return false;
    if (verdict->content.failed)
        return fail_memory(error);
    if (file && !racy && !verdict->may_change && description_is_current(code))
        file_replace(file, verdict->content.bytes, verdict->content.size, NULL);
    return true;
}

/* NULL if the cache cannot be made. */
static const char *verdict_file(memory_arena *arena, const sheaf_module_info *code)
{
    const char *folder = cache_folder_make(arena, "trials", NULL);
    if (!folder)
        return NULL;
    return arena_printf(arena, "%s/%016" PRIx64, folder, stable_hash_text(0, code->file));
}

static bool check_verdict(memory_arena *arena, const sheaf_module_info *module, const sheaf_module_info *code,
                          sheaf_error **error)
{
    const char *file = verdict_file(arena, code);
    if (arena->failed)
        return fail_memory(error);
    trial_verdict verdict = {.content.allocator = &system_allocator};
    bool allowed = reach_verdict(module, code, file, &verdict, error);
    if (allowed && verdict.content.size > sizeof(file_stamp))
        allowed = fail(error, SHEAF_ERROR_UNRESOLVED, "in a trial %s", verdict.content.bytes + sizeof(file_stamp));
    buffer_free(&verdict.content);
    return allowed;
}

bool sheaf_trial_policy(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    (void)context;
    sheaf_error *cause = NULL;
    const sheaf_module_info *code = trial_code(module, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    if (!code)
        return true; /* the loader will say why it cannot be loaded */
    memory_arena arena = {0};
    bool allowed = check_verdict(&arena, module, code, error);
    arena_free(&arena);
    sheaf_module_info_unref(code);
    return allowed;
}
