#include "archive/zip/zip_ends.h"

#include "base/memory.h"

#include <string.h>

static uint8_t *put_number(uint8_t *at, uint64_t number, size_t size)
{
    return mempcpy(at, &number, size);
}

void zip_ends_make(uint8_t bytes[ZIP_ENDS_SIZE], uint64_t entry_count, uint64_t offset, uint64_t size)
{
    uint8_t *at = put_number(bytes, ZIP_END64, 4);
    at = put_number(at, ZIP_END64_SIZE - 12, 8); /* what follows this number */
    at = put_number(at, ZIP_UNIX << 8 | ZIP_VERSION_ZIP64, 2);
    at = put_number(at, ZIP_VERSION_ZIP64, 2);
    at = put_number(at, 0, 8);           /* this disk, and that of the directory */
    at = put_number(at, entry_count, 8); /* on this disk */
    at = put_number(at, entry_count, 8);
    at = put_number(at, size, 8);
    at = put_number(at, offset, 8);

    at = put_number(at, ZIP_LOCATOR, 4);
    at = put_number(at, 0, 4); /* the disk of the record above */
    at = put_number(at, offset + size, 8);
    at = put_number(at, 1, 4); /* the number of disks */

    at = put_number(at, ZIP_END, 4);
    at = put_number(at, 0, 4); /* the two disks again */
    at = put_number(at, MIN(entry_count, UINT16_MAX), 2);
    at = put_number(at, MIN(entry_count, UINT16_MAX), 2);
    at = put_number(at, MIN(size, UINT32_MAX), 4);
    at = put_number(at, MIN(offset, UINT32_MAX), 4);
    put_number(at, 0, 2); /* the length of a comment */
}
