#include "object/verify.h"

#include "base/error.h"
#include "base/text.h"
#include "object/bytes.h"
#include "object/doc.h"
#include "object/fields.h"

#include <dlfcn.h>
#include <inttypes.h>

enum {
    MOST_FAULTS_NAMED = 1000,
    PAGE_BITS = 12
};

typedef struct inspection {
    const sheaf_doc *doc;
    bool saving;
    const void *holder;
    buffer path, faults;
    size_t fault_count;
    uintptr_t literal_page; /* the last one found to be part of the program */
} inspection;

const char *reference_fault(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool saving)
{
    if (!heap_has_object(&doc->heap, target) || layout_of(target)->original)
        return "points outside its document: into another one, or at an object that was collected";
    const layout *kind = layout_of(target);
    if (!field->carried && !shape_is_a(struct_shape(kind->cls), field->target))
        return "points at an object that is not of the field's class";
    if (saving && !field->weak && kind->cls && kind->cls->transient)
        return "points at an object of a class that is never saved; clear it first, or declare it .weak";
    return NULL;
}

static void note(inspection *look, const char *fault, const void *target)
{
    if (!fault || look->fault_count++ >= MOST_FAULTS_NAMED)
        return;
    buffer line = {.allocator = &system_allocator};
    if (look->holder)
        buffer_printf(&line, "%s.%s of object %" PRIu64 " %s", sheaf_shape_name(sheaf_shape_of(look->holder)),
                      buffer_text(&look->path), sheaf_id(look->holder), fault);
    else
        buffer_printf(&line, "the root %s", fault);
    if (heap_has_object(&look->doc->heap, target))
        buffer_printf(&line, " (object %" PRIu64 ", of class %s)", sheaf_id(target),
                      sheaf_shape_name(sheaf_shape_of(target)));
    buffer_puts(&look->faults, look->fault_count > 1 ? "\n" : "");
    buffer_add_printable(&look->faults, buffer_text(&line));
    buffer_free(&line);
}

static bool is_sound_string(inspection *look, const char *text)
{
    Dl_info where;
    if (bytes_are_own(&look->doc->heap, text) || (uintptr_t)text >> PAGE_BITS == look->literal_page)
        return true;
    if (!dladdr(text, &where))
        return false;
    look->literal_page = (uintptr_t)text >> PAGE_BITS;
    return true;
}

static const char *value_fault(inspection *look, const sheaf_field *field, const void *pointer)
{
    if (!pointer)
        return NULL;
    if (field->type == SHEAF_TYPE_REF)
        return reference_fault(look->doc, field, pointer, look->saving);
    return look->saving || is_sound_string(look, pointer)
               ? NULL
               : "points outside its document: a string must be a literal or come from sheaf_strdup";
}

static void inspect_fields(inspection *look, const sheaf_field *fields, size_t count, const char *base);

static void inspect_field(inspection *look, const sheaf_field *field, const char *base)
{
    list values = field_values(field, base);
    size_t start = look->path.size;
    if (field->form == SHEAF_FORM_LIST && values.count > 0 && !look->saving &&
        !bytes_are_own(&look->doc->heap, values.items)) {
        buffer_puts(&look->path, field->name);
        note(look, "points outside its document: an array grows through SHEAF_APPEND and its kin", NULL);
        values.count = 0;
    }
    for (size_t i = 0; !type_is_number(field->type) && i < values.count; i++) {
        const char *value = values.items + i * field_item_size(field);
        const void *pointer = field->items ? NULL : *(void *const *)(const void *)value;
        const char *fault = value_fault(look, field, pointer);
        if (!fault && !field->items)
            continue;
        buffer_truncate(&look->path, start);
        buffer_puts(&look->path, field->name);
        if (field->form == SHEAF_FORM_LIST)
            buffer_printf(&look->path, "[%zu]%s", i, field->items ? "." : "");
        note(look, fault, pointer);
        if (field->items)
            inspect_fields(look, field->items->fields, field->items->field_count, value);
    }
    buffer_truncate(&look->path, start);
}

static void inspect_fields(inspection *look, const sheaf_field *fields, size_t count, const char *base)
{
    for (size_t i = 0; i < count; i++)
        inspect_field(look, &fields[i], base);
}

static inspection begin_inspection(const sheaf_doc *doc, bool saving)
{
    static const sheaf_field root = {.type = SHEAF_TYPE_REF, .target = {"", "", ""}};
    inspection look = {doc, saving, .path.allocator = &system_allocator, .faults.allocator = &system_allocator,
                       .literal_page = UINTPTR_MAX};
    note(&look, value_fault(&look, &root, doc->root), doc->root);
    return look;
}

static void inspect_object(inspection *look, const void *object)
{
    look->holder = object;
    inspect_fields(look, layout_of(object)->fields, layout_of(object)->field_count, object);
}

static bool end_inspection(inspection *look, sheaf_error **error)
{
    if (look->fault_count > MOST_FAULTS_NAMED)
        buffer_printf(&look->faults, "\nand %zu more", look->fault_count - MOST_FAULTS_NAMED);
    if (look->fault_count > 0)
        fail_lines(error, SHEAF_ERROR_USAGE, buffer_text(&look->faults));
    buffer_free(&look->path);
    buffer_free(&look->faults);
    return look->fault_count == 0;
}

bool fail_unsavable(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    inspection look = begin_inspection(doc, true);
    for (size_t i = 0; i < count; i++)
        inspect_object(&look, objects[i]);
    end_inspection(&look, error);
    return false;
}

bool sheaf_doc_verify(const sheaf_doc *doc, sheaf_error **error)
{
    heap *memory = (heap *)&doc->heap; /* sorting is invisible to other readers, who take the same lock */
    pthread_mutex_lock(&memory->lock);
    bytes_sort_large(memory);
    inspection look = begin_inspection(doc, false);
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        inspect_object(&look, object);
    pthread_mutex_unlock(&memory->lock);
    return end_inspection(&look, error);
}
