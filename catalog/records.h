/* Stepping through a module's record section, which may hold anything. */
#ifndef CATALOG_RECORDS_H
#define CATALOG_RECORDS_H

#include "base/cursor.h"

#include <sheaf/abi.h>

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
} any_record;

/* Copies out the next record of a known kind; members that it lacks are zero. False at the end, and where the
 * bytes are no record, which sets `in->failed`. Texts are not checked. */
bool records_next(cursor *in, any_record *record);

/* The same, passing over all but the kinds whose bits are set. */
bool records_next_of(cursor *in, unsigned kinds, any_record *record);

/* Equal for the same declarations, wherever they are loaded. A section's is the sum of its records'. */
uint64_t record_digest(const any_record *record);
uint64_t records_digest(const void *records, size_t size);

#endif
