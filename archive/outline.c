#include "archive/outline.h"

outline *outline_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    outline *order = memory_new(allocator, 1, sizeof *order);
    if (!order) {
        fail_memory(error);
        return NULL;
    }
    order->pool.allocator = *allocator;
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
    arena pool = order->pool;
    memory_free(&pool.allocator, order->declarations.items);
    memory_free(&pool.allocator, order->objects.items);
    memory_free(&pool.allocator, order);
    arena_free(&pool);
}
