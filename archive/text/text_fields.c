#include "archive/text/text_fields.h"

#include "archive/text/text_names.h"
#include "archive/xml/xml_choice.h"
#include "archive/xml/xml_field.h"
#include "archive/xml/xml_number.h"
#include "base/text.h"
#include "object/fill.h"

enum {
    LONGEST_ESCAPE = 4
};

field_reader *field_reader_new(xml_in *in, sheaf_doc *doc, limit_usage *usage)
{
    field_reader *reader = memory_new(in->allocator, 1, sizeof *reader);
    if (!reader) {
        fail_memory(&in->error);
        return NULL;
    }
    reader->in = in;
    reader->doc = doc;
    reader->usage = usage;
    reader->text = reader->base64.digits = reader->base64.bytes = (buffer){.allocator = in->allocator};
    for (size_t i = 0; i < COUNT_OF(reader->frames); i++)
        reader->frames[i].items.allocator = in->allocator;
    return reader;
}

void field_reader_free(field_reader *reader)
{
    if (!reader)
        return;
    const sheaf_allocator *allocator = reader->in->allocator;
    for (size_t i = 0; i < COUNT_OF(reader->frames); i++)
        buffer_free(&reader->frames[i].items);
    base64_free(&reader->base64);
    buffer_free(&reader->text);
    memory_free(allocator, reader->links.items);
    hash_map_free(allocator, &reader->names);
    hash_map_free(allocator, &reader->choice_names);
    memory_free(allocator, reader);
}

static bool add_choice_names(field_reader *reader, const sheaf_shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++) {
        const field_type *type = &shape->fields[i].type;
        if (type->choices && !choice_names_add(reader->in, &reader->choice_names, type->choices))
            return false;
        if (type->items && !add_choice_names(reader, type->items))
            return false;
    }
    return true;
}

bool field_reader_add_shape(field_reader *reader, const sheaf_shape *shape)
{
    if (!field_names_add(reader->in->allocator, &reader->names, shape))
        return fail_memory(&reader->in->error);
    return add_choice_names(reader, shape);
}

static bool store_string(field_reader *reader, char *memory, const char *text)
{
    size_t size = strlen(text) + 1;
    if (!usage_add_memory(reader->usage, reader->in, size, 1))
        return false;
    char *copy = doc_string_room(reader->doc, size);
    if (!copy)
        return fail_memory(&reader->in->error);
    *(char **)(void *)memory = memcpy(copy, text, size);
    return true;
}

/* ---- What a text leaves out of a struct or a C array. In format 1 no field has an initial value. ---- */

static bool fill_members(field_reader *reader, const sheaf_shape *shape, char *memory, const field_set *given);

static bool fill_values(field_reader *reader, const sheaf_field *field, char *values, size_t count)
{
    const field_type *type = &field->type;
    const char *text = field->notes.initial_text;
    size_t size = field_item_size(field);
    if (type->is_text) {
        memcpy(values, text, strnlen(text, count));
        return true;
    }
    for (char *value = values; value < values + count * size; value += size) {
        if (base_is_number(type->base))
            field_initial_number(field, value);
        if (text[0] && !store_string(reader, value, text))
            return false;
        if (type->items && !fill_members(reader, type->items, value, NULL))
            return false;
    }
    return true;
}

/* `given` is NULL if none was. */
static bool fill_members(field_reader *reader, const sheaf_shape *shape, char *memory, const field_set *given)
{
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        if (field->type.form == SHEAF_FORM_LIST || (given && field_set_has(given, i)))
            continue;
        if (!fill_values(reader, field, memory + field->offset, field->type.length))
            return false;
    }
    return true;
}

/* Of the innermost row that is open, or else of the array. */
static bool fill_rest(field_reader *reader, field_frame *frame)
{
    size_t first = frame->count;
    frame->count = frame->ends[frame->open_rows];
    return fill_values(reader, frame->field, frame->memory + first * field_item_size(frame->field),
                       frame->count - first);
}

/* ---- Opening elements ---- */

static field_frame *enter(field_reader *reader, const sheaf_field *field, char *memory, const buffer *within)
{
    field_frame *frame = &reader->frames[reader->depth++];
    frame->field = field;
    frame->memory = memory;
    frame->within = within;
    frame->open_rows = 0;
    frame->line = reader->in->line;
    return frame;
}

static void expect_fields(field_frame *frame, const sheaf_shape *shape)
{
    frame->holds = HOLDS_FIELDS;
    frame->shape = shape;
    frame->given.count = 0;
    frame->given.bits[0] = 0; /* mostly the only word, and reading it right after a memset would stall */
    if (shape->field_count > 64)
        memset(frame->given.bits, 0, field_set_size(shape));
}

static bool expect_value(field_reader *reader, field_frame *frame)
{
    if (frame->field->type.items) {
        expect_fields(frame, frame->field->type.items);
        return true;
    }
    bool string = frame->field->type.base == SHEAF_TYPE_STRING;
    if (string && xml_flag(reader->in, "null"))
        frame->holds = HOLDS_NOTHING;
    else if ((string || frame->field->type.is_text) && xml_flag(reader->in, "escaped"))
        frame->holds = HOLDS_ESCAPED_STRING;
    else
        frame->holds = HOLDS_VALUE;
    buffer_truncate(&reader->text, 0);
    return !reader->in->error;
}

static const sheaf_field *find_by_tag(field_reader *reader, const sheaf_shape *shape, const char *tag)
{
    uint64_t key = (uint64_t)(uintptr_t)shape + (uintptr_t)tag;
    recent_field *recent = &reader->recent[key * 0x9E3779B97F4A7C15U >> (64 - RECENT_FIELD_BITS)];
    if (recent->shape == shape && recent->tag == tag && recent->pass == reader->in->passes)
        return recent->field;
    const sheaf_field *field = field_names_find(&reader->names, shape, tag, NULL);
    if (field)
        *recent = (recent_field){shape, tag, reader->in->passes, field};
    return field;
}

static bool open_field(field_reader *reader, field_frame *parent, const char *tag)
{
    xml_in *in = reader->in;
    const char *name = tag;
    const char *owner = NULL;
    if (text_equal(tag, TEXT_ANY_FIELD)) {
        name = xml_required(in, "name");
        owner = xml_attribute(in, "owner", NULL);
    }
    const sheaf_field *field = name == tag ? find_by_tag(reader, parent->shape, tag)
                                           : field_names_find(&reader->names, parent->shape, name, owner);
    if (!field)
        return xml_fail(in, "%s has no field %s%s%s", sheaf_shape_name(parent->shape), owner ? owner : "",
                        owner ? "::" : "", name);
    size_t index = (size_t)(field - parent->shape->fields);
    if (field_set_has(&parent->given, index)) {
        reader->mistake = reader->depth == 1 ? OBJECT_MISTAKE : FIELD_MISTAKE;
        return xml_fail(in, "the field %s is given twice", name);
    }
    if (reader->depth == 1) {
        reader->open_field = field;
        reader->links_before = reader->links.count;
    }
    parent->given.bits[index / 64] |= (uint64_t)1 << index % 64;
    parent->given.count++;

    field_frame *frame = enter(reader, field, parent->memory + field->offset, parent->within);
    if (field->type.form == SHEAF_FORM_SINGLE || field->type.is_text)
        return expect_value(reader, frame);
    if (field->type.rank > 1)
        frame->holds = HOLDS_ROWS;
    else
        frame->holds = field_is_bytes(field) ? HOLDS_BYTES : HOLDS_ITEMS;
    frame->ends[0] = field->type.length;
    frame->count = 0;
    frame->first_link = reader->links.count;
    buffer_truncate(&frame->items, 0);
    return true;
}

static char *add_items(field_reader *reader, field_frame *frame, size_t count, size_t size)
{
    if (!usage_add_memory(reader->usage, reader->in, count, size))
        return NULL;
    char *room = buffer_extend(&frame->items, count * size);
    if (!room)
        fail_memory(&reader->in->error);
    frame->count += count;
    return room;
}

/* For one more value or row, in the innermost row that is open or else in the array. */
static bool check_room(field_reader *reader, const field_frame *frame)
{
    const sheaf_field *field = frame->field;
    if (frame->count < frame->ends[frame->open_rows])
        return true;
    return xml_fail(reader->in, "%s %s has room for only %u %s", frame->open_rows ? "a row of the field" : "the field",
                    field->name, field->type.extents[frame->open_rows], frame->holds == HOLDS_ROWS ? "rows" : "items");
}

static bool open_row(field_reader *reader, field_frame *frame)
{
    if (!check_room(reader, frame))
        return false;
    frame->open_rows++;
    frame->ends[frame->open_rows] = frame->count + field_row_length(frame->field, frame->open_rows);
    frame->line = reader->in->line;
    if (frame->open_rows + 1 == frame->field->type.rank)
        frame->holds = field_has_rows_of_words(frame->field) ? HOLDS_WORDS : HOLDS_ITEMS;
    buffer_truncate(&reader->text, 0);
    return true;
}

static bool open_item(field_reader *reader, field_frame *parent)
{
    const sheaf_field *field = parent->field;
    size_t size = field_item_size(field);
    if (field->type.form == SHEAF_FORM_LIST) {
        char *item = add_items(reader, parent, 1, size);
        if (!item)
            return false;
        memset(item, 0, size);
        return expect_value(reader, enter(reader, field, item, &parent->items));
    }
    if (!check_room(reader, parent))
        return false;
    char *item = parent->memory + parent->count * size;
    parent->count++;
    return expect_value(reader, enter(reader, field, item, parent->within));
}

/* ---- Closing them ---- */

static bool close_list(field_reader *reader, const field_frame *frame)
{
    if (frame->count == 0)
        return true;
    char *items = doc_array_room(reader->doc, frame->items.size, type_value_alignment(&frame->field->type));
    if (!items)
        return fail_memory(&reader->in->error);
    memcpy(items, frame->items.bytes, frame->items.size);
    *(value_list *)(void *)frame->memory = (value_list){items, frame->count, frame->count};
    for (size_t i = frame->first_link; i < reader->links.count; i++) {
        text_link *link = &reader->links.items[i];
        if (link->is_offset)
            link->slot += (uintptr_t)items;
        link->is_offset = false;
    }
    return true;
}

/* Blanks at either end of a string are its own, unless a line break among them shows them to be indentation. */
static char *trimmed(buffer *text, bool string)
{
    char *bytes = text->bytes;
    size_t start = 0, end = text->size;
    while (end > 0 && xml_is_blank(bytes[end - 1]))
        end--;
    if (!string || strchr(bytes + end, '\n'))
        buffer_truncate(text, end);
    while (xml_is_blank(bytes[start]))
        start++;
    return !string || memchr(bytes, '\n', start) ? bytes + start : bytes;
}

static bool unescape(field_reader *reader, const field_frame *frame, char *text, size_t *size)
{
    if (!xml_unescape(text, size))
        return xml_fail(reader->in, "the field %s has " XML_BAD_ESCAPE, frame->field->name);
    return true;
}

static bool store_text(field_reader *reader, const field_frame *frame, char *text)
{
    const sheaf_field *field = frame->field;
    size_t size = strlen(text);
    if (frame->holds == HOLDS_ESCAPED_STRING && !unescape(reader, frame, text, &size))
        return false;
    if (size > field->type.length)
        return xml_fail(reader->in, "the field %s has %zu bytes, but room for only %u", field->name, size,
                        field->type.length);
    memcpy(frame->memory, text, size);
    return true;
}

static bool store_link(field_reader *reader, const field_frame *frame, const char *text)
{
    if (text_equal(text, "null"))
        return true;
    text_link link = {(uintptr_t)frame->memory, 0, frame->field, frame->line, .is_offset = frame->within != NULL};
    bool is_id = xml_parse_natural(text, &link.id) == NUMBER_OK;
    if (frame->within)
        link.slot -= (uintptr_t)frame->within->bytes;
    link.is_unreadable = !is_id;
    if (!VECTOR_PUSH(reader->in->allocator, reader->links, link))
        return fail_memory(&reader->in->error);
    if (is_id)
        return true;
    reader->mistake = LINK_MISTAKE;
    return xml_fail(reader->in, "the field %s is \"%.40s\", but must be an object's id or null", frame->field->name,
                    text);
}

static bool close_value(field_reader *reader, const field_frame *frame)
{
    if (!buffer_extend(&reader->text, 0))
        return fail_memory(&reader->in->error);
    reader->in->line = frame->line;
    const sheaf_field *field = frame->field;
    sheaf_type type = field->type.base;
    char *text = trimmed(&reader->text, type == SHEAF_TYPE_STRING || field->type.is_text);
    if (field->type.is_text)
        return store_text(reader, frame, text);
    if ((frame->holds == HOLDS_ESCAPED_STRING || field->type.choices) && !unescape(reader, frame, text, NULL))
        return false;
    if (type == SHEAF_TYPE_STRING)
        return store_string(reader, frame->memory, text);
    if (type == SHEAF_TYPE_REF)
        return store_link(reader, frame, text);
    if (field->type.choices)
        return choice_read(reader->in, &reader->choice_names, field, text, frame->memory);
    return number_read(reader->in, "the field", field->name, text, type, frame->memory);
}

static bool store_words(field_reader *reader, field_frame *frame)
{
    if (!buffer_extend(&reader->text, 0))
        return fail_memory(&reader->in->error);
    reader->in->line = frame->line;
    const sheaf_field *field = frame->field;
    char *rest = reader->text.bytes;
    for (const char *word; (word = xml_next_word(&rest)); frame->count++) {
        if (!check_room(reader, frame))
            return false;
        char *value = frame->memory + frame->count * field_item_size(field);
        if (!number_read(reader->in, "the field", field->name, word, field->type.base, value))
            return false;
    }
    return true;
}

static bool close_row(field_reader *reader, field_frame *frame)
{
    if (frame->holds == HOLDS_WORDS && !store_words(reader, frame))
        return false;
    if (!fill_rest(reader, frame))
        return false;
    frame->open_rows--;
    frame->holds = HOLDS_ROWS;
    return true;
}

/* ---- What the owner calls ---- */

void field_reader_begin(field_reader *reader, const sheaf_shape *shape, void *object)
{
    expect_fields(enter(reader, NULL, object, NULL), shape);
}

bool field_reader_open(field_reader *reader, const char *name)
{
    field_frame *parent = &reader->frames[reader->depth - 1];
    if (parent->holds == HOLDS_FIELDS)
        return open_field(reader, parent, name);
    if (parent->holds == HOLDS_ITEMS && text_equal(name, "item"))
        return open_item(reader, parent);
    if (parent->holds == HOLDS_ROWS && text_equal(name, "row"))
        return open_row(reader, parent);
    return xml_unexpected(reader->in);
}

static bool read_bytes(field_reader *reader, field_frame *frame, const char *text, size_t size)
{
    const buffer *bytes = &reader->base64.bytes;
    if (!base64_read(&reader->base64, reader->in, text, size))
        return false;
    char *room = add_items(reader, frame, bytes->size, 1);
    if (!room)
        return false;
    memcpy(room, bytes->bytes, bytes->size);
    return true;
}

bool field_reader_text(field_reader *reader, const char *text, size_t size)
{
    field_frame *frame = &reader->frames[reader->depth - 1];
    if (frame->holds == HOLDS_BYTES)
        return read_bytes(reader, frame, text, size);
    if (frame->holds != HOLDS_VALUE && frame->holds != HOLDS_ESCAPED_STRING && frame->holds != HOLDS_WORDS)
        return xml_no_text(reader->in, text, size);
    /* A string counts toward the limit when it is whole. One that cannot fit is refused already as it arrives. */
    limit_usage scratch_usage = *reader->usage;
    if (!usage_add_memory(&scratch_usage, reader->in, (reader->text.size + size) / LONGEST_ESCAPE, 1))
        return false;
    buffer_add(&reader->text, text, size);
    if (reader->text.failed)
        return fail_memory(&reader->in->error);
    return true;
}

static bool close_frame(field_reader *reader)
{
    field_frame *frame = &reader->frames[reader->depth - 1];
    if (frame->open_rows > 0)
        return close_row(reader, frame);
    reader->depth--;
    switch (frame->holds) {
    case HOLDS_FIELDS:
        if (reader->depth == 0 || frame->given.count == frame->shape->field_count)
            return true;
        return fill_members(reader, frame->shape, frame->memory, &frame->given);
    case HOLDS_BYTES:
        if (!base64_end(&reader->base64, reader->in))
            return false;
        return close_list(reader, frame);
    case HOLDS_ITEMS:
    case HOLDS_ROWS:
        return frame->field->type.form == SHEAF_FORM_LIST ? close_list(reader, frame) : fill_rest(reader, frame);
    case HOLDS_VALUE:
    case HOLDS_ESCAPED_STRING:
        return close_value(reader, frame);
    default:
        return true;
    }
}

bool field_reader_close(field_reader *reader)
{
    bool ok = close_frame(reader);
    if (reader->depth <= 1 && (ok || reader->mistake == LINK_MISTAKE))
        reader->open_field = NULL;
    return ok;
}

void field_reader_drop_field(field_reader *reader)
{
    field_frame *object = &reader->frames[0];
    const sheaf_field *field = reader->open_field;
    reader->depth = 1;
    reader->open_field = NULL;
    if (!field)
        return;
    size_t index = (size_t)(field - object->shape->fields);
    object->given.bits[index / 64] &= ~((uint64_t)1 << index % 64);
    object->given.count--;
    memset(object->memory + field->offset, 0, field_size(field));
    reader->links.count = reader->links_before;
}
