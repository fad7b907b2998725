/* What the SHEAF_ARRAY macros call. Storage that an array outgrows is left to the next collection, so an item
 * that is being appended may come from the array itself. */
#include "object/doc.h"

#include <sheaf/array.h>
#include <string.h>

static bool reserve(sheaf_doc *doc, list *array, size_t size, size_t alignment, size_t count)
{
    if (count <= array->capacity)
        return true;
    size_t capacity = MAX(count, array->count * 2), total;
    char *items = __builtin_mul_overflow(capacity, size, &total) ? NULL : doc_bytes(doc, total, alignment);
    if (!items) {
        doc->failed = true;
        return false;
    }
    if (array->count > 0)
        memcpy(items, array->items, array->count * size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

bool sheaf_items_insert(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t index, const void *item)
{
    list *all = array;
    if (index > all->count || !reserve(doc, all, size, alignment, all->count + 1))
        return false;
    char *at = all->items + index * size;
    if (index < all->count)
        memmove(at + size, at, (all->count - index) * size);
    memcpy(at, item, size);
    all->count++;
    return true;
}

bool sheaf_items_remove(sheaf_doc *doc, void *array, size_t size, size_t index)
{
    (void)doc;
    list *all = array;
    if (index >= all->count)
        return false;
    char *at = all->items + index * size;
    memmove(at, at + size, (--all->count - index) * size);
    return true;
}

bool sheaf_items_resize(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t count)
{
    list *all = array;
    if (count > all->count) {
        if (!reserve(doc, all, size, alignment, count))
            return false;
        memset(all->items + all->count * size, 0, (count - all->count) * size);
    }
    all->count = count;
    return true;
}
