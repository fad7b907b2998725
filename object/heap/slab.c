#include "object/heap/slab.h"

#include "object/heap/poison.h"

#include <string.h>

enum {
    GRANULE = 1 << GRANULE_BITS,
    LARGEST_SHARED = BLOCK_SIZE / 4,
    SLOT_OVERHEAD = sizeof(uint64_t)
};

static size_t bytes_for(const slab_list *slabs, size_t count)
{
    return count * (slabs->stride + SLOT_OVERHEAD) + slabs->alignment - SLOT_OVERHEAD;
}

static block *start_block(block *fresh)
{
    if (fresh)
        memset(fresh->base, 0, BLOCK_HEADER);
    return fresh;
}

/* Small slabs share a block, so that a document of few objects of many classes touches few pages. */
static block *take_shared(doc_heap *memory, size_t size, span *room)
{
    if (size > (size_t)(memory->shared.end - memory->shared.next)) {
        block *fresh = start_block(heap_take_block(memory, BLOCK_OBJECTS));
        if (!fresh)
            return NULL;
        memory->shared = (span){fresh->base + BLOCK_HEADER, fresh->base + BLOCK_SIZE};
    }
    room->next = memory->shared.next;
    room->end = memory->shared.next = (char *)align_up((uintptr_t)room->next + size, GRANULE);
    return heap_block(memory, room->next);
}

static block *take_room(doc_heap *memory, const slab_list *slabs, size_t wanted, object_slab *made, span *room)
{
    size_t size = bytes_for(slabs, MIN(wanted, BLOCK_SIZE));
    if (size <= LARGEST_SHARED)
        return take_shared(memory, size, room);
    bool fits = bytes_for(slabs, 1) <= BLOCK_SIZE - BLOCK_HEADER;
    block *whole = start_block(
        fits ? heap_take_block(memory, BLOCK_OBJECTS)
             : heap_take_large_block(memory, BLOCK_HEADER + SLOT_OVERHEAD, slabs->stride, slabs->alignment));
    if (whole) {
        whole->sole = made;
        *room = (span){whole->base + BLOCK_HEADER, whole->base + BLOCK_SIZE};
    }
    return whole;
}

static object_slab *add_slab(doc_heap *memory, slab_list *slabs, struct object_layout *kind, size_t wanted)
{
    if (!memory->spare_slabs)
        memory->spare_slabs = arena_new(&memory->slabs, 1, sizeof(object_slab));
    object_slab *made = memory->spare_slabs;
    span room;
    block *home = made ? take_room(memory, slabs, MAX(wanted, slabs->count), made, &room) : NULL;
    if (!home)
        return NULL;
    memory->spare_slabs = made->next;
    home->slab_count++;
    for (char *at = room.next; at < room.end; at = (char *)align_up((uintptr_t)at + 1, GRANULE))
        ((object_slab **)home->base)[(at - home->base) >> GRANULE_BITS] = made;

    size_t size = (size_t)(room.end - room.next), padding = slabs->alignment - SLOT_OVERHEAD;
    size_t capacity = size >= bytes_for(slabs, 1) ? (size - padding) / (slabs->stride + SLOT_OVERHEAD) : 1;
    *made =
        (object_slab){.objects = (char *)align_up((uintptr_t)room.next + capacity * SLOT_OVERHEAD, slabs->alignment),
                      .ids = (uint64_t *)(void *)room.next,
                      .kind = kind,
                      .first = memory->numbers,
                      .reciprocal = (uint32_t)(UINT32_MAX / slabs->stride + 1),
                      .stride = (uint32_t)slabs->stride,
                      .capacity = (uint16_t)capacity};
    memory->numbers += capacity;
    *(slabs->last ? &slabs->last->next : &slabs->first) = made;
    return slabs->last = made;
}

object_slab *slab_take_run(doc_heap *memory, slab_list *slabs, struct object_layout *kind, size_t wanted,
                           size_t expected, size_t *start, size_t *count)
{
    object_slab *home = slabs->last;
    if (!home || home->used == home->capacity)
        home = add_slab(memory, slabs, kind, wanted + expected);
    if (!home)
        return NULL;
    *start = home->used;
    *count = MIN(wanted, (size_t)(home->capacity - home->used));
    home->used = (uint16_t)(home->used + *count);
    home->live = (uint16_t)(home->live + *count);
    slabs->count += *count;
    return home;
}

void *slab_take(doc_heap *memory, slab_list *slabs, struct object_layout *kind, uint64_t id)
{
    while (slabs->open && slabs->open->live == slabs->open->used)
        slabs->open = slabs->open->next;
    object_slab *home = slabs->open;
    size_t slot, count;
    if (home) {
        for (slot = home->next_free; home->ids[slot];)
            slot++;
        home->next_free = (uint16_t)(slot + 1);
        home->live++;
        slabs->count++;
        unpoison(slab_object(home, slot), home->stride);
    } else if (!(home = slab_take_run(memory, slabs, kind, 1, 0, &slot, &count))) {
        return NULL;
    }
    home->ids[slot] = id;
    return slab_object(home, slot);
}

void slab_release(slab_list *slabs, void *object)
{
    object_slab *home = slab_of(object);
    size_t slot = slab_slot(home, object);
    home->ids[slot] = 0;
    if (home->user_data)
        home->user_data[slot] = NULL;
    home->live--;
    home->next_free = (uint16_t)MIN(home->next_free, slot);
    slabs->count--;
    if (!slabs->open || home->first < slabs->open->first)
        slabs->open = home;
    poison(object, home->stride);
}

static void remove_slab(doc_heap *memory, object_slab *unused)
{
    block *home = heap_block(memory, unused->ids);
    object_slab **granules = (object_slab **)home->base;
    for (size_t i = 0; i < GRANULES; i++)
        if (granules[i] == unused)
            granules[i] = NULL;
    if (--home->slab_count == 0) {
        if (memory->shared.end == home->base + BLOCK_SIZE)
            memory->shared = (span){0};
        heap_release_block(memory, home);
    }
    memory_free(&memory->allocator, unused->user_data);
    unused->next = memory->spare_slabs;
    memory->spare_slabs = unused;
}

void slab_sweep(doc_heap *memory, slab_list *slabs)
{
    slabs->last = NULL;
    for (object_slab **link = &slabs->first, *home; (home = *link);) {
        if (home->live == 0) {
            *link = home->next;
            remove_slab(memory, home);
            continue;
        }
        home->first = memory->numbers;
        memory->numbers += home->capacity;
        slabs->last = home;
        link = &home->next;
    }
    slabs->open = slabs->first;
}
