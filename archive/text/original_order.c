#include "archive/text/original_order.h"

#include "base/error.h"

original_order *original_order_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    original_order *order = memory_new(allocator, 1, sizeof *order);
    if (!order) {
        fail_memory(error);
        return NULL;
    }
    order->arena.allocator = *allocator;
    atomic_init(&order->references, 1);
    return order;
}

original_order *original_order_ref(original_order *order)
{
    if (order)
        atomic_fetch_add(&order->references, 1);
    return order;
}

void original_order_unref(original_order *order)
{
    if (!order || atomic_fetch_sub(&order->references, 1) > 1)
        return;
    memory_arena arena = order->arena;
    memory_free(&arena.allocator, order->declarations.items);
    memory_free(&arena.allocator, order->objects.items);
    memory_free(&arena.allocator, order);
    arena_free(&arena);
}
