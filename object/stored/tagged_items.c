#include "object/stored/tagged_items.h"

#include "base/text.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/history/checkpoint.h"
#include "object/history/history_holdings.h"
#include "object/values/initial.h"

/* One for the process, so that an item which strays into another document is a new one there. */
static _Atomic sheaf_tag last_tag;

bool field_has_tags(const sheaf_field *field)
{
    const sheaf_shape *items = field->type.items;
    for (size_t i = 0; items && i < items->field_count; i++)
        if (field_has_tags(&items->fields[i]))
            return true;
    return items && items->has_tag;
}

bool full_item_type_suits(const full_item_type *type, const sheaf_shape *known)
{
    return type->known->size == known->size && text_equal(sheaf_shape_name(type->known), sheaf_shape_name(known));
}

static const full_item_type *add_type(sheaf_doc *doc, const sheaf_shape *known, const sheaf_shape *full)
{
    tagged_items *items = &doc->tagged_items;
    if (!VECTOR_RESERVE(doc_allocator(doc), items->types, items->types.count + 1))
        return NULL;
    object_layout *layout = layout_for_full_items(doc, full);
    if (!layout)
        return NULL;
    memory_arena *arena = &layout->arena;
    full_item_type *type = arena_new(arena, 1, sizeof *type);
    void *blank = arena_new(arena, 1, layout->shape->size);
    const sheaf_shape *known_copy = shape_copy(arena, known);
    if (!type || !blank || !known_copy || !set_initial_values((value_store){doc, arena}, layout->shape, blank, 1))
        return NULL;
    *type = (full_item_type){layout, known_copy, blank, items->types.count};
    layout->full_item_type = type;
    items->types.items[items->types.count++] = type;
    return type;
}

typedef struct wanted_type {
    const sheaf_shape *known, *full;
} wanted_type;

static bool is_wanted_type(const void *value, const void *key)
{
    const full_item_type *type = value;
    const wanted_type *wanted = key;
    return shape_order(type->layout->shape, wanted->full) == 0 && shape_same(type->known, wanted->known) &&
           full_item_type_suits(type, wanted->known);
}

const full_item_type *full_item_type_for(sheaf_doc *doc, const sheaf_shape *known, const sheaf_shape *full)
{
    hash_map *types = &doc->tagged_items.types_by_key;
    uint64_t key = shape_key(full, true);
    const full_item_type *type = hash_map_find(types, key, is_wanted_type, &(wanted_type){known, full});
    if (type || !hash_map_reserve(doc_allocator(doc), types, types->count + 1))
        return type;
    type = add_type(doc, known, full);
    if (type)
        hash_map_add(doc_allocator(doc), types, key, (void *)type);
    return type;
}

void *full_item_of(const sheaf_doc *doc, const sheaf_shape *known, const void *item)
{
    void *full = hash_map_get(&doc->tagged_items.by_tag, *item_tag(known, item));
    return full && full_item_type_suits(layout_of(full)->full_item_type, known) ? full : NULL;
}

/* The values may be scratch, whose strings are only borrowed, as from the shape of a view. */
static bool adopt_strings(void *doc, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (!string_adopt(store_in(doc), run->strings[i], &run->strings[i]))
            return false;
    return true;
}

void *full_item_new(const full_item_type *type, const sheaf_shape *known, void *item, const void *values)
{
    object_layout *layout = type->layout;
    sheaf_doc *doc = layout->doc;
    sheaf_tag tag = atomic_fetch_add(&last_tag, 1) + 1;
    void *full = slot_create(layout, tag, NULL);
    if (!full)
        return NULL;
    if (!fields_clone(store_in(doc), layout->fields, layout->field_count, full, values) ||
        !walk_values(layout, full, WALK_STRINGS, adopt_strings, doc) ||
        !hash_map_add(doc_allocator(doc), &doc->tagged_items.by_tag, tag, full)) {
        slot_release(full);
        return NULL;
    }
    *item_tag(known, item) = tag;
    return full;
}

typedef struct full_item_visitor {
    const sheaf_doc *doc;
    full_item_fn *visit;
    void *context;
} full_item_visitor;

static bool visit_full_items(void *context, value_run *run)
{
    const full_item_visitor *visitor = context;
    const sheaf_shape *known = run->field->type.items;
    for (run->current = 0; known->has_tag && run->current < run->count; run->current++) {
        void *full = full_item_of(visitor->doc, known, run->items + run->current * known->size);
        if (full && !visitor->visit(visitor->context, full, run))
            return false;
    }
    return true;
}

bool walk_full_items(const sheaf_doc *doc, const sheaf_field *fields, size_t count, const void *base,
                     full_item_fn *visit, void *context)
{
    if (doc->tagged_items.by_tag.count == 0)
        return true;
    value_visitor visitor = {1 << SHEAF_TYPE_STRUCT, visit_full_items, &(full_item_visitor){doc, visit, context}};
    for (size_t i = 0; i < count; i++)
        if (field_has_tags(&fields[i]) && !walk_structs(&fields[i], base, NULL, NULL, &visitor))
            return false;
    return true;
}

static bool visit_values(void *context, void *full, const value_run *list)
{
    const value_visitor *visitor = context;
    const object_layout *layout = layout_of(full);
    for (size_t i = 0; i < layout->field_count; i++)
        if (!walk_field(&layout->fields[i], full, NULL, list, visitor->wanted, visitor->visit, visitor->context))
            return false;
    return true;
}

bool walk_full_item_values(const object_layout *layout, const void *object, const value_visitor *visitor)
{
    return walk_full_items(layout->doc, layout->fields, layout->field_count, object, visit_values, (void *)visitor);
}

static bool unshare_item(void *context, void *full, const value_run *list)
{
    (void)context;
    const sheaf_shape *known = list->field->type.items;
    return full_item_new(layout_of(full)->full_item_type, known, list->items + list->current * known->size, full);
}

bool full_items_unshare(void *object)
{
    const object_layout *layout = layout_of(object);
    return walk_full_items(layout->doc, layout->fields, layout->field_count, object, unshare_item, NULL);
}

static bool keep_full_item(void *held, void *full, const value_run *list)
{
    (void)list;
    return object_set_add(held, full);
}

static bool keep_if_full_item(void *held, void *slot)
{
    return !layout_of(slot)->is_for_full_items || object_set_add(held, slot);
}

/* `values` may be NULL. */
static bool keep_full_items_of(const object_layout *layout, const void *values, object_set *held)
{
    return !values || walk_full_items(layout->doc, layout->fields, layout->field_count, values, keep_full_item, held);
}

static bool find_held(const sheaf_doc *doc, object_set *held)
{
    EACH (layout, doc->layouts) {
        if (!(*layout)->has_tags)
            continue;
        EACH_OBJECT (slot, *layout)
            if (!keep_full_items_of(*layout, slot, held) || !keep_full_items_of(*layout, checkpoint_of(slot), held))
                return false;
    }
    return !doc->history || history_each_named(doc->history, keep_if_full_item, held);
}

static void free_unheld(sheaf_doc *doc, const object_set *held)
{
    EACH (type, doc->tagged_items.types) {
        EACH_OBJECT (full, (*type)->layout) {
            if (object_set_position(held, full))
                continue;
            hash_map_remove(&doc->tagged_items.by_tag, object_id(full), full);
            slot_release(full);
        }
    }
}

void full_items_collect(sheaf_doc *doc)
{
    if (doc->tagged_items.by_tag.count == 0)
        return;
    object_set held = {.heap = &doc->heap};
    if (find_held(doc, &held))
        free_unheld(doc, &held);
    object_set_free(&held);
}
