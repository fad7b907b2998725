#include "object/heap/layout.h"

#include "base/error.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/stored/carried_shape.h"
#include "object/stored/tagged_items.h"

#include <assert.h>
#include <string.h>

const sheaf_shape *layout_shape(const object_layout *layout)
{
    return layout->shape;
}

bool field_holds_references(const sheaf_field *field)
{
    if (!field->type.items)
        return field->type.base == SHEAF_TYPE_REF;
    for (size_t i = 0; i < field->type.items->field_count; i++)
        if (field_holds_references(&field->type.items->fields[i]))
            return true;
    return false;
}

static bool values_hold_pointers(const field_type *type)
{
    for (size_t i = 0; type->items && i < type->items->field_count; i++) {
        const field_type *member = &type->items->fields[i].type;
        if (member->form == SHEAF_FORM_LIST || values_hold_pointers(member))
            return true;
    }
    return type->base == SHEAF_TYPE_STRING;
}

static void note_pointers(object_layout *layout, const sheaf_field *field)
{
    flat_pointer *next = &layout->flat_pointers[layout->flat_pointer_count];
    if (type_is_one_string(&field->type)) {
        *next = (flat_pointer){field->offset, 0};
        layout->flat_pointer_count++;
    } else if (values_hold_pointers(&field->type)) {
        layout->has_deep_pointers = true;
    } else if (field->type.form == SHEAF_FORM_LIST) {
        *next = (flat_pointer){field->offset, (uint32_t)field_item_size(field)};
        layout->flat_pointer_count++;
    }
}

/* False when memory runs out. */
static bool lay_out_fields(object_layout *layout)
{
    const translation *translated = layout->translation;
    layout->fields = translated ? translated->storage : layout->shape->fields;
    layout->field_count = translated ? translated->storage_count : layout->shape->field_count;
    layout->reference_fields = arena_new(&layout->arena, layout->field_count, sizeof *layout->reference_fields);
    layout->flat_pointers = arena_new(&layout->arena, layout->field_count, sizeof *layout->flat_pointers);
    layout->memo = field_memo_new(&layout->arena, layout->shape->field_count);
    if (!layout->reference_fields || !layout->flat_pointers || !layout->memo.slots)
        return false;
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++) {
        if (field_holds_references(field))
            layout->reference_fields[layout->reference_field_count++] = field;
        note_pointers(layout, field);
        layout->has_tags |= field_has_tags(field);
    }
    return true;
}

void layout_free(object_layout *layout)
{
    const sheaf_allocator *allocator = doc_allocator(layout->doc);
    for (object_slab *slab = layout->slabs.first; slab; slab = slab->next) {
        memory_free(allocator, slab->user_data);
        memory_free(allocator, slab->checkpoint);
    }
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

/* `wanted` has the class, the shape, the translation, the flags and the key. Its arena is taken over, also when memory
 * runs out and this gives NULL. */
static object_layout *add_layout(sheaf_doc *doc, object_layout *wanted)
{
    wanted->doc = doc;
    wanted->arena.allocator = *doc_allocator(doc);
    bool is_laid_out = wanted->shape && !wanted->arena.failed && lay_out_fields(wanted);
    object_layout *layout = is_laid_out ? allocate_layout(doc) : NULL;
    if (!layout) {
        arena_free(&wanted->arena);
        return NULL;
    }
    *layout = *wanted;
    layout->builtin = layout->cls ? builtin_operations_of(layout->cls->shape) : NULL;
    layout->hooks = hooks_needed(layout);
    doc->has_full_lists |= layout->translation && layout->translation->has_full_lists;
    layout->slabs.alignment = MAX(layout->shape->alignment, sizeof(uint64_t));
    layout->slabs.stride = align_up(MAX(layout->shape->size, 1), layout->slabs.alignment);
    if (!layout->is_for_full_items)
        hash_map_add(doc_allocator(doc), &doc->layouts_by_key, layout->key, layout);
    append_layout(doc, layout);
    return layout;
}

static object_layout *add_layout_or_fail(sheaf_doc *doc, object_layout *wanted, sheaf_error **error)
{
    object_layout *layout = add_layout(doc, wanted);
    if (!layout)
        fail_memory(error);
    return layout;
}

/* What tells apart the layouts that are not a class's own. */
typedef struct layout_source {
    const sheaf_class *cls;
    const sheaf_shape *stored;
    bool is_placeholder, keeps_identities;
} layout_source;

static bool has_source(const void *value, const void *wanted)
{
    const object_layout *layout = value;
    const layout_source *source = wanted;
    const translation *translated = layout->translation;
    if (layout->cls != source->cls || layout->is_placeholder != source->is_placeholder)
        return false;
    if (!translated)
        return !layout->cls && shape_order(layout->shape, source->stored) == 0;
    return translated->keeps_identities == source->keeps_identities &&
           shape_order(translated->source, source->stored) == 0;
}

/* What a built-in class holds beside its fields would be lost in the placeholder of a missing subclass. */
static bool check_no_builtin_ancestor(const sheaf_shape *shape, sheaf_code code, sheaf_error **error)
{
    if (shape->level_count > 1 && builtin_operations_of(shape))
        return fail(error, code, "%s cannot be a subclass of %s", sheaf_shape_name(shape), shape->levels->name);
    return true;
}

object_layout *layout_of_class(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    object_layout *layout = layout_find_of_class(doc, cls);
    if (layout || !check_no_builtin_ancestor(cls->shape, SHEAF_ERROR_USAGE, error))
        return layout;
    return add_layout_or_fail(doc, &(object_layout){.cls = cls, .shape = cls->shape, .key = (uintptr_t)cls}, error);
}

bool layout_for_match(sheaf_doc *doc, const sheaf_class *cls, const shape_match *match, bool keeps_identities,
                      object_layout **layout, sheaf_error **error)
{
    layout_source source = {cls, match->from, match->served < match->from->level_count, keeps_identities};
    object_layout wanted = {.cls = cls, .is_placeholder = source.is_placeholder, .key = shape_key(match->from, true)};
    *layout = hash_map_find(&doc->layouts_by_key, wanted.key, has_source, &source);
    if (*layout)
        return true;
    if (!check_no_builtin_ancestor(cls->shape, SHEAF_ERROR_USAGE, error))
        return false;
    wanted.arena.allocator = *doc_allocator(doc);
    wanted.translation = translate(&wanted.arena, match, keeps_identities);
    if (wanted.translation && !translation_is_plain(wanted.translation, cls->shape)) {
        wanted.shape = wanted.translation->shape;
        *layout = add_layout_or_fail(doc, &wanted, error);
        return *layout != NULL;
    }
    bool ran_out = wanted.arena.failed;
    arena_free(&wanted.arena);
    if (ran_out)
        return fail_memory(error);
    if (!wanted.translation)
        return true;
    *layout = layout_of_class(doc, cls, error);
    return *layout != NULL;
}

/* For a stored shape that differs from the class's in nothing that needs a conversion. */
static object_layout *layout_for_same_fields(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *stored,
                                             memory_arena *arena, sheaf_error **error)
{
    const shape_match *match = stored ? shape_compare(arena, stored, cls->shape) : NULL;
    object_layout *layout = NULL;
    if (!match)
        fail_memory(error);
    else if (layout_for_match(doc, cls, match, false, &layout, error) && !layout)
        layout = layout_of_class(doc, cls, error);
    return layout;
}

static bool has_same_releases(const sheaf_shape *a, const sheaf_shape *b)
{
    for (size_t i = 0; i < a->level_count; i++)
        if (!text_equal(a->levels[i].provider.version, b->levels[i].provider.version) ||
            a->levels[i].import_count != b->levels[i].import_count)
            return false;
    return true;
}

object_layout *layout_for_same_shape(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *stored,
                                     sheaf_error **error)
{
    assert(stored->level_count == cls->shape->level_count && stored->field_count == cls->shape->field_count);
    if (has_same_releases(stored, cls->shape))
        return layout_of_class(doc, cls, error);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    object_layout *layout = layout_for_same_fields(doc, cls, stored, &arena, error);
    arena_free(&arena);
    return layout;
}

object_layout *layout_for_new_objects(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    object_layout *layout = layout_of_class(doc, cls, error);
    if (!layout || layout->suits_new_objects)
        return layout;
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const sheaf_shape *shape = shape_of_new_objects(&arena, cls->shape);
    if (shape == cls->shape)
        layout->suits_new_objects = true;
    else
        layout = layout_for_same_fields(doc, cls, shape, &arena, error);
    arena_free(&arena);
    return layout;
}

object_layout *layout_for_full_items(sheaf_doc *doc, const sheaf_shape *shape)
{
    object_layout wanted = {.is_for_full_items = true, .arena.allocator = *doc_allocator(doc)};
    sheaf_shape *copy = shape_copy(&wanted.arena, shape);
    for (size_t i = 0; copy && i < copy->field_count; i++)
        field_mark_duplicate((sheaf_field *)&copy->fields[i], false);
    wanted.shape = copy;
    return add_layout(doc, &wanted);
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
    if (!check_no_builtin_ancestor(shape, SHEAF_ERROR_DAMAGED, error))
        return NULL;
    object_layout wanted = {
        .is_placeholder = true, .key = shape_key(shape, true), .arena.allocator = *doc_allocator(doc)};
    layout_source source = {.stored = shape, .is_placeholder = true};
    object_layout *layout = hash_map_find(&doc->layouts_by_key, wanted.key, has_source, &source);
    if (layout)
        return layout;
    wanted.shape = shape_all_carried(&wanted.arena, shape);
    return add_layout_or_fail(doc, &wanted, error);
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
        if (layout->slabs.count == 0 && !layout->saved_values_layout && !layout->is_for_full_items) {
            drop_layout(layout);
            doc->layouts.items[i] = NULL;
        }
    }
    close_gaps(doc);
}
