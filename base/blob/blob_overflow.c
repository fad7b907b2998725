/* Blobs that share a temporary file. Descriptors and mappings run out for a whole process, so the file that is being
 * filled is the process's. Its room is given back with the last blob in it. */
#include "base/blob_operations.h"

#include "base/file.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FULL_SIZE = 1 << 30
};

typedef struct overflow_file {
    int file;
    pid_t writer; /* after a fork, only the parent may add to it */
    uint64_t size;
    size_t users; /* blobs, made or in the making */
} overflow_file;

typedef struct overflow_blob {
    shared_blob base;
    overflow_file *shared;
    uint64_t start;
} overflow_blob;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* over `filling`, and each file's `size` and `users` */
static overflow_file *filling;

static bool start_file(void)
{
    overflow_file *made = malloc(sizeof *made);
    if (!made)
        return false;
    *made = (overflow_file){.file = blob_temporary_file(), .writer = getpid()};
    if (made->file < 0) {
        free(made);
        return false;
    }
    filling = made;
    return true;
}

static bool reserve_room(overflow_blob *blob)
{
    pthread_mutex_lock(&lock);
    bool has_room = filling && filling->writer == getpid() && filling->size < FULL_SIZE;
    if (!has_room)
        has_room = start_file();
    if (has_room) {
        blob->shared = filling;
        blob->start = filling->size;
        filling->size += blob->base.size;
        filling->users++;
    }
    pthread_mutex_unlock(&lock);
    return has_room;
}

static void release(shared_blob *self)
{
    overflow_file *shared = ((overflow_blob *)self)->shared;
    if (!shared)
        return;
    pthread_mutex_lock(&lock);
    if (--shared->users == 0) {
        if (filling == shared)
            filling = NULL;
        file_close(shared->file);
        free(shared);
    }
    pthread_mutex_unlock(&lock);
}

static bool read_overflow(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    const overflow_blob *blob = (overflow_blob *)self;
    if (!file_read_at(blob->shared->file, blob->start + offset, bytes, size))
        return fail_errno(error, "cannot read a temporary file");
    return true;
}

static bool map_overflow(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    const overflow_blob *blob = (overflow_blob *)self;
    if (!blob_map_file(blob->shared->file, blob->start + offset, size, mapping))
        return fail_errno(error, "cannot map a temporary file");
    return true;
}

static const blob_operations overflow_operations = {.read = read_overflow, .map = map_overflow, .release = release};

typedef struct overflow_sink {
    sink in;
    int file;
    uint64_t offset;
} overflow_sink;

static bool write_in_room(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    overflow_sink *out = (overflow_sink *)self;
    if (!file_write_at(out->file, out->offset, bytes, size))
        return blob_fail_temporary(error);
    out->offset += size;
    return true;
}

static bool fill(overflow_blob *copy, shared_blob *original, sheaf_error **error)
{
    if (!reserve_room(copy))
        return blob_fail_temporary(error);
    return blob_stream(original, &(overflow_sink){{write_in_room}, copy->shared->file, copy->start}.in, error);
}

shared_blob *blob_copy_to_overflow(shared_blob *blob, sheaf_error **error)
{
    overflow_blob *copy = blob_new(&blob->allocator, &overflow_operations, sizeof *copy, blob->size, error);
    if (!copy)
        return NULL;
    copy->shared = NULL;
    if (fill(copy, blob, error))
        return &copy->base;
    blob_unref(&copy->base);
    return NULL;
}
