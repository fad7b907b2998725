/* Stands in for the C library's file functions, to behave as real file systems do. $TEST_FILE_SYSTEM names the traits,
 * with spaces between them. It is linked into tests, and preloaded into commands.
 *
 *   no-exchange     RENAME_EXCHANGE is EINVAL           NFS, SMB, exFAT, FUSE
 *   no-noreplace    so is RENAME_NOREPLACE              NFS, FUSE
 *   no-links        hard and symbolic ones are EPERM    FAT, exFAT
 *   no-mappings     mmap of a file is ENODEV            FUSE with direct_io
 *   no-seeking      writing only goes forward           rclone
 *   refuses=N       fchmod, O_TMPFILE, linkat and a folder's fsync give that errno
 *   deletes         a rename over an open file unlinks it and fails
 *   smb             the same, and the name stays unusable while the file is open; a folder with an open file in it is
 *                   not renamed
 *   fuse            a file that has lost its name cannot be read
 *   late-times      a rename changes the time of modification
 *   invents-inodes  a file that is not open has a new number at each look
 *   folds-case      in the last part of a path
 *   lingers         an open file that is deleted gets a hidden name until it is closed
 *   overlay         a folder with the sticky bit stands for one of the lower layer
 *   overtaken       someone makes a folder, with one in it, just before a plain rename to an unused name
 *   bad=TEXT        the bytes from 50,000 to 60,000 of a file with that in its path cannot be read */
#undef _FORTIFY_SOURCE /* which would define some of these functions itself */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 256,
    MOST_LINGERING = 16
};

static char lingering[MOST_LINGERING][PATH_MAX];
static struct {
    char path[PATH_MAX];
    struct stat status;
} being_deleted;

/* What follows the trait's name, or NULL. */
static const char *trait(const char *name)
{
    const char *all = getenv("TEST_FILE_SYSTEM");
    for (const char *at = all; at && (at = strstr(at, name)); at++)
        if (at == all || at[-1] == ' ')
            return at + strlen(name);
    return NULL;
}

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

static int refuse_by_trait(void)
{
    return refuse((int)strtol(trait("refuses="), NULL, 10));
}

static bool look(int at, const char *name, struct stat *status)
{
    return syscall(SYS_newfstatat, at, name, status, AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH) == 0;
}

static const char *path_of(int at, const char *name, char path[PATH_MAX])
{
    char link[32];
    snprintf(link, sizeof link, at == AT_FDCWD ? "/proc/self/cwd" : "/proc/self/fd/%d", at);
    ssize_t length = *name == '/' ? 0 : readlink(link, path, PATH_MAX - 1);
    length = length < 0 ? 0 : length;
    snprintf(path + length, (size_t)(PATH_MAX - length), "%s%s", *name && *name != '/' ? "/" : "", name);
    return path;
}

static bool is_open(const struct stat *status)
{
    struct stat other;
    for (int file = 3; file < MOST_DESCRIPTORS; file++)
        if (look(file, "", &other) && other.st_ino == status->st_ino && other.st_dev == status->st_dev)
            return true;
    return false;
}

static bool is_open_file(int at, const char *name, struct stat *status)
{
    return look(at, name, status) && S_ISREG(status->st_mode) && is_open(status);
}

static bool holds_open_file(int at, const char *name)
{
    char folder[PATH_MAX], path[PATH_MAX];
    size_t length = strlen(path_of(at, name, folder));
    struct stat status;
    for (int file = 3; file < MOST_DESCRIPTORS; file++)
        if (look(file, "", &status) && S_ISREG(status.st_mode) &&
            strncmp(path_of(file, "", path), folder, length) == 0 && path[length] == '/')
            return true;
    return false;
}

/* The name as it is spelt on the disk. */
static const char *folded(int at, const char *name, char path[PATH_MAX])
{
    if (!trait("folds-case") || look(at, name, &(struct stat){0}))
        return name;
    char *last = strrchr(path_of(at, name, path), '/');
    *last++ = '\0';
    DIR *folder = opendir(path);
    for (const struct dirent *child; folder && (child = readdir(folder));)
        if (strcasecmp(child->d_name, last) == 0)
            memcpy(last, child->d_name, strlen(last));
    if (folder)
        closedir(folder);
    last[-1] = '/';
    return path;
}

static int linger(int at, const char *name)
{
    static unsigned count;
    for (int i = 0; i < MOST_LINGERING; i++) {
        if (lingering[i][0])
            continue;
        char *last = strrchr(path_of(at, name, lingering[i]), '/');
        snprintf(last, 32, "/.nfs%016x%08x", getpid(), count++);
        return (int)syscall(SYS_renameat2, at, name, AT_FDCWD, lingering[i], 0);
    }
    abort();
}

static int rename_on_smb(int at, const char *from, int to_at, const char *to)
{
    char path[PATH_MAX];
    if (trait("smb") && holds_open_file(at, from))
        return refuse(EACCES);
    if (trait("smb") && strcmp(path_of(to_at, to, path), being_deleted.path) == 0 && is_open(&being_deleted.status))
        return refuse(EACCES);
    struct stat status;
    if (!is_open_file(to_at, to, &status))
        return 0;
    being_deleted.status = status;
    path_of(to_at, to, being_deleted.path);
    syscall(SYS_unlinkat, to_at, to, 0);
    return refuse(EACCES);
}

static bool is_lower(int at, const char *name)
{
    struct stat status;
    return trait("overlay") && look(at, name, &status) && S_ISDIR(status.st_mode) && status.st_mode & S_ISVTX;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers' names are reserved ones */
int renameat2(int at, const char *from, int to_at, const char *to, unsigned flags)
{
    char from_path[PATH_MAX], to_path[PATH_MAX];
    from = folded(at, from, from_path);
    to = folded(to_at, to, to_path);
    struct stat status;
    bool is_there = look(to_at, to, &status);
    if (flags & RENAME_NOREPLACE && is_there)
        return refuse(EEXIST);
    if (flags & RENAME_NOREPLACE && trait("no-noreplace"))
        return refuse(EINVAL);
    if (flags & RENAME_EXCHANGE && is_there && trait("no-exchange"))
        return refuse(EINVAL);
    if (trait("overtaken") && !is_there && mkdirat(to_at, to, 0777) == 0) {
        char inner[PATH_MAX];
        snprintf(inner, sizeof inner, "%s/theirs", to);
        mkdirat(to_at, inner, 0777);
    }
    if (is_lower(at, from) || (flags & RENAME_EXCHANGE && is_lower(to_at, to)))
        return refuse(EXDEV);
    if ((trait("smb") || trait("deletes")) && rename_on_smb(at, from, to_at, to) != 0)
        return -1;
    if (trait("lingers") && is_open_file(to_at, to, &status) && linger(to_at, to) != 0)
        return -1;
    if (syscall(SYS_renameat2, at, from, to_at, to, flags) != 0)
        return -1;
    if (trait("late-times"))
        utimensat(to_at, to, (struct timespec[]){{0, UTIME_OMIT}, {time(NULL) + 5, 0}}, AT_SYMLINK_NOFOLLOW);
    return 0;
}

int renameat(int at, const char *from, int to_at, const char *to)
{
    return renameat2(at, from, to_at, to, 0);
}

int rename(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int unlinkat(int at, const char *name, int flags)
{
    char path[PATH_MAX];
    name = folded(at, name, path);
    if (!trait("lingers") || !is_open_file(at, name, &(struct stat){0}))
        return (int)syscall(SYS_unlinkat, at, name, flags);
    return strstr(name, ".nfs") ? refuse(EBUSY) : linger(at, name);
}

int close(int file)
{
    int result = (int)syscall(SYS_close, file), cause = errno;
    for (int i = 0; i < MOST_LINGERING; i++) {
        if (lingering[i][0] && !is_open_file(AT_FDCWD, lingering[i], &(struct stat){0})) {
            unlink(lingering[i]);
            lingering[i][0] = '\0';
        }
    }
    errno = cause;
    return result;
}

int linkat(int at, const char *from, int to_at, const char *to, int flags)
{
    if (trait("refuses="))
        return refuse_by_trait();
    return trait("no-links") ? refuse(EPERM) : (int)syscall(SYS_linkat, at, from, to_at, to, flags);
}

int symlinkat(const char *link, int at, const char *name)
{
    return trait("no-links") ? refuse(EPERM) : (int)syscall(SYS_symlinkat, link, at, name);
}

int mkdirat(int at, const char *name, mode_t mode)
{
    char path[PATH_MAX];
    return (int)syscall(SYS_mkdirat, at, folded(at, name, path), mode & ~(mode_t)S_ISVTX);
}

int openat(int at, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = nameless || (flags & O_CREAT) ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    char path[PATH_MAX];
    if (nameless && trait("refuses="))
        return refuse_by_trait();
    return (int)syscall(SYS_openat, at, folded(at, name, path), flags, mode);
}

int fstatat(int at, const char *name, struct stat *status, int flags)
{
    static ino_t invented = 1 << 30;
    char path[PATH_MAX];
    if (syscall(SYS_newfstatat, at, folded(at, name, path), status, flags) != 0)
        return -1;
    if (trait("invents-inodes") && !is_open(status))
        status->st_ino = invented++;
    return 0;
}

int fstatfs(int file, struct statfs *status)
{
    int result = (int)syscall(SYS_fstatfs, file, status);
    if (trait("smb") || trait("fuse"))
        status->f_type = trait("smb") ? 0xFE534D42 : 0x65735546;
    return result;
}

int fchmod(int file, mode_t mode)
{
    return trait("refuses=") ? refuse_by_trait() : (int)syscall(SYS_fchmod, file, mode);
}

int fsync(int file)
{
    struct stat status;
    if (trait("refuses=") && look(file, "", &status) && S_ISDIR(status.st_mode))
        return refuse_by_trait();
    return 0; /* no test here loses power */
}

static bool is_being_written(int file)
{
    return trait("no-seeking") && (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
}

off_t lseek(int file, off_t offset, int whence)
{
    return is_being_written(file) ? refuse(ESPIPE) : syscall(SYS_lseek, file, offset, whence);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    return is_being_written(file) ? refuse(ESPIPE) : syscall(SYS_pwrite64, file, bytes, size, offset);
}

ssize_t pread(int file, void *bytes, size_t size, off_t offset)
{
    char path[PATH_MAX];
    bool is_in_bad_range = offset < 60000 && offset + (off_t)size > 50000;
    if (trait("bad=") && is_in_bad_range && strstr(path_of(file, "", path), trait("bad=")))
        return refuse(EIO);
    if (trait("fuse") && strstr(path_of(file, "", path), "(deleted)") && strstr(path, "/mount/"))
        return refuse(EIO);
    return syscall(SYS_pread64, file, bytes, size, offset);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    if (file >= 0 && trait("no-mappings")) {
        errno = ENODEV;
        return MAP_FAILED;
    }
    return (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
