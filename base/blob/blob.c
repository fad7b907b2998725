#include "base/blob_kind.h"

#include "base/error.h"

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

static const blob_kind in_memory = {.read = read_memory};

void *blob_new(const sheaf_allocator *allocator, const blob_kind *kind, size_t struct_size, uint64_t size,
               sheaf_error **error)
{
    blob *data = memory_raw(allocator, struct_size, 1);
    if (data)
        *data = (blob){.kind = kind, .allocator = *allocator, .references = 1, .size = size};
    else
        fail_memory(error);
    return data;
}

blob *blob_new_memory(const sheaf_allocator *allocator, size_t size, void **bytes, sheaf_error **error)
{
    memory_blob *data = blob_new(allocator, &in_memory, sizeof *data + size, size, error);
    if (data)
        data->bytes = *bytes = data + 1;
    return (blob *)data;
}

blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    memory_blob *data = blob_new(allocator, &in_memory, sizeof *data, size, error);
    if (data)
        data->bytes = bytes;
    return (blob *)data;
}

blob *blob_ref(blob *data)
{
    if (data)
        data->references++;
    return data;
}

void blob_unref(blob *data)
{
    if (!data || --data->references > 0)
        return;
    if (data->kind->release)
        data->kind->release(data);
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
    return !data->kind->look || data->kind->look(data, version, error);
}

static bool check_range(const blob *data, uint64_t offset, size_t size, sheaf_error **error)
{
    return (offset <= data->size && size <= data->size - offset) ||
           fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at offset %" PRIu64 ": there are %" PRIu64 " in all",
                size, offset, data->size);
}

bool blob_read_unchecked(blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    return check_range(data, offset, size, error) && (size == 0 || data->kind->read(data, offset, bytes, size, error));
}

bool blob_read(blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!data->kind->read_checked)
        return blob_read_unchecked(data, offset, bytes, size, error);
    return check_range(data, offset, size, error) && data->kind->read_checked(data, offset, bytes, size, error);
}

bool blob_pour_range(blob *data, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    bool copied = data->kind != &in_memory;
    char *room = copied ? memory_raw(&data->allocator, MIN(size, BLOB_PIECE), 1) : NULL;
    bool ok = room || !copied || fail_memory(error);
    for (uint64_t done = 0; ok && done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        if (copied)
            ok = blob_read_unchecked(data, offset + done, room, piece, error) && out->write(out, room, piece, error);
        else
            ok = out->write(out, ((memory_blob *)data)->bytes + offset + done, piece, error);
    }
    memory_free(&data->allocator, room);
    return ok;
}

bool blob_pour(blob *data, sink *out, sheaf_error **error)
{
    return data->kind->pour ? data->kind->pour(data, out, error) : blob_pour_range(data, 0, data->size, out, error);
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
