/* The files of a package, and whether they are the ones that were signed. */
#ifndef LOADER_CHECKSUMS_H
#define LOADER_CHECKSUMS_H

#include "base/tree.h"
#include "loader/trust/minisign.h"

typedef struct checksum {
    uint8_t bytes[64];
} checksum;

/* Of a whole open file. On failure the cause is in errno. */
bool checksum_of(int file, checksum *sum);

typedef struct package_file {
    const char *name; /* its path inside the package */
    mode_t mode;
    checksum sum;
} package_file;

/* Start with `(file_list){.arena.allocator = *allocator}`. */
typedef struct file_list {
    memory_arena arena;
    VECTOR(package_file) files;
} file_list;

/* All below a folder but folders, sorted by name and without sums. Links are listed and not followed. */
bool file_list_read(file_list *list, const char *folder, sheaf_error **error);
const package_file *file_list_find(const file_list *list, const char *name);
void file_list_free(file_list *list);

/* Refuses what can be neither signed nor packed: a link, a device, or a name that a list cannot hold. */
bool package_file_check(const package_file *file, const char *folder, sheaf_error **error);

bool package_is_signed(const char *folder);

/* See sheaf_package_verify. `listed` gets what was signed. An untrusted package is "it" in the error's words. */
bool package_verify(const char *folder, const keyring *ring, file_list *listed, char signer[SHEAF_KEY_ID_SIZE],
                    sheaf_error **error);

#endif
