/* Blobs that stay in a file. A descriptor or a mapping keeps the file's content alive, whatever becomes of
 * its name. A process has about a thousand descriptors, and tens of thousands of mappings. */
#include "base/blob_kind.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PLENTY_OF_DESCRIPTORS = 64, /* the system gives out the lowest free number, which thus tells how many are in use */
    MAPPED_AT_ONCE = 2 << 20    /* a fault brings in pages before its own too, and they must be let go as well */
};

typedef struct file_blob {
    blob base;
    int file; /* -1 once it is mapped */
    char *mapping;
    file_stamp stamp;
    char path[]; /* empty for a file without a name */
} file_blob;

static bool fail_changed(const file_blob *data, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_CHANGED, "%s has been written into since it was opened; open the document again",
                data->path);
}

static bool fail_reading(const file_blob *data, sheaf_error **error)
{
    if (errno == ENODATA && *data->path)
        return fail_changed(data, error);
    return fail_errno(error, "cannot read %s", *data->path ? data->path : "a temporary file");
}

/* The kernel copies, so that a file cut short is an error here and not a SIGBUS in the host. */
static bool read_mapping(const file_blob *data, uint64_t offset, char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        char *from = data->mapping + offset + done;
        ssize_t got =
            process_vm_readv(getpid(), &(struct iovec){bytes + done, piece}, 1, &(struct iovec){from, piece}, 1, 0);
        if (got < 0 && (errno == EPERM || errno == ENOSYS)) { /* in a sandbox */
            memcpy(bytes + done, from, piece);
        } else if ((size_t)got != piece) {
            errno = ENODATA;
            return false;
        }
        size_t before = (offset + done) % MAPPED_AT_ONCE;
        madvise(from - before, piece + before, MADV_DONTNEED);
    }
    return true;
}

static bool read_file(blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    const file_blob *data = (file_blob *)self;
    bool ok = data->mapping ? read_mapping(data, offset, bytes, size) : file_read_at(data->file, offset, bytes, size);
    return ok || fail_reading(data, error);
}

static bool look(blob *self, uint64_t *version, sheaf_error **error)
{
    const file_blob *data = (file_blob *)self;
    file_stamp now = data->stamp;
    struct stat status;
    if (!*data->path)
        return true;
    if (!data->mapping) {
        if (fstat(data->file, &status) != 0)
            return fail_reading(data, error);
        now = file_stamp_of(&status);
    } else if (stat(data->path, &status) == 0 && status.st_dev == now.device && status.st_ino == now.inode) {
        now = file_stamp_of(&status);
    }
    *version = now.modified;
    return now.size == self->size || fail_changed(data, error);
}

static bool read_checked(blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    uint64_t version;
    return read_file(self, offset, bytes, size, error) && look(self, &version, error);
}

static bool pour(blob *self, sink *out, sheaf_error **error)
{
    uint64_t version;
    return blob_pour_range(self, 0, self->size, out, error) && look(self, &version, error);
}

static void release(blob *self)
{
    file_blob *data = (file_blob *)self;
    if (data->mapping)
        munmap(data->mapping, self->size);
    file_close(data->file);
}

static const blob_kind in_file = {read_file, read_checked, pour, look, release};

blob *blob_new_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                    sheaf_error **error)
{
    size_t path_size = path ? strlen(path) + 1 : 1;
    file_blob *data = blob_new(allocator, &in_file, sizeof *data + path_size, (uint64_t)status->st_size, error);
    if (!data) {
        file_close(file);
        return NULL;
    }
    data->file = file;
    data->mapping = NULL;
    data->stamp = file_stamp_of(status);
    memcpy(data->path, path ? path : "", path_size);
    return &data->base;
}

void blob_spare_descriptor(blob *data)
{
    file_blob *self = (file_blob *)data;
    if (data->kind != &in_file || self->file < PLENTY_OF_DESCRIPTORS || data->size > PTRDIFF_MAX)
        return;
    char *mapping = mmap(NULL, data->size, PROT_READ, MAP_SHARED, self->file, 0);
    if (mapping == MAP_FAILED)
        return;
    file_close(self->file);
    self->file = -1;
    self->mapping = mapping;
}
