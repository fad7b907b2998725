#include "archive/links/folder_move.h"

#include "archive/container/fingerprint.h"
#include "archive/doc_file.h"
#include "archive/links/link_respelling.h"
#include "base/text.h"
#include "object/links.h"

#include <errno.h>
#include <unistd.h>

typedef struct folder_move {
    const char *from, *to;
} folder_move;

static bool is_gone(const char *path)
{
    return access(path, F_OK) != 0 && errno == ENOENT;
}

/* What cannot be read is no reason not to save. */
static bool lies_in(memory_arena *arena, const sheaf_doc *doc, const char *folder, uint64_t fingerprint)
{
    file_probe probe;
    sheaf_error *cause = NULL;
    const char *path = arena_printf(arena, "%s/%s", folder, basename(doc_own_path(doc)));
    bool is_read = probe_path(doc_allocator(doc), path, &probe, &cause);
    arena->failed |= sheaf_error_code(cause) == SHEAF_ERROR_MEMORY;
    sheaf_error_free(cause);
    return is_read && probe.file_form && probe.fingerprint == fingerprint;
}

/* `from` is NULL if nothing has moved. */
static folder_move find_move(memory_arena *arena, const sheaf_doc *doc, const char *path)
{
    uint64_t fingerprint;
    if (!doc_own_fingerprint(doc, &fingerprint))
        return (folder_move){0};
    const char *from = folder_holding(arena, doc_own_path(doc));
    const char *to = is_gone(from) ? link_folder_for_saving(arena, path) : NULL;
    if (!to || !lies_in(arena, doc, to, fingerprint))
        return (folder_move){0};
    /* It may be one above that has moved. */
    while (!arena->failed && text_equal(basename(from), basename(to)) && is_gone(folder_holding(arena, from))) {
        from = folder_holding(arena, from);
        to = folder_holding(arena, to);
    }
    return (folder_move){from, to};
}

static const char *after_move(memory_arena *arena, folder_move move, const char *path)
{
    if (!path || !folder_contains(move.from, path))
        return path;
    return arena_printf(arena, "%s%s", text_equal(move.to, "/") ? "" : move.to, path + strlen(move.from));
}

/* The link folder moves too, so that most paths stay as they are, and as the history has them. */
static bool follow(memory_arena *arena, sheaf_doc *doc, folder_move move, sheaf_error **error)
{
    const char *before = doc_link_folder(doc) ? arena_strdup(arena, doc_link_folder(doc)) : NULL;
    const char *after = after_move(arena, move, before);
    if (arena->failed || !doc_set_link_folder(doc, after, error))
        return false;
    for (sheaf_link *link = NULL; (link = doc_next_link(doc, link));) {
        const char *path = after_move(arena, move, link_path_respell(arena, link->path, before, NULL));
        if (arena->failed || !link_take_path(link, path, NULL, error))
            return false;
    }
    return true;
}

bool links_follow_moved_folder(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    if (!doc_next_link(doc, NULL))
        return true;
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    folder_move move = find_move(&arena, doc, path);
    bool ok = !move.from || follow(&arena, doc, move, error);
    if (arena.failed)
        ok = fail_memory(error);
    arena_free(&arena);
    return ok;
}
