#include "object/heap/object_map.h"

#include <assert.h>

bool object_map_set(object_map *map, const doc_heap *heap, const void *object, size_t value)
{
    size_t number = object_number(object), page = number / OBJECT_MAP_PAGE;
    assert(number < heap->number_limit);
    if (value > UINT32_MAX)
        return false;
    if (!VECTOR_RESERVE(&heap->allocator, map->pages, page + 1))
        return false;
    while (map->pages.count <= page)
        map->pages.items[map->pages.count++] = NULL;
    if (!map->pages.items[page])
        map->pages.items[page] = memory_new(&heap->allocator, OBJECT_MAP_PAGE, sizeof(uint32_t));
    uint32_t *values = map->pages.items[page];
    if (!values)
        return false;
    values[number % OBJECT_MAP_PAGE] = (uint32_t)value;
    return true;
}

void object_map_free(object_map *map, const doc_heap *heap)
{
    EACH (page, map->pages)
        memory_free(&heap->allocator, *page);
    memory_free(&heap->allocator, map->pages.items);
    *map = (object_map){0};
}

bool object_set_add(object_set *set, void *address)
{
    if (object_set_position(set, address) || !heap_has_object(set->heap, address))
        return true;
    if (!VECTOR_PUSH(&set->heap->allocator, set->objects, address))
        return false;
    if (object_map_set(&set->positions, set->heap, address, set->objects.count))
        return true;
    set->objects.count--;
    return false;
}

bool object_set_add_all(object_set *set, void *const *addresses, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!object_set_add(set, addresses[i]))
            return false;
    return true;
}

void object_set_free(object_set *set)
{
    memory_free(&set->heap->allocator, set->objects.items);
    object_map_free(&set->positions, set->heap);
    *set = (object_set){.heap = set->heap};
}
