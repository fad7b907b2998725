#include "object/values/list_gap.h"

#include "object/document/doc.h"

static bool grow(sheaf_doc *doc, value_list *list, size_t size, size_t alignment, size_t count)
{
    size_t capacity = MAX(count, list->count * 2), total;
    char *items = NULL;
    if (!__builtin_mul_overflow(capacity, size, &total))
        items = doc_array_room(doc, total, alignment);
    if (!items) {
        doc->ran_out_of_memory = true;
        return false;
    }
    if (list->count > 0)
        memcpy(items, list->items, list->count * size);
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool list_open_gap(sheaf_doc *doc, value_list *list, size_t size, size_t alignment, size_t index, size_t count)
{
    size_t total = list->count + count;
    if (total > list->capacity && !grow(doc, list, size, alignment, total))
        return false;
    if (index < list->count)
        memmove(list->items + (index + count) * size, list->items + index * size, (list->count - index) * size);
    list->count = total;
    return true;
}

void list_close_gap(value_list *list, size_t size, size_t index, size_t count)
{
    list->count -= count;
    if (index < list->count)
        memmove(list->items + index * size, list->items + (index + count) * size, (list->count - index) * size);
}
