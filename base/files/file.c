#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

bool file_write_all(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = write(file, (const char *)bytes + done, size - done);
        if (put >= 0)
            done += (size_t)put;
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
        return errno == EACCES;                    /* a folder that may be written but not listed cannot be synced */
    bool ok = fsync(file) == 0 || errno == EINVAL; /* nor can those of some file systems */
    file_close(file);
    return ok;
}

bool file_read_whole(const char *path, buffer *out, sheaf_error **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    bool ok = file >= 0 && fstat(file, &status) == 0;
    char *room = ok ? buffer_extend(out, (size_t)status.st_size) : NULL;
    ok = room && file_read_at(file, 0, room, (size_t)status.st_size);
    file_close(file);
    if (out->failed)
        return fail_memory(error);
    return ok || fail_errno(error, "cannot read %s", path);
}

bool file_make_folders(const char *path, mode_t mode, sheaf_error **error)
{
    char above[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof above) {
        errno = ENAMETOOLONG;
        return fail_errno(error, "cannot make the folder %s", path);
    }
    memcpy(above, path, length + 1);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        above[end] = '\0';
        if (mkdir(above, mode) != 0 && errno != EEXIST)
            return fail_errno(error, "cannot make the folder %s", above);
        above[end] = path[end];
    }
    return true;
}

bool file_replace(const char *path, const void *bytes, size_t size, sheaf_error **error)
{
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return fail_errno(error, "cannot write %s", path);
    bool ok = file_write_all(file, bytes, size);
    ok = close(file) == 0 && ok;
    if (ok && rename(draft, path) == 0)
        return true;
    fail_errno(error, "cannot write %s", path);
    unlink(draft);
    return false;
}

file_stamp stamp_of_path(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? file_stamp_of(&status) : (file_stamp){0};
}
