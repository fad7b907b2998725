/* The lock belongs to an open file, so that neither another runtime of the process nor a listing disturbs it. A child
 * would inherit a descriptor, and keep a dead program's journal locked. So only a mapping keeps the file open, and
 * children get none of that. */
#include "archive/journal/journal_folder.h"

#include "base/digest.h"
#include "base/tree.h"
#include "loader/lease.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CLAIM_BYTE,
    EDITING_BYTE
};

const char *journals_parent(const sheaf_runtime *runtime, sheaf_error **error)
{
    const char *parent = runtime_journal_folder(runtime);
    if (parent && parent[0])
        return parent;
    if (parent)
        fail(error, SHEAF_ERROR_NOT_FOUND, "there is no folder for journals; set XDG_STATE_HOME or HOME");
    else
        fail(error, SHEAF_ERROR_USAGE, "the runtime has no journals; give it an `app` or a `journal_folder`");
    return NULL;
}

bool is_journal_name(const char *name)
{
    return strlen(name) == JOURNAL_NAME_LENGTH && name[JOURNAL_PREFIX_LENGTH - 1] == '-' &&
           strspn(name, "0123456789abcdef-") == JOURNAL_NAME_LENGTH;
}

void journal_name_prefix(const char *own_path, char prefix[JOURNAL_PREFIX_LENGTH + 1])
{
    uint64_t hash = own_path ? digest_number(digest_of_memory(own_path, strlen(own_path))) : 0;
    snprintf(prefix, JOURNAL_PREFIX_LENGTH + 1, "%016" PRIx64 "-", hash);
}

const char *journal_folder_name(const journal_folder *folder)
{
    return basename(folder->path);
}

/* ---- Private files and folders. The umask may take even the user's own rights, so they are set again. ---- */

static int open_private(int folder, const char *name, int flags)
{
    int file = openat(folder, name, flags | O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY, 0600);
    if (file >= 0)
        fchmod(file, 0600);
    return file;
}

int journal_folder_new_draft(const journal_folder *folder)
{
    return open_private(folder->descriptor, DRAFT_FILE, O_TRUNC);
}

/* With those above it. `path` is absolute. */
static bool make_private_folder(char *path, bool syncs)
{
    char *slash = strrchr(path, '/');
    bool is_made = mkdir(path, 0700) == 0;
    if (!is_made && errno == ENOENT && slash > path) {
        *slash = '\0';
        bool has_parent = make_private_folder(path, syncs) || errno == EEXIST;
        *slash = '/';
        is_made = has_parent && mkdir(path, 0700) == 0;
    }
    if (!is_made)
        return false;
    chmod(path, 0700);
    if (!syncs)
        return true;
    *slash = '\0';
    bool ok = file_sync(AT_FDCWD, slash > path ? path : "/");
    *slash = '/';
    return ok;
}

/* ---- The lock ---- */

static void *lock_and_map(int file, bool is_editing)
{
    struct flock range = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = (is_editing ? EDITING_BYTE : CLAIM_BYTE) + 1};
    if (fcntl(file, F_OFD_SETLK, &range) != 0)
        return NULL;
    void *mapping = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    madvise(mapping, 1, MADV_DONTFORK);
    return mapping;
}

static bool is_the_users(int folder)
{
    struct stat status;
    if (fstat(folder, &status) != 0)
        return false;
    errno = EPERM;
    return status.st_uid == geteuid();
}

static bool hold(journal_folder *folder, bool is_editing)
{
    folder->descriptor = open(folder->path, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
    if (folder->descriptor < 0)
        return false;
    int file = is_the_users(folder->descriptor) ? open_private(folder->descriptor, LOCK_FILE, 0) : -1;
    folder->lock = file >= 0 ? lock_and_map(file, is_editing) : NULL;
    folder->holder = getpid();
    file_close(file);
    if (!folder->lock)
        file_close(folder->descriptor);
    return folder->lock != NULL;
}

bool journal_is_being_edited(const char *path)
{
    char lock_path[PATH_MAX + sizeof LOCK_FILE];
    snprintf(lock_path, sizeof lock_path, "%s/" LOCK_FILE, path);
    int file = open(lock_path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    struct flock range = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = EDITING_BYTE, .l_len = 1};
    bool is_locked = file >= 0 && fcntl(file, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
    file_close(file);
    return is_locked;
}

bool journal_folder_is_held(const journal_folder *folder)
{
    return folder->lock && folder->holder == getpid();
}

/* ---- A folder's life ---- */

static bool set_path(journal_folder *folder, const char *parent, const char *name)
{
    errno = ENAMETOOLONG;
    return (size_t)snprintf(folder->path, sizeof folder->path, "%s/%s", parent, name) < sizeof folder->path;
}

bool journal_folder_make(journal_folder *folder, const char *parent, const char *own_path, bool syncs,
                         sheaf_error **error)
{
    char name[JOURNAL_NAME_LENGTH + 1];
    journal_name_prefix(own_path, name);
    if (!file_add_random_digits(name) || !set_path(folder, parent, name) || !make_private_folder(folder->path, syncs))
        return fail_errno(error, "cannot make a journal in %s", parent);
    if (hold(folder, true))
        return true;
    fail_errno(error, "cannot lock a journal in %s", parent);
    tree_remove(AT_FDCWD, folder->path);
    return false;
}

bool journal_folder_claim(journal_folder *folder, const char *parent, const char *name, bool is_editing,
                          sheaf_error **error)
{
    errno = ENOENT;
    if (is_journal_name(name) && set_path(folder, parent, name) && hold(folder, is_editing))
        return true;
    if (errno == ENOENT)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "there is no journal \"%s\" in %s", name, parent);
    if (errno == EAGAIN)
        return fail(error, SHEAF_ERROR_PROTECTED, "the journal %s belongs to a program that is running", name);
    return fail_errno(error, "cannot open the journal %s", folder->path);
}

void journal_folder_rename(journal_folder *folder, const char *own_path)
{
    char path[PATH_MAX], prefix[JOURNAL_PREFIX_LENGTH + 1];
    journal_name_prefix(own_path, prefix);
    memcpy(path, folder->path, sizeof path);
    memcpy(path + strlen(path) - JOURNAL_NAME_LENGTH, prefix, JOURNAL_PREFIX_LENGTH);
    if (strcmp(path, folder->path) != 0 && rename(folder->path, path) == 0)
        memcpy(folder->path, path, sizeof path);
}

void journal_folder_leave(journal_folder *folder)
{
    if (journal_folder_is_held(folder))
        munmap(folder->lock, 1);
    if (folder->lock)
        file_close(folder->descriptor);
    *folder = (journal_folder){0};
}

/* The steps go first, so that a kill never leaves them without their attachments. */
bool journal_folder_remove(journal_folder *folder)
{
    bool is_held = journal_folder_is_held(folder);
    bool ok = !is_held || unlinkat(folder->descriptor, STEPS_FILE, 0) == 0 || errno == ENOENT;
    int cause = errno;
    char path[PATH_MAX];
    memcpy(path, folder->path, sizeof path);
    journal_folder_leave(folder);
    if (is_held && ok)
        tree_remove(AT_FDCWD, path);
    errno = cause;
    return ok;
}
