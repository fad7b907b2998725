/* Spelling a link's path from one folder or another. Link folders have no symbolic links in them, so the ".." at the
 * start of a path can be worked out by text. No other can. */
#include "base/text.h"
#include "object/links.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Of the part before the last slash within `length` bytes. That of the root is 0. */
static size_t parent_length(const char *path, size_t length)
{
    const char *slash = memrchr(path, '/', length);
    return slash ? (size_t)(slash - path) : 0;
}

static size_t folder_length(const char *folder)
{
    return text_equal(folder, "/") ? 0 : strlen(folder);
}

static bool starts_with_folder(const char *path, const char *folder, size_t length)
{
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

const char *folder_holding(memory_arena *arena, const char *path)
{
    return arena_strndup(arena, path, MAX(parent_length(path, strlen(path)), 1));
}

bool folder_contains(const char *folder, const char *path)
{
    return starts_with_folder(path, folder, folder_length(folder));
}

bool link_path_is_address(const char *path)
{
    size_t length = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return length > 0 && path[0] != '.' && starts_with(path + length, "://");
}

bool link_path_is_relative(const char *path)
{
    return path && path[0] && path[0] != '/' && !link_path_is_address(path);
}

static const char *made_absolute(memory_arena *arena, const char *path, const char *folder)
{
    size_t length = folder_length(folder);
    while (starts_with(path, "./") || starts_with(path, "../")) {
        if (path[1] == '.')
            length = parent_length(folder, length);
        path += strspn(path, ".");
        path += strspn(path, "/");
    }
    return arena_printf(arena, "%.*s/%s", (int)length, folder, path);
}

/* `below` is what follows the first `shared` bytes of the folder. */
static const char *climb_and_descend(memory_arena *arena, const char *folder, size_t shared, const char *below)
{
    below += strspn(below, "/");
    buffer out = {.allocator = &arena->allocator};
    for (size_t i = shared; i < folder_length(folder); i++)
        if (folder[i] == '/')
            buffer_puts(&out, "../");
    if (out.size == 0 && (!below[0] || link_path_is_address(below)))
        buffer_puts(&out, "./");
    const char *path = arena_printf(arena, "%s%s", buffer_text(&out), below);
    arena->failed |= out.failed;
    buffer_free(&out);
    return path;
}

/* Of the deepest folder that the path and `folder` both lie in, by their spelling. */
static size_t shared_length(const char *path, const char *folder)
{
    if (folder_contains(folder, path))
        return folder_length(folder);
    size_t length = parent_length(path, strlen(path));
    while (!starts_with_folder(folder, path, length))
        length = parent_length(path, length);
    return length;
}

/* A program may name the project's folder through a symbolic link, while one inside the project is part of the path. So
 * only those are resolved that lead from outside into the folder, or to one above it. */
static const char *without_aliases(memory_arena *arena, const char *path, const char *folder)
{
    size_t end = shared_length(path, folder);
    while (!folder_contains(folder, path) && path[end] && !arena->failed) {
        end += 1 + strcspn(path + end + 1, "/");
        char start[PATH_MAX], real[PATH_MAX];
        struct stat status;
        if (!path[end] || end >= PATH_MAX)
            break;
        memcpy(start, path, end);
        start[end] = '\0';
        if (lstat(start, &status) != 0)
            break;
        if (!S_ISLNK(status.st_mode) || !realpath(start, real))
            continue;
        if (folder_contains(real, folder) || folder_contains(folder, real)) {
            path = arena_printf(arena, "%.*s%s", (int)folder_length(real), real, path + end);
            end = shared_length(path, folder);
        }
    }
    return path;
}

const char *link_path_respell(memory_arena *arena, const char *path, const char *from, const char *to)
{
    if (link_path_is_relative(path) && from && !nullable_text_equal(from, to))
        path = made_absolute(arena, path, from);
    if (!path || path[0] != '/' || !to)
        return path;
    path = without_aliases(arena, path, to);
    size_t shared = shared_length(path, to);
    return climb_and_descend(arena, to, shared, path + shared);
}

/* Only the file system knows where a ".." after a name leads. */
static const char *without_detours(memory_arena *arena, const char *path)
{
    const char *rest = NULL;
    for (const char *at = path; (at = strstr(at, "/../")); at = rest)
        rest = at + strlen("/..");
    char real[PATH_MAX];
    if (!rest || !realpath(arena_strndup(arena, path, (size_t)(rest - path)), real))
        return path;
    return arena_printf(arena, "%.*s%s", (int)folder_length(real), real, rest);
}

static const char *without_idle_steps(memory_arena *arena, const char *path)
{
    char *plain = arena_new(arena, strlen(path) + 1, 1), *end = plain;
    for (; plain && *path; path++) {
        if (starts_with(path, "/./"))
            path++;
        else if (!starts_with(path, "//"))
            *end++ = *path;
    }
    return plain ? plain : "";
}

const char *link_path_from_program(memory_arena *arena, const char *path, const char *current)
{
    path = link_path_respell(arena, path, current, NULL);
    return path[0] == '/' ? without_idle_steps(arena, without_detours(arena, path)) : path;
}
