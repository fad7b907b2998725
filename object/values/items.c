/* What the SHEAF_ARRAY macros call. */
#include "object/values/items.h"

#include "object/document/doc.h"
#include "object/stored/carried_member.h"
#include "object/stored/full_list.h"
#include "object/values/initial.h"
#include "object/values/list_gap.h"

#include <sheaf/array.h>

/* What a splice puts in: a copy of `item`, or else zeros and the initial values of `shape`. Both may be NULL. */
typedef struct new_items {
    size_t size, alignment;
    const void *item;
    const sheaf_shape *shape;
} new_items;

static bool insert(sheaf_doc *doc, value_list *list, size_t index, size_t count, new_items items)
{
    if (!list_open_gap(doc, list, items.size, items.alignment, index, count))
        return false;
    char *gap = list->items + index * items.size;
    if (items.item) {
        memcpy(gap, items.item, items.size);
        return true;
    }
    memset(gap, 0, count * items.size);
    if (!doc || !items.shape || set_initial_values(store_in(doc), items.shape, gap, count))
        return true;
    list_close_gap(list, items.size, index, count);
    doc->ran_out_of_memory = true;
    return false;
}

/* It either removes or inserts. */
static inline bool splice_plainly(sheaf_doc *doc, value_list *list, list_splice splice, new_items items)
{
    if (splice.inserted > 0)
        return insert(doc, list, splice.index, splice.inserted, items);
    list_close_gap(list, items.size, splice.index, splice.removed);
    return true;
}

/* In a document that carries members of structs. `path` leads to the list, or is NULL. */
static bool splice_in_step(sheaf_doc *doc, value_list *list, value_path *path, list_splice splice, new_items items)
{
    placed_list placed =
        doc->has_full_lists && (!path || path->step_count == 1) ? placed_list_at(doc, list) : (placed_list){0};
    const char *earlier = list->items;
    bool was_complete = doc->nested_lists.is_complete;
    member_edit edit;
    if (path && !member_edit_begin(&edit, path, &splice)) {
        doc->ran_out_of_memory = true;
        return false;
    }
    bool is_in_step = placed.field && splice_begin(placed, splice);
    if (!splice_plainly(doc, list, splice, items))
        return false;
    if (is_in_step)
        splice_end(placed, splice);
    if (path && !member_edit_end(&edit, path))
        doc->ran_out_of_memory = true;
    /* The lists that were made meanwhile are full ones. */
    doc->nested_lists.is_complete = was_complete;
    if (list->items != earlier)
        nested_lists_note_growth(doc, list, items.size, earlier, path ? path->object : placed.object);
    return true;
}

static bool find_and_splice(sheaf_doc *doc, value_list *list, list_splice splice, new_items items)
{
    value_path path;
    if (!nested_list_find(doc, list, &path))
        return splice_in_step(doc, list, NULL, splice, items);
    bool ok = splice_in_step(doc, list, &path, splice, items);
    path_release(&path);
    return ok;
}

static inline bool splice_list(sheaf_doc *doc, value_list *list, list_splice splice, new_items items)
{
    if (doc && (doc->has_full_lists || doc->tagged_items.by_tag.count > 0))
        return find_and_splice(doc, list, splice, items);
    return splice_plainly(doc, list, splice, items);
}

bool sheaf_items_insert(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t index, const void *item)
{
    if (index > ((value_list *)array)->count)
        return false;
    return splice_list(doc, array, (list_splice){index, .inserted = 1}, (new_items){size, alignment, .item = item});
}

bool sheaf_items_remove(sheaf_doc *doc, void *array, size_t size, size_t index)
{
    if (index >= ((value_list *)array)->count)
        return false;
    return splice_list(doc, array, (list_splice){index, .removed = 1}, (new_items){.size = size});
}

list_splice splice_to_length(size_t length, size_t count)
{
    size_t kept = MIN(count, length);
    return (list_splice){kept, .removed = length - kept, .inserted = count - kept};
}

bool sheaf_items_resize(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t count)
{
    list_splice splice = splice_to_length(((value_list *)array)->count, count);
    return splice_list(doc, array, splice, (new_items){.size = size, .alignment = alignment});
}

bool list_splice_at(value_path *path, list_splice splice)
{
    const path_step *end = path_end(path);
    const field_type *type = &end->field->type;
    value_list *list = field_list(end->field, end->base);
    return splice_in_step(layout_of(path->object)->doc, list, path, splice,
                          (new_items){type_value_size(type), type_value_alignment(type), .shape = type->items});
}
