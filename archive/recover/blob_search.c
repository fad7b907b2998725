#include "archive/recover/blob_search.h"

#include <string.h>

enum {
    WINDOW = 256 << 10
};

bool blob_read_up_to(shared_blob *blob, uint64_t offset, void *bytes, size_t *size, sheaf_error **error)
{
    *size = offset < blob_size(blob) ? (size_t)MIN(*size, blob_size(blob) - offset) : 0;
    return *size == 0 || blob_read_unchecked(blob, offset, bytes, *size, error);
}

static bool move_window(blob_search *search, uint64_t offset, sheaf_error **error)
{
    size_t size = (size_t)MIN(WINDOW, blob_size(search->blob));
    if (!search->window)
        search->window = memory_raw(search->allocator, size, 1);
    if (!search->window)
        return fail_memory(error);
    search->window_offset = offset;
    search->window_size = size;
    return blob_read_up_to(search->blob, offset, search->window, &search->window_size, error);
}

bool blob_search_next(blob_search *search, const char *wanted, size_t size, uint64_t *offset, sheaf_error **error)
{
    while (*offset + size <= blob_size(search->blob)) {
        bool is_in_window =
            *offset >= search->window_offset && *offset + size <= search->window_offset + search->window_size;
        if (!is_in_window && !move_window(search, *offset, error))
            return false;
        size_t skipped = (size_t)(*offset - search->window_offset);
        const char *found = memmem(search->window + skipped, search->window_size - skipped, wanted, size);
        if (found) {
            *offset = search->window_offset + (uint64_t)(found - search->window);
            return true;
        }
        *offset = search->window_offset + search->window_size - (size - 1);
    }
    *offset = blob_size(search->blob);
    return true;
}
