/* Tells AddressSanitizer and Valgrind which parts of the heap are free. The sanitizer's functions are weak, so
 * that a host built with it is helped by a library that was built without. */
#ifndef OBJECT_HEAP_POISON_H
#define OBJECT_HEAP_POISON_H

#include <stddef.h>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_NOACCESS(start, size) 0
#define VALGRIND_MAKE_MEM_UNDEFINED(start, size) 0
#endif

__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

static inline void poison(const void *start, size_t size)
{
    if (__asan_poison_memory_region)
        __asan_poison_memory_region(start, size);
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size);
}

static inline void unpoison(const void *start, size_t size)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(start, size);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(start, size);
}

#endif
