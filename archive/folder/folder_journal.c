/* No system call replaces several files at once, so a change keeps a journal, the folder .sheaf-undo:
 *
 *     1. Each file to be replaced or removed moves into the journal. A name that is new gets an empty folder there.
 *     2. The new files move into place.
 *     3. The journal is renamed away. This is the moment of saving.
 *
 * While a journal exists the document is the old one: a file in it stands for the folder's own of that name, and an
 * empty folder in it says that there is none. The next save puts things back before it starts. */
#include "archive/folder/folder.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define UNDO_ATTACHMENTS UNDO_FOLDER "/" ATTACHMENTS_FOLDER

void folder_lock(int folder, int operation)
{
    while (folder >= 0 && flock(folder, operation) != 0 && errno == EINTR)
        continue;
}

static const char *below(char path[PATH_MAX], const char *folder, const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

bool journal_locate(int folder, const char *name, char path[PATH_MAX], struct stat *status)
{
    if (fstatat(folder, UNDO_FOLDER, status, AT_SYMLINK_NOFOLLOW) == 0) {
        if (!S_ISDIR(status->st_mode)) {
            errno = ENOTDIR;
            return false;
        }
        if (fstatat(folder, below(path, UNDO_FOLDER, name), status, AT_SYMLINK_NOFOLLOW) == 0) {
            errno = ENOENT;
            return !S_ISDIR(status->st_mode);
        }
    }
    snprintf(path, PATH_MAX, "%s", name);
    return errno == ENOENT && fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

bool journal_list_attachments(memory_arena *arena, int folder, name_list *names)
{
    return tree_list(arena, folder, UNDO_ATTACHMENTS, ENTRY_ATTACHMENTS, names);
}

/* After a crash, a folder that the change had brought in may since have become someone's work, and stays. */
static bool restore(int folder, const char *name, bool after_crash)
{
    char kept[PATH_MAX];
    struct stat status;
    if (fstatat(folder, below(kept, UNDO_FOLDER, name), &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return renameat(folder, kept, folder, name) == 0;
    if (after_crash)
        return unlinkat(folder, name, 0) == 0 || errno == ENOENT || errno == EISDIR;
    return tree_remove(folder, name);
}

static bool sync_if_there(int folder, const char *name)
{
    return file_sync(folder, name) || errno == ENOENT;
}

static bool sync_package(int folder)
{
    return sync_if_there(folder, ATTACHMENTS_FOLDER) && file_sync(folder, ".");
}

/* It must work when the host's allocator has just failed, so it uses the C library's. */
static bool roll_back(int folder, bool after_crash)
{
    memory_arena arena = {0};
    name_list top;
    name_list attachments = {0};
    bool ok =
        tree_list(&arena, folder, UNDO_FOLDER, "", &top) && journal_list_attachments(&arena, folder, &attachments);
    if (ok && attachments.count > 0)
        mkdirat(folder, ATTACHMENTS_FOLDER, ACCESSPERMS);
    EACH (name, attachments)
        ok = ok && restore(folder, *name, after_crash);
    EACH (name, top)
        ok = ok && (text_equal(*name, ATTACHMENTS_FOLDER) || restore(folder, *name, after_crash));
    if (ok && attachments.count > 0)
        unlinkat(folder, ATTACHMENTS_FOLDER, AT_REMOVEDIR);
    arena_free(&arena);
    return ok && sync_package(folder) && tree_remove(folder, UNDO_FOLDER);
}

bool journal_recover(int folder)
{
    struct stat status;
    if (fstatat(folder, UNDO_FOLDER, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT;
    name_list names;
    memory_arena arena = {0};
    bool is_folder = folder_list_attachments(&arena, folder, &names); /* and no link that leads outside */
    arena_free(&arena);
    return is_folder && roll_back(folder, true);
}

static bool touches_attachments(const name_list *names)
{
    EACH (name, *names)
        if (starts_with(*name, ENTRY_ATTACHMENTS))
            return true;
    return false;
}

static bool set_aside(int folder, const char *name)
{
    char kept[PATH_MAX];
    return renameat(folder, name, folder, below(kept, UNDO_FOLDER, name)) == 0 ||
           (errno == ENOENT && mkdirat(folder, kept, ACCESSPERMS) == 0);
}

static bool make_attachments_folder(int folder)
{
    struct stat owner;
    if (mkdirat(folder, ATTACHMENTS_FOLDER, ACCESSPERMS) != 0)
        return errno == EEXIST;
    return fstat(folder, &owner) == 0 &&
           (fchownat(folder, ATTACHMENTS_FOLDER, owner.st_uid, owner.st_gid, AT_SYMLINK_NOFOLLOW) == 0 || errno != EIO);
}

static bool move_files(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable)
{
    char path[PATH_MAX];
    bool ok = (!touches_attachments(staged) && !touches_attachments(stale)) ||
              mkdirat(folder, UNDO_ATTACHMENTS, ACCESSPERMS) == 0;
    EACH (name, *staged)
        ok = ok && set_aside(folder, *name);
    EACH (name, *stale)
        ok = ok && set_aside(folder, *name);
    if (durable)
        ok = ok && sync_if_there(folder, UNDO_ATTACHMENTS) && file_sync(folder, UNDO_FOLDER) && sync_package(folder);
    ok = ok && (!touches_attachments(staged) || make_attachments_folder(folder));
    EACH (name, *staged)
        ok = ok && renameat(folder, below(path, draft, *name), folder, *name) == 0;
    return ok && (!durable || sync_package(folder));
}

bool journal_apply(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable)
{
    char path[PATH_MAX];
    if (staged->count == 1 && stale->count == 0)
        return draft_install(folder, below(path, draft, staged->items[0]), staged->items[0], durable);
    if (mkdirat(folder, UNDO_FOLDER, ACCESSPERMS) != 0)
        return false;
    bool moved = move_files(folder, draft, staged, stale, durable) &&
                 renameat(folder, UNDO_FOLDER, folder, below(path, draft, UNDO_FOLDER)) == 0;
    if (moved && (!durable || file_sync(folder, "."))) {
        if (touches_attachments(stale))
            unlinkat(folder, ATTACHMENTS_FOLDER, AT_REMOVEDIR); /* which succeeds only if it is empty */
        return true;
    }
    int cause = errno;
    if (!moved || renameat(folder, path, folder, UNDO_FOLDER) == 0)
        roll_back(folder, false);
    errno = cause;
    return false;
}
