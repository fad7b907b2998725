/* The blob that stands for bytes that are gone, so that they are never taken for an empty file. */
#include "base/blob_kind.h"

#include "base/error.h"

#include <string.h>

typedef struct absent_blob {
    blob base;
    char words[];
} absent_blob;

static bool refuse_pouring(blob *self, sink *out, sheaf_error **error)
{
    (void)out;
    return fail(error, SHEAF_ERROR_DAMAGED, "%s", ((absent_blob *)self)->words);
}

static bool refuse_reading(blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    (void)offset, (void)bytes, (void)size;
    return refuse_pouring(self, NULL, error);
}

static const blob_kind absent = {.read = refuse_reading, .read_checked = refuse_reading, .pour = refuse_pouring};

blob *blob_absent(const sheaf_allocator *allocator, const char *words, sheaf_error **error)
{
    size_t size = strlen(words) + 1;
    absent_blob *data = blob_new(allocator, &absent, sizeof *data + size, 0, error);
    if (data)
        memcpy(data->words, words, size);
    return (blob *)data;
}

bool blob_is_absent(const blob *data)
{
    return data && data->kind == &absent;
}
