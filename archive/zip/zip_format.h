/* What reading and writing zips share. This room knows nothing of what the entries mean. */
#ifndef ARCHIVE_ZIP_ZIP_FORMAT_H
#define ARCHIVE_ZIP_ZIP_FORMAT_H

#include <stdint.h>
#include <sys/stat.h>

enum {
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
    ZIP_LOCAL_HEADER_SIZE = 30,
    ZIP_DIRECTORY_HEADER_SIZE = 46,
    ZIP_UNIX = 3 /* the system that made an entry */
};

/* What the zip's directory says of an entry. */
typedef struct zip_entry_info {
    const char *name; /* as it is spelt there */
    mode_t mode;
    unsigned method; /* of compression */
    uint32_t crc;
    uint64_t offset;      /* of its local header */
    uint64_t stored_size; /* in the zip */
    uint64_t size;        /* once it is inflated */
} zip_entry_info;

#endif
