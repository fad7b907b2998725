#include "object/stored/nested_lists.h"

#include "object/document/doc.h"
#include "object/values/fields.h"
#include "object/values/value_path.h"

enum {
    RANGE_BITS = 8
};

static bool items_hold_lists(const sheaf_field *field)
{
    const sheaf_shape *items = field->type.items;
    for (size_t i = 0; items && i < items->field_count; i++)
        if (items->fields[i].type.form == SHEAF_FORM_LIST || items_hold_lists(&items->fields[i]))
            return true;
    return false;
}

static bool has_deeper_holders(const sheaf_shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (items_hold_lists(&shape->fields[i]))
            return true;
    return false;
}

static bool may_have_full_items(const object_layout *layout)
{
    if (!layout->cls || layout_is_hidden(layout))
        return false;
    return (layout->translation && layout->translation->has_full_lists) ||
           (layout->has_tags && layout->doc->tagged_items.by_tag.count > 0);
}

/* ---- The map ---- */

static bool is_itself(const void *value, const void *wanted)
{
    return value == wanted;
}

static void add_range(sheaf_doc *doc, const char *start, size_t size, void *holder)
{
    hash_map *holders = &doc->nested_lists.holders;
    for (uintptr_t key = (uintptr_t)start >> RANGE_BITS; size && key <= ((uintptr_t)start + size - 1) >> RANGE_BITS;
         key++)
        if (!hash_map_find(holders, key, is_itself, holder) && !hash_map_add(doc_allocator(doc), holders, key, holder))
            doc->ran_out_of_memory = true;
}

static void add_struct(sheaf_doc *doc, const sheaf_shape *shape, const char *base, void *holder)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (!items_hold_lists(field))
            continue;
        const sheaf_shape *items = field->type.items;
        value_list list = field_values(field, base);
        add_range(doc, list.items, MAX(list.count, list.capacity) * items->size, holder);
        for (size_t i = 0; i < list.count && has_deeper_holders(items); i++)
            add_struct(doc, items, list.items + i * items->size, holder);
    }
}

static void complete(sheaf_doc *doc)
{
    hash_map_free(doc_allocator(doc), &doc->nested_lists.holders);
    doc->nested_lists = (nested_lists){.is_complete = true};
    EACH (layout, doc->layouts)
        if (may_have_full_items(*layout) && has_deeper_holders((*layout)->cls->shape))
            EACH_OBJECT (object, *layout)
                add_struct(doc, (*layout)->cls->shape, object, object);
}

/* ---- Searching ---- */

typedef struct list_search {
    const sheaf_doc *doc;
    const value_list *list;
    value_path *path;
} list_search;

static bool search_struct(const list_search *search, const sheaf_shape *shape, char *base, size_t depth)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        path_step *step = &search->path->steps[depth];
        *step = (path_step){field, base, WHOLE_FIELD};
        search->path->step_count = depth + 1;
        if (field->type.form == SHEAF_FORM_LIST && field_list(field, base) == search->list)
            return true;
        if (!items_hold_lists(field))
            continue;
        const sheaf_shape *items = field->type.items;
        value_list list = field_values(field, base);
        step->index = ((uintptr_t)search->list - (uintptr_t)list.items) / items->size;
        if (step->index < list.count)
            return search_struct(search, items, step_value(step), depth + 1);
        for (step->index = 0; step->index < list.count && has_deeper_holders(items); step->index++)
            if (search_struct(search, items, step_value(step), depth + 1))
                return true;
    }
    return false;
}

static bool holds_list(const void *object, const void *wanted)
{
    const list_search *search = wanted;
    return heap_has_object(&search->doc->heap, object) && may_have_full_items(layout_of(object)) &&
           search_struct(search, layout_of(object)->cls->shape, (char *)object, 0);
}

/* Among the objects that have items near `address`. */
static void *holder_near(const sheaf_doc *doc, const void *address, const value_list *list, value_path *path)
{
    return hash_map_find(&doc->nested_lists.holders, (uintptr_t)address >> RANGE_BITS, holds_list,
                         &(list_search){doc, list, path});
}

bool nested_list_find(sheaf_doc *doc, const value_list *list, value_path *path)
{
    void *holder = holder_near(doc, list, list, path);
    if (!holder && !doc->nested_lists.is_complete) {
        complete(doc);
        holder = holder_near(doc, list, list, path);
    }
    if (!holder || path->step_count < 2)
        return false;
    path->object = holder;
    path->text = "";
    path->is_carried_member = false;
    path->scratch = (memory_arena){.allocator = *doc_allocator(doc)};
    return true;
}

/* The object that has this list as a field, if its items hold lists. Each field that it might be is tried. */
static void *holder_of_field(const sheaf_doc *doc, const value_list *list)
{
    EACH (layout, doc->layouts) {
        const sheaf_shape *shape = may_have_full_items(*layout) ? (*layout)->cls->shape : NULL;
        for (size_t i = 0; shape && i < shape->field_count; i++) {
            void *object = (void *)((uintptr_t)list - shape->fields[i].offset);
            if (items_hold_lists(&shape->fields[i]) && heap_has_object(&doc->heap, object) &&
                layout_of(object) == *layout)
                return object;
        }
    }
    return NULL;
}

void nested_lists_note_growth(sheaf_doc *doc, const value_list *list, size_t item_size, const void *earlier,
                              void *holder)
{
    value_path path;
    holder = holder ? holder : holder_near(doc, earlier, list, &path);
    holder = holder ? holder : holder_of_field(doc, list);
    if (holder && holds_list(holder, &(list_search){doc, list, &path}) && items_hold_lists(path_end(&path)->field))
        add_range(doc, list->items, list->capacity * item_size, holder);
}

void nested_lists_note_clone(sheaf_doc *doc, void *to, const void *from)
{
    /* What is cloned from saved values goes on to an object. So may what is in no slot. */
    if (!heap_has_object(&doc->heap, to) || !heap_has_object(&doc->heap, from) ||
        layout_is_for_saved_values(layout_of(from)))
        return;
    doc->nested_lists.is_complete = true;
    if (may_have_full_items(layout_of(to)))
        add_struct(doc, layout_of(to)->cls->shape, to, to);
}
