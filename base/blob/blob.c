#include "base/blob_kind.h"

#include "base/error.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

typedef struct memory_blob {
    blob base;
    const char *bytes;
} memory_blob;

static bool read_memory(blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    memcpy(bytes, ((memory_blob *)self)->bytes + offset, size);
    return true;
}

static const blob_kind memory_operations = {.read = read_memory};

void *blob_new(const sheaf_allocator *allocator, const blob_kind *operations, size_t struct_size, uint64_t size,
               sheaf_error **error)
{
    assert(operations->read && struct_size >= sizeof(blob));
    blob *data = memory_raw(allocator, struct_size, 1);
    if (!data) {
        fail_memory(error);
        return NULL;
    }
    *data = (blob){.operations = operations, .allocator = *allocator, .references = 1, .size = size};
    return data;
}

blob *blob_new_memory(const sheaf_allocator *allocator, size_t size, void **bytes, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made + size, size, error);
    if (!made)
        return NULL;
    *bytes = made + 1;
    made->bytes = *bytes;
    return &made->base;
}

blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made, size, error);
    if (!made)
        return NULL;
    made->bytes = bytes;
    return &made->base;
}

blob *blob_ref(blob *data)
{
    if (!data)
        return NULL;
    assert(data->references > 0);
    data->references++;
    return data;
}

void blob_unref(blob *data)
{
    if (!data)
        return;
    size_t references_before = atomic_fetch_sub(&data->references, 1);
    assert(references_before > 0);
    if (references_before > 1)
        return;
    if (data->operations->release)
        data->operations->release(data);
    sheaf_allocator allocator = data->allocator;
    memory_free(&allocator, data);
}

uint64_t blob_size(const blob *data)
{
    return data->size;
}

bool blob_version(blob *data, uint64_t *version, sheaf_error **error)
{
    *version = 0;
    if (!data->operations->get_version)
        return true;
    return data->operations->get_version(data, version, error);
}

static bool check_range(const blob *data, uint64_t offset, size_t size, sheaf_error **error)
{
    if (offset <= data->size && size <= data->size - offset)
        return true;
    return fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at offset %" PRIu64 ": there are %" PRIu64 " in all",
                size, offset, data->size);
}

bool blob_read_unchecked(blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!check_range(data, offset, size, error))
        return false;
    if (size == 0)
        return true;
    return data->operations->read(data, offset, bytes, size, error);
}

bool blob_read(blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!data->operations->read_checked)
        return blob_read_unchecked(data, offset, bytes, size, error);
    if (!check_range(data, offset, size, error))
        return false;
    return data->operations->read_checked(data, offset, bytes, size, error);
}

static bool stream_memory(const char *bytes, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE)
        if (!out->write(out, bytes + offset + done, MIN(size - done, BLOB_PIECE), error))
            return false;
    return true;
}

/* `room` holds one piece at a time. */
static bool stream_through(char *room, blob *data, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        if (!blob_read_unchecked(data, offset + done, room, piece, error))
            return false;
        if (!out->write(out, room, piece, error))
            return false;
    }
    return true;
}

bool blob_pour_range(blob *data, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    if (data->operations == &memory_operations)
        return stream_memory(((memory_blob *)data)->bytes, offset, size, out, error);
    char *room = memory_raw(&data->allocator, MIN(size, BLOB_PIECE), 1);
    if (!room)
        return fail_memory(error);
    bool ok = stream_through(room, data, offset, size, out, error);
    memory_free(&data->allocator, room);
    return ok;
}

bool blob_pour(blob *data, sink *out, sheaf_error **error)
{
    if (data->operations->pour)
        return data->operations->pour(data, out, error);
    return blob_pour_range(data, 0, data->size, out, error);
}

static bool discard(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)self, (void)bytes, (void)size, (void)error;
    return true;
}

bool blob_check(blob *data, sheaf_error **error)
{
    return blob_pour(data, &(sink){discard}, error);
}
