#include "object/changes/value_coding.h"

#include "base/text.h"
#include "catalog/match.h"
#include "object/changes/identical.h"
#include "object/document/doc.h"

#include <assert.h>

/* ---- Encoding ---- */

static bool is_flawed(value_encoder *encoder, const char *flaw)
{
    if (!encoder->flaw)
        encoder->flaw = flaw;
    return flaw != NULL;
}

value_list sound_values(value_encoder *encoder, const sheaf_field *field, const void *base)
{
    value_list values = field_values(field, base);
    if (field->type.form != SHEAF_FORM_LIST || values.count == 0)
        return values;
    return is_flawed(encoder, list_flaw(&encoder->search, &field->type, values)) ? (value_list){0} : values;
}

static const char *string_to_encode(value_encoder *encoder, const char *text)
{
    return text && !is_flawed(encoder, string_flaw(&encoder->search, text)) ? text : NULL;
}

static void encode_string(value_encoder *encoder, buffer *out, const char *text)
{
    text = string_to_encode(encoder, text);
    buffer_add_counted(out, (cursor){(const uint8_t *)text, .left = text ? strlen(text) + 1 : 0});
}

static uint64_t id_to_encode(value_encoder *encoder, const field_type *type, void *target)
{
    if (!target)
        return 0;
    size_t slot;
    const object_slab *slab = heap_find_slot(&encoder->search.doc->heap, target, &slot);
    if (!slab || slab->ids[slot] == 0 || layout_is_hidden(slab->layout)) {
        is_flawed(encoder, STRAY_REFERENCE);
        return 0;
    }
    if (encoder->fits && !encoder->fits(encoder->context, type, target))
        return 0;
    return !encoder->names || encoder->names(encoder->context, target) ? slab->ids[slot] : 0;
}

static void encode_struct(value_encoder *encoder, buffer *out, const sheaf_shape *shape, const char *item)
{
    if (encoder->has_tags && shape->has_tag)
        buffer_add(out, item_tag(shape, item), sizeof(sheaf_tag));
    if (shape->field_count == 0)
        buffer_add_varint(out, 0);
    encode_fields(encoder, out, shape->fields, shape->field_count, item);
}

void encode_values(value_encoder *encoder, buffer *out, const field_type *type, const char *values, size_t count)
{
    if (base_is_number(type->base)) {
        buffer_add(out, values, count * base_size(type->base));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (type->items) {
            encode_struct(encoder, out, type->items, values + i * type->items->size);
        } else if (type->base == SHEAF_TYPE_STRING) {
            encode_string(encoder, out, ((const char *const *)(const void *)values)[i]);
        } else {
            uint64_t id = id_to_encode(encoder, type, ((void *const *)(const void *)values)[i]);
            buffer_add(out, &id, sizeof id);
        }
    }
}

void encode_fields(value_encoder *encoder, buffer *out, const sheaf_field *fields, size_t count, const void *base)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        value_list values = sound_values(encoder, field, base);
        if (field->type.form == SHEAF_FORM_LIST)
            buffer_add_varint(out, values.count);
        encode_values(encoder, out, &field->type, values.items, values.count);
    }
}

/* ---- Comparing what would be encoded ---- */

static bool structs_encode_equal(encoded_side a, encoded_side b)
{
    const sheaf_shape *first = a.type->items, *second = b.type->items;
    bool has_tag = a.encoder->has_tags && first->has_tag;
    if (has_tag != (b.encoder->has_tags && second->has_tag) || first->field_count != second->field_count)
        return false;
    if (has_tag && *item_tag(first, a.values) != *item_tag(second, b.values))
        return false;
    return fields_encode_equal((encoded_struct){a.encoder, first->fields, a.values},
                               (encoded_struct){b.encoder, second->fields, b.values}, first->field_count);
}

static bool value_encodes_equal(encoded_side a, encoded_side b)
{
    if (a.type->items)
        return structs_encode_equal(a, b);
    void *first = *(void *const *)(const void *)a.values, *second = *(void *const *)(const void *)b.values;
    if (a.type->base == SHEAF_TYPE_STRING)
        return nullable_text_equal(string_to_encode(a.encoder, first), string_to_encode(b.encoder, second));
    return id_to_encode(a.encoder, a.type, first) == id_to_encode(b.encoder, b.type, second);
}

size_t count_encoding_equal(encoded_side a, encoded_side b, size_t count)
{
    assert(a.type->base == b.type->base);
    if (base_is_number(a.type->base))
        return count_equal_values(a.values, b.values, base_size(a.type->base), count);
    size_t a_size = type_value_size(a.type), b_size = type_value_size(b.type), equal = 0;
    for (; equal < count && value_encodes_equal(a, b); equal++) {
        a.values += a_size;
        b.values += b_size;
    }
    return equal;
}

bool fields_encode_equal(encoded_struct a, encoded_struct b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const sheaf_field *a_field = &a.fields[i], *b_field = &b.fields[i];
        value_list first = sound_values(a.encoder, a_field, a.base), second = sound_values(b.encoder, b_field, b.base);
        if (first.count != second.count || a_field->type.base != b_field->type.base)
            return false;
        if (count_encoding_equal((encoded_side){a.encoder, &a_field->type, first.items},
                                 (encoded_side){b.encoder, &b_field->type, second.items}, first.count) < first.count)
            return false;
    }
    return true;
}

/* ---- Decoding ---- */

/* No value takes less than a byte, so a false count cannot ask for much. */
static size_t read_value_count(cursor *in, const field_type *type)
{
    uint64_t count = type->form == SHEAF_FORM_LIST ? cursor_varint(in) : type->length;
    in->failed |= count > in->left;
    return in->failed ? 0 : (size_t)count;
}

static bool note_lack_of_memory(value_decoder *decoder)
{
    decoder->ran_out_of_memory = true;
    return false;
}

static bool decode_numbers(cursor *in, sheaf_type base, char *values, size_t count)
{
    const uint8_t *bytes = cursor_take(in, count * base_size(base));
    if (bytes && count > 0)
        memcpy(values, bytes, count * base_size(base));
    return !in->failed;
}

static bool decode_string(value_decoder *decoder, cursor *in, const char **value)
{
    cursor bytes = cursor_counted(in);
    const char *text = bytes.left > 0 ? (const char *)bytes.next : NULL;
    in->failed |= text && strnlen(text, bytes.left) != bytes.left - 1;
    if (in->failed)
        return false;
    return string_adopt(decoder->store, text, value) || note_lack_of_memory(decoder);
}

static bool decode_reference(value_decoder *decoder, cursor *in, const sheaf_field *field, void **value)
{
    uint64_t id = cursor_number(in, sizeof id);
    *value = NULL;
    return id == 0 ? !in->failed : decoder->resolve(decoder->context, field, id, value);
}

static bool decode_struct(value_decoder *decoder, cursor *in, const sheaf_shape *shape, char *item)
{
    if (shape->has_tag)
        *item_tag(shape, item) = decoder->has_tags ? cursor_number(in, sizeof(sheaf_tag)) : 0;
    if (shape->field_count == 0)
        cursor_take(in, 1);
    return decode_fields(decoder, in, shape->fields, shape->field_count, item);
}

bool decode_values(value_decoder *decoder, cursor *in, const sheaf_field *field, char *values, size_t count)
{
    const field_type *type = &field->type;
    if (base_is_number(type->base))
        return decode_numbers(in, type->base, values, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (type->items)
            ok = decode_struct(decoder, in, type->items, values + i * type->items->size);
        else if (type->base == SHEAF_TYPE_STRING)
            ok = decode_string(decoder, in, (const char **)(void *)values + i);
        else
            ok = decode_reference(decoder, in, field, (void **)(void *)values + i);
    }
    return ok;
}

bool decode_fields(value_decoder *decoder, cursor *in, const sheaf_field *fields, size_t count, void *base)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        size_t value_count = read_value_count(in, &field->type);
        if (field->type.form == SHEAF_FORM_LIST &&
            !list_make(decoder->store, field, value_count, field_list(field, base)))
            return note_lack_of_memory(decoder);
        if (!decode_values(decoder, in, field, field_values(field, base).items, value_count))
            return false;
    }
    return !in->failed;
}

/* ---- Walking ---- */

static bool walk_encoded_struct(const name_visitor *visitor, cursor *in, const sheaf_shape *shape)
{
    sheaf_tag tag = visitor->tag && shape->has_tag ? cursor_number(in, sizeof tag) : 0;
    if (tag && !visitor->tag(visitor->context, tag))
        return false;
    if (shape->field_count == 0)
        cursor_take(in, 1);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (!walk_encoded_names(visitor, in, &field->type, read_value_count(in, &field->type)))
            return false;
    return true;
}

bool walk_encoded_names(const name_visitor *visitor, cursor *in, const field_type *type, size_t count)
{
    if (base_is_number(type->base)) {
        cursor_take(in, count * base_size(type->base));
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (type->items) {
            ok = walk_encoded_struct(visitor, in, type->items);
        } else if (type->base == SHEAF_TYPE_STRING) {
            cursor_counted(in);
        } else {
            uint64_t id = cursor_number(in, sizeof id);
            ok = id == 0 || visitor->id(visitor->context, id);
        }
    }
    return ok;
}

/* ---- Comparing types ---- */

static bool choices_keep_their_numbers(const choice_set *from, const choice_set *to)
{
    if (!from || !to)
        return from == to;
    for (const sheaf_choice *choice = from->choices; choice < from->choices + from->count; choice++) {
        const sheaf_choice *counterpart = choice_counterpart(to, choice);
        if (!counterpart || counterpart->value != choice->value)
            return false;
    }
    return from->is_flags == to->is_flags;
}

static bool structs_encode_alike(const sheaf_shape *from, const sheaf_shape *to)
{
    if (!from || !to || from->field_count != to->field_count)
        return from == to;
    for (size_t i = 0; i < from->field_count; i++)
        if (!fields_correspond(&from->fields[i], &to->fields[i]) ||
            !types_encode_alike(&from->fields[i].type, &to->fields[i].type))
            return false;
    return true;
}

bool types_encode_alike(const field_type *from, const field_type *to)
{
    if (from->base != to->base || from->form != to->form || memcmp(from->extents, to->extents, sizeof to->extents) != 0)
        return false;
    return choices_keep_their_numbers(from->choices, to->choices) && structs_encode_alike(from->items, to->items);
}
