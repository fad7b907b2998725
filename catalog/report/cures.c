#include "catalog/report/cures.h"

#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

enum {
    MOST_LINKS = 8
};

const char *shell_word(memory_arena *arena, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._+-";
    if (text[0] == '-') /* it would be taken for an option */
        text = arena_printf(arena, "./%s", text);
    if (!text[strspn(text, plain)])
        return text;
    buffer quoted = {.allocator = &arena->allocator};
    for (; *text; text++)
        buffer_add(&quoted, *text == '\'' ? "'\\''" : text, *text == '\'' ? strlen("'\\''") : 1);
    const char *word = arena_printf(arena, "'%s'", buffer_text(&quoted));
    arena->failed |= quoted.failed;
    buffer_free(&quoted);
    return word;
}

/* NULL if it is no link. */
static const char *link_target(memory_arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
        return NULL;
    int folder_length = target[0] == '/' ? 0 : (int)(basename(path) - path);
    return arena_printf(arena, "%.*s%.*s", folder_length, path, (int)length, target);
}

/* The first folder on the way that may not be entered, or else the path itself. */
static const char *first_denied(memory_arena *arena, const char *path, int links_left)
{
    const char *denied = path;
    for (const char *slash = strchr(path, '/'); slash && denied == path; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_strndup(arena, path, (size_t)(slash - path));
        if (folder[0] && access(folder, X_OK) != 0)
            denied = folder;
    }
    const char *target = links_left > 0 ? link_target(arena, denied) : NULL;
    return target ? first_denied(arena, target, links_left - 1) : denied;
}

const char *cure_for_unreadable(memory_arena *arena, const char *path)
{
    int cause = access(path, R_OK) == 0 ? 0 : errno;
    if (cause == EACCES)
        return arena_printf(arena, "Have its owner mend the permissions: chmod a+rX %s",
                            shell_word(arena, first_denied(arena, path, MOST_LINKS)));
    const char *target = cause ? link_target(arena, path) : NULL;
    if (!target)
        return "";
    if (cause == ELOOP)
        return arena_printf(arena, "Mend the link %s, which leads in a circle.", path);
    return arena_printf(arena, "Put back %s, which the link %s leads to, or mend the link.", target, path);
}

/* The entry for a folder that cannot be listed is "." in it. */
static const char *unreadable_path(memory_arena *arena, const sheaf_module_info *module)
{
    size_t length = strlen(module->file);
    return text_equal(basename(module->file), ".") && access(module->file, F_OK) == 0
               ? arena_strndup(arena, module->file, length - strlen("/."))
               : module->file;
}

const char *cure_for_fault(memory_arena *arena, const sheaf_module_info *module, const char *release)
{
    switch (description_of(module)->fault_kind) {
    case FAULT_UNREADABLE:
        return cure_for_unreadable(arena, unreadable_path(arena, module));
    case FAULT_DAMAGED:
    case FAULT_NO_CODE:
        return arena_printf(arena, "Download %s again, in place of %s.", release, module->path);
    case FAULT_MACHINE:
        return arena_printf(arena, "Install the %s Linux build of %s in place of %s.", sheaf_architecture(), release,
                            module->path);
    case FAULT_STRIPPED:
        return arena_printf(arena, "Install a build of %s that keeps them, as plain strip does, in place of %s.",
                            release, module->path);
    default:
        return arena_printf(arena, "Install a sound build of %s in place of %s.", release, module->path);
    }
}

const char *cure_by_recorded_release(memory_arena *arena, const sheaf_report_class *entry)
{
    const sheaf_report_module *found = &entry->found;
    if (!found->path[0] || !entry->version[0] ||
        (text_equal(found->version, entry->version) && text_equal(found->module, entry->module)))
        return "";
    return arena_printf(arena, "Install %s %s%s%s, which the document was saved with, in place of %s.", entry->module,
                        entry->version, entry->url[0] ? " from " : "", entry->url, found->path);
}
