/* Blobs that are copies: in memory if small, and otherwise in a file without a name. */
#include "base/blob_operations.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct blob_builder {
    sink in;
    sheaf_allocator allocator;
    buffer pending; /* at most BLOB_SMALL bytes, which come after those in `file` */
    int file;       /* -1 while everything is in `pending` */
    uint64_t size;
};

/* /tmp comes last, because it is often kept in memory. */
static const char *temporary_folder(void)
{
    const char *chosen = secure_getenv("TMPDIR");
    if (chosen && *chosen)
        return chosen;
    return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

int blob_temporary_file(void)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/sheaf-XXXXXX", temporary_folder());
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0 || unlink(path) == 0)
        return file;
    file_close(file);
    return -1;
}

bool blob_fail_temporary(sheaf_error **error)
{
    int cause = errno;
    const char *folder = temporary_folder();
    errno = cause;
    return fail_errno(error, "cannot write a temporary file in %s (TMPDIR names another folder)", folder);
}

static bool write_pending(blob_builder *builder)
{
    if (builder->file < 0)
        builder->file = blob_temporary_file();
    if (builder->file < 0)
        return false;
    return file_write_all(builder->file, builder->pending.bytes, builder->pending.size);
}

/* Writes what is pending to the file, and then `bytes`. */
static bool spill(blob_builder *builder, const void *bytes, size_t size, sheaf_error **error)
{
    bool ok = write_pending(builder) && file_write_all(builder->file, bytes, size);
    buffer_truncate(&builder->pending, 0);
    if (!ok)
        return blob_fail_temporary(error);
    return true;
}

static bool append(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    blob_builder *builder = (blob_builder *)self;
    builder->size += size;
    if (size > BLOB_SMALL - builder->pending.size)
        return spill(builder, bytes, size, error);
    buffer_add(&builder->pending, bytes, size);
    if (builder->pending.failed)
        return fail_memory(error);
    return true;
}

blob_builder *blob_builder_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    blob_builder *builder = memory_raw(allocator, 1, sizeof *builder);
    if (!builder) {
        fail_memory(error);
        return NULL;
    }
    *builder = (blob_builder){
        .in.write = append, .allocator = *allocator, .pending.allocator = &builder->allocator, .file = -1};
    return builder;
}

sink *blob_builder_sink(blob_builder *builder)
{
    return &builder->in;
}

void blob_builder_free(blob_builder *builder)
{
    if (!builder)
        return;
    sheaf_allocator allocator = builder->allocator;
    file_close(builder->file);
    buffer_free(&builder->pending);
    memory_free(&allocator, builder);
}

static shared_blob *copy_small(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    void *room;
    shared_blob *blob = blob_new_memory(allocator, size, &room, error);
    if (blob && size)
        memcpy(room, bytes, size);
    return blob;
}

static shared_blob *finish_file(blob_builder *builder, sheaf_error **error)
{
    if (!spill(builder, NULL, 0, error))
        return NULL;
    struct stat status = {.st_size = (off_t)builder->size};
    shared_blob *blob = blob_new_file(&builder->allocator, builder->file, &status, NULL, error);
    builder->file = -1;
    if (!blob || blob_spare_descriptor(blob))
        return blob;
    shared_blob *copy = blob_copy_to_overflow(blob, error);
    blob_unref(blob);
    return copy;
}

shared_blob *blob_builder_finish(blob_builder *builder, sheaf_error **error)
{
    shared_blob *blob;
    if (builder->file < 0)
        blob = copy_small(&builder->allocator, builder->pending.bytes, builder->pending.size, error);
    else
        blob = finish_file(builder, error);
    blob_builder_free(builder);
    return blob;
}

/* Frees the builder either way. */
static shared_blob *finish_if(bool filled, blob_builder *builder, sheaf_error **error)
{
    if (filled)
        return blob_builder_finish(builder, error);
    blob_builder_free(builder);
    return NULL;
}

shared_blob *blob_copy_memory(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    if (size <= BLOB_SMALL)
        return copy_small(allocator, bytes, size, error);
    blob_builder *builder = blob_builder_new(allocator, error);
    if (!builder)
        return NULL;
    bool filled = append(&builder->in, bytes, size, error);
    return finish_if(filled, builder, error);
}

shared_blob *blob_copy_range(shared_blob *blob, uint64_t offset, uint64_t size, sheaf_error **error)
{
    blob_builder *builder = blob_builder_new(&blob->allocator, error);
    if (!builder)
        return NULL;
    bool filled = blob_stream_range(blob, offset, size, &builder->in, error);
    return finish_if(filled, builder, error);
}

/* `room` holds one piece at a time. */
static bool append_file(blob_builder *builder, int file, char *room, const char *path, sheaf_error **error)
{
    for (;;) {
        ssize_t got = read(file, room, BLOB_PIECE);
        if (got == 0)
            return true;
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return fail_errno(error, "cannot read %s", path);
        if (!append(&builder->in, room, (size_t)got, error))
            return false;
    }
}

static bool fill_from_file(blob_builder *builder, int file, const char *path, sheaf_error **error)
{
    char *room = memory_raw(&builder->allocator, BLOB_PIECE, 1);
    if (!room)
        return fail_memory(error);
    bool ok = append_file(builder, file, room, path, error);
    memory_free(&builder->allocator, room);
    return ok;
}

static shared_blob *copy_descriptor(const sheaf_allocator *allocator, int file, const struct stat *status,
                                    const char *path, sheaf_error **error)
{
    if (!S_ISREG(status->st_mode) && !S_ISFIFO(status->st_mode)) {
        fail(error, SHEAF_ERROR_FOREIGN, "%s is not a file", path);
        return NULL;
    }
    /* It was opened with O_NONBLOCK, so as not to wait for a named pipe that has no writer. Reads have to wait. */
    if (fcntl(file, F_SETFL, 0) != 0) {
        fail_errno(error, "cannot read %s", path);
        return NULL;
    }
    blob_builder *builder = blob_builder_new(allocator, error);
    if (!builder)
        return NULL;
    bool filled = fill_from_file(builder, file, path, error);
    return finish_if(filled, builder, error);
}

shared_blob *blob_copy_file(const sheaf_allocator *allocator, const char *path, sheaf_error **error)
{
    shared_blob *blob = NULL;
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file >= 0 && fstat(file, &status) == 0)
        blob = copy_descriptor(allocator, file, &status, path, error);
    else
        fail_errno(error, "cannot read %s", path);
    file_close(file);
    return blob;
}

static shared_blob *read_small(const sheaf_allocator *allocator, int file, size_t size, const char *path,
                               sheaf_error **error)
{
    void *room;
    shared_blob *blob = blob_new_memory(allocator, size, &room, error);
    if (!blob)
        return NULL;
    if (file_read_at(file, 0, room, size))
        return blob;
    fail_errno(error, "cannot read %s", path);
    blob_unref(blob);
    return NULL;
}

shared_blob *blob_adopt_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                             sheaf_error **error)
{
    bool regular = S_ISREG(status->st_mode);
    if (regular && status->st_size > BLOB_SMALL)
        return blob_new_file(allocator, file, status, path, error);
    shared_blob *blob;
    if (regular)
        blob = read_small(allocator, file, (size_t)status->st_size, path, error);
    else
        blob = copy_descriptor(allocator, file, status, path, error);
    file_close(file);
    return blob;
}
