/* Values as a change set holds them: one after the other, and with nothing that depends on where they lie.
 *
 *   number      its bytes
 *   string      a varint for its length with the NUL, or 0 for NULL; then those bytes
 *   reference   the id in 8 bytes, or 0
 *   struct      in memory terms its tag, if it has one; then each field; or one zero byte, if it has no fields
 *   field       for a list, a varint for its count; then the values
 */
#ifndef OBJECT_CHANGES_VALUE_CODING_H
#define OBJECT_CHANGES_VALUE_CODING_H

#include "base/varint.h"
#include "object/graph/flaws.h"
#include "object/values/fields.h"

/* It reads nothing that has a flaw, and writes NULL or an empty list for it. */
typedef struct value_encoder {
    flaw_search search; /* from flaw_search_begin, for the document that the values are in */
    bool has_tags;
    bool (*names)(void *context, void *target); /* if set, whether a reference gets its target's id, or 0 */
    bool (*fits)(void *context, const field_type *type, const void *target); /* likewise, and asked first */
    void *context;
    const char *flaw; /* the first that was met */
} value_encoder;

/* A field's values; none if it is a list with a flaw. */
value_list sound_values(value_encoder *encoder, const sheaf_field *field, const void *base);

void encode_values(value_encoder *encoder, buffer *out, const field_type *type, const char *values, size_t count);
void encode_fields(value_encoder *encoder, buffer *out, const sheaf_field *fields, size_t count, const void *base);

/* One side of a comparison: some values, or some fields of a struct. */
typedef struct encoded_side {
    value_encoder *encoder;
    const field_type *type;
    const char *values;
} encoded_side;

typedef struct encoded_struct {
    value_encoder *encoder;
    const sheaf_field *fields;
    const void *base;
} encoded_struct;

/* For types that encode alike: how many values would give the same bytes before the first that would not, and whether
 * all the fields would. The encoders see each value up to there. */
size_t count_encoding_equal(encoded_side a, encoded_side b, size_t count);
bool fields_encode_equal(encoded_struct a, encoded_struct b, size_t count);

typedef struct value_decoder {
    value_store store; /* in its scratch, strings are borrowed from the bytes */
    bool has_tags;
    /* Stores what a reference to that id, which is not 0, is to hold. Returning false stops the decoding. */
    bool (*resolve)(void *context, const sheaf_field *field, uint64_t id, void **target);
    void *context;
    bool ran_out_of_memory;
} value_decoder;

/* These write only what is declared, and give lists new arrays. If the bytes are no such values, `in` has failed. */
bool decode_values(value_decoder *decoder, cursor *in, const sheaf_field *field, char *values, size_t count);
bool decode_fields(value_decoder *decoder, cursor *in, const sheaf_field *fields, size_t count, void *base);

/* Told of each id and each tag that is not 0. False stops the walk. */
typedef struct name_visitor {
    bool (*id)(void *context, uint64_t id);
    bool (*tag)(void *context, sheaf_tag tag); /* NULL for values in stored terms */
    void *context;
} name_visitor;

bool walk_encoded_names(const name_visitor *visitor, cursor *in, const field_type *type, size_t count);

/* Whether the bytes of values of one type mean the same as values of the other. */
bool types_encode_alike(const field_type *from, const field_type *to);

#endif
