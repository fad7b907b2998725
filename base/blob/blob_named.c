/* Blobs that hold nothing but the name of their file. */
#include "base/blob_operations.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

typedef struct named_blob {
    shared_blob base;
    char path[];
} named_blob;

/* A descriptor, or -1. */
static int open_named(const named_blob *named, sheaf_error **error)
{
    struct stat status;
    int file = open(named->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    bool opened = file >= 0 && fstat(file, &status) == 0;
    if (opened && S_ISREG(status.st_mode) && (uint64_t)status.st_size == named->base.size)
        return file;
    if (opened || errno == ENOENT)
        fail(error, SHEAF_ERROR_CHANGED, "%s has been replaced or removed since it was opened; open the document again",
             named->path);
    else
        fail_errno(error, "cannot read %s", named->path);
    file_close(file);
    return -1;
}

static bool read_named(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    const named_blob *named = (named_blob *)self;
    int file = open_named(named, error);
    if (file < 0)
        return false;
    bool ok = file_read_at(file, offset, bytes, size);
    file_close(file);
    if (!ok)
        return fail_errno(error, "cannot read %s", named->path);
    return true;
}

static bool map_named(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    const named_blob *named = (named_blob *)self;
    int file = open_named(named, error);
    if (file < 0)
        return false;
    bool ok = blob_map_file(file, offset, size, mapping);
    file_close(file);
    if (!ok)
        return fail_errno(error, "cannot map %s", named->path);
    return true;
}

static bool needs_its_name(shared_blob *self)
{
    (void)self;
    return true;
}

static const blob_operations named_operations = {
    .read = read_named, .map = map_named, .needs_its_name = needs_its_name};

shared_blob *blob_by_name(const sheaf_allocator *allocator, const char *path, uint64_t size, sheaf_error **error)
{
    size_t path_size = strlen(path) + 1;
    named_blob *named = blob_new(allocator, &named_operations, sizeof *named + path_size, size, error);
    if (!named)
        return NULL;
    memcpy(named->path, path, path_size);
    return &named->base;
}
