/* No system call replaces several files at once, so a change keeps a journal, the folder .sheaf-undo:
 *
 *     1. Each file to be replaced or removed moves into the journal. A name that is new gets an empty folder there.
 *     2. The new files move into place.
 *     3. The journal is renamed away. This is the moment of saving.
 *
 * While a journal exists the document is the old one: a file in it stands for the folder's own of that name, and an
 * empty folder in it says that there is none. The next save puts things back before it starts. */
#include "archive/folder/folder_journal.h"

#include "archive/folder/folder_read.h"
#include "base/file.h"
#include "base/replace.h"
#include "base/text.h"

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

static const char *join_path(char path[PATH_MAX], const char *folder, const char *name)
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
        if (fstatat(folder, join_path(path, UNDO_FOLDER, name), status, AT_SYMLINK_NOFOLLOW) == 0) {
            errno = ENOENT;
            return !S_ISDIR(status->st_mode);
        }
    }
    snprintf(path, PATH_MAX, "%s", name);
    if (errno != ENOENT)
        return false;
    return fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

bool journal_list_attachments(memory_arena *arena, int folder, name_list *names)
{
    return tree_list(arena, folder, UNDO_ATTACHMENTS, ENTRY_ATTACHMENTS, names);
}

/* Puts back one name of the journal, or removes it if it was new. After a crash a new folder stays, since someone may
 * have put work into it since. */
static bool restore(int folder, const char *name, bool after_crash)
{
    char kept[PATH_MAX];
    struct stat status;
    if (fstatat(folder, join_path(kept, UNDO_FOLDER, name), &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return swap_succeeded(swap_names(folder, kept, name, SWAP_OVER_FILE));
    if (after_crash) {
        if (unlinkat(folder, name, 0) == 0)
            return true;
        return errno == ENOENT || errno == EISDIR;
    }
    return tree_remove(folder, name);
}

static bool sync_if_there(int folder, const char *name)
{
    if (file_sync(folder, name))
        return true;
    return errno == ENOENT;
}

static bool sync_container(int folder)
{
    if (!sync_if_there(folder, ATTACHMENTS_FOLDER))
        return false;
    return file_sync(folder, ".");
}

static bool restore_all(memory_arena *arena, int folder, bool after_crash)
{
    name_list top;
    if (!tree_list(arena, folder, UNDO_FOLDER, "", &top))
        return false;
    name_list attachments;
    if (!journal_list_attachments(arena, folder, &attachments))
        return false;
    if (attachments.count > 0)
        mkdirat(folder, ATTACHMENTS_FOLDER, ACCESSPERMS);
    EACH (name, attachments)
        if (!restore(folder, *name, after_crash))
            return false;
    EACH (name, top) {
        if (text_equal(*name, ATTACHMENTS_FOLDER))
            continue;
        if (!restore(folder, *name, after_crash))
            return false;
    }
    if (attachments.count > 0)
        unlinkat(folder, ATTACHMENTS_FOLDER, AT_REMOVEDIR); /* which succeeds only if it is empty */
    return true;
}

/* It must work when the host's allocator has just failed, so it uses the C library's. */
static bool roll_back(int folder, bool after_crash)
{
    memory_arena arena = {0};
    bool restored = restore_all(&arena, folder, after_crash);
    arena_free(&arena);
    if (!restored)
        return false;
    if (!sync_container(folder))
        return false;
    return tree_remove(folder, UNDO_FOLDER);
}

bool journal_recover(int folder)
{
    struct stat status;
    if (fstatat(folder, UNDO_FOLDER, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT;
    /* Listing fails if attachments/ is a link, through which rolling back could reach outside the folder. */
    name_list names;
    memory_arena arena = {0};
    bool is_folder = folder_list_attachments(&arena, folder, &names);
    arena_free(&arena);
    if (!is_folder)
        return false;
    return roll_back(folder, true);
}

static bool touches_attachments(const name_list *names)
{
    EACH (name, *names)
        if (starts_with(*name, ENTRY_ATTACHMENTS))
            return true;
    return false;
}

/* Moves each name into the journal. One that is not there, and `will_be`, is noted there by an empty folder. */
static bool set_aside(int folder, const name_list *names, bool will_be)
{
    char kept[PATH_MAX];
    EACH (name, *names) {
        if (renameat(folder, *name, folder, join_path(kept, UNDO_FOLDER, *name)) == 0)
            continue;
        if (errno != ENOENT || (will_be && mkdirat(folder, kept, ACCESSPERMS) != 0))
            return false;
    }
    return true;
}

/* No more people may enter it than may enter the attachments' own. */
static bool make_journal_for_attachments(int folder)
{
    struct stat status = {.st_mode = ACCESSPERMS};
    if (fstatat(folder, ATTACHMENTS_FOLDER, &status, AT_SYMLINK_NOFOLLOW) != 0 && errno != ENOENT)
        return false;
    return mkdirat(folder, UNDO_ATTACHMENTS, (status.st_mode & ACCESSPERMS) | S_IRWXU) == 0;
}

/* It gets the owner of the container, where that is allowed. */
static bool make_attachments_folder(int folder)
{
    struct stat owner;
    if (mkdirat(folder, ATTACHMENTS_FOLDER, ACCESSPERMS) != 0)
        return errno == EEXIST;
    if (fstat(folder, &owner) != 0)
        return false;
    if (fchownat(folder, ATTACHMENTS_FOLDER, owner.st_uid, owner.st_gid, AT_SYMLINK_NOFOLLOW) == 0)
        return true;
    return errno != EIO;
}

static bool sync_journal(int folder)
{
    if (!sync_if_there(folder, UNDO_ATTACHMENTS))
        return false;
    if (!file_sync(folder, UNDO_FOLDER))
        return false;
    return sync_container(folder);
}

/* Steps 1 and 2. */
static bool move_files(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable)
{
    bool changes_attachments = touches_attachments(staged) || touches_attachments(stale);
    if (changes_attachments && !make_journal_for_attachments(folder))
        return false;
    if (!set_aside(folder, staged, true))
        return false;
    if (!set_aside(folder, stale, false))
        return false;
    if (durable && !sync_journal(folder))
        return false;
    if (touches_attachments(staged) && !make_attachments_folder(folder))
        return false;
    char path[PATH_MAX];
    EACH (name, *staged)
        if (renameat(folder, join_path(path, draft, *name), folder, *name) != 0)
            return false;
    if (!durable)
        return true;
    return sync_container(folder);
}

/* Takes back a change that has failed, and keeps errno. `renamed_to` is where step 3 put the journal, or NULL. */
static bool fail_change(int folder, const char *renamed_to)
{
    int cause = errno;
    bool has_journal = true;
    if (renamed_to)
        has_journal = renameat(folder, renamed_to, folder, UNDO_FOLDER) == 0;
    if (has_journal)
        roll_back(folder, false);
    errno = cause;
    return false;
}

bool journal_apply(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable)
{
    char path[PATH_MAX];
    /* One file needs no journal, where it can be replaced with no gap. */
    if (staged->count == 1 && stale->count == 0 && file_system_of(folder) != FILE_SYSTEM_SMB) {
        join_path(path, draft, staged->items[0]);
        return swap_succeeded(draft_install(folder, path, staged->items[0], SWAP_OVER_FILE, durable));
    }
    if (mkdirat(folder, UNDO_FOLDER, ACCESSPERMS) != 0)
        return false;
    if (!move_files(folder, draft, staged, stale, durable))
        return fail_change(folder, NULL);
    if (renameat(folder, UNDO_FOLDER, folder, join_path(path, draft, UNDO_FOLDER)) != 0)
        return fail_change(folder, NULL);
    if (durable && !file_sync(folder, "."))
        return fail_change(folder, path);
    if (touches_attachments(stale))
        unlinkat(folder, ATTACHMENTS_FOLDER, AT_REMOVEDIR); /* which succeeds only if it is empty */
    return true;
}
