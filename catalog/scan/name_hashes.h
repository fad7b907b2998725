/* The hashes of the names that a module declares: all that a scan reads of it, and all that the index keeps. */
#ifndef CATALOG_SCAN_NAME_HASHES_H
#define CATALOG_SCAN_NAME_HASHES_H

#include "base/arena.h"
#include "base/file.h"

#include <sheaf/catalog.h>

typedef enum name_space {
    NAME_OF_MODULE = 1,
    NAME_OF_CLASS, /* or one that a class had */
    NAME_OF_TABLE
} name_space;

/* Empty for what is no module. */
typedef struct name_hashes {
    const uint32_t *hashes;
    uint32_t count;
} name_hashes;

uint32_t name_hash(name_space space, const char *name, size_t length);

/* These set `arena->failed` if memory runs out. `stamp` receives that of what was read, or zeros. */
name_hashes names_in_records(memory_arena *arena, const void *records, size_t size);
name_hashes names_in_file(memory_arena *arena, const char *path, sheaf_origin origin, file_stamp *stamp);
name_hashes names_copy(memory_arena *arena, const uint32_t *hashes, size_t count);

#endif
