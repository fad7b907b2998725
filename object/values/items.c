/* What the SHEAF_ARRAY macros call. */
#include "object/values/items.h"

#include "object/document/doc.h"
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
static inline bool splice_list(sheaf_doc *doc, value_list *list, list_splice splice, new_items items)
{
    if (doc && doc->has_full_lists)
        splice_begin(&splice, doc, list);
    if (splice.inserted == 0)
        list_close_gap(list, items.size, splice.index, splice.removed);
    else if (!insert(doc, list, splice.index, splice.inserted, items))
        return false;
    if (splice.field)
        splice_end(&splice);
    return true;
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

static bool resize(sheaf_doc *doc, value_list *list, size_t count, new_items items)
{
    size_t kept = MIN(count, list->count);
    return splice_list(doc, list, (list_splice){kept, .removed = list->count - kept, .inserted = count - kept}, items);
}

bool sheaf_items_resize(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t count)
{
    return resize(doc, array, count, (new_items){.size = size, .alignment = alignment});
}

bool list_resize(sheaf_doc *doc, value_list *list, const field_type *type, size_t count)
{
    return resize(doc, list, count,
                  (new_items){type_value_size(type), type_value_alignment(type), .shape = type->items});
}
