/* A link's fields, and the folder that its path starts at. */
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/links.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- The link folder ---- */

const char *doc_link_folder(const sheaf_doc *doc)
{
    return doc->link_folder;
}

static bool keep_link_folder(sheaf_doc *doc, const char *path, size_t length, sheaf_error **error)
{
    char *copy = path ? memory_new(doc_allocator(doc), length + 1, 1) : NULL;
    if (path && !copy)
        return fail_memory(error);
    if (path)
        memcpy(copy, path, length);
    memory_free(doc_allocator(doc), (char *)doc->link_folder);
    doc->link_folder = copy;
    return true;
}

bool doc_set_link_folder(sheaf_doc *doc, const char *folder, sheaf_error **error)
{
    return keep_link_folder(doc, folder, folder ? strlen(folder) : 0, error);
}

bool doc_set_link_folder_beside(sheaf_doc *doc, const char *real_path, sheaf_error **error)
{
    const char *slash = real_path ? strrchr(real_path, '/') : NULL;
    if (!slash)
        return doc_set_link_folder(doc, NULL, error);
    return keep_link_folder(doc, real_path, MAX((size_t)(slash - real_path), 1), error);
}

const char *doc_swap_link_folder(sheaf_doc *doc, const char *folder)
{
    const char *before = doc->link_folder;
    doc->link_folder = folder;
    return before;
}

/* ---- The path ---- */

bool link_take_path(sheaf_link *link, const char *path, const char *from, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(link);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const char *kept = sheaf_strdup(doc, link_path_respell(&arena, path, from, doc->link_folder));
    bool ok = !arena.failed && (kept || !path);
    arena_free(&arena);
    if (!ok)
        return fail_memory(error);
    link->path = kept;
    return true;
}

bool doc_move_link_folder(sheaf_doc *doc, const char *folder, sheaf_error **error)
{
    const char *from = doc_swap_link_folder(doc, NULL);
    bool ok = doc_set_link_folder(doc, folder, error);
    for (sheaf_link *link = NULL; ok && (link = doc_next_link(doc, link));)
        ok = link_take_path(link, link->path, from, error);
    memory_free(doc_allocator(doc), (char *)from);
    return ok;
}

static bool check_path(const char *path, sheaf_error **error)
{
    return (path && path[0]) || fail(error, SHEAF_ERROR_USAGE, "a link needs a path");
}

bool sheaf_link_set_path(sheaf_link *link, const char *path, sheaf_error **error)
{
    if (!check_path(path, error))
        return false;
    char current[PATH_MAX] = "";
    if (link_path_is_relative(path) && !getcwd(current, sizeof current))
        return fail_errno(error, "cannot link to %s from the current folder", path);
    memory_arena arena = {.allocator = *doc_allocator(sheaf_doc_of(link))};
    path = link_path_from_program(&arena, path, current);
    bool ok = arena.failed ? fail_memory(error) : link_take_path(link, path, NULL, error);
    arena_free(&arena);
    return ok;
}

sheaf_link *sheaf_link_to_file(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    if (!check_path(path, error))
        return NULL;
    sheaf_link *link = sheaf_new_for(builtin_entry(), doc, "sheaf_link", 0, error);
    return link && sheaf_link_set_path(link, path, error) ? link : NULL;
}

static bool did_copy_across(void *copy, const void *original, sheaf_error **error)
{
    return link_take_path(copy, ((const sheaf_link *)original)->path, sheaf_doc_of(original)->link_folder, error);
}

const builtin_operations link_operations = {"sheaf_link", true, .did_copy_across = did_copy_across};

bool object_is_link(const void *object)
{
    return object && layout_of(object)->builtin == &link_operations;
}

sheaf_link *doc_next_link(const sheaf_doc *doc, const sheaf_link *previous)
{
    return doc_next_builtin(doc, &link_operations, previous);
}

/* ---- The target ---- */

static const char *with_separator(memory_arena *arena, const char *names, size_t length, char from, char to)
{
    char *copy = arena_new(arena, length + 1, 1);
    if (!copy)
        return "";
    memcpy(copy, names, length);
    for (char *at = copy; (at = strchr(at, from)); at++)
        *at = to;
    return copy;
}

bool link_set_target(sheaf_link *link, const void *object, const char *identity, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(link);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const shape_level *level = shape_class(sheaf_shape_of(object));
    const char *names = level->was[0] ? arena_printf(&arena, "%s %s", level->name, level->was) : level->name;
    names = with_separator(&arena, names, strlen(names), ' ', ',');
    link->target = sheaf_strdup(doc, arena_printf(&arena, "%" PRIu64 " %s %s", sheaf_id(object), names, identity));
    bool ok = link->target && !arena.failed;
    arena_free(&arena);
    return ok || fail_memory(error);
}

uint64_t sheaf_link_object_id(const sheaf_link *link)
{
    return link->target && link->target[0] >= '1' && link->target[0] <= '9' ? strtoull(link->target, NULL, 10) : 0;
}

sheaf_need need_of_link(memory_arena *arena, const sheaf_link *link)
{
    sheaf_need need = need_named(link->target ? SHEAF_NEED_DOCUMENT : SHEAF_NEED_FILE, link->path ? link->path : "");
    if (!link->target)
        return need;
    /* A target that is malformed has no identity, and so matches no document. */
    const char *after_id = link->target + strspn(link->target, "0123456789");
    const char *after_class = *after_id == ' ' ? strchr(after_id + 1, ' ') : NULL;
    need.object = after_class ? sheaf_link_object_id(link) : 0;
    if (need.object) {
        const char *name = after_id + 1, *after_name = name + strcspn(name, ", ");
        need.class_name = arena_strndup(arena, name, (size_t)(after_name - name));
        if (after_name < after_class)
            need.class_was = with_separator(arena, after_name + 1, (size_t)(after_class - after_name - 1), ',', ' ');
        need.identity = after_class + 1;
    }
    return need;
}

bool doc_options_for_linked(const sheaf_doc *doc, sheaf_open_options *options, sheaf_error **error)
{
    if (doc->hooks_running > 0)
        return fail(error, SHEAF_ERROR_USAGE,
                    "a linked document cannot be opened from inside a hook; follow the link when its object is used");
    *options = (sheaf_open_options){
        .flags = doc->open_flags & ~(unsigned)SHEAF_OPEN_RECOVER, .allow = doc->allow, .context = doc->allow_context};
    return true;
}
