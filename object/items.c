/* What the SHEAF_ARRAY macros call. Storage that an array outgrows is left to the next collection, so an item
 * that is being appended may come from the array itself. */
#include "object/document/doc.h"

#include <sheaf/array.h>
#include <string.h>

static bool reserve(sheaf_doc *doc, value_list *values, size_t size, size_t alignment, size_t count)
{
    if (count <= values->capacity)
        return true;
    size_t capacity = MAX(count, values->count * 2), total;
    char *items = NULL;
    if (!__builtin_mul_overflow(capacity, size, &total))
        items = doc_bytes(doc, total, alignment);
    if (!items) {
        doc->ran_out_of_memory = true;
        return false;
    }
    if (values->count > 0)
        memcpy(items, values->items, values->count * size);
    values->items = items;
    values->capacity = capacity;
    return true;
}

bool sheaf_items_insert(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t index, const void *item)
{
    value_list *values = array;
    if (index > values->count)
        return false;
    if (!reserve(doc, values, size, alignment, values->count + 1))
        return false;
    char *at = values->items + index * size;
    if (index < values->count)
        memmove(at + size, at, (values->count - index) * size);
    memcpy(at, item, size);
    values->count++;
    return true;
}

bool sheaf_items_remove(sheaf_doc *doc, void *array, size_t size, size_t index)
{
    (void)doc;
    value_list *values = array;
    if (index >= values->count)
        return false;
    values->count--;
    char *at = values->items + index * size;
    memmove(at, at + size, (values->count - index) * size);
    return true;
}

bool sheaf_items_resize(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t count)
{
    value_list *values = array;
    if (count > values->count) {
        if (!reserve(doc, values, size, alignment, count))
            return false;
        memset(values->items + values->count * size, 0, (count - values->count) * size);
    }
    values->count = count;
    return true;
}
