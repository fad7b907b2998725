/* Stepping through a module's record section, which may hold anything. */
#ifndef CATALOG_RECORDS_H
#define CATALOG_RECORDS_H

#include "base/cursor.h"

#include <sheaf/abi.h>

/* Where a record goes on past its struct. It lies in the section, unaligned. */
typedef struct record_tail {
    const char *bytes;
    size_t size;
} record_tail;

typedef struct enum_record {
    sheaf_enum_record head;
    record_tail tail;
} enum_record;

typedef struct enumerator_record {
    sheaf_enumerator_record head;
    record_tail tail;
} enumerator_record;

typedef union any_record {
    sheaf_record header;
    sheaf_module_record module;
    sheaf_shared_record shared;
    sheaf_class_record cls;
    sheaf_struct_record value;
    sheaf_field_record field;
    sheaf_protocol_record protocol;
    sheaf_export_record exported;
    sheaf_import_record imported;
    sheaf_member_record member;
    sheaf_tag_record tag;
    sheaf_accessors_record accessors;
    enum_record names;
    enumerator_record enumerator;
} any_record;

/* Copies out the next record of a known kind; members that it lacks are zero. False at the end, and where the
 * bytes are no record, which sets `in->failed`. Texts are not checked. A field with neither bound has two zeros. */
bool records_next(cursor *in, any_record *record);

/* The same, passing over all but the kinds whose bits are set. */
bool records_next_of(cursor *in, unsigned kinds, any_record *record);

/* Equal for the same declarations, wherever they are loaded and whichever headers they were compiled with.
 * A section's is the sum of its records', of the kinds whose bits are set. */
uint64_t record_digest(const any_record *record);
uint64_t records_digest(const void *records, size_t size, unsigned kinds);

/* What pairs a managed field with its accessors, in whatever struct it comes to lie. It is never 0. */
uint64_t accessors_key(const char *owner, uint32_t offset);

#endif
