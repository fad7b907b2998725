/* Inflating a part of a zip. */
#ifndef ARCHIVE_ZIP_ZIP_INFLATE_H
#define ARCHIVE_ZIP_ZIP_INFLATE_H

#include "base/blob.h"

/* Sends `out` as much as inflates of that range. A mistake in the bytes is no failure, and sets `*is_malformed`. */
bool zip_inflate(shared_blob *archive, uint64_t start, uint64_t size, sink *out, bool *is_malformed,
                 sheaf_error **error);

#endif
