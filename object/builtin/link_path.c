/* Spelling a link's path from one folder or another. Link folders have no symbolic links in them, so the ".." at the
 * start of a path can be worked out by text. No other can. */
#include "base/text.h"
#include "object/links.h"

#include <limits.h>
#include <stdlib.h>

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

/* A program may name the project's folder through a symbolic link, while one inside the project is part of the path. So
 * with `has_aliases`, only the part that leads to the folder or above it is resolved. */
static const char *made_relative(memory_arena *arena, const char *path, const char *folder, bool has_aliases)
{
    if (folder_contains(folder, path))
        return climb_and_descend(arena, folder, folder_length(folder), path + folder_length(folder));
    size_t length = parent_length(path, strnlen(path, PATH_MAX));
    for (; !starts_with_folder(folder, path, length); length = parent_length(path, length)) {
        if (!has_aliases)
            continue;
        char start[PATH_MAX], real[PATH_MAX];
        memcpy(start, path, length);
        start[length] = '\0';
        if (realpath(start, real) && folder_contains(real, folder))
            return climb_and_descend(arena, folder, folder_length(real), path + length);
    }
    return climb_and_descend(arena, folder, length, path + length);
}

const char *link_path_respell(memory_arena *arena, const char *path, const char *from, const char *to)
{
    if (!path || !path[0] || link_path_is_address(path))
        return path;
    if (path[0] == '/')
        return to ? made_relative(arena, path, to, true) : path;
    if (!from || nullable_text_equal(from, to))
        return path;
    const char *absolute = made_absolute(arena, path, from);
    return to && !arena->failed ? made_relative(arena, absolute, to, false) : absolute;
}
