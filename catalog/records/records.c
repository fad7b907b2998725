/* The section is a run of the records of abi.h, each on an 8-byte boundary, with any number of zero words between
 * them. A record starts with u32 magic, u16 kind and u16 size. */
#include "catalog/records.h"

#include "base/memory.h"
#include "base/stable_hash.h"

#include <assert.h>
#include <float.h>
#include <stddef.h>

/* Of each kind: its size, and the part that varies with where the record is compiled or loaded. */
static const struct {
    size_t size, varies_from, varies_to;
} kinds_known[] = {
#define STEADY(Record)       \
    {                        \
        sizeof(Record), 0, 0 \
    }
#define ENDS_VARYING(Record, member)                             \
    {                                                            \
        sizeof(Record), offsetof(Record, member), sizeof(Record) \
    }
    [SHEAF_RECORD_MODULE] = ENDS_VARYING(sheaf_module_record, will_load),
    [SHEAF_RECORD_SHARED] = STEADY(sheaf_shared_record),
    [SHEAF_RECORD_CLASS] = {sizeof(sheaf_class_record), offsetof(sheaf_class_record, init),
                            offsetof(sheaf_class_record, reads)},
    [SHEAF_RECORD_STRUCT] = ENDS_VARYING(sheaf_struct_record, construct),
    [SHEAF_RECORD_FIELD] = STEADY(sheaf_field_record),
    [SHEAF_RECORD_IMPLEMENTS] = ENDS_VARYING(sheaf_protocol_record, table),
    [SHEAF_RECORD_EXTENDS] = ENDS_VARYING(sheaf_protocol_record, table),
    [SHEAF_RECORD_EXPORT] = ENDS_VARYING(sheaf_export_record, table),
    [SHEAF_RECORD_IMPORT] = ENDS_VARYING(sheaf_import_record, pointer),
    [SHEAF_RECORD_MEMBER] = ENDS_VARYING(sheaf_member_record, order),
    [SHEAF_RECORD_TAG] = STEADY(sheaf_tag_record),
    [SHEAF_RECORD_ENUM] = STEADY(sheaf_enum_record),
    [SHEAF_RECORD_ENUMERATOR] = STEADY(sheaf_enumerator_record),
    [SHEAF_RECORD_CLASS_LIST] = STEADY(sheaf_record),
    [SHEAF_RECORD_ACCESSORS] = ENDS_VARYING(sheaf_accessors_record, items),
};

/* Empty if the record is too short for it. */
static record_tail tail_of(const uint8_t *start, size_t size, size_t offset)
{
    offset = MIN(offset, size);
    return (record_tail){(const char *)start + offset, size - offset};
}

/* A field without options may have zeros for what the macros otherwise mark as left out. */
static void spell_unsaid_alike(sheaf_field_record *field)
{
    if (field->min == 0 && field->max == 0 && field->initial == 0)
        field->initial = SHEAF_NO_INITIAL_;
    if (field->min <= -DBL_MAX && field->max >= DBL_MAX)
        field->min = field->max = 0;
}

static void copy_out(any_record *record, const uint8_t *start, sheaf_record header)
{
    size_t known = kinds_known[header.kind].size, present = MIN(header.size, known);
    memcpy(record, start, present);
    memset((char *)record + present, 0, known - present);
    if (header.kind == SHEAF_RECORD_ENUM)
        record->names.tail = tail_of(start, header.size, record->names.head.tail);
    else if (header.kind == SHEAF_RECORD_ENUMERATOR)
        record->enumerator.tail = tail_of(start, header.size, record->enumerator.head.tail);
    else if (header.kind == SHEAF_RECORD_FIELD)
        spell_unsaid_alike(&record->field);
    else if (header.kind == SHEAF_RECORD_CLASS && record->cls.traits & SHEAF_TRAIT_NO_CONSTRUCTOR)
        record->cls.abstract = true;
}

/* The word that starts the next record. The section may end within it. */
static uint64_t next_word(cursor *in)
{
    return in->left >= sizeof(uint64_t) ? cursor_number(in, sizeof(uint64_t)) : cursor_number(in, in->left);
}

bool records_next_of(cursor *in, unsigned kinds, any_record *record)
{
    cursor at = *in; /* a copy can stay in registers */
    bool is_found = false;
    while (!is_found && at.left > 0 && !at.failed) {
        const uint8_t *start = at.next;
        uint64_t word = next_word(&at);
        if (word == 0)
            continue;
        sheaf_record header;
        memcpy(&header, &word, sizeof header);
        at.failed = header.magic != SHEAF_RECORD_MAGIC || header.size < sizeof header ||
                    (size_t)(at.next - start) < sizeof header;
        if (!cursor_take(&at, header.size - sizeof header))
            break;
        cursor_take(&at, MIN(at.left, align_up(header.size, sizeof word) - header.size)); /* the padding */
        is_found = header.kind != 0 && header.kind < COUNT_OF(kinds_known) && (kinds >> header.kind & 1);
        if (is_found)
            copy_out(record, start, header);
    }
    *in = at;
    return is_found;
}

bool records_next(cursor *in, any_record *record)
{
    return records_next_of(in, ~0U, record);
}

/* What the word at an offset adds to a digest. Records are mostly the zeros after their texts, which add nothing. */
static uint64_t word_digest(const any_record *record, size_t at)
{
    uint64_t word;
    memcpy(&word, (const char *)record + at, sizeof word);
    return word ? hash_mix(word + at * 0xD6E8FEB86659FD93U) : 0;
}

/* A sum, so that no word waits for the one before it. */
static uint64_t words_digest(const any_record *record, size_t from, size_t to)
{
    uint64_t sum = 0;
    for (size_t at = from; at + sizeof sum <= to; at += sizeof sum)
        sum += word_digest(record, at);
    return sum;
}

uint64_t record_digest(const any_record *record)
{
    unsigned kind = record->header.kind;
    assert(kind < COUNT_OF(kinds_known));
    if (kind == SHEAF_RECORD_CLASS_LIST)
        return 0; /* it declares nothing */
    size_t end = MIN(kinds_known[kind].size, align_up(record->header.size, sizeof(uint64_t)));
    uint64_t sum = words_digest(record, sizeof(sheaf_record), MIN(kinds_known[kind].varies_from, end)) +
                   words_digest(record, MAX(kinds_known[kind].varies_to, sizeof(sheaf_record)), end);
    /* An unsaid initial counts as zero, which is what a class list from earlier headers has there. */
    const size_t initial = offsetof(sheaf_field_record, initial);
    if (kind == SHEAF_RECORD_FIELD && initial < end && record->field.initial == SHEAF_NO_INITIAL_)
        sum -= word_digest(record, initial);
    uint64_t digest = hash_mix(sum + kind);
    if (kind == SHEAF_RECORD_ENUM)
        return stable_hash_bytes(digest, record->names.tail.bytes, record->names.tail.size);
    if (kind == SHEAF_RECORD_ENUMERATOR)
        return stable_hash_bytes(digest, record->enumerator.tail.bytes, record->enumerator.tail.size);
    return digest;
}

uint64_t records_digest(const void *records, size_t size, unsigned kinds)
{
    uint64_t digest = 0;
    cursor in = {.next = records, .left = size};
    for (any_record record; records_next_of(&in, kinds, &record);)
        digest += record_digest(&record);
    return digest + in.failed;
}

uint64_t accessors_key(const char *owner, uint32_t offset)
{
    return stable_hash_bytes(stable_hash_text(0, owner), &offset, sizeof offset) | 1;
}
