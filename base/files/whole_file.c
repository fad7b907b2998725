/* The calls of file.h that take a path and give a sheaf_error. */
#include "base/file.h"
#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool append_content(int file, buffer *out)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    char *room = buffer_extend(out, (size_t)status.st_size);
    if (!room)
        return false;
    return file_read_at(file, 0, room, (size_t)status.st_size);
}

bool file_read_whole(const char *path, buffer *out, sheaf_error **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool ok = file >= 0 && append_content(file, out);
    file_close(file);
    if (out->failed)
        return fail_memory(error);
    if (!ok)
        return fail_errno(error, "cannot read %s", path);
    return true;
}

bool file_make_folders(const char *path, mode_t mode, sheaf_error **error)
{
    char copy[PATH_MAX];
    size_t length = strlen(path);
    if (length == 0) /* the current folder */
        return true;
    if (length >= sizeof copy) {
        errno = ENAMETOOLONG;
        return fail_errno(error, "cannot make the folder %s", path);
    }
    memcpy(copy, path, length + 1);
    if (!file_make_path(copy, mode))
        return fail_errno(error, "cannot make the folder %s", copy);
    return true;
}

bool file_replace(const char *path, const void *bytes, size_t size, sheaf_error **error)
{
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return fail_errno(error, "cannot write %s", path);
    bool written = file_write_all(file, bytes, size);
    bool closed = close(file) == 0;
    bool ok = written && closed && swap_succeeded(swap_names(AT_FDCWD, draft, path, SWAP_OVER_FILE));
    if (!ok)
        fail_errno(error, "cannot write %s", path);
    unlink(draft);
    return ok;
}
