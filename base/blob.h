/* Bytes that never change and may be too many for memory: an entry of a container, or an attachment.
 * Blobs count their references, outlive the container and the runtime that they came from, and serve any thread. */
#ifndef BASE_BLOB_H
#define BASE_BLOB_H

#include "base/memory.h"
#include "base/progress.h"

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

/* Those bytes themselves, likewise unchecked. It keeps `blob` alive. The range lies inside it. */
shared_blob *blob_range(shared_blob *blob, uint64_t offset, uint64_t size, sheaf_error **error);

/* The bytes that are there, as far as they can be had, with no regard to a checksum. A new reference. */
shared_blob *blob_as_it_is(shared_blob *blob, sheaf_error **error);

/* The caller's memory itself, which must outlive the blob. */
shared_blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error);

/* Stands for bytes that are gone. Its size is 0, and reading or streaming it is SHEAF_ERROR_DAMAGED with `message`. */
shared_blob *blob_absent(const sheaf_allocator *allocator, const char *message, sheaf_error **error);
bool blob_is_absent(const shared_blob *blob); /* takes NULL */

/* The content of an open file, which stays readable when the file is deleted or renamed over. Takes the
 * descriptor, also on failure. A small file is read at once, and so is a pipe. */
shared_blob *blob_adopt_file(const sheaf_allocator *allocator, int file, const struct stat *status, const char *path,
                             sheaf_error **error);

/* Whether it holds a descriptor. */
bool blob_is_open_file(const shared_blob *blob);

/* For a blob that will be kept for long: maps its file and closes the descriptor, if descriptors are getting scarce.
 * False if it still has a scarce one, because mappings are scarce too. No other thread may be using it. */
bool blob_spare_descriptor(shared_blob *blob);

/* The content of a file that is opened anew for each read, and so is lost with its name. `path` is absolute. */
shared_blob *blob_by_name(const sheaf_allocator *allocator, const char *path, uint64_t size, sheaf_error **error);

/* Gives a blob a private copy to read from, if it would lose its bytes when its file is removed or replaced. If no copy
 * can be made, it stays as it is. */
void blob_outlive_name(shared_blob *blob);

/* Builds a blob from a stream: in memory while it is small, then in a file without a name. */
typedef struct blob_builder blob_builder;
blob_builder *blob_builder_new(const sheaf_allocator *allocator, sheaf_error **error);
sink *blob_builder_sink(blob_builder *builder);
shared_blob *blob_builder_finish(blob_builder *builder, sheaf_error **error); /* frees the builder */
void blob_builder_free(blob_builder *builder);

shared_blob *blob_ref(shared_blob *blob); /* both take NULL */
void blob_unref(shared_blob *blob);

bool blob_is_shared(const shared_blob *blob);

/* Whether it is a whole file whose time has changed and whose size has not. Reading it may then give other bytes than
 * before, with no error. */
bool blob_was_touched(shared_blob *blob); /* whether anyone but the caller has it */
uint64_t blob_size(const shared_blob *blob);

/* Reads exactly `size` bytes. They are checked, where the blob has checksums. */
bool blob_read(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error);

/* For content that has checksums of its own. */
bool blob_read_unchecked(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error);

/* Streams it all in one pass, and fails at the end if the checksum is wrong. */
bool blob_stream(shared_blob *blob, sink *out, sheaf_error **error);

/* The same, telling `reporter`, which may be NULL, how far it has come. */
bool blob_stream_with_progress(shared_blob *blob, sink *out, const progress_reporter *reporter, sheaf_error **error);

/* Reads it all, only to see whether that fails. */
bool blob_check(shared_blob *blob, sheaf_error **error);

/* The same for a blob with checksums. Another is not read. */
bool blob_verify(shared_blob *blob, sheaf_error **error);

bool blobs_compare(shared_blob *a, shared_blob *b, bool *differ, sheaf_error **error);

/* Bytes of a blob in memory. They last while the blob does, until blob_unmap. */
typedef struct blob_mapping {
    const void *bytes;
    void *pages; /* what blob_unmap gives back, or NULL */
    size_t pages_size;
} blob_mapping;

/* The bytes are not checked. The range lies inside the blob, and is not empty. */
bool blob_map(shared_blob *blob, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error);
void blob_unmap(const blob_mapping *mapping);

#endif
