/* A splice names its place by number, and has the old values only of the items that it replaces. In a list that someone
 * else has reordered it might fit all the same. So the first recorded change of a list that lies in a file comes with a
 * *guard*: a checksum of all of the list as the file had it. */
#ifndef OBJECT_HISTORY_LIST_GUARD_H
#define OBJECT_HISTORY_LIST_GUARD_H

#include "base/digest.h"
#include "object/changes/value_coding.h"

/* It is stored as it is. */
typedef struct list_guard {
    uint64_t id, name, checksum;
} list_guard;

static inline bool field_needs_guard(const sheaf_field *field)
{
    return field->type.form == SHEAF_FORM_LIST || field->type.items;
}

/* The same in every process, and in every shape that has the field. */
static inline uint64_t field_name_number(const sheaf_field *field)
{
    return checksum_of_memory(field->name, strlen(field->name)) +
           3 * checksum_of_memory(field->owner, strlen(field->owner));
}

/* For a hash map of objects' fields. */
static inline uint64_t field_key(uint64_t id, uint64_t name)
{
    return hash_bytes(name, &id, sizeof id);
}

/* The caller checks `scratch->failed`. */
static inline uint64_t field_checksum(value_encoder *encoder, buffer *scratch, const sheaf_field *field,
                                      const void *base)
{
    buffer_truncate(scratch, 0);
    encode_fields(encoder, scratch, field, 1, base);
    return checksum_of_memory(buffer_text(scratch), scratch->size);
}

#endif
