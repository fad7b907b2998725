/* The trial before a module's first load. A verdict is a file in the cache, named after the path of the code:
 *
 *     file_stamp    of the code that was tried
 *     text          why it is refused; nothing if it is not */
#include "base/hash_map.h"
#include "catalog/scan/index.h"
#include "catalog/search.h"
#include "loader/trial/trial.h"

#include <inttypes.h>
#include <string.h>

typedef struct hearing {
    buffer verdict;
    bool incomplete; /* what it lacks may be installed tomorrow */
} hearing;

static void hear(void *context, sheaf_trial_result result, const char *message)
{
    hearing *heard = context;
    if (result == SHEAF_TRIAL_CRASHED || result == SHEAF_TRIAL_HUNG)
        buffer_puts(&heard->verdict, message);
    heard->incomplete |= result == SHEAF_TRIAL_UNLOADABLE;
}

static bool recall(const char *file, const file_stamp *stamp, buffer *verdict)
{
    return file && file_read_whole(file, verdict, NULL) && verdict->size >= sizeof *stamp &&
           memcmp(verdict->bytes, stamp, sizeof *stamp) == 0;
}

static bool reach_verdict(const sheaf_module_info *module, const sheaf_module_info *code, const char *file,
                          hearing *heard, sheaf_error **error)
{
    const file_stamp *stamp = &description_of(code)->stamp;
    if (recall(file, stamp, &heard->verdict))
        return true;
    buffer_truncate(&heard->verdict, 0);
    buffer_add(&heard->verdict, stamp, sizeof *stamp);
    bool racy = stamp_is_racy(stamp, stamp_clock());
    if (!sheaf_trial_run(module, NULL, hear, heard, error))
        return false;
    if (heard->verdict.failed)
        return fail_memory(error);
    if (file && !racy && !heard->incomplete && info_is_current(code))
        file_replace(file, heard->verdict.bytes, heard->verdict.size, NULL);
    return true;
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
    const char *folder = cache_folder_make(&arena, "trials", NULL);
    const char *file = folder ? arena_printf(&arena, "%s/%016" PRIx64, folder, hash_text(0, code->file)) : NULL;
    hearing heard = {.verdict.allocator = &system_allocator};
    bool allowed = arena.failed ? fail_memory(error) : reach_verdict(module, code, file, &heard, error);
    if (allowed && heard.verdict.size > sizeof(file_stamp))
        allowed = fail(error, SHEAF_ERROR_UNRESOLVED, "in a trial %s", heard.verdict.bytes + sizeof(file_stamp));
    buffer_free(&heard.verdict);
    arena_free(&arena);
    sheaf_module_info_unref(code);
    return allowed;
}
