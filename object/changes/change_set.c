#include "object/change_set.h"

#include "base/blob.h"

typedef struct wanted_shape {
    const sheaf_changes *changes;
    const sheaf_shape *shape;
} wanted_shape;

void changes_init(sheaf_changes *changes, const sheaf_allocator *allocator)
{
    *changes = (sheaf_changes){.arena.allocator = *allocator};
    changes->records.allocator = &changes->arena.allocator;
}

void changes_empty(sheaf_changes *changes)
{
    EACH (bytes, changes->contents)
        blob_unref(bytes->content);
    changes->contents.count = 0;
    changes->lists.count = 0;
    buffer_free(&changes->records);
    changes->records = (buffer){.allocator = &changes->arena.allocator};
}

void changes_release(sheaf_changes *changes)
{
    const sheaf_allocator *allocator = &changes->arena.allocator;
    changes_empty(changes);
    memory_free(allocator, changes->contents.items);
    memory_free(allocator, changes->lists.items);
    memory_free(allocator, changes->shapes.items);
    hash_map_free(allocator, &changes->shapes_by_key);
    arena_free(&changes->arena);
}

static bool is_wanted_shape(const void *number, const void *key)
{
    const wanted_shape *wanted = key;
    return shape_order(wanted->changes->shapes.items[(uintptr_t)number - 1], wanted->shape) == 0;
}

uint32_t changes_add_shape(sheaf_changes *changes, const sheaf_shape *shape)
{
    const sheaf_allocator *allocator = &changes->arena.allocator;
    uint64_t key = shape_key(shape, true);
    void *known = hash_map_find(&changes->shapes_by_key, key, is_wanted_shape, &(wanted_shape){changes, shape});
    if (known)
        return (uint32_t)(uintptr_t)known;
    if (!hash_map_reserve(allocator, &changes->shapes_by_key, changes->shapes.count + 1))
        return 0;
    changes->arena.failed = false;
    const sheaf_shape *copy = shape_copy(&changes->arena, shape);
    if (changes->arena.failed || !VECTOR_PUSH(allocator, changes->shapes, copy))
        return 0;
    hash_map_add(allocator, &changes->shapes_by_key, key, (void *)(uintptr_t)changes->shapes.count);
    return (uint32_t)changes->shapes.count;
}

uint32_t changes_add_content(sheaf_changes *changes, const attached_bytes *bytes)
{
    if (!VECTOR_PUSH(&changes->arena.allocator, changes->contents, *bytes))
        return 0;
    blob_ref(bytes->content);
    return (uint32_t)changes->contents.count;
}
