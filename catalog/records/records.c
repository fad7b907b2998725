/* The section is a run of the records of abi.h, each on an 8-byte boundary, with any number of zero words between
 * them. A record starts with u32 magic, u16 kind and u16 size. */
#include "catalog/records.h"

#include "base/hash_map.h"

#include <assert.h>
#include <stddef.h>

/* The part of each kind that comes before its pointers, and so is the same in the file and in memory. */
static const size_t fixed_sizes[] = {
    [SHEAF_RECORD_MODULE] = offsetof(sheaf_module_record, will_load),
    [SHEAF_RECORD_SHARED] = sizeof(sheaf_shared_record),
    [SHEAF_RECORD_CLASS] = offsetof(sheaf_class_record, init),
    [SHEAF_RECORD_STRUCT] = sizeof(sheaf_struct_record),
    [SHEAF_RECORD_FIELD] = sizeof(sheaf_field_record),
    [SHEAF_RECORD_IMPLEMENTS] = offsetof(sheaf_protocol_record, table),
    [SHEAF_RECORD_EXTENDS] = offsetof(sheaf_protocol_record, table),
    [SHEAF_RECORD_EXPORT] = offsetof(sheaf_export_record, table),
    [SHEAF_RECORD_IMPORT] = offsetof(sheaf_import_record, pointer),
};

bool records_next_of(cursor *in, unsigned kinds, any_record *record)
{
    while (in->left > 0 && !in->failed) {
        const uint8_t *start = in->next;
        uint64_t word = cursor_number(in, MIN(in->left, sizeof(uint64_t)));
        if (word == 0)
            continue;
        sheaf_record header;
        memcpy(&header, &word, sizeof header);
        in->failed = header.magic != SHEAF_RECORD_MAGIC || header.size < sizeof header ||
                     (size_t)(in->next - start) < sizeof header;
        if (!cursor_take(in, header.size - sizeof header))
            return false;
        cursor_take(in, MIN(in->left, align_up(header.size, sizeof word) - header.size)); /* the padding */
        if (header.kind == 0 || header.kind >= COUNT_OF(fixed_sizes) || !(kinds >> header.kind & 1))
            continue;
        memset(record, 0, sizeof *record);
        memcpy(record, start, MIN(header.size, sizeof *record));
        return true;
    }
    return false;
}

bool records_next(cursor *in, any_record *record)
{
    return records_next_of(in, ~0U, record);
}

uint64_t record_digest(const any_record *record)
{
    assert(record->header.kind < COUNT_OF(fixed_sizes));
    /* Records are mostly the zeros after their texts, so only the other words are mixed in. */
    uint64_t digest = 0, word;
    for (size_t at = 0; at + sizeof word <= fixed_sizes[record->header.kind]; at += sizeof word) {
        memcpy(&word, (const char *)record + at, sizeof word);
        if (word)
            digest = hash_bytes(digest + at, &word, sizeof word);
    }
    return digest;
}

uint64_t records_digest(const void *records, size_t size)
{
    uint64_t digest = 0;
    cursor in = {.next = records, .left = size};
    for (any_record record; records_next(&in, &record);)
        digest += record_digest(&record);
    return digest + in.failed;
}
