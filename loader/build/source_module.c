#include "loader/build/source_module.h"

#include "base/replace.h"
#include "base/text.h"
#include "catalog/search.h"
#include "loader/build/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CODE_ENDING ".so"
#define LIST_ENDING ".records"

enum {
    MOST_QUOTED = 2000 /* bytes of the compiler's messages, after which no further line is begun */
};

/* A report's reason is one line, so only the errors are quoted, without the indented excerpts of source. */
static bool is_worth_quoting(const char *line)
{
    return line[0] && line[0] != ' ' && !strstr(line, ": warning: ") && !strstr(line, ": note: ");
}

/* Hands `cause` over to `error`, with what the compiler said after it. */
static void fail_quoting_compiler(module_build *build, sheaf_error *cause, sheaf_error **error)
{
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY || build->messages.size == 0) {
        fail_with(error, cause);
        return;
    }
    buffer quote = {.allocator = &build->arena.allocator};
    for (char *rest = build->messages.bytes; rest && quote.size < MOST_QUOTED;) {
        const char *line = strsep(&rest, "\n");
        if (is_worth_quoting(line))
            buffer_printf(&quote, "%s%s", quote.size ? " | " : ": ", line);
    }
    if (quote.failed)
        fail_memory(error);
    else
        fail(error, sheaf_error_code(cause), "%s%s", sheaf_error_message(cause), buffer_text(&quote));
    sheaf_error_free(cause);
    buffer_free(&quote);
}

/* Another process may have got there first, and be loading its file by now; then that one stays. Sets errno. */
static bool move_into_cache(const char *library, const char *file)
{
    if (!file_sync(AT_FDCWD, library))
        return false;
    if (swap_succeeded(swap_names(AT_FDCWD, library, file, SWAP_IF_UNUSED)))
        return true;
    return errno == EEXIST;
}

static bool compile_into_cache(module_build *build, const char *key, const char *file, sheaf_error **error)
{
    const char *library = build_run(build, error);
    if (!library)
        return false;
    char key_after[BUILD_KEY_SIZE];
    if (!build_key(build, key_after, error))
        return false;
    if (!text_equal(key, key_after))
        return fail(error, SHEAF_ERROR_CHANGED, "its sources changed while they were being compiled; try again");
    if (!move_into_cache(library, file))
        return fail_errno(error, "cannot write %s", file);
    return true;
}

/* A file that is absent or damaged gets a description with a fault. */
static const sheaf_module_info *describe(memory_arena *arena, const char *file, sheaf_error **error)
{
    module_description *description = NULL;
    if (!arena->failed)
        description = description_read(&arena->allocator, &(module_location){.file = file, .has_class_list = true});
    if (!description) {
        fail_memory(error);
        return NULL;
    }
    return &description->info;
}

static const sheaf_module_info *find_or_compile(module_build *build, const char *cache, sheaf_error **error)
{
    char key[BUILD_KEY_SIZE];
    if (!build_key(build, key, error))
        return NULL;
    const char *file = arena_printf(&build->arena, "%s/%s" CODE_ENDING, cache, key);
    const sheaf_module_info *code = describe(&build->arena, file, error);
    if (!code || !code->fault[0])
        return code;
    if (description_of(code)->stamp.inode)
        unlink(file); /* it is there, but damaged */
    sheaf_module_info_unref(code);
    if (!compile_into_cache(build, key, file, error))
        return NULL;
    return describe(&build->arena, file, error);
}

static const sheaf_module_info *build_in_cache(memory_arena *arena, const char *sources, const char *const *flags,
                                               build_inputs *inputs, sheaf_error **error)
{
    char real[PATH_MAX]; /* paths are part of the key, and sources may be reached by several */
    inputs_add_file(inputs, sources);
    if (realpath(sources, real))
        sources = real;
    const char *cache = cache_folder_make(arena, "compiled", error);
    if (!cache)
        return NULL;
    module_build build;
    sheaf_error *cause = NULL;
    const sheaf_module_info *code = NULL;
    if (build_begin(&build, &arena->allocator, sources, flags, cache, inputs, &cause))
        code = find_or_compile(&build, cache, &cause);
    if (!code)
        fail_quoting_compiler(&build, cause, error);
    build_end(&build);
    return code;
}

const sheaf_module_info *source_build(const sheaf_allocator *allocator, const char *sources, const char *const *flags,
                                      build_inputs *inputs, sheaf_error **error)
{
    uint64_t began = stamp_clock();
    memory_arena arena = {.allocator = *allocator};
    const sheaf_module_info *code = build_in_cache(&arena, sources, flags, inputs, error);
    arena_free(&arena);
    if (!inputs)
        return code;
    inputs_finish(inputs, began);
    if (code && inputs->arena.failed) {
        sheaf_module_info_unref(code);
        fail_memory(error);
        return NULL;
    }
    return code;
}

const sheaf_module_info *source_check(const sheaf_module_info *module, const sheaf_module_info *code,
                                      sheaf_error **error)
{
    if (!code || (!code->fault[0] && description_matches_compiled(module, code)))
        return code;
    if (source_is_described_in_cache(module))
        fail(error, SHEAF_ERROR_CHANGED, "its code in the cache has changed while it was being loaded; try again");
    else
        fail(error, SHEAF_ERROR_UNRESOLVED,
             "its sources do not declare what its class list says; make it again with \"sheaf build --source\", from a "
             "folder outside the package that has those sources and its resources");
    sheaf_module_info_unref(code);
    return NULL;
}

const char *source_folder(memory_arena *arena, const char *package)
{
    return arena_printf(arena, "%s/" SHEAF_PACKAGE_SOURCES, package);
}

static const char *with_ending(memory_arena *arena, const char *file, const char *old_ending, const char *ending)
{
    return arena_printf(arena, "%.*s%s", (int)(strlen(file) - strlen(old_ending)), file, ending);
}

const char *source_class_list(memory_arena *arena, const sheaf_module_info *code)
{
    return with_ending(arena, code->file, CODE_ENDING, LIST_ENDING);
}

bool source_is_described_in_cache(const sheaf_module_info *module)
{
    return module->origin == SHEAF_ORIGIN_SOURCE && !text_equal(basename(module->file), SHEAF_PACKAGE_CLASS_LIST);
}

const sheaf_module_info *source_compiled(const sheaf_allocator *allocator, const sheaf_module_info *module,
                                         const char *const *flags, sheaf_error **error)
{
    memory_arena arena = {.allocator = *allocator};
    const char *sources = source_folder(&arena, module->package);
    const sheaf_module_info *code = NULL;
    if (arena.failed)
        fail_memory(error);
    else if (source_is_described_in_cache(module))
        code = describe(&arena, with_ending(&arena, module->file, LIST_ENDING, CODE_ENDING), error);
    else
        code = source_build(allocator, sources, flags, NULL, error);
    arena_free(&arena);
    return source_check(module, code, error);
}
