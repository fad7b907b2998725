#include "object/graph/verify.h"

#include "base/error.h"
#include "base/text.h"
#include "object/doc.h"
#include "object/heap/bytes.h"
#include "object/values/fields.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <sheaf/loaded.h>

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
    uintptr_t literal_page;             /* the last one found to be part of the program, */
    const sheaf_module *literal_module; /* and its module if that can be unloaded */
} inspection;

const char *reference_fault(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool saving)
{
    if (!heap_has_object(&doc->heap, target) || layout_of(target)->original)
        return "points outside its document: into another one, or at an object that was collected";
    const object_layout *kind = layout_of(target);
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

static const char *string_fault(inspection *look, const char *text)
{
    if (bytes_are_own(&look->doc->heap, text))
        return NULL;
    if ((uintptr_t)text >> PAGE_BITS != look->literal_page) {
        if (!dladdr(text, &(Dl_info){0}))
            return "points outside its document: a string must be a literal or come from sheaf_strdup";
        look->literal_page = (uintptr_t)text >> PAGE_BITS;
        look->literal_module = module_at(look->doc->runtime, text);
    }
    const sheaf_class *cls = sheaf_class_of(look->holder);
    while (cls && cls->module != look->literal_module)
        cls = sheaf_class_super(cls);
    return cls || !look->literal_module ? NULL
                                        : "is a literal of a module that may be unloaded before it; use sheaf_strdup";
}

static const char *value_fault(inspection *look, const sheaf_field *field, const void *pointer)
{
    if (!pointer)
        return NULL;
    if (field->type == SHEAF_TYPE_REF)
        return reference_fault(look->doc, field, pointer, look->saving);
    return look->saving ? NULL : string_fault(look, pointer);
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
    doc_heap *memory = (doc_heap *)&doc->heap; /* sorting is invisible to other readers, who take the same lock */
    runtime_lock(doc->runtime);
    pthread_mutex_lock(&memory->lock);
    bytes_sort_large(memory);
    inspection look = begin_inspection(doc, false);
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        inspect_object(&look, object);
    pthread_mutex_unlock(&memory->lock);
    runtime_unlock(doc->runtime);
    return end_inspection(&look, error);
}
