#include "archive/text/text_write.h"

#include "archive/preview/preview_xml.h"
#include "archive/text/text_checksum.h"
#include "archive/text/text_names.h"
#include "archive/text/text_order.h"
#include "archive/text/text_paragraphs.h"
#include "archive/xml/xml_choice.h"
#include "archive/xml/xml_number.h"
#include "archive/xml/xml_shape_write.h"
#include "catalog/manifest.h"
#include "object/attachment.h"
#include "object/field_values.h"

#include <sheaf/document.h>

#include <sodium/utils.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    FLUSH_SIZE = 64 << 10,
    LINE_BYTES = 57,
    LINE_DIGITS = LINE_BYTES / 3 * 4
};

typedef struct text_writer {
    buffer out;
    buffer text; /* the bytes of a text field, with a NUL after them */
    const save_set *saved;
    const text_target *target;
    text_order order;
    sheaf_error *error;    /* once it is set, nothing more is passed on */
    size_t step;           /* the index of the one being written */
    const char *line_end;  /* with the mark of the field that is being written */
    char folder[PATH_MAX]; /* the last carried one, until it is known whether it is empty */
} text_writer;

static bool flush(text_writer *writer)
{
    if (writer->out.failed)
        return fail_memory(&writer->error);
    if (writer->error)
        return false;
    if (!progress_report(writer->target->reporter, writer->step, writer->order.steps.count, &writer->error))
        return false;
    sink *out = writer->target->out;
    if (!out->write(out, writer->out.bytes, writer->out.size, &writer->error))
        return false;
    buffer_truncate(&writer->out, 0);
    return true;
}

/* False once anything has failed. */
static bool flush_if_full(text_writer *writer)
{
    if (writer->out.size < FLUSH_SIZE && !writer->out.failed)
        return !writer->error;
    return flush(writer);
}

static void open_tag(text_writer *writer, unsigned depth, const char *name)
{
    xml_put_indent(&writer->out, depth);
    buffer_puts(&writer->out, "<");
    buffer_puts(&writer->out, name);
}

static void end_tag_line(text_writer *writer, const char *tag_end)
{
    buffer_puts(&writer->out, tag_end);
    if (writer->line_end[0] == '\n')
        buffer_puts(&writer->out, "\n"); /* needs no call */
    else
        buffer_puts(&writer->out, writer->line_end);
}

/* `depth` is 0 where it is on the line of the opening tag. */
static bool close_tag(text_writer *writer, unsigned depth, const char *name)
{
    xml_put_indent(&writer->out, depth);
    buffer_puts(&writer->out, "</");
    buffer_puts(&writer->out, name);
    end_tag_line(writer, ">");
    return flush_if_full(writer);
}

typedef struct base64_lines {
    sink base;
    text_writer *writer;
    unsigned depth;
    unsigned char line[LINE_BYTES];
    size_t size;
} base64_lines;

static bool end_line(base64_lines *lines)
{
    char digits[LINE_DIGITS + 1];
    if (lines->size > 0) {
        sodium_bin2base64(digits, sizeof digits, lines->line, lines->size, sodium_base64_VARIANT_ORIGINAL);
        xml_put_indent(&lines->writer->out, lines->depth);
        buffer_puts(&lines->writer->out, digits);
        buffer_puts(&lines->writer->out, lines->writer->line_end);
    }
    lines->size = 0;
    return flush_if_full(lines->writer);
}

/* It stores a failure in `writer->error`, which is what callers pass as `error` too. */
static bool add_bytes(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    base64_lines *lines = (base64_lines *)self;
    for (size_t done = 0, part; done < size; done += part) {
        part = MIN(size - done, LINE_BYTES - lines->size);
        memcpy(lines->line + lines->size, (const char *)bytes + done, part);
        lines->size += part;
        if (lines->size == LINE_BYTES && !end_line(lines))
            return false;
    }
    return true;
}

/* The caller of this, and of each write_ function with a `tag`, has written the opening tag but for its ">". */
static bool write_blob(text_writer *writer, unsigned depth, const char *tag, shared_blob *content)
{
    base64_lines lines = {.base = {add_bytes}, .writer = writer, .depth = depth + 1};
    end_tag_line(writer, ">");
    if (content && !blob_stream(content, &lines.base, &writer->error))
        return false;
    if (!end_line(&lines))
        return false;
    return close_tag(writer, depth, tag);
}

/* A NUL follows the `size` bytes, and there may be more among them. */
static bool write_characters(text_writer *writer, const char *tag, const char *text, size_t size, bool escaped)
{
    xml_put_flag(&writer->out, "escaped", escaped);
    buffer_puts(&writer->out, ">");
    for (size_t at = 0; at < size;) {
        if (!flush_if_full(writer))
            return false;
        if (text[at]) {
            at = xml_put_part(&writer->out, text, at, FLUSH_SIZE, escaped ? XML_ESCAPED : XML_PLAIN);
        } else {
            buffer_puts(&writer->out, "\\x00");
            at++;
        }
    }
    return close_tag(writer, 0, tag);
}

static bool write_string(text_writer *writer, const char *tag, const char *text)
{
    if (text)
        return write_characters(writer, tag, text, strlen(text), xml_needs_escapes(text));
    end_tag_line(writer, " null=\"true\"/>");
    return flush_if_full(writer);
}

static bool write_text(text_writer *writer, const char *tag, const char *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == '\0')
        size--;
    buffer_truncate(&writer->text, 0);
    buffer_add(&writer->text, bytes, size);
    if (writer->text.failed)
        return fail_memory(&writer->error);
    const char *text = writer->text.bytes;
    return write_characters(writer, tag, text, size, strlen(text) < size || xml_needs_escapes(text));
}

static bool write_field(text_writer *writer, unsigned depth, const sheaf_shape *shape, size_t index, const char *base);

static bool write_struct(text_writer *writer, unsigned depth, const char *tag, const sheaf_shape *shape,
                         const char *base)
{
    end_tag_line(writer, ">");
    for (size_t i = 0; i < shape->field_count; i++)
        if (!write_field(writer, depth + 1, shape, i, base))
            return false;
    return close_tag(writer, depth, tag);
}

static bool write_value(text_writer *writer, unsigned depth, const char *tag, const sheaf_field *field,
                        const void *value)
{
    if (field->type.base == SHEAF_TYPE_STRING)
        return write_string(writer, tag, *(const char *const *)value);
    if (field->type.items)
        return write_struct(writer, depth, tag, field->type.items, value);
    buffer_puts(&writer->out, ">");
    if (field->type.choices)
        choice_print(&writer->out, &field->type, value);
    else if (field->type.base != SHEAF_TYPE_REF)
        number_print(&writer->out, field->type.base, value);
    else if (save_set_position(writer->saved, *(void *const *)value))
        xml_put_natural(&writer->out, sheaf_id(*(void *const *)value));
    else
        buffer_puts(&writer->out, "null");
    return close_tag(writer, 0, tag);
}

/* An empty list takes two lines too, so that its first item is one added line like any other. */
static bool write_items(text_writer *writer, unsigned depth, const char *tag, const sheaf_field *field,
                        value_list values)
{
    end_tag_line(writer, ">");
    if (field_is_bytes(field)) {
        base64_lines lines = {.base = {add_bytes}, .writer = writer, .depth = depth + 1};
        if (!add_bytes(&lines.base, values.items, values.count, NULL))
            return false;
        if (!end_line(&lines))
            return false;
        return close_tag(writer, depth, tag);
    }
    size_t size = field_item_size(field);
    for (size_t i = 0; i < values.count; i++) {
        open_tag(writer, depth + 1, "item");
        if (!write_value(writer, depth + 1, "item", field, values.items + i * size))
            return false;
    }
    return close_tag(writer, depth, tag);
}

static bool write_words(text_writer *writer, const char *tag, const sheaf_field *field, value_list values)
{
    size_t size = field_item_size(field);
    for (size_t i = 0; i < values.count; i++) {
        buffer_puts(&writer->out, i == 0 ? ">" : " ");
        number_print(&writer->out, field->type.base, values.items + i * size);
        if (!flush_if_full(writer))
            return false;
    }
    return close_tag(writer, 0, tag);
}

/* A C array, or with a `row_depth` above 0, one of its rows. */
static bool write_rows(text_writer *writer, unsigned depth, const char *tag, const sheaf_field *field, char *values,
                       unsigned row_depth)
{
    size_t count = field->type.extents[row_depth];
    if (row_depth + 1 == field->type.rank) {
        if (row_depth > 0 && field_has_rows_of_words(field))
            return write_words(writer, tag, field, (value_list){values, count, count});
        return write_items(writer, depth, tag, field, (value_list){values, count, count});
    }
    end_tag_line(writer, ">");
    size_t row_size = field_row_length(field, row_depth + 1) * field_item_size(field);
    for (size_t i = 0; i < count; i++) {
        open_tag(writer, depth + 1, "row");
        if (!write_rows(writer, depth + 1, "row", field, values + i * row_size, row_depth + 1))
            return false;
    }
    return close_tag(writer, depth, tag);
}

static bool write_field(text_writer *writer, unsigned depth, const sheaf_shape *shape, size_t index, const char *base)
{
    const sheaf_field *field = &shape->fields[index];
    bool hidden = field_names_find(&writer->order.names, shape, field->name, NULL) != field;
    bool plain = !hidden && field_name_suits_element(field->name);
    const char *tag = plain ? field->name : TEXT_ANY_FIELD;
    open_tag(writer, depth, tag);
    if (!plain)
        xml_put_attribute(&writer->out, "name", field->name);
    if (hidden)
        xml_put_attribute(&writer->out, "owner", field->owner);
    if (field->type.form == SHEAF_FORM_SINGLE)
        return write_value(writer, depth, tag, field, base + field->offset);
    value_list values = field_values(field, base);
    if (field->type.is_text)
        return write_text(writer, tag, values.items, values.count);
    if (field->type.form == SHEAF_FORM_FIXED)
        return write_rows(writer, depth, tag, field, values.items, 0);
    return write_items(writer, depth, tag, field, values);
}

/* The comment names the object or the upgrade, so that a diff is less likely to align the wrong paragraphs. */
static void start_paragraph(text_writer *writer, size_t generation, const void *object)
{
    buffer_puts(&writer->out, generation ? "    <!-- upgrade " : "    <!-- fields of ");
    xml_put_natural(&writer->out, generation ? generation : sheaf_id(object));
    buffer_puts(&writer->out, " -->\n");
}

static bool write_paragraphs(text_writer *writer, const labelled_shape *labelled, const void *object)
{
    /* A placeholder has the fields of the others in its group, but at other offsets. */
    saved_struct values = save_set_values(writer->saved, object);
    const sheaf_shape *shape = values.shape;
    if (shape != labelled->shape && !field_names_add(writer->out.allocator, &writer->order.names, shape))
        return fail_memory(&writer->error);
    const size_t *sequence = labelled->sequence;
    for (size_t i = 0; i < shape->field_count; i++) {
        size_t generation = labelled->generations[sequence[i]];
        if (i == 0 || generation != labelled->generations[sequence[i - 1]])
            start_paragraph(writer, generation, object);
        writer->line_end = labelled->line_ends[sequence[i]];
        if (!write_field(writer, 2, shape, sequence[i], values.base))
            return false;
    }
    writer->line_end = "\n";
    return true;
}

static bool write_shape(text_writer *writer, labelled_shape *labelled)
{
    labelled->placed = true;
    open_tag(writer, 1, "shape");
    xml_put_attribute(&writer->out, "label", labelled->label);
    buffer_puts(&writer->out, ">\n");
    shape_writer shapes = {&writer->out, .arena = {.allocator = *writer->out.allocator}};
    shape_print(&shapes, labelled->shape);
    shape_writer_free(&shapes);
    return close_tag(writer, 1, "shape");
}

static bool write_attached(text_writer *writer, const attached_bytes *bytes)
{
    text_checksum_print(&writer->out, bytes);
    if (!writer->target->embed || attached_bytes_are_lacking(bytes))
        return true;
    open_tag(writer, 2, TEXT_CONTENT);
    return write_blob(writer, 2, TEXT_CONTENT, bytes->content);
}

/* A new version of the class changes the label. Git takes changes on neighbouring lines for a conflict, so the
 * label has the id above it and the start of a paragraph below. */
static bool write_object(text_writer *writer, labelled_shape *labelled, const void *object)
{
    if (!labelled->placed && !write_shape(writer, labelled))
        return false;
    open_tag(writer, 1, "object");
    xml_put_number(&writer->out, "id", sheaf_id(object));
    buffer_puts(&writer->out, "\n         ");
    xml_put_attribute(&writer->out, "shape", labelled->label);
    buffer_puts(&writer->out, ">\n");
    if (!write_paragraphs(writer, labelled, object))
        return false;
    if (object_is_attachment(object) && !write_attached(writer, &((const sheaf_attachment *)object)->bytes))
        return false;
    return close_tag(writer, 1, "object");
}

/* Only an empty folder needs an element: if `next`, the following entry, lies in it, that name implies it. */
static void write_folder_if_empty(text_writer *writer, const char *next)
{
    size_t length = strlen(writer->folder);
    if (length > 0 && (strncmp(next, writer->folder, length) != 0 || next[length] != '/')) {
        open_tag(writer, 1, "file");
        xml_put_attribute(&writer->out, "name", writer->folder);
        buffer_puts(&writer->out, " kind=\"folder\"/>\n");
    }
    writer->folder[0] = '\0';
}

static const char *kind_attribute(mode_t mode)
{
    if (S_ISLNK(mode))
        return "link";
    return mode & S_IXUSR ? "executable" : "";
}

static bool write_carried(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    (void)error;
    text_writer *writer = context;
    write_folder_if_empty(writer, name);
    if (S_ISDIR(mode)) {
        snprintf(writer->folder, sizeof writer->folder, "%s", name);
        return flush_if_full(writer);
    }
    open_tag(writer, 1, "file");
    xml_put_attribute(&writer->out, "name", name);
    xml_put_optional(&writer->out, "kind", kind_attribute(mode));
    return write_blob(writer, 1, "file", content);
}

static bool write_thumbnail(text_writer *writer)
{
    const sheaf_preview *preview = writer->target->preview;
    if (!preview->thumbnail)
        return true;
    shared_blob *content =
        blob_borrow(writer->out.allocator, preview->thumbnail, preview->thumbnail_size, &writer->error);
    bool ok = content && write_carried(writer, ENTRY_THUMBNAIL, PLAIN_FILE, content, NULL);
    blob_unref(content);
    return ok;
}

static bool write_files(text_writer *writer)
{
    if (!write_thumbnail(writer))
        return false;
    if (!container_writer_each_carried(writer->target->embed, write_carried, writer, &writer->error))
        return false;
    write_folder_if_empty(writer, "");
    return true;
}

static bool write_step(text_writer *writer, const text_step *step)
{
    if (step->object)
        return write_object(writer, step->labelled, step->object);
    return write_shape(writer, step->labelled);
}

static bool write_document(text_writer *writer)
{
    buffer_puts(&writer->out, XML_DECLARATION "<" TEXT_ROOT);
    xml_put_number(&writer->out, "format", FORMAT_VERSION);
    xml_put_number(&writer->out, "root", sheaf_id(sheaf_doc_root(writer->saved->doc)));
    buffer_puts(&writer->out, ">\n");
    if (writer->target->embed)
        preview_print_texts(writer->target->preview, &writer->out);
    for (; writer->step < writer->order.steps.count; writer->step++) {
        const text_step *step = &writer->order.steps.items[writer->step];
        if (!write_step(writer, step))
            return false;
    }
    if (writer->target->embed && !write_files(writer))
        return false;
    buffer_puts(&writer->out, "</" TEXT_ROOT ">\n");
    return flush(writer);
}

bool text_write(const save_set *saved, const text_target *target, sheaf_error **error)
{
    text_writer writer = {.out = {.allocator = doc_allocator(saved->doc)}, .saved = saved, .target = target};
    writer.line_end = "\n";
    writer.text.allocator = writer.out.allocator;
    bool ok = text_order_make(&writer.order, saved, target->original);
    if (ok)
        ok = text_order_paragraphs(&writer.order);
    if (ok)
        ok = write_document(&writer);
    else
        fail_memory(&writer.error);
    text_order_free(&writer.order);
    buffer_free(&writer.text);
    buffer_free(&writer.out);
    if (!ok)
        return fail_with(error, writer.error);
    return true;
}
