/* The calls of file.h that leave their cause in errno. The command links this file too: see cli/files.am. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/statfs.h>
#include <time.h>
#include <unistd.h>

enum {
    SECOND = 1000000000,
    CLOCK_TICK = SECOND / 50 /* twice the longest for which the kernel gives files one time */
};

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

file_stamp file_stamp_of(const struct stat *status)
{
    return (file_stamp){.device = status->st_dev,
                        .inode = status->st_ino,
                        .size = (uint64_t)status->st_size,
                        .modified = nanoseconds(status->st_mtim),
                        .changed = nanoseconds(status->st_ctim)};
}

file_stamp stamp_of_path(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_stamp){0};
    return file_stamp_of(&status);
}

bool file_stamp_equal(const file_stamp *a, const file_stamp *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

bool stamp_is_racy(const file_stamp *stamp, uint64_t time)
{
    /* A file system that keeps no fractions may round to two seconds. */
    return stamp->changed + (stamp->changed % SECOND ? CLOCK_TICK : 2ULL * SECOND + CLOCK_TICK) > time;
}

uint64_t stamp_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

bool errno_is_unsupported(int cause)
{
    return cause == EOPNOTSUPP || cause == ENOSYS || cause == EPERM || cause == EINVAL || cause == EISDIR;
}

file_system file_system_of(int file)
{
    static const uint32_t cifs = 0xFF534D42, smb2 = 0xFE534D42, fuse = 0x65735546;
    struct statfs status;
    if (fstatfs(file, &status) != 0)
        return FILE_SYSTEM_OTHER;
    uint32_t type = (uint32_t)status.f_type;
    if (type == cifs || type == smb2)
        return FILE_SYSTEM_SMB;
    return type == fuse ? FILE_SYSTEM_FUSE : FILE_SYSTEM_OTHER;
}

file_system file_system_at(int folder, const char *name)
{
    int file = openat(folder, name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    file_system found = file_system_of(file);
    file_close(file);
    return found;
}

bool file_read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0)
            errno = ENODATA;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool file_write_at(int file, uint64_t offset, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool file_write_all(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void file_close(int file)
{
    int cause = errno;
    if (file >= 0)
        close(file);
    errno = cause;
}

bool file_sync(int folder, const char *name)
{
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == EACCES; /* a folder that may be written but not listed cannot be synced */

    bool ok = fsync(file) == 0 || errno_is_unsupported(errno); /* some file systems cannot sync a folder */
    file_close(file);
    return ok;
}

bool file_make_path(char *path, mode_t mode)
{
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (slash == path)
            continue;
        *slash = '\0';
        if (mkdir(path, mode) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

bool file_add_random_digits(char *name)
{
    uint64_t number;
    if (getrandom(&number, sizeof number, 0) < 0)
        return false;
    snprintf(name + strlen(name), RANDOM_DIGITS + 1, "%0*" PRIx64, RANDOM_DIGITS, number);
    return true;
}
