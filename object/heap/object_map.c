#include "object/heap/object_map.h"

bool object_map_set(object_map *map, const doc_heap *memory, const void *object, size_t value)
{
    size_t number = object_number(object), page = number / OBJECT_MAP_PAGE;
    if (value > UINT32_MAX || !VECTOR_RESERVE(&memory->allocator, map->pages, page + 1))
        return false;
    while (map->pages.count <= page)
        map->pages.items[map->pages.count++] = NULL;
    uint32_t **values = &map->pages.items[page];
    if (!*values && !(*values = memory_new(&memory->allocator, OBJECT_MAP_PAGE, sizeof **values)))
        return false;
    (*values)[number % OBJECT_MAP_PAGE] = (uint32_t)value;
    return true;
}

void object_map_free(object_map *map, const doc_heap *memory)
{
    EACH (page, map->pages)
        memory_free(&memory->allocator, *page);
    memory_free(&memory->allocator, map->pages.items);
    *map = (object_map){0};
}

bool object_set_add(object_set *set, void *address)
{
    if (object_set_position(set, address) || !heap_has_object(set->memory, address))
        return true;
    return VECTOR_PUSH(&set->memory->allocator, set->objects, address) &&
           object_map_set(&set->positions, set->memory, address, set->objects.count);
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
    memory_free(&set->memory->allocator, set->objects.items);
    object_map_free(&set->positions, set->memory);
    *set = (object_set){.memory = set->memory};
}
