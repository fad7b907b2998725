/* An index file, little-endian:
 *
 *     u64 checksum    stable_hash_bytes of all that follows, seeded with INDEX_VERSION
 *     rows            each a file_stamp, u32 count, that many u32 hashes, and zeros up to a multiple of 8 bytes */
#include "catalog/scan/index.h"

#include "base/cursor.h"
#include "base/stable_hash.h"

#include <assert.h>
#include <stddef.h>

enum {
    INDEX_VERSION = 1 /* raised when rows, or the names that go into them, change */
};

static size_t row_size(size_t name_count)
{
    return align_up(offsetof(index_row, names) + name_count * sizeof(uint32_t), sizeof(uint64_t));
}

static uint64_t row_key(const file_stamp *stamp)
{
    return stamp->inode ^ stamp->changed;
}

bool index_parse(const sheaf_allocator *allocator, const void *bytes, size_t size, hash_map *rows)
{
    assert((uintptr_t)bytes % _Alignof(index_row) == 0);
    cursor in = {.next = bytes, .left = size};
    uint64_t checksum = cursor_number(&in, sizeof checksum);
    if (in.failed || checksum != stable_hash_bytes(INDEX_VERSION, in.next, in.left))
        return true;
    while (in.left >= sizeof(index_row)) {
        const index_row *row = (const index_row *)in.next;
        if (row->name_count > in.left / sizeof(uint32_t))
            break;
        if (!cursor_take(&in, row_size(row->name_count)))
            break;
        if (index_find(rows, &row->stamp))
            continue;
        if (!hash_map_add(allocator, rows, row_key(&row->stamp), (void *)row))
            return false;
    }
    return true;
}

static bool has_stamp(const void *row, const void *stamp)
{
    return file_stamp_equal(&((const index_row *)row)->stamp, stamp);
}

const index_row *index_find(const hash_map *rows, const file_stamp *stamp)
{
    return hash_map_find(rows, row_key(stamp), has_stamp, stamp);
}

void index_begin(buffer *out)
{
    assert(out->size == 0);
    buffer_extend(out, sizeof(uint64_t)); /* for the checksum */
}

void index_add(buffer *out, const file_stamp *stamp, const uint32_t *names, size_t name_count)
{
    assert(out->size % sizeof(uint64_t) == 0);
    index_row *row = (index_row *)buffer_extend(out, row_size(name_count));
    if (!row)
        return;
    memset(row, 0, row_size(name_count));
    row->stamp = *stamp;
    row->name_count = (uint32_t)name_count;
    if (name_count > 0)
        memcpy(row->names, names, name_count * sizeof *names);
}

void index_finish(buffer *out)
{
    if (out->failed)
        return;
    assert(out->size >= sizeof(uint64_t));
    uint64_t checksum = stable_hash_bytes(INDEX_VERSION, out->bytes + sizeof checksum, out->size - sizeof checksum);
    memcpy(out->bytes, &checksum, sizeof checksum);
}
