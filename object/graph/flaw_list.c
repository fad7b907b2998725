#include "object/graph/flaw_list.h"

#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"

#include <inttypes.h>

enum {
    MOST_NAMED = 1000
};

/* Frees `line`. */
static void add_line(flaw_list *list, buffer *line)
{
    list->count++;
    if (list->count <= MOST_NAMED) {
        buffer_puts(&list->lines, list->count > 1 ? "\n" : "");
        buffer_add_printable(&list->lines, buffer_text(line));
    }
    buffer_free(line);
}

void flaw_list_printf(flaw_list *list, const char *format, ...)
{
    buffer line = {.allocator = &system_allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    add_line(list, &line);
}

/* "points[2].anchor". */
static void print_path(buffer *out, const value_run *run, size_t index)
{
    if (run->outer) {
        print_path(out, run->outer, run->outer->current);
        buffer_puts(out, ".");
    }
    buffer_puts(out, run->field->name);
    if (run->field->type.form != SHEAF_FORM_SINGLE && index != WHOLE_LIST)
        buffer_printf(out, "[%zu]", index);
}

static void print_target(buffer *out, const sheaf_doc *doc, const void *pointer)
{
    if (heap_has_object(&doc->heap, pointer))
        buffer_printf(out, " (object %" PRIu64 ", of class %s)", sheaf_id(pointer),
                      sheaf_shape_name(sheaf_shape_of(pointer)));
}

bool flaw_list_add(void *context, const value_run *run, size_t index, const char *flaw)
{
    flaw_list *list = context;
    if (list->count >= MOST_NAMED) {
        list->count++;
        return true;
    }
    buffer line = {.allocator = &system_allocator};
    buffer_printf(&line, "%s.", sheaf_shape_name(sheaf_shape_of(list->holder)));
    print_path(&line, run, index);
    buffer_printf(&line, " of object %" PRIu64 " %s", sheaf_id(list->holder), flaw);
    if (index != WHOLE_LIST)
        print_target(&line, list->doc, run->targets[index]);
    if (list->is_rescue)
        buffer_puts(&line, index == WHOLE_LIST ? "; it was saved as an empty list" : "; it was saved as NULL");
    /* A duplicate mostly has the flaw of the field that it repeats, and comes after that. */
    if (run->field->is_duplicate && strstr(buffer_text(&list->lines), buffer_text(&line)))
        buffer_free(&line);
    else
        add_line(list, &line);
    return true;
}

void flaw_list_check_root(flaw_list *list, bool is_saving)
{
    static const sheaf_field to_any_class = {.type = {SHEAF_TYPE_REF, .target = {"", "", ""}}};
    const sheaf_doc *doc = list->doc;
    const char *flaw = doc->root ? reference_flaw(doc, &to_any_class, doc->root, is_saving) : NULL;
    if (!flaw)
        return;
    buffer line = {.allocator = &system_allocator};
    buffer_printf(&line, "the root %s", flaw);
    print_target(&line, doc, doc->root);
    add_line(list, &line);
}

bool flaw_list_end(flaw_list *list, sheaf_code code, const char *advice, sheaf_error **error)
{
    if (list->count == 0)
        return true;
    if (list->count > MOST_NAMED)
        buffer_printf(&list->lines, "\nand %zu more", list->count - MOST_NAMED);
    if (advice)
        buffer_printf(&list->lines, "\n%s", advice);
    fail_lines(error, code, buffer_text(&list->lines));
    buffer_free(&list->lines);
    list->count = 0;
    return false;
}
