/* The blob that stands for bytes that are gone, so that they are never taken for an empty file. */
#include "base/blob_operations.h"

#include "base/error.h"

#include <string.h>

typedef struct absent_blob {
    shared_blob base;
    char message[];
} absent_blob;

static bool refuse_streaming(shared_blob *self, sink *out, sheaf_error **error)
{
    (void)out;
    return fail(error, SHEAF_ERROR_DAMAGED, "%s", ((absent_blob *)self)->message);
}

static bool refuse_reading(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    (void)offset, (void)bytes, (void)size;
    return refuse_streaming(self, NULL, error);
}

/* It has no range to map. */
static const blob_operations absent_operations = {
    .read = refuse_reading, .read_checked = refuse_reading, .stream_all = refuse_streaming};

shared_blob *blob_absent(const sheaf_allocator *allocator, const char *message, sheaf_error **error)
{
    size_t size = strlen(message) + 1;
    absent_blob *made = blob_new(allocator, &absent_operations, sizeof *made + size, 0, error);
    if (!made)
        return NULL;
    memcpy(made->message, message, size);
    return &made->base;
}

bool blob_is_absent(const shared_blob *blob)
{
    return blob && blob->operations == &absent_operations;
}
