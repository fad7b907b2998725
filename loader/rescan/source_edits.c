/* Each new build gets a class list in the cache, which the search reads in place of the package's own. To the rest of
 * the loader that is a module's file being replaced, and a build that fails replaces nothing. */
#include "loader/rescan/source_edits.h"

#include "base/path.h"
#include "base/text.h"
#include "loader/build/source_module.h"
#include "loader/live/runtime_state.h"
#include "loader/rescan/watch.h"

#include <stdlib.h>

typedef struct followed_sources {
    struct followed_sources *next;
    memory_arena arena;              /* holds this struct and its texts */
    const char *path, *package;      /* as in sheaf_module_info; bare sources are their own package */
    const char *sources;             /* the file or folder to compile */
    const char *own_list;            /* the package's class list; NULL for bare sources */
    file_stamp own_stamp;            /* of that. Any other means a package that the policy has not seen. */
    const sheaf_module_info *listed; /* declares what that list does */
    const sheaf_module_info *code;   /* the last build that succeeded, or NULL */
    build_inputs inputs;             /* of the last that was tried */
    uint64_t failure;                /* a hash of the message that it failed with, or 0 */
} followed_sources;

/* ---- The list ---- */

static followed_sources *find_followed(const sheaf_runtime *runtime, const char *package)
{
    followed_sources *followed = runtime->sources;
    while (followed && !text_equal(followed->package, package))
        followed = followed->next;
    return followed;
}

/* `listed` describes the source package at `path`, and is NULL for bare sources. */
static followed_sources *followed_new(const sheaf_runtime *runtime, const char *path, const sheaf_module_info *listed,
                                      sheaf_error **error)
{
    followed_sources model = {.arena.allocator = *runtime->allocator, .inputs.arena.allocator = *runtime->allocator};
    followed_sources *followed = arena_new(&model.arena, 1, sizeof model);
    model.path = path_trimmed(&model.arena, path);
    model.sources = model.package = path_absolute(&model.arena, listed ? listed->package : path);
    if (listed) {
        model.sources = source_folder(&model.arena, model.package);
        model.own_list = arena_strdup(&model.arena, listed->file);
        model.own_stamp = description_of(listed)->stamp;
    }
    if (model.arena.failed) {
        arena_free(&model.arena);
        fail_memory(error);
        return NULL;
    }
    model.listed = listed ? sheaf_module_info_ref(listed) : NULL;
    *followed = model;
    return followed;
}

static void followed_free(followed_sources *followed)
{
    sheaf_module_info_unref(followed->listed);
    sheaf_module_info_unref(followed->code);
    arena_free(&followed->inputs.arena);
    memory_arena arena = followed->arena;
    arena_free(&arena);
}

static void follow(sheaf_runtime *runtime, followed_sources *followed)
{
    followed->next = runtime->sources;
    runtime->sources = followed;
}

void sources_forget_all(sheaf_runtime *runtime)
{
    while (runtime->sources) {
        followed_sources *followed = runtime->sources;
        runtime->sources = followed->next;
        followed_free(followed);
    }
}

/* ---- Building ---- */

static bool watch_each(sheaf_runtime *runtime, const name_list *paths, sheaf_error **error)
{
    EACH (path, *paths)
        if (!watch_path(runtime, *path, error))
            return false;
    return true;
}

/* The inputs are watched even if it fails, since the cure will be an edit of them. */
static const sheaf_module_info *build_and_watch(sheaf_runtime *runtime, followed_sources *followed, sheaf_error **error)
{
    build_inputs *inputs = &followed->inputs;
    arena_free(&inputs->arena);
    *inputs = (build_inputs){.arena.allocator = *runtime->allocator};
    if (!watch_path(runtime, followed->sources, error))
        return NULL;
    const sheaf_module_info *code =
        source_build(runtime->allocator, followed->sources, runtime->options.build_flags, inputs, error);
    if (watch_each(runtime, &inputs->files, error) && watch_each(runtime, &inputs->folders, error))
        return code;
    sheaf_module_info_unref(code);
    return NULL;
}

static void replace_description(const sheaf_module_info **kept, const sheaf_module_info *module)
{
    sheaf_module_info_ref(module);
    sheaf_module_info_unref(*kept);
    *kept = module;
}

/* ---- Offering a build to the search ---- */

static bool replace_keeping_mode(const char *file, const void *bytes, size_t size, sheaf_error **error)
{
    struct stat old;
    if (stat(file, &old) != 0)
        return fail_errno(error, "cannot read %s", file);
    if (!file_replace(file, bytes, size, error))
        return false;
    chmod(file, old.st_mode); /* not every file system has modes */
    return true;
}

/* So that other processes, and this one's next start, agree with the edited sources. */
static void update_own_list(const sheaf_runtime *runtime, followed_sources *followed, const void *list, size_t size)
{
    if (!followed->own_list || description_matches_compiled(followed->listed, followed->code))
        return;
    sheaf_error *cause = NULL;
    if (replace_keeping_mode(followed->own_list, list, size, &cause)) {
        followed->own_stamp = stamp_of_path(followed->own_list);
        replace_description(&followed->listed, followed->code);
        return;
    }
    runtime_log(runtime, SHEAF_LOG_WARNING, "the class list of %s is out of date: %s", followed->path,
                sheaf_error_message(cause));
    sheaf_error_free(cause);
}

static bool check_declarations(const void *list, size_t size, sheaf_error **error)
{
    const sheaf_module_info *module = sheaf_module_info_parse(list, size, error);
    if (!module)
        return false;
    bool is_sound = !module->fault[0];
    if (!is_sound)
        fail(error, SHEAF_ERROR_UNRESOLVED, "%s", module->fault);
    sheaf_module_info_unref(module);
    return is_sound;
}

/* A list that is there keeps its stamp, by which other processes know the build. */
static bool store_list(const char *file, const void *list, size_t size, sheaf_error **error)
{
    return stamp_of_path(file).size == size || file_replace(file, list, size, error);
}

static bool offer_list(sheaf_runtime *runtime, const followed_sources *followed, const sheaf_module_info *code,
                       const void *list, size_t size, sheaf_error **error)
{
    memory_arena arena = {.allocator = *runtime->allocator};
    search_build build = {followed->package, source_class_list(&arena, code), .is_bare = !followed->own_list};
    bool ok = arena.failed ? fail_memory(error) : store_list(build.class_list, list, size, error);
    if (ok)
        ok = search_set_build(runtime->search, followed->path, build, error);
    arena_free(&arena);
    return ok;
}

static bool offer(sheaf_runtime *runtime, followed_sources *followed, const sheaf_module_info *code,
                  sheaf_error **error)
{
    if (code->fault[0])
        return fail(error, SHEAF_ERROR_UNRESOLVED, "%s", code->fault);
    size_t size;
    void *list = sheaf_class_list_read(code->file, &size, error);
    if (!list)
        return false;
    bool ok = check_declarations(list, size, error) && offer_list(runtime, followed, code, list, size, error);
    if (ok) {
        replace_description(&followed->code, code);
        update_own_list(runtime, followed, list, size);
    }
    free(list);
    return ok;
}

static bool rebuild(sheaf_runtime *runtime, followed_sources *followed, sheaf_error **error)
{
    const sheaf_module_info *code = build_and_watch(runtime, followed, error);
    if (!code)
        return false;
    bool is_first_build = followed->code && text_equal(followed->code->file, code->file) &&
                          !search_build_of(runtime->search, followed->package);
    bool ok = is_first_build || offer(runtime, followed, code, error);
    sheaf_module_info_unref(code);
    return ok;
}

const sheaf_module_info *sources_code(sheaf_runtime *runtime, const sheaf_module_info *module, sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    followed_sources *followed = find_followed(runtime, module->package);
    if (source_is_described_in_cache(module) || (followed && followed->code))
        return source_compiled(runtime->allocator, module, runtime->options.build_flags, error);
    if (!followed) {
        followed = followed_new(runtime, module->path, module, error);
        if (!followed)
            return NULL;
        follow(runtime, followed);
    }
    const sheaf_module_info *code = build_and_watch(runtime, followed, error);
    if (!code)
        return NULL;
    replace_description(&followed->code, code);
    if (!runtime->options.watch || description_matches_compiled(module, code))
        return source_check(module, code, error);
    /* It was edited before its first need. The plan, and the policy's answer, were for what it declared before. */
    if (offer(runtime, followed, code, error))
        fail(error, SHEAF_ERROR_CHANGED, "its sources have come to declare something else; try again");
    sheaf_module_info_unref(code);
    return NULL;
}

bool sources_add_bare(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    if (runtime->signers.keys)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "%s is source code, and the application loads only signed code",
                    path);
    if (!runtime->options.build_sources)
        return fail(error, SHEAF_ERROR_UNRESOLVED,
                    "%s has to be compiled first: use \"sheaf build\", or give the runtime .build_sources", path);
    followed_sources *followed = followed_new(runtime, path, NULL, error);
    if (!followed)
        return false;
    sheaf_error *cause = NULL;
    if (!rebuild(runtime, followed, &cause)) {
        followed_free(followed);
        return fail_because(error, cause, "cannot build %s", path);
    }
    follow(runtime, followed);
    return true;
}

/* ---- Noticing edits ---- */

/* Anyone may delete the cache. */
static bool has_left_cache(const sheaf_runtime *runtime, const followed_sources *followed)
{
    const search_build *build = search_build_of(runtime->search, followed->package);
    if (!build || followed->failure)
        return false;
    return !description_is_current(followed->code) || !stamp_of_path(build->class_list).inode;
}

static bool is_due(const sheaf_runtime *runtime, const followed_sources *followed, scan_extent extent)
{
    const build_inputs *inputs = &followed->inputs;
    if (!stamp_of_path(followed->sources).inode)
        return false; /* an editor may be between two renamings */
    if (extent == SCAN_EVERY_FILE && (inputs->is_racy || !inputs->has_headers))
        return true;
    return inputs_have_changed(inputs) || has_left_cache(runtime, followed);
}

/* One save can take several steps, each of which is noticed, so a message is not repeated. */
static bool rebuild_or_log(sheaf_runtime *runtime, followed_sources *followed, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    uint64_t earlier_failure = followed->failure;
    followed->failure = 0;
    if (rebuild(runtime, followed, &cause))
        return true;
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY) {
        followed->inputs.stamps++; /* so it is still due */
        return fail_with(error, cause);
    }
    followed->failure = hash_text(0, sheaf_error_message(cause)) | 1;
    if (followed->failure != earlier_failure)
        runtime_log(runtime, SHEAF_LOG_WARNING, "%s does not build%s: %s", followed->path,
                    followed->code ? ", so its old code stays" : "", sheaf_error_message(cause));
    sheaf_error_free(cause);
    return true;
}

static bool is_another_package(const followed_sources *followed)
{
    if (!followed->own_list)
        return false;
    file_stamp now = stamp_of_path(followed->own_list);
    return !file_stamp_equal(&now, &followed->own_stamp);
}

/* A package that was replaced as a whole is new, and is compiled only once the policy has allowed it. */
static void forget_replaced_packages(sheaf_runtime *runtime)
{
    followed_sources **link = &runtime->sources;
    while (*link) {
        followed_sources *followed = *link;
        if (!is_another_package(followed)) {
            link = &followed->next;
            continue;
        }
        *link = followed->next;
        search_forget_build(runtime->search, followed->package);
        followed_free(followed);
    }
}

bool sources_rebuild_edited(sheaf_runtime *runtime, scan_extent extent, sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    if (runtime->is_rebuilding || runtime->is_closing)
        return true;
    forget_replaced_packages(runtime);
    runtime->is_rebuilding = true;
    bool ok = true;
    for (followed_sources *followed = runtime->sources; ok && followed; followed = followed->next)
        if (is_due(runtime, followed, extent))
            ok = rebuild_or_log(runtime, followed, error);
    runtime->is_rebuilding = false;
    return ok;
}

bool sources_were_rebuilt(const sheaf_runtime *runtime, const sheaf_module_info *module)
{
    assert(runtime_is_locked(runtime));
    if (module->origin != SHEAF_ORIGIN_SOURCE)
        return false;
    const search_build *build = search_build_of(runtime->search, module->package);
    return build ? !text_equal(build->class_list, module->file) : source_is_described_in_cache(module);
}
