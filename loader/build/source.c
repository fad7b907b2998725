#include "loader/build/source.h"

#include "base/text.h"
#include "catalog/search.h"
#include "loader/build/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_QUOTED = 2000 /* bytes of the compiler's messages, after which no further line is begun */
};

/* A report's reason is one line, so the excerpts of source, which are indented, are left out. */
static void quote_compiler(build *job, sheaf_error *cause, sheaf_error **error)
{
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY || job->messages.size == 0) {
        fail_with(error, cause);
        return;
    }
    buffer words = {.allocator = &job->arena.allocator};
    for (char *rest = job->messages.bytes, *line; words.size < MOST_QUOTED && (line = strsep(&rest, "\n"));)
        if (line[0] && line[0] != ' ' && !strstr(line, ": warning: ") && !strstr(line, ": note: "))
            buffer_printf(&words, "%s%s", words.size ? " | " : ": ", line);
    if (words.failed)
        fail_memory(error);
    fail(error, sheaf_error_code(cause), "%s%s", sheaf_error_message(cause), buffer_text(&words));
    sheaf_error_free(cause);
    buffer_free(&words);
}

static bool compile_into_cache(build *job, const char *key, const char *file, sheaf_error **error)
{
    char key_after[BUILD_KEY_SIZE];
    const char *made = build_run(job, error);
    if (!made || !build_key(job, key_after, error))
        return false;
    if (!text_equal(key, key_after))
        return fail(error, SHEAF_ERROR_CHANGED, "its sources changed while they were being compiled; try again");
    /* Another process may have got there first, and be loading its file by now. */
    bool kept = file_sync(AT_FDCWD, made) && (renameat2(AT_FDCWD, made, AT_FDCWD, file, RENAME_NOREPLACE) == 0 ||
                                              errno == EEXIST || (errno == EINVAL && rename(made, file) == 0));
    return kept || fail_errno(error, "cannot write %s", file);
}

static const sheaf_module_info *describe(build *job, const char *file, sheaf_error **error)
{
    module_description *code =
        job->arena.failed ? NULL : info_read(&job->arena.allocator, &(module_location){.file = file});
    if (!code)
        fail_memory(error);
    return code ? &code->info : NULL;
}

static const sheaf_module_info *find_or_compile(build *job, const char *cache, sheaf_error **error)
{
    char key[BUILD_KEY_SIZE];
    if (!build_key(job, key, error))
        return NULL;
    const char *file = arena_printf(&job->arena, "%s/%s.so", cache, key);
    const sheaf_module_info *code = describe(job, file, error);
    if (!code || !code->fault[0])
        return code;
    if (description_of(code)->stamp.inode)
        unlink(file); /* it is damaged */
    sheaf_module_info_unref(code);
    return compile_into_cache(job, key, file, error) ? describe(job, file, error) : NULL;
}

const sheaf_module_info *source_compiled(const sheaf_allocator *allocator, const sheaf_module_info *module,
                                         const char *const *flags, sheaf_error **error)
{
    memory_arena arena = {.allocator = *allocator};
    char real[PATH_MAX]; /* paths are part of the key, and a package may be reached by several */
    const char *package = realpath(module->package, real) ? real : module->package;
    const char *sources = arena_printf(&arena, "%s/" SHEAF_PACKAGE_SOURCES, package);
    const char *cache = cache_folder_make(&arena, "compiled", error);
    const sheaf_module_info *code = NULL;
    if (cache) {
        build job;
        sheaf_error *cause = NULL;
        if (!build_begin(&job, allocator, sources, flags, cache, &cause) ||
            !(code = find_or_compile(&job, cache, &cause)))
            quote_compiler(&job, cause, error);
        build_end(&job);
    }
    arena_free(&arena);
    if (!code || (!code->fault[0] && description_of(code)->digest == description_of(module)->digest))
        return code;
    fail(error, SHEAF_ERROR_UNRESOLVED,
         "its sources do not declare what its class list says; make it again with \"sheaf build --source\"");
    sheaf_module_info_unref(code);
    return NULL;
}
