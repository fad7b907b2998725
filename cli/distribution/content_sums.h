/* BLAKE2b-512 sums of files and packages, in hexadecimal. None of these complains: it returns NULL if it cannot read.
 */
#ifndef CLI_DISTRIBUTION_CONTENT_SUMS_H
#define CLI_DISTRIBUTION_CONTENT_SUMS_H

#include <sheaf/catalog.h>

/* As `b2sum` prints it. On failure, errno says why. */
const char *file_checksum(const char *path);

/* Of a file or a folder: the names and bytes of all its files, and which of them are executable. */
const char *tree_checksum(const char *path);

/* Of the list of checksums that a signature of the module would cover. It is the same whoever has signed or packed the
 * module, and for a bare module as for the package that it becomes. */
const char *release_checksum(const sheaf_module_info *module);

/* False if either is NULL. */
bool checksums_equal(const char *a, const char *b);

#endif
