/* Writes the text form, which text_read.c describes, with one value to a line. */
#include "archive/text/text_names.h"
#include "archive/text/text_number.h"
#include "archive/text/text_order.h"
#include "archive/xml/xml_shape.h"
#include "catalog/builtin_module.h"
#include "catalog/manifest.h"
#include "object/values/fields.h"

#include <limits.h>
#include <sheaf/document.h>

#include <sodium/utils.h>

#include <stdio.h>
#include <string.h>

enum {
    FLUSH_SIZE = 64 << 10,
    LINE_BYTES = 57,
    LINE_DIGITS = LINE_BYTES / 3 * 4
};

typedef struct writer {
    buffer out;
    const save_set *saved;
    const text_target *target;
    text_order order;
    sheaf_error *error; /* once it is set, nothing more is passed on */
    size_t step;
    char folder[PATH_MAX]; /* the last carried one, until it is known whether it is empty */
} writer;

static bool flush(writer *to)
{
    sink *out = to->target->out;
    if (to->out.failed)
        fail_memory(&to->error);
    bool ok = !to->error && progress_tell(to->target->meter, to->step, to->order.steps.count, &to->error) &&
              out->write(out, to->out.bytes, to->out.size, &to->error);
    buffer_truncate(&to->out, 0);
    return ok;
}

static bool go_on(writer *to)
{
    return to->out.size < FLUSH_SIZE && !to->out.failed ? !to->error : flush(to);
}

static void open_tag(writer *to, unsigned depth, const char *name)
{
    xml_put_indent(&to->out, depth);
    buffer_puts(&to->out, "<");
    buffer_puts(&to->out, name);
}

/* `depth` is 0 where it is on the line of the opening tag. */
static bool close_tag(writer *to, unsigned depth, const char *name)
{
    xml_put_indent(&to->out, depth);
    buffer_puts(&to->out, "</");
    buffer_puts(&to->out, name);
    buffer_puts(&to->out, ">\n");
    return go_on(to);
}

typedef struct base64_lines {
    sink base;
    writer *to;
    unsigned depth;
    unsigned char line[LINE_BYTES];
    size_t size;
} base64_lines;

static bool end_line(base64_lines *lines)
{
    char digits[LINE_DIGITS + 1];
    if (lines->size > 0) {
        sodium_bin2base64(digits, sizeof digits, lines->line, lines->size, sodium_base64_VARIANT_ORIGINAL);
        xml_put_indent(&lines->to->out, lines->depth);
        buffer_puts(&lines->to->out, digits);
        buffer_puts(&lines->to->out, "\n");
    }
    lines->size = 0;
    return go_on(lines->to);
}

/* Its errors are the writer's, which is also where blob_pour is told to put its own. */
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

/* This and the other write_ functions with a `tag` go on from its last attribute. */
static bool write_blob(writer *to, unsigned depth, const char *tag, blob *content)
{
    base64_lines lines = {.base = {add_bytes}, .to = to, .depth = depth + 1};
    buffer_puts(&to->out, ">\n");
    return (!content || blob_pour(content, &lines.base, &to->error)) && end_line(&lines) && close_tag(to, depth, tag);
}

static bool write_string(writer *to, const char *tag, const char *text)
{
    if (!text) {
        buffer_puts(&to->out, " null=\"true\"/>\n");
        return go_on(to);
    }
    bool escaped = xml_needs_escapes(text);
    xml_put_flag(&to->out, "escaped", escaped);
    buffer_puts(&to->out, ">");
    for (size_t at = 0; text[at] && go_on(to);)
        at = xml_put_part(&to->out, text, at, FLUSH_SIZE, escaped ? XML_ESCAPED : XML_PLAIN);
    return close_tag(to, 0, tag);
}

static bool write_field(writer *to, unsigned depth, const sheaf_shape *shape, size_t index, const char *base);

static bool write_struct(writer *to, unsigned depth, const char *tag, const sheaf_shape *shape, const char *base)
{
    buffer_puts(&to->out, ">\n");
    for (size_t i = 0; i < shape->field_count; i++)
        if (!write_field(to, depth + 1, shape, i, base))
            return false;
    return close_tag(to, depth, tag);
}

static bool write_value(writer *to, unsigned depth, const char *tag, const sheaf_field *field, const void *value)
{
    if (field->type == SHEAF_TYPE_STRING)
        return write_string(to, tag, *(const char *const *)value);
    if (field->items)
        return write_struct(to, depth, tag, field->items, value);
    buffer_puts(&to->out, ">");
    if (field->type != SHEAF_TYPE_REF)
        number_print(&to->out, field->type, value);
    else if (save_set_position(to->saved, *(void *const *)value))
        xml_put_natural(&to->out, sheaf_id(*(void *const *)value));
    else
        buffer_puts(&to->out, "null");
    return close_tag(to, 0, tag);
}

/* An empty list takes two lines too, so that its first item is one added line like any other. */
static bool write_items(writer *to, unsigned depth, const char *tag, const sheaf_field *field, list values)
{
    buffer_puts(&to->out, ">\n");
    if (field_is_bytes(field)) {
        base64_lines lines = {.base = {add_bytes}, .to = to, .depth = depth + 1};
        return add_bytes(&lines.base, values.items, values.count, NULL) && end_line(&lines) &&
               close_tag(to, depth, tag);
    }
    size_t size = field_item_size(field);
    for (size_t i = 0; i < values.count; i++) {
        open_tag(to, depth + 1, "item");
        if (!write_value(to, depth + 1, "item", field, values.items + i * size))
            return false;
    }
    return close_tag(to, depth, tag);
}

static bool write_field(writer *to, unsigned depth, const sheaf_shape *shape, size_t index, const char *base)
{
    const sheaf_field *field = &shape->fields[index];
    bool hidden = field_names_find(&to->order.names, shape, field->name, NULL) != field;
    bool plain = !hidden && field_name_suits_element(field->name);
    const char *tag = plain ? field->name : TEXT_ANY_FIELD;
    open_tag(to, depth, tag);
    if (!plain)
        xml_put_attribute(&to->out, "name", field->name);
    if (hidden)
        xml_put_attribute(&to->out, "owner", field->owner);
    return field->form == SHEAF_FORM_SINGLE ? write_value(to, depth, tag, field, base + field->offset)
                                            : write_items(to, depth, tag, field, field_values(field, base));
}

/* A diff is less likely to align the wrong objects, or paragraphs, if these lines differ. */
static void start_paragraph(writer *to, size_t generation, const void *object)
{
    buffer_puts(&to->out, generation ? "    <!-- upgrade " : "    <!-- fields of ");
    xml_put_natural(&to->out, generation ? generation : sheaf_id(object));
    buffer_puts(&to->out, " -->\n");
}

static bool write_paragraphs(writer *to, const labelled_shape *named, const void *object)
{
    /* A placeholder has the fields of the others in its group, but at other offsets. */
    const sheaf_shape *shape = sheaf_shape_of(object);
    if (shape != named->shape && !field_names_add(to->out.allocator, &to->order.names, shape))
        return fail_memory(&to->error);
    const size_t *sequence = named->sequence;
    for (size_t i = 0; i < shape->field_count; i++) {
        size_t generation = named->generations[sequence[i]];
        if (i == 0 || generation != named->generations[sequence[i - 1]])
            start_paragraph(to, generation, object);
        if (!write_field(to, 2, shape, sequence[i], object))
            return false;
    }
    return true;
}

static bool write_shape(writer *to, labelled_shape *named)
{
    named->placed = true;
    open_tag(to, 1, "shape");
    xml_put_attribute(&to->out, "label", named->label);
    buffer_puts(&to->out, ">\n");
    shape_print(named->shape, NULL, &to->out);
    return close_tag(to, 1, "shape");
}

/* A new version of the class changes the label. Git takes changes on neighbouring lines for a conflict, so the
 * label has the id above it and the start of a paragraph below. */
static bool write_object(writer *to, labelled_shape *named, const void *object)
{
    if (!named->placed && !write_shape(to, named))
        return false;
    open_tag(to, 1, "object");
    xml_put_number(&to->out, "id", sheaf_id(object));
    buffer_puts(&to->out, "\n         ");
    xml_put_attribute(&to->out, "shape", named->label);
    buffer_puts(&to->out, ">\n");
    if (!write_paragraphs(to, named, object))
        return false;
    if (to->target->embed && layout_of(object)->builtin == BUILTIN_ATTACHMENT) {
        open_tag(to, 2, TEXT_CONTENT);
        if (!write_blob(to, 2, TEXT_CONTENT, ((const sheaf_attachment *)object)->content))
            return false;
    }
    return close_tag(to, 1, "object");
}

/* A folder that holds `next` is implied by that name. */
static void write_folder_if_empty(writer *to, const char *next)
{
    size_t length = strlen(to->folder);
    if (length > 0 && (strncmp(next, to->folder, length) != 0 || next[length] != '/')) {
        open_tag(to, 1, "file");
        xml_put_attribute(&to->out, "name", to->folder);
        buffer_puts(&to->out, " kind=\"folder\"/>\n");
    }
    to->folder[0] = '\0';
}

static bool write_carried(void *context, const char *name, mode_t mode, blob *content, sheaf_error **error)
{
    (void)error;
    writer *to = context;
    write_folder_if_empty(to, name);
    if (S_ISDIR(mode)) {
        snprintf(to->folder, sizeof to->folder, "%s", name);
        return go_on(to);
    }
    open_tag(to, 1, "file");
    xml_put_attribute(&to->out, "name", name);
    xml_put_optional(&to->out, "kind", S_ISLNK(mode) ? "link" : mode & S_IXUSR ? "executable" : "");
    return write_blob(to, 1, "file", content);
}

static bool write_document(writer *to)
{
    buffer_puts(&to->out, XML_DECLARATION "<" TEXT_ROOT);
    xml_put_number(&to->out, "format", FORMAT_VERSION);
    xml_put_number(&to->out, "root", sheaf_id(sheaf_doc_root(to->saved->doc)));
    buffer_puts(&to->out, ">\n");
    for (; to->step < to->order.steps.count; to->step++) {
        const text_step *step = &to->order.steps.items[to->step];
        if (!(step->object ? write_object(to, step->named, step->object) : write_shape(to, step->named)))
            return false;
    }
    if (to->target->embed && !origin_each_entry(to->target->embed, NULL, write_carried, to, &to->error))
        return false;
    write_folder_if_empty(to, "");
    buffer_puts(&to->out, "</" TEXT_ROOT ">\n");
    return flush(to);
}

bool text_write(const save_set *saved, const text_target *target, sheaf_error **error)
{
    writer to = {.out = {.allocator = doc_allocator(saved->doc)}, .saved = saved, .target = target};
    bool planned = text_order_make(&to.order, saved, target->order) && text_order_paragraphs(&to.order);
    bool ok = planned ? write_document(&to) : fail_memory(&to.error);
    text_order_free(&to.order);
    buffer_free(&to.out);
    return ok || fail_with(error, to.error);
}
