/* Looks for a few bytes in a blob of any size, from its start towards its end. */
#ifndef ARCHIVE_RECOVER_BLOB_SEARCH_H
#define ARCHIVE_RECOVER_BLOB_SEARCH_H

#include "base/blob.h"

/* Start with the first two members, and free `window`. */
typedef struct blob_search {
    const sheaf_allocator *allocator;
    shared_blob *blob;
    char *window;
    uint64_t window_offset;
    size_t window_size;
} blob_search;

/* Moves `*offset` on to where the bytes next occur, or to the blob's end. */
bool blob_search_next(blob_search *search, const char *wanted, size_t size, uint64_t *offset, sheaf_error **error);

/* Reads `*size` bytes, or as many as there are, and stores that number. */
bool blob_read_up_to(shared_blob *blob, uint64_t offset, void *bytes, size_t *size, sheaf_error **error);

#endif
