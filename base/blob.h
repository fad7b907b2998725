/* Bytes that never change and may be too many for memory: an entry of a container, or an attachment.
 * Blobs count their references, outlive the container and the runtime that they came from, and serve any thread. */
#ifndef BASE_BLOB_H
#define BASE_BLOB_H

#include "base/memory.h"

#include <sys/stat.h>

typedef struct shared_blob shared_blob;

/* Somewhere that bytes go, in order. Implementations embed it as their first member. */
typedef struct sink {
    bool (*write)(struct sink *self, const void *bytes, size_t size, sheaf_error **error);
} sink;

/* Both take a private copy. */
shared_blob *blob_copy_memory(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error);
shared_blob *blob_copy_file(const sheaf_allocator *allocator, const char *path, sheaf_error **error);

/* A copy of some of another blob's bytes, which are not checked. */
shared_blob *blob_copy_range(shared_blob *blob, uint64_t offset, uint64_t size, sheaf_error **error);

/* The caller's memory itself, which must outlive the blob. */
shared_blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error);

/* Stands for bytes that are gone. Its size is 0, and reading or streaming it is SHEAF_ERROR_DAMAGED with `message`. */
shared_blob *blob_absent(const sheaf_allocator *allocator, const char *message, sheaf_error **error);
bool blob_is_absent(const shared_blob *blob); /* takes NULL */

/* The content of an open file, which stays readable when the file is deleted or renamed over. Takes the
 * descriptor, also on failure. A small file is read at once, and so is a pipe. */
shared_blob *blob_adopt_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                             sheaf_error **error);

/* For a blob that will be kept for long: maps its file and closes the descriptor, if descriptors are getting scarce.
 * No other thread may be using it. */
void blob_spare_descriptor(shared_blob *blob);

/* Builds a blob from a stream: in memory while it is small, then in a file without a name. */
typedef struct blob_builder blob_builder;
blob_builder *blob_builder_new(const sheaf_allocator *allocator, sheaf_error **error);
sink *blob_builder_sink(blob_builder *builder);
shared_blob *blob_builder_finish(blob_builder *builder, sheaf_error **error); /* frees the builder */
void blob_builder_free(blob_builder *builder);

shared_blob *blob_ref(shared_blob *blob); /* both take NULL */
void blob_unref(shared_blob *blob);

uint64_t blob_size(const shared_blob *blob);

/* Reads exactly `size` bytes. The first read checks the whole against its checksum, where it has one. */
bool blob_read(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error);

/* For content that has checksums of its own. */
bool blob_read_unchecked(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error);

/* Streams it all in one pass, and fails at the end if the checksum is wrong. */
bool blob_stream(shared_blob *blob, sink *out, sheaf_error **error);

/* Reads it all, only to see whether that fails. */
bool blob_check(shared_blob *blob, sheaf_error **error);

#endif
