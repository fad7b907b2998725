#include "base/blob_operations.h"

#include "base/error.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

typedef struct memory_blob {
    shared_blob base;
    const char *bytes;
} memory_blob;

static bool read_memory(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    memcpy(bytes, ((memory_blob *)self)->bytes + offset, size);
    return true;
}

static const blob_operations memory_operations = {.read = read_memory};

void *blob_new(const sheaf_allocator *allocator, const blob_operations *operations, size_t struct_size, uint64_t size,
               sheaf_error **error)
{
    assert(operations->read && struct_size >= sizeof(shared_blob));
    shared_blob *blob = memory_raw(allocator, struct_size, 1);
    if (!blob) {
        fail_memory(error);
        return NULL;
    }
    *blob = (shared_blob){.operations = operations, .allocator = *allocator, .references = 1, .size = size};
    return blob;
}

shared_blob *blob_new_memory(const sheaf_allocator *allocator, size_t size, void **bytes, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made + size, size, error);
    if (!made)
        return NULL;
    *bytes = made + 1;
    made->bytes = *bytes;
    return &made->base;
}

shared_blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made, size, error);
    if (!made)
        return NULL;
    made->bytes = bytes;
    return &made->base;
}

shared_blob *blob_ref(shared_blob *blob)
{
    if (!blob)
        return NULL;
    assert(blob->references > 0);
    blob->references++;
    return blob;
}

void blob_unref(shared_blob *blob)
{
    if (!blob)
        return;
    size_t references_before = atomic_fetch_sub(&blob->references, 1);
    assert(references_before > 0);
    if (references_before > 1)
        return;
    if (blob->operations->release)
        blob->operations->release(blob);
    sheaf_allocator allocator = blob->allocator;
    memory_free(&allocator, blob);
}

uint64_t blob_size(const shared_blob *blob)
{
    return blob->size;
}

bool blob_version(shared_blob *blob, uint64_t *version, sheaf_error **error)
{
    *version = 0;
    if (!blob->operations->get_version)
        return true;
    return blob->operations->get_version(blob, version, error);
}

static bool check_range(const shared_blob *blob, uint64_t offset, size_t size, sheaf_error **error)
{
    if (offset <= blob->size && size <= blob->size - offset)
        return true;
    return fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at offset %" PRIu64 ": there are %" PRIu64 " in all",
                size, offset, blob->size);
}

bool blob_read_unchecked(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!check_range(blob, offset, size, error))
        return false;
    if (size == 0)
        return true;
    return blob->operations->read(blob, offset, bytes, size, error);
}

bool blob_read(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!blob->operations->read_checked)
        return blob_read_unchecked(blob, offset, bytes, size, error);
    if (!check_range(blob, offset, size, error))
        return false;
    return blob->operations->read_checked(blob, offset, bytes, size, error);
}

static bool stream_memory(const char *bytes, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE)
        if (!out->write(out, bytes + offset + done, MIN(size - done, BLOB_PIECE), error))
            return false;
    return true;
}

/* `room` holds one piece at a time. */
static bool stream_through(char *room, shared_blob *blob, uint64_t offset, uint64_t size, sink *out,
                           sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        if (!blob_read_unchecked(blob, offset + done, room, piece, error))
            return false;
        if (!out->write(out, room, piece, error))
            return false;
    }
    return true;
}

bool blob_stream_range(shared_blob *blob, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    if (blob->operations == &memory_operations)
        return stream_memory(((memory_blob *)blob)->bytes, offset, size, out, error);
    char *room = memory_raw(&blob->allocator, MIN(size, BLOB_PIECE), 1);
    if (!room)
        return fail_memory(error);
    bool ok = stream_through(room, blob, offset, size, out, error);
    memory_free(&blob->allocator, room);
    return ok;
}

bool blob_stream(shared_blob *blob, sink *out, sheaf_error **error)
{
    if (blob->operations->stream_all)
        return blob->operations->stream_all(blob, out, error);
    return blob_stream_range(blob, 0, blob->size, out, error);
}

static bool discard(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)self, (void)bytes, (void)size, (void)error;
    return true;
}

bool blob_check(shared_blob *blob, sheaf_error **error)
{
    return blob_stream(blob, &(sink){discard}, error);
}
