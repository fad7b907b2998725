/* Where the parts of objects.bin lie. The trailer tells; after damage, recovery finds out for itself. */
#ifndef ARCHIVE_BINARY_PART_TABLE_H
#define ARCHIVE_BINARY_PART_TABLE_H

#include "archive/binary/binary.h"
#include "archive/binary/frames/frame_read.h"

#define UNKNOWN_ROOT UINT64_MAX

enum {
    LONGEST_ROW = 3 * LONGEST_VARINT + 4 /* of a part in the trailer */
};

typedef struct stored_batch {
    part_place place;
    uint32_t shape_index;  /* in the manifest */
    uint32_t first, count; /* its objects, by their indices. At most RUN_LENGTH, unless it is lost in format 2. */
    bool is_lost;
    bool starts_with_ids; /* `place` does */
} stored_batch;

typedef struct part_table {
    VECTOR(stored_batch) batches; /* of all objects of the manifest, in order */
    uint64_t root;                /* its index, or UNKNOWN_ROOT */
    uint64_t nominal_size;        /* of all objects, strings and lists; 0 if it is not known */

    part_place ids;    /* format 1 has them all in one part */
    uint64_t first_id; /* if that is lost, the objects get new ids from this one on; otherwise 0 */
} part_table;

/* What ends the trailer of format 2, after the varints and the list of parts. */
typedef struct trailer_end {
    uint64_t size; /* of what comes before this in the trailer */
    uint64_t manifest_checksum;
    uint64_t checksum; /* of the trailer's other bytes */
} trailer_end;

/* Fails past the limit. */
bool count_stored_objects(sheaf_runtime *runtime, const sheaf_manifest *manifest, uint64_t *count, sheaf_error **error);

/* Reads the trailer, and sees that the manifest is of the same save. Checks the parts that no batch needs. The table is
 * zeroed before, and to be freed afterwards either way. */
bool part_table_read(sheaf_runtime *runtime, shared_blob *objects, const sheaf_manifest *manifest, part_table *table,
                     sheaf_error **error);

/* The same for format 1, whatever the file begins with. Clears `*is_ours` if the trailer is whole and shows that the
 * manifest is another's, or if a limit is passed. */
bool part_table_read_1(sheaf_runtime *runtime, shared_blob *objects, const sheaf_manifest *manifest, part_table *table,
                       bool *is_ours, sheaf_error **error);

/* The batches that format 1 has for a manifest, as yet without places. The objects are counted already. */
bool part_table_of_format_1(const sheaf_allocator *allocator, const sheaf_manifest *manifest, part_table *table,
                            sheaf_error **error);

/* Parses the part of format 2 that has the copy of the manifest. */
sheaf_manifest *manifest_copy_read(sheaf_runtime *runtime, shared_blob *objects, const part_place *place,
                                   sheaf_error **error);

/* binary_read, by a table. A reference to an object of a lost batch becomes LOST_OBJECT, and so may the root. If a
 * batch is damaged, it is marked as lost. */
bool binary_read_parts(sheaf_doc *doc, const binary_source *source, part_table *table, size_t *refused,
                       sheaf_error **error);

#endif
