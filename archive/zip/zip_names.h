/* Backslashes in the names of entries. Some tools write them for slashes. But a name without ZIP_FLAG_UTF8 may be in
 * CP932, GBK or Big5, where that byte is also the second half of many characters. */
#ifndef ARCHIVE_ZIP_ZIP_NAMES_H
#define ARCHIVE_ZIP_ZIP_NAMES_H

#include <stddef.h>

/* The length of the first part of a name, up to a slash or a backslash that stands for one. `flags` are the entry's. */
size_t zip_name_part_length(const char *name, unsigned flags);

#endif
