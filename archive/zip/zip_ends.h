/* What follows a zip's directory. */
#ifndef ARCHIVE_ZIP_ZIP_ENDS_H
#define ARCHIVE_ZIP_ZIP_ENDS_H

#include "archive/zip/zip_format.h"

enum {
    ZIP_ENDS_SIZE = ZIP_END64_SIZE + ZIP_LOCATOR_SIZE + ZIP_END_SIZE
};

/* Makes the zip64 end record, its locator and the plain end record, for a directory with that offset and size. */
void zip_ends_make(uint8_t bytes[ZIP_ENDS_SIZE], uint64_t entry_count, uint64_t offset, uint64_t size);

#endif
