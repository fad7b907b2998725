#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PLAIN_ALIGNMENT = _Alignof(max_align_t)
};

const sheaf_allocator system_allocator = {0};

/* One fault for 2 MiB in place of 512. It is only advice, so a refusal is of no consequence. */
static void prefer_huge_pages(char *memory, size_t size)
{
    size_t skipped = align_up((uintptr_t)memory, HUGE_PAGE) - (uintptr_t)memory;
    if (size >= skipped + HUGE_PAGE)
        madvise(memory + skipped, (size - skipped) & ~(size_t)(HUGE_PAGE - 1), MADV_HUGEPAGE);
}

void *memory_aligned(const sheaf_allocator *allocator, size_t size, size_t alignment)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    size = MAX(size, 1);
    if (allocator->allocate)
        return allocator->allocate(allocator->context, size, alignment);
    void *memory = NULL;
    if (alignment <= PLAIN_ALIGNMENT)
        memory = malloc(size);
    else if (posix_memalign(&memory, alignment, size) != 0)
        return NULL;
    if (memory && size >= HUGE_PAGE)
        prefer_huge_pages(memory, size);
    return memory;
}

void *memory_raw(const sheaf_allocator *allocator, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return NULL;
    return memory_aligned(allocator, total, PLAIN_ALIGNMENT);
}

void *memory_new(const sheaf_allocator *allocator, size_t count, size_t size)
{
    void *memory = memory_raw(allocator, count, size);
    if (memory)
        memset(memory, 0, count * size);
    return memory;
}

void *memory_resize(const sheaf_allocator *allocator, void *memory, size_t old_size, size_t new_size)
{
    if (new_size > PTRDIFF_MAX)
        return NULL;
    if (!allocator->allocate)
        return realloc(memory, MAX(new_size, 1));
    void *moved = memory_raw(allocator, new_size, 1);
    if (moved && memory) {
        memcpy(moved, memory, MIN(old_size, new_size));
        memory_free(allocator, memory);
    }
    return moved;
}

char *memory_strdup(const sheaf_allocator *allocator, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = memory_raw(allocator, size, 1);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}

void memory_free(const sheaf_allocator *allocator, void *memory)
{
    if (!allocator->allocate)
        free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

void sheaf_free(void *memory)
{
    free(memory);
}
