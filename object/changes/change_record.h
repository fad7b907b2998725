/* The records of a change set. Each has an old side and a new one, so swapping the sides undoes it. They are applied in
 * order, and each counts on those before it. An id has 8 bytes, and every other number is a varint.
 *
 *   kind, id, then for a
 *   field    shape, depth, a field and an item for each level, the field, its count on both sides, splices, 0
 *   splice   the unchanged values before it plus one; for each side the count, and the values as counted bytes
 *   object   for each side its shape, its content, and all its fields as counted bytes
 *   root     the id on each side
 */
#ifndef OBJECT_CHANGES_CHANGE_RECORD_H
#define OBJECT_CHANGES_CHANGE_RECORD_H

#include "base/varint.h"
#include "catalog/shape.h"

enum {
    OLD_SIDE,
    NEW_SIDE,
    SIDES
};

typedef enum record_kind {
    RECORD_OF_FIELD = 1,
    RECORD_OF_OBJECT, /* it comes, goes, or gets another shape */
    RECORD_OF_ROOT    /* its `id` is one of the next */
} record_kind;

enum {
    FIRST_ROOT,
    LOST_AND_FOUND_ROOT,
    ROOTS
};

/* From an object to a field, which may be one of a listed struct. */
typedef struct field_route {
    size_t depth;                           /* how many structs are entered */
    uint32_t fields[SHAPE_MAX_NESTING + 1]; /* the index of each field on the way, and then of the field itself */
    size_t items[SHAPE_MAX_NESTING + 1];
} field_route;

/* Some values of a field give way to others. A single value counts as a list of one. */
typedef struct change_splice {
    size_t gap; /* unchanged values since the splice before */
    size_t counts[SIDES];
    cursor values[SIDES];
} change_splice;

typedef struct whole_object {
    uint32_t shape;   /* 0 if this side has no such object */
    uint32_t content; /* 0 unless it is an attachment */
    cursor values;
} whole_object;

typedef struct change_record {
    record_kind kind;
    uint64_t id;
    cursor bytes; /* all of the record */

    /* Of a field. */
    uint32_t shape; /* 0 in memory terms */
    field_route route;
    size_t counts[SIDES];
    cursor splices;

    whole_object objects[SIDES];
    uint64_t roots[SIDES];
} change_record;

/* False at the end; and for bytes that are no record, when `in` has failed. */
bool record_read(cursor *in, change_record *record);
bool splice_read(cursor *in, change_splice *splice);

#define EACH_RECORD(record, records) for (cursor record##_rest = (records); record_read(&record##_rest, &(record));)
#define EACH_SPLICE(splice, record) \
    for (cursor splice##_rest = (record).splices; splice_read(&splice##_rest, &(splice));)

/* A field's record is its head, any splices, and its end. */
void record_write_head(buffer *out, const change_record *record);
void splice_write(buffer *out, const change_splice *splice);
void record_write_end(buffer *out);

void record_write(buffer *out, const change_record *record);

/* Adds the records that undo these. */
void records_invert(buffer *out, cursor records);

/* Adds records that do the same as these, where values that were replaced again and again are so only once. */
void records_compact(buffer *out, cursor records);

#endif
