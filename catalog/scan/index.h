/* The index of one folder: for each file's stamp, the hashes of the names that it declares. It only ever says
 * which files are worth reading, and one that is absent, stale or damaged says nothing. */
#ifndef CATALOG_SCAN_INDEX_H
#define CATALOG_SCAN_INDEX_H

#include "base/file.h"
#include "base/hash_map.h"

typedef struct index_row {
    file_stamp stamp;
    uint32_t name_count;
    uint32_t names[];
} index_row;

/* Adds to `rows` each row of `bytes`, which are aligned for one and have to outlast it; none if they are not sound.
 * False only without memory. */
bool index_parse(const sheaf_allocator *allocator, const void *bytes, size_t size, hash_map *rows);
const index_row *index_find(const hash_map *rows, const file_stamp *stamp);

/* Writing one, into an empty buffer. */
void index_begin(buffer *out);
void index_add(buffer *out, const file_stamp *stamp, const uint32_t *names, size_t name_count);
void index_finish(buffer *out);

#endif
