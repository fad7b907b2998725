/* For those who implement a kind of blob. */
#ifndef BASE_BLOB_OPERATIONS_H
#define BASE_BLOB_OPERATIONS_H

#include "base/blob.h"

#include <stdatomic.h>

enum {
    BLOB_SMALL = 64 << 10, /* up to this size, bytes are kept in memory */
    BLOB_PIECE = 256 << 10 /* streamed bytes go in pieces that stay in the processor's cache */
};

/* `read` and `map` are required. Ranges lie inside the blob. */
typedef struct blob_operations {
    /* For blob_read_unchecked, and for blob_read where there is no `read_checked`. */
    bool (*read)(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error);
    bool (*read_checked)(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error);

    /* For blob_stream, which otherwise reads piece by piece. */
    bool (*stream_all)(shared_blob *self, sink *out, sheaf_error **error);

    /* For blob_map. */
    bool (*map)(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error);

    /* For blob_as_it_is. Exactly the blobs with checksums have it. */
    shared_blob *(*as_it_is)(shared_blob *self, sheaf_error **error);

    /* For blob_version, which otherwise gives 0. */
    bool (*get_version)(shared_blob *self, uint64_t *version, sheaf_error **error);

    /* Whether its bytes go with its file's name. If absent, they do not. */
    bool (*needs_its_name)(shared_blob *self);

    /* Lets go of what the blob holds, but not of its own struct. */
    void (*release)(shared_blob *self);
} blob_operations;

/* The first member of each kind's struct. */
struct shared_blob {
    const blob_operations *operations;
    sheaf_allocator allocator;
    atomic_size_t references;
    uint64_t size;
    shared_blob *_Atomic stand_in; /* the copy that serves from blob_outlive_name on */
};

/* Allocates a kind's struct, whose other members the caller fills. */
void *blob_new(const sheaf_allocator *allocator, const blob_operations *operations, size_t struct_size, uint64_t size,
               sheaf_error **error);

/* A blob in memory, for the caller to fill through `*bytes`. */
shared_blob *blob_new_memory(const sheaf_allocator *allocator, size_t size, void **bytes, sheaf_error **error);

/* Takes the descriptor of a regular file, also on failure. `path` is NULL for a file that nobody else can reach. */
shared_blob *blob_new_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                           sheaf_error **error);

/* Maps a part of an open file. On failure the cause is in errno. */
bool blob_map_file(int file, uint64_t offset, size_t size, blob_mapping *mapping);

/* A file without a name in the folder for temporary files, or -1. The second tells of a failure in errno. */
int blob_temporary_file(void);
bool blob_fail_temporary(sheaf_error **error);

/* Copies a blob into a temporary file that many share. For when no more files can be kept open or mapped. */
shared_blob *blob_copy_to_overflow(shared_blob *blob, sheaf_error **error);

/* A number that is 0 at first, and changes when someone writes into the file behind the blob. */
bool blob_version(shared_blob *blob, uint64_t *version, sheaf_error **error);

bool blob_needs_its_name(shared_blob *blob);

/* Streams a part, unchecked. */
bool blob_stream_range(shared_blob *blob, uint64_t offset, uint64_t size, sink *out, sheaf_error **error);

#endif
