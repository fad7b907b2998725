#include "object/graph/verify.h"

#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/heap/bytes.h"
#include "object/values/value_walk.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <sheaf/edit.h>
#include <sheaf/loaded.h>

enum {
    MOST_FAULTS_NAMED = 1000,
    PAGE_BITS = 12
};

#define WHOLE_FIELD SIZE_MAX

typedef struct doc_inspection {
    const sheaf_doc *doc;
    bool is_saving; /* only references count, and strong ones to transient objects are faults too */
    const void *holder;
    buffer faults; /* one a line */
    size_t fault_count;
    uintptr_t literal_page;             /* the last one found to be part of the program, */
    const sheaf_module *literal_module; /* and its module if that can be unloaded */
} doc_inspection;

const char *reference_fault(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool is_saving)
{
    if (!heap_has_object(&doc->heap, target) || layout_is_hidden(layout_of(target)))
        return "points outside its document: into another one, or at an object that was collected";
    const sheaf_class *cls = layout_of(target)->cls;
    if (!field->carried && !field->is_duplicate && !shape_is_a(struct_shape(cls), field->type.target))
        return "points at an object that is not of the field's class";
    if (is_saving && !field->type.weak && cls && cls->transient)
        return "points at an object of a class that is never saved; clear it first, or declare it .weak";
    return NULL;
}

/* "points[2].anchor". `index` may be WHOLE_FIELD. */
static void print_path(buffer *out, const value_run *run, size_t index)
{
    if (run->outer) {
        print_path(out, run->outer, run->outer->current);
        buffer_puts(out, ".");
    }
    buffer_puts(out, run->field->name);
    if (run->field->type.form != SHEAF_FORM_SINGLE && index != WHOLE_FIELD)
        buffer_printf(out, "[%zu]", index);
}

/* `run` is NULL for the root. `pointer` is the faulty value, or NULL. */
static void note_fault(doc_inspection *inspection, const value_run *run, size_t index, const char *fault,
                       const void *pointer)
{
    inspection->fault_count++;
    if (inspection->fault_count > MOST_FAULTS_NAMED)
        return;
    buffer line = {.allocator = &system_allocator};
    if (run) {
        buffer_printf(&line, "%s.", sheaf_shape_name(sheaf_shape_of(inspection->holder)));
        print_path(&line, run, index);
        buffer_printf(&line, " of object %" PRIu64 " %s", sheaf_id(inspection->holder), fault);
    } else {
        buffer_printf(&line, "the root %s", fault);
    }
    if (heap_has_object(&inspection->doc->heap, pointer))
        buffer_printf(&line, " (object %" PRIu64 ", of class %s)", sheaf_id(pointer),
                      sheaf_shape_name(sheaf_shape_of(pointer)));
    if (inspection->fault_count > 1)
        buffer_puts(&inspection->faults, "\n");
    buffer_add_printable(&inspection->faults, buffer_text(&line));
    buffer_free(&line);
}

/* An object holds the modules of its class and of that one's ancestors. */
static bool holds_module(const void *object, const sheaf_module *module)
{
    for (const sheaf_class *cls = sheaf_class_of(object); cls; cls = sheaf_class_super(cls))
        if (cls->module == module)
            return true;
    return false;
}

static const char *string_fault(doc_inspection *inspection, const char *text)
{
    if (bytes_are_in_heap(&inspection->doc->heap, text))
        return NULL;
    if ((uintptr_t)text >> PAGE_BITS != inspection->literal_page) {
        if (!dladdr(text, &(Dl_info){0}))
            return "points outside its document: a string must be a literal or come from sheaf_strdup";
        inspection->literal_page = (uintptr_t)text >> PAGE_BITS;
        inspection->literal_module = module_at_address(inspection->doc->runtime, text);
    }
    if (inspection->literal_module && !holds_module(inspection->holder, inspection->literal_module))
        return "is a literal of a module that may be unloaded before it; use sheaf_strdup";
    return NULL;
}

static void inspect_strings(doc_inspection *inspection, const value_run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        if (!run->strings[i])
            continue;
        const char *fault = string_fault(inspection, run->strings[i]);
        if (fault)
            note_fault(inspection, run, i, fault, run->strings[i]);
    }
}

static void inspect_references(doc_inspection *inspection, const value_run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        if (!run->targets[i])
            continue;
        const char *fault = reference_fault(inspection->doc, run->field, run->targets[i], inspection->is_saving);
        if (fault)
            note_fault(inspection, run, i, fault, run->targets[i]);
    }
}

static bool is_foreign_array(const doc_inspection *inspection, const value_run *run)
{
    return run->field->type.form == SHEAF_FORM_LIST && run->count > 0 &&
           !bytes_are_in_heap(&inspection->doc->heap, run->items);
}

static bool inspect_run(void *context, value_run *run)
{
    doc_inspection *inspection = context;
    if (run->field->is_duplicate && !inspection->is_saving)
        return true;
    if (!inspection->is_saving && is_foreign_array(inspection, run)) {
        note_fault(inspection, run, WHOLE_FIELD,
                   "points outside its document: an array grows through SHEAF_APPEND and its kin", NULL);
        run->count = 0; /* its items may not be readable */
    } else if (run->field->type.base == SHEAF_TYPE_STRING) {
        inspect_strings(inspection, run);
    } else if (run->field->type.base == SHEAF_TYPE_REF) {
        inspect_references(inspection, run);
    }
    return true;
}

static void inspect_object(doc_inspection *inspection, const void *object)
{
    unsigned wanted = inspection->is_saving ? WALK_REFERENCES : WALK_REFERENCES | WALK_STRINGS | WALK_LISTS;
    inspection->holder = object;
    size_t faults_before = inspection->fault_count;
    walk_values(layout_of(object), object, wanted, inspect_run, inspection);
    if (layout_of(object)->has_tags && inspection->fault_count == faults_before) /* else a list may not be readable */
        walk_full_item_values(layout_of(object), object, &(value_visitor){wanted, inspect_run, inspection});
}

/* Inspects the root as a reference. */
static doc_inspection begin_inspection(const sheaf_doc *doc, bool is_saving)
{
    static const sheaf_field to_any_class = {.type = {SHEAF_TYPE_REF, .target = {"", "", ""}}};
    doc_inspection inspection = {doc, is_saving, .faults.allocator = &system_allocator, .literal_page = UINTPTR_MAX};
    const char *fault = doc->root ? reference_fault(doc, &to_any_class, doc->root, is_saving) : NULL;
    if (fault)
        note_fault(&inspection, NULL, 0, fault, doc->root);
    return inspection;
}

static bool end_inspection(doc_inspection *inspection, sheaf_error **error)
{
    if (inspection->fault_count > MOST_FAULTS_NAMED)
        buffer_printf(&inspection->faults, "\nand %zu more", inspection->fault_count - MOST_FAULTS_NAMED);
    if (inspection->fault_count > 0)
        fail_lines(error, SHEAF_ERROR_USAGE, buffer_text(&inspection->faults));
    buffer_free(&inspection->faults);
    return inspection->fault_count == 0;
}

bool fail_unsavable(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    doc_inspection inspection = begin_inspection(doc, true);
    for (size_t i = 0; i < count; i++)
        inspect_object(&inspection, objects[i]);
    end_inspection(&inspection, error);
    return false;
}

bool sheaf_doc_verify(const sheaf_doc *doc, sheaf_error **error)
{
    doc_heap *heap = (doc_heap *)&doc->heap; /* sorting is invisible to other readers, who take the same lock */
    runtime_lock(doc->runtime);
    pthread_mutex_lock(&heap->lock);
    bytes_sort_large(heap);
    doc_inspection inspection = begin_inspection(doc, false);
    EACH_DOC_OBJECT (object, doc)
        inspect_object(&inspection, object);
    pthread_mutex_unlock(&heap->lock);
    runtime_unlock(doc->runtime);
    return end_inspection(&inspection, error);
}
