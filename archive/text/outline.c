#include "archive/text/outline.h"

outline *outline_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    outline *order = memory_new(allocator, 1, sizeof *order);
    if (!order) {
        fail_memory(error);
        return NULL;
    }
    order->arena.allocator = *allocator;
    atomic_init(&order->references, 1);
    return order;
}

outline *outline_ref(outline *order)
{
    if (order)
        atomic_fetch_add(&order->references, 1);
    return order;
}

void outline_unref(outline *order)
{
    if (!order || atomic_fetch_sub(&order->references, 1) > 1)
        return;
    memory_arena arena = order->arena;
    memory_free(&arena.allocator, order->declarations.items);
    memory_free(&arena.allocator, order->objects.items);
    memory_free(&arena.allocator, order);
    arena_free(&arena);
}
