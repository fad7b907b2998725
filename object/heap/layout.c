#include "object/heap/layout.h"

#include "base/error.h"
#include "catalog/builtin_module.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/values/carried_shape.h"

#include <assert.h>
#include <string.h>

const sheaf_shape *layout_shape(const object_layout *layout)
{
    return layout->shape;
}

static bool holds_references(const sheaf_field *field)
{
    if (!field->type.items)
        return field->type.base == SHEAF_TYPE_REF;
    for (size_t i = 0; i < field->type.items->field_count; i++)
        if (holds_references(&field->type.items->fields[i]))
            return true;
    return false;
}

static void find_reference_fields(object_layout *layout)
{
    layout->reference_fields = arena_new(&layout->arena, layout->field_count, sizeof *layout->reference_fields);
    if (!layout->reference_fields)
        return;
    const sheaf_shape *shape = layout->shape;
    for (size_t i = 0; i < layout->field_count; i++) {
        /* The shape's own and not its copy, so that a field that a walk meets is known again by its address. */
        const sheaf_field *field = i < shape->field_count ? &shape->fields[i] : &layout->fields[i];
        if (holds_references(field))
            layout->reference_fields[layout->reference_field_count++] = field;
    }
}

/* Where the shape carries a list that the class has too, the class's is the known side and the shape's the full. */
static void find_carried_lists(object_layout *layout)
{
    const sheaf_shape *class_shape = layout->cls->shape, *shape = layout->shape;
    sheaf_field *fields = arena_new(&layout->arena, shape->field_count + class_shape->field_count, sizeof *fields);
    carried_list *lists = arena_new(&layout->arena, class_shape->field_count, sizeof *lists);
    if (!fields || !lists)
        return;
    memcpy(fields, shape->fields, shape->field_count * sizeof *fields);
    layout->fields = fields;
    layout->carried_lists = lists;
    for (size_t i = 0; i < class_shape->field_count; i++) {
        const sheaf_field *known = &class_shape->fields[i];
        const sheaf_field *full = known->type.items ? shape_find_carried(shape, known) : NULL;
        if (!full)
            continue;
        fields[layout->field_count++] = *known;
        lists[layout->carried_list_count++] = (carried_list){known, full};
    }
}

static bool is_class_shape(const sheaf_class *cls, const sheaf_shape *shape)
{
    return cls && cls->shape == shape;
}

/* False when memory runs out. */
static bool lay_out_fields(object_layout *layout, const sheaf_shape *shape)
{
    const sheaf_class *cls = layout->cls;
    if (is_class_shape(cls, shape))
        layout->shape = shape;
    else
        layout->shape = shape_place_carried(&layout->arena, shape, cls ? cls->shape : NULL);
    if (!layout->shape)
        return false;
    layout->fields = layout->shape->fields;
    layout->field_count = layout->shape->field_count;
    if (cls && !is_class_shape(cls, shape))
        find_carried_lists(layout);
    find_reference_fields(layout);
    return !layout->arena.failed;
}

void layout_free(object_layout *layout)
{
    const sheaf_allocator *allocator = doc_allocator(layout->doc);
    for (object_slab *slab = layout->slabs.first; slab; slab = slab->next)
        memory_free(allocator, slab->user_data);
    arena_free(&layout->arena);
    memory_free(allocator, layout);
}

/* A zeroed layout, for which the document's list and map then have room. */
static object_layout *allocate_layout(sheaf_doc *doc)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    if (!VECTOR_RESERVE(allocator, doc->layouts, doc->layouts.count + 1))
        return NULL;
    if (!hash_map_reserve(allocator, &doc->layouts_by_key, doc->layouts.count + 1))
        return NULL;
    return memory_new(allocator, 1, sizeof(object_layout));
}

static void append_layout(sheaf_doc *doc, object_layout *layout)
{
    assert(doc->layouts.count < doc->layouts.capacity);
    layout->index = doc->layouts.count;
    doc->layouts.items[doc->layouts.count++] = layout;
}

/* `wanted` has the class, the shape, `is_placeholder` and the key. NULL when memory runs out. */
static object_layout *add_layout(sheaf_doc *doc, const object_layout *wanted)
{
    object_layout *layout = allocate_layout(doc);
    if (!layout)
        return NULL;
    *layout = *wanted;
    layout->doc = doc;
    layout->arena.allocator = *doc_allocator(doc);
    if (!lay_out_fields(layout, wanted->shape)) {
        layout_free(layout);
        return NULL;
    }
    layout->builtin = layout->cls ? builtin_operations_of(layout->cls->shape) : NULL;
    layout->hooks = hooks_needed(layout);
    layout->slabs.alignment = MAX(layout->shape->alignment, sizeof(uint64_t));
    layout->slabs.stride = align_up(MAX(layout->shape->size, 1), layout->slabs.alignment);
    hash_map_add(doc_allocator(doc), &doc->layouts_by_key, layout->key, layout);
    append_layout(doc, layout);
    return layout;
}

static bool is_alike(const void *value, const void *wanted)
{
    const object_layout *a = value, *b = wanted;
    return a->cls == b->cls && a->is_placeholder == b->is_placeholder && shape_order(a->shape, b->shape) == 0;
}

object_layout *layout_carrying(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *shape, bool is_placeholder,
                               sheaf_error **error)
{
    /* What a built-in class holds beside its fields would be lost in the placeholder of a missing subclass. */
    if (shape->level_count > 1 && builtin_operations_of(shape)) {
        fail(error, is_placeholder ? SHEAF_ERROR_DAMAGED : SHEAF_ERROR_USAGE, "%s cannot be a subclass of %s",
             sheaf_shape_name(shape), shape->levels->name);
        return NULL;
    }
    object_layout wanted = {.cls = cls, .shape = shape, .is_placeholder = is_placeholder};
    wanted.key = is_class_shape(cls, shape) ? (uintptr_t)cls : shape_hash(shape);
    object_layout *layout = hash_map_find(&doc->layouts_by_key, wanted.key, is_alike, &wanted);
    if (!layout)
        layout = add_layout(doc, &wanted);
    if (!layout)
        fail_memory(error);
    return layout;
}

object_layout *layout_of_class(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    return layout_carrying(doc, cls, cls->shape, false, error);
}

object_layout *layout_find_of_class(const sheaf_doc *doc, const sheaf_class *cls)
{
    return hash_map_get(&doc->layouts_by_key, (uintptr_t)cls);
}

static object_layout *layout_of_builtin(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error)
{
    const char *name = sheaf_shape_name(shape);
    object_layout *layout = layout_of_class_named(doc, builtin_entry(), name, error);
    if (layout && !shape_same(layout->shape, shape)) {
        fail(error, SHEAF_ERROR_DAMAGED, "the built-in class %s is described wrongly", name);
        return NULL;
    }
    return layout;
}

object_layout *layout_bare(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error)
{
    if (level_is_builtin(shape_class(shape)))
        return layout_of_builtin(doc, shape, error);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const sheaf_shape *bare = shape_all_carried(&arena, shape);
    object_layout *layout = NULL;
    if (bare)
        layout = layout_carrying(doc, NULL, bare, true, error);
    else
        fail_memory(error);
    arena_free(&arena);
    return layout;
}

object_layout *layout_for_saved_values(object_layout *layout, sheaf_error **error)
{
    assert(!layout_is_for_saved_values(layout));
    if (layout->saved_values_layout)
        return layout->saved_values_layout;
    object_layout *copy = allocate_layout(layout->doc);
    if (!copy) {
        fail_memory(error);
        return NULL;
    }
    /* It borrows the shape and the fields, so the original has to outlive it. */
    *copy = *layout;
    copy->hooks = 0;
    copy->original = layout;
    copy->slabs = (slab_list){.stride = layout->slabs.stride, .alignment = layout->slabs.alignment};
    copy->arena = (memory_arena){.allocator = *doc_allocator(layout->doc)};
    append_layout(layout->doc, copy);
    layout->saved_values_layout = copy;
    return copy;
}

static void drop_layout(object_layout *layout)
{
    assert(!layout->slabs.first && !layout->saved_values_layout);
    if (layout_is_for_saved_values(layout))
        layout->original->saved_values_layout = NULL;
    else
        hash_map_remove(&layout->doc->layouts_by_key, layout->key, layout);
    layout_free(layout);
}

static void close_gaps(sheaf_doc *doc)
{
    size_t kept = 0;
    EACH (layout, doc->layouts) {
        if (!*layout)
            continue;
        (*layout)->index = kept;
        doc->layouts.items[kept++] = *layout;
    }
    doc->layouts.count = kept;
}

void layouts_sweep(sheaf_doc *doc)
{
    doc->heap.number_limit = 0;
    /* Backwards, since a layout for saved values comes after its original, which stays for as long as it does. */
    for (size_t i = doc->layouts.count; i-- > 0;) {
        object_layout *layout = doc->layouts.items[i];
        assert(layout->index == i);
        slab_sweep(&doc->heap, &layout->slabs);
        if (layout->slabs.count == 0 && !layout->saved_values_layout) {
            drop_layout(layout);
            doc->layouts.items[i] = NULL;
        }
    }
    close_gaps(doc);
}
