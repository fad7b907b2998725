/* The files of a package, and their checksums. */
#ifndef LOADER_CHECKSUMS_H
#define LOADER_CHECKSUMS_H

#include "base/tree.h"

#include <sheaf/packing.h>

typedef struct checksum {
    uint8_t bytes[64];
} checksum;

enum {
    CHECKSUM_DIGITS = 2 * sizeof(checksum) /* in hexadecimal */
};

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

/* By name. */
void file_list_sort(file_list *list);

/* In a sorted list; NULL if there is none. */
const package_file *file_list_find(const file_list *list, const char *name);
void file_list_free(file_list *list);

/* Refuses what can be neither signed nor packed: a link, a device, or a name that a list cannot hold. */
bool package_file_check(const package_file *file, const char *folder, sheaf_error **error);

/* Whether the list of checksums has a line for it: all but that list and its signature. */
bool package_file_is_listed(const package_file *file);

/* Fills in its `sum`. Its path is made in `arena`. */
bool package_file_sum(memory_arena *arena, const char *folder, package_file *file, sheaf_error **error);

/* Whether the package has a signature, good or bad. */
bool package_is_signed(const char *folder);

#endif
