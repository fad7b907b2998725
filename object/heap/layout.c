#include "object/heap/layout.h"

#include "base/error.h"
#include "base/text.h"
#include "object/doc.h"
#include "object/values/class_hooks.h"

const sheaf_shape *layout_shape(const object_layout *kind)
{
    return kind->shape;
}

static bool holds_references(const sheaf_field *field)
{
    for (size_t i = 0; field->items && i < field->items->field_count; i++)
        if (holds_references(&field->items->fields[i]))
            return true;
    return field->type == SHEAF_TYPE_REF;
}

static void find_links(object_layout *kind)
{
    kind->links = arena_new(&kind->arena, kind->field_count, sizeof *kind->links);
    for (size_t i = 0; kind->links && i < kind->field_count; i++) {
        /* The shape's own where it has it, since a save may correct a carried field's target through the link. */
        const sheaf_field *field = i < kind->shape->field_count ? &kind->shape->fields[i] : &kind->fields[i];
        if (holds_references(field))
            kind->links[kind->link_count++] = field;
    }
}

/* A field of the class that the shape has as a carried one is shadowed by it. */
static void find_shadows(object_layout *kind)
{
    const sheaf_shape *own = kind->cls->shape, *shape = kind->shape;
    sheaf_field *fields = arena_new(&kind->arena, shape->field_count + own->field_count, sizeof *fields);
    shadow *shadows = arena_new(&kind->arena, own->field_count, sizeof *shadows);
    if (!fields || !shadows)
        return;
    kind->fields = memcpy(fields, shape->fields, shape->field_count * sizeof *fields);
    kind->shadows = shadows;
    for (const sheaf_field *known = own->fields; known < own->fields + own->field_count; known++) {
        for (size_t i = 0; known->items && i < shape->field_count; i++) {
            if (fields[i].carried && text_equal(fields[i].name, known->name) &&
                text_equal(fields[i].owner, known->owner)) {
                fields[kind->field_count++] = *known;
                shadows[kind->shadow_count++] = (shadow){known, &shape->fields[i]};
            }
        }
    }
}

void layout_free(object_layout *kind)
{
    const sheaf_allocator *allocator = doc_allocator(kind->doc);
    for (object_slab *home = kind->slabs.first; home; home = home->next)
        memory_free(allocator, home->user_data);
    arena_free(&kind->arena);
    memory_free(allocator, kind);
}

static object_layout *start_layout(sheaf_doc *doc, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    object_layout *kind = VECTOR_RESERVE(allocator, doc->layouts, doc->layouts.count + 1) &&
                                  hash_map_reserve(allocator, &doc->layouts_by_class, doc->layouts.count + 1)
                              ? memory_new(allocator, 1, sizeof *kind)
                              : NULL;
    if (kind)
        *kind = (object_layout){.doc = doc, .index = doc->layouts.count, .arena.allocator = *allocator};
    else
        fail_memory(error);
    return kind;
}

static uint64_t key_of(const sheaf_class *cls, const sheaf_shape *shape)
{
    return cls && cls->shape == shape ? (uintptr_t)cls : shape_hash(shape);
}

static bool is_alike(const void *value, const void *wanted)
{
    const object_layout *a = value, *b = wanted;
    return a->cls == b->cls && a->placeholder == b->placeholder && shape_order(a->shape, b->shape) == 0;
}

/* A copy of the shape in which each carried field has a place after the class's struct. */
static const sheaf_shape *place_carried(memory_arena *arena, const sheaf_shape *shape, const sheaf_shape *own)
{
    sheaf_shape *copy = shape_copy(arena, shape);
    if (!copy)
        return NULL;
    copy->size = own ? own->size : 0;
    copy->alignment = own ? own->alignment : 1;
    for (sheaf_field *field = (sheaf_field *)copy->fields; field < copy->fields + copy->field_count; field++)
        if (field->carried)
            shape_place(copy, field);
    return copy;
}

object_layout *layout_carrying(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *shape, bool placeholder,
                               sheaf_error **error)
{
    /* What these two hold beside their fields would not be found again in a subclass that is missing. */
    if (shape->level_count > 1 && builtin_operations_of(shape)) {
        fail(error, placeholder ? SHEAF_ERROR_DAMAGED : SHEAF_ERROR_USAGE, "%s cannot be a subclass of %s",
             sheaf_shape_name(shape), shape->levels->name);
        return NULL;
    }
    uint64_t key = key_of(cls, shape);
    object_layout *kind = hash_map_find(&doc->layouts_by_class, key, is_alike,
                                        &(object_layout){.cls = cls, .shape = shape, .placeholder = placeholder});
    if (kind || !(kind = start_layout(doc, error)))
        return kind;
    bool plain = cls && cls->shape == shape;
    kind->key = key;
    kind->cls = cls;
    kind->placeholder = placeholder;
    kind->shape = plain ? shape : place_carried(&kind->arena, shape, cls ? cls->shape : NULL);
    if (kind->shape) {
        kind->fields = kind->shape->fields;
        kind->field_count = kind->shape->field_count;
        if (cls && !plain)
            find_shadows(kind);
        find_links(kind);
    }
    if (!kind->shape || kind->arena.failed) {
        layout_free(kind);
        fail_memory(error);
        return NULL;
    }
    kind->operations = cls ? builtin_operations_of(cls->shape) : NULL;
    kind->builtin = kind->operations == &attachment_operations ? BUILTIN_ATTACHMENT : BUILTIN_NONE;
    kind->hooks = hooks_needed(kind);
    kind->slabs.alignment = MAX(kind->shape->alignment, sizeof(uint64_t));
    kind->slabs.stride = align_up(MAX(kind->shape->size, 1), kind->slabs.alignment);
    hash_map_add(doc_allocator(doc), &doc->layouts_by_class, key, kind);
    return doc->layouts.items[doc->layouts.count++] = kind;
}

object_layout *layout_of_class(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    return layout_carrying(doc, cls, cls->shape, false, error);
}

/* Makes a copy into that of a class which is not there: every field is carried, and structs are packed afresh. */
static void carry_all(sheaf_shape *shape)
{
    shape->size = 0;
    shape->alignment = 1;
    for (sheaf_field *field = (sheaf_field *)shape->fields; field < shape->fields + shape->field_count; field++) {
        field->carried = true;
        if (field->items)
            carry_all((sheaf_shape *)field->items);
        shape_place(shape, field);
    }
    shape->size = align_up(MAX(shape->size, 1), shape->alignment);
}

sheaf_field field_carried(memory_arena *arena, const sheaf_field *field)
{
    sheaf_field copy = field_copy(arena, field);
    copy.carried = true;
    if (copy.items)
        carry_all((sheaf_shape *)copy.items);
    return copy;
}

static object_layout *builtin_layout(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error)
{
    const char *name = sheaf_shape_name(shape);
    const sheaf_class *cls = doc_builtin_class(doc, name, error);
    if (cls && !shape_same(cls->shape, shape)) {
        fail(error, SHEAF_ERROR_DAMAGED, "the built-in class %s is described wrongly", name);
        return NULL;
    }
    return cls ? layout_of_class(doc, cls, error) : NULL;
}

object_layout *layout_bare(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error)
{
    if (level_is_builtin(shape_class(shape)))
        return builtin_layout(doc, shape, error);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    sheaf_shape *bare = shape_copy(&arena, shape);
    object_layout *kind = NULL;
    if (bare) {
        carry_all(bare);
        kind = layout_carrying(doc, NULL, bare, true, error);
    } else {
        fail_memory(error);
    }
    arena_free(&arena);
    return kind;
}

object_layout *layout_for_records(object_layout *kind, sheaf_error **error)
{
    object_layout *twin = kind->records;
    if (twin || !(twin = start_layout(kind->doc, error)))
        return twin;
    object_layout started = *twin;
    *twin = *kind;
    twin->hooks = 0;
    twin->original = kind;
    twin->slabs = (slab_list){.stride = kind->slabs.stride, .alignment = kind->slabs.alignment};
    twin->index = started.index;
    twin->arena = started.arena;
    return kind->records = kind->doc->layouts.items[kind->doc->layouts.count++] = twin;
}

static void release_modules(sheaf_doc *doc)
{
    const sheaf_class **classes = memory_raw(doc_allocator(doc), doc->layouts.count, sizeof *classes);
    if (!classes)
        return;
    size_t count = 0;
    EACH (kind, doc->layouts)
        if ((*kind)->cls)
            classes[count++] = (*kind)->cls;
    lease_keep_only(doc->lease, classes, count, &doc->roots);
    memory_free(doc_allocator(doc), classes);
}

static void drop_layout(object_layout *unused)
{
    if (unused->original)
        unused->original->records = NULL;
    else
        hash_map_remove(&unused->doc->layouts_by_class, unused->key, unused);
    layout_free(unused);
}

void layouts_sweep(sheaf_doc *doc)
{
    doc->heap.numbers = 0;
    /* Backwards, since records come after their original and keep it. */
    for (size_t i = doc->layouts.count; i-- > 0;) {
        object_layout *kind = doc->layouts.items[i];
        slab_sweep(&doc->heap, &kind->slabs);
        if (kind->slabs.count == 0 && !kind->records) {
            drop_layout(kind);
            doc->layouts.items[i] = NULL;
        }
    }
    size_t kept = 0;
    EACH (kind, doc->layouts) {
        if (*kind) {
            (*kind)->index = kept;
            doc->layouts.items[kept++] = *kind;
        }
    }
    doc->layouts.count = kept;
    doc_forget_names(doc);
    release_modules(doc);
}
