/* Blobs that stay in a file. A descriptor or a mapping keeps the file's content alive, whatever becomes of
 * its name. A process has about a thousand descriptors, and tens of thousands of mappings. */
#include "base/blob_operations.h"

#include "base/file.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    /* The system gives out the lowest free descriptor, so one this high means that many are in use. */
    FIRST_SCARCE_DESCRIPTOR = 64,
    /* Linux allows 65,530, and the host and its allocator need theirs. */
    MOST_MAPPINGS = 1 << 15,
    /* A page fault also maps its neighbours within a block of this size, and they have to be let go as well. */
    FAULT_AROUND = 2 << 20
};

typedef struct file_blob {
    shared_blob base;
    int file;         /* -1 once it is mapped */
    char *mapping;    /* NULL until then */
    file_stamp stamp; /* from when it was opened */
    char path[];      /* empty for a file without a name */
} file_blob;

static atomic_uint mapping_count; /* of all file blobs in the process */

static bool fail_changed(const file_blob *in_file, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_CHANGED, "%s has been written into since it was opened; open the document again",
                in_file->path);
}

static bool fail_reading(const file_blob *in_file, sheaf_error **error)
{
    if (errno == ENODATA && *in_file->path)
        return fail_changed(in_file, error);
    return fail_errno(error, "cannot read %s", *in_file->path ? in_file->path : "a temporary file");
}

/* The kernel copies, so that a file cut short is an error here and not a SIGBUS in the host. */
static bool read_mapping(const file_blob *in_file, uint64_t offset, char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        char *from = in_file->mapping + offset + done;
        ssize_t got =
            process_vm_readv(getpid(), &(struct iovec){bytes + done, piece}, 1, &(struct iovec){from, piece}, 1, 0);
        if (got < 0 && (errno == EPERM || errno == ENOSYS)) { /* in a sandbox */
            memcpy(bytes + done, from, piece);
        } else if ((size_t)got != piece) {
            errno = ENODATA;
            return false;
        }
        size_t before = (offset + done) % FAULT_AROUND;
        madvise(from - before, piece + before, MADV_DONTNEED);
    }
    return true;
}

static bool read_file(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    const file_blob *in_file = (file_blob *)self;
    bool ok;
    if (in_file->mapping)
        ok = read_mapping(in_file, offset, bytes, size);
    else
        ok = file_read_at(in_file->file, offset, bytes, size);
    if (!ok)
        return fail_reading(in_file, error);
    return true;
}

/* A mapped file can be asked about only by name. Once that leads elsewhere, it is taken to be unchanged. */
static bool current_stamp(const file_blob *in_file, file_stamp *stamp)
{
    if (in_file->mapping) {
        *stamp = stamp_of_path(in_file->path);
        if (stamp->device != in_file->stamp.device || stamp->inode != in_file->stamp.inode)
            *stamp = in_file->stamp;
        return true;
    }
    struct stat status;
    if (fstat(in_file->file, &status) != 0)
        return false;
    *stamp = file_stamp_of(&status);
    return true;
}

/* The version is how far the time of modification has moved. A change of size is an error. */
static bool get_version(shared_blob *self, uint64_t *version, sheaf_error **error)
{
    const file_blob *in_file = (file_blob *)self;
    if (!*in_file->path)
        return true;
    file_stamp stamp;
    if (!current_stamp(in_file, &stamp))
        return fail_reading(in_file, error);
    *version = stamp.modified - in_file->stamp.modified;
    if (stamp.size != self->size)
        return fail_changed(in_file, error);
    return true;
}

static bool check_size_unchanged(shared_blob *self, sheaf_error **error)
{
    uint64_t version;
    return get_version(self, &version, error);
}

static bool read_checked(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!read_file(self, offset, bytes, size, error))
        return false;
    return check_size_unchanged(self, error);
}

static bool stream_checked(shared_blob *self, sink *out, sheaf_error **error)
{
    if (!blob_stream_range(self, 0, self->size, out, error))
        return false;
    return check_size_unchanged(self, error);
}

bool blob_map_file(int file, uint64_t offset, size_t size, blob_mapping *mapping)
{
    size_t before = offset % (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, before + size, PROT_READ, MAP_PRIVATE, file, (off_t)(offset - before));
    if (pages == MAP_FAILED)
        return false;
    *mapping = (blob_mapping){pages + before, pages, before + size};
    return true;
}

static bool map_part(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    const file_blob *in_file = (file_blob *)self;
    if (!check_size_unchanged(self, error))
        return false;
    if (in_file->mapping) {
        *mapping = (blob_mapping){.bytes = in_file->mapping + offset};
        return true;
    }
    if (!blob_map_file(in_file->file, offset, size, mapping))
        return fail_reading(in_file, error);
    return true;
}

static bool needs_its_name(shared_blob *self)
{
    const file_blob *in_file = (file_blob *)self;
    return *in_file->path && file_system_at(AT_FDCWD, in_file->path) == FILE_SYSTEM_FUSE;
}

static void release(shared_blob *self)
{
    file_blob *in_file = (file_blob *)self;
    if (in_file->mapping) {
        munmap(in_file->mapping, self->size);
        mapping_count--;
    }
    file_close(in_file->file);
}

static const blob_operations file_operations = {.read = read_file,
                                                .read_checked = read_checked,
                                                .stream_all = stream_checked,
                                                .map = map_part,
                                                .get_version = get_version,
                                                .needs_its_name = needs_its_name,
                                                .release = release};

shared_blob *blob_new_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                           sheaf_error **error)
{
    size_t path_size = path ? strlen(path) + 1 : 1;
    file_blob *in_file =
        blob_new(allocator, &file_operations, sizeof *in_file + path_size, (uint64_t)status->st_size, error);
    if (!in_file) {
        file_close(file);
        return NULL;
    }
    in_file->file = file;
    in_file->mapping = NULL;
    in_file->stamp = file_stamp_of(status);
    memcpy(in_file->path, path ? path : "", path_size);
    return &in_file->base;
}

bool blob_is_open_file(const shared_blob *blob)
{
    return blob->operations == &file_operations && ((const file_blob *)blob)->file >= 0;
}

bool blob_spare_descriptor(shared_blob *blob)
{
    file_blob *in_file = (file_blob *)blob;
    if (!blob_is_open_file(blob) || in_file->file < FIRST_SCARCE_DESCRIPTOR)
        return true;
    assert(!in_file->mapping);
    blob_mapping whole;
    if (mapping_count >= MOST_MAPPINGS || blob->size > PTRDIFF_MAX)
        return false;
    if (!blob_map_file(in_file->file, 0, (size_t)blob->size, &whole))
        return false;
    mapping_count++;
    file_close(in_file->file);
    in_file->file = -1;
    in_file->mapping = whole.pages;
    return true;
}
