/* Blobs that are a part of another. */
#include "base/blob_operations.h"

#include <assert.h>

typedef struct range_blob {
    shared_blob base;
    shared_blob *whole;
    uint64_t start;
} range_blob;

static bool read_range(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    const range_blob *range = (range_blob *)self;
    return blob_read_unchecked(range->whole, range->start + offset, bytes, size, error);
}

static bool map_range(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    const range_blob *range = (range_blob *)self;
    return blob_map(range->whole, range->start + offset, size, mapping, error);
}

static bool needs_its_name(shared_blob *self)
{
    return blob_needs_its_name(((range_blob *)self)->whole);
}

static void release(shared_blob *self)
{
    blob_unref(((range_blob *)self)->whole);
}

static const blob_operations range_operations = {
    .read = read_range, .map = map_range, .needs_its_name = needs_its_name, .release = release};

shared_blob *blob_range(shared_blob *blob, uint64_t offset, uint64_t size, sheaf_error **error)
{
    assert(offset <= blob->size && size <= blob->size - offset);
    range_blob *range = blob_new(&blob->allocator, &range_operations, sizeof *range, size, error);
    if (!range)
        return NULL;
    range->whole = blob_ref(blob);
    range->start = offset;
    return &range->base;
}
