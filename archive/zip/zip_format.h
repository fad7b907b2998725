/* What reading and writing zips share. This room knows nothing of what the entries mean. */
#ifndef ARCHIVE_ZIP_ZIP_FORMAT_H
#define ARCHIVE_ZIP_ZIP_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* The first four bytes of each part of a zip. */
enum {
    ZIP_SPLIT_MARK = 0x30304B50, /* "PK00", before the first entry; some tools put ZIP_DESCRIPTOR there */
    ZIP_LOCAL_HEADER = 0x04034B50,
    ZIP_DESCRIPTOR = 0x08074B50,
    ZIP_DIRECTORY_HEADER = 0x02014B50,
    ZIP_DIRECTORY_SIGNATURE = 0x05054B50,
    ZIP_END64 = 0x06064B50,
    ZIP_LOCATOR = 0x07064B50,
    ZIP_END = 0x06054B50
};

enum {
    ZIP_LOCAL_HEADER_SIZE = 30,
    ZIP_DIRECTORY_HEADER_SIZE = 46,
    ZIP_END64_SIZE = 56,
    ZIP_LOCATOR_SIZE = 20,
    ZIP_END_SIZE = 22,
    ZIP_FIELD_HEADER_SIZE = 4, /* an extra field's id and length */
    ZIP_LOCAL_ZIP64_SIZE = 20  /* the extra field of a local header that has both sizes */
};

enum {
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
    ZIP_UNIX = 3, /* the system that made an entry */
    ZIP_VERSION_ZIP64 = 45,
    ZIP_FIELD_ZIP64 = 1,
    ZIP_FIELD_BLOCKS = 0x6853 /* "Sh"; see zip_blocks.h */
};

enum {
    ZIP_FLAG_ENCRYPTED = 1,
    ZIP_FLAG_DESCRIPTOR = 8,
    ZIP_FLAG_UTF8 = 0x800
};

/* The checksums of a stored entry's blocks. A `count` of 0 makes all of it one block. */
typedef struct zip_blocks {
    unsigned shift; /* a block has 1 << shift bytes */
    size_t count;
    const uint32_t *crcs; /* of the entry from its start to the end of each block but the last */
} zip_blocks;

/* What the zip's directory says of an entry. */
typedef struct zip_entry_info {
    const char *name; /* as it is spelt there */
    mode_t mode;
    unsigned method; /* of compression */
    uint32_t crc;
    uint64_t offset;      /* of its local header */
    uint64_t stored_size; /* in the zip */
    uint64_t size;        /* once it is inflated */
    unsigned flags;
    zip_blocks blocks;
} zip_entry_info;

#endif
