/* The target that reads a folder's index. */
#include "catalog/scan/index.h"

#include "tests/fuzz/targets.h"

#include <string.h>

/* Finds each row by its stamp, and writes them all to `out`. */
static void copy_rows(const hash_map *rows, buffer *out)
{
    sheaf_error *error = NULL;
    index_begin(out);
    for (size_t i = 0; i < rows->capacity; i++) {
        const index_row *row = rows->slots[i].value;
        if (!row)
            continue;
        REQUIRE(index_find(rows, &row->stamp) == row);
        file_stamp other = row->stamp;
        other.size++;
        REQUIRE(index_find(rows, &other) != row);
        index_add(out, &row->stamp, row->names, row->name_count);
    }
    index_finish(out);
}

static size_t count_rows(const void *bytes, size_t size)
{
    sheaf_error *error = NULL;
    hash_map rows = {0}, again = {0};
    buffer copy = {.allocator = &system_allocator};
    REQUIRE(index_parse(&system_allocator, bytes, size, &rows));
    copy_rows(&rows, &copy);
    REQUIRE(index_parse(&system_allocator, copy.bytes, copy.size, &again) && again.count == rows.count);
    size_t count = rows.count;
    hash_map_free(&system_allocator, &rows);
    hash_map_free(&system_allocator, &again);
    buffer_free(&copy);
    return count;
}

/* As it is, and with its checksum made right. */
bool fuzz_index(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    buffer aligned = {.bytes = malloc(MAX(size, 1)), .size = size};
    REQUIRE(aligned.bytes);
    memcpy(aligned.bytes, bytes, size);
    count_rows(aligned.bytes, size);
    if (size >= sizeof(uint64_t))
        index_finish(&aligned);
    size_t count = count_rows(aligned.bytes, size);
    free(aligned.bytes);
    return count > 0;
}
