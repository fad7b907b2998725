/* The content of one entry of a zip, checked against its CRC. */
#ifndef ARCHIVE_ZIP_ZIP_ENTRY_H
#define ARCHIVE_ZIP_ZIP_ENTRY_H

#include "archive/zip/zip_format.h"
#include "base/blob.h"

/* `info`, with an offset and sizes that a zip of that size can have. They differ only for a damaged entry. */
zip_entry_info zip_entry_within(const zip_entry_info *info, uint64_t archive_size);

/* Damage to the entry shows only when it is read. Nothing is read now, unless `detach` asks for a copy of its bytes
 * in place of a reference to `archive`. `subject` is what messages call the zip. */
shared_blob *zip_entry_open(shared_blob *archive, const zip_entry_info *info, bool detach, const char *subject,
                            sheaf_error **error);

#endif
