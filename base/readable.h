/* Whether memory can be read, without risking it. Where the system will not say, it counts as readable. */
#ifndef BASE_READABLE_H
#define BASE_READABLE_H

#include "base/hash_map.h"

/* The pages that were found readable, so it is only good for a moment. Start it with its allocator. */
typedef struct readable_pages {
    const sheaf_allocator *allocator;
    hash_map known;
} readable_pages;

bool memory_is_readable(readable_pages *pages, const void *start, size_t size);
bool text_is_readable(readable_pages *pages, const char *text); /* up to a NUL, and that too */
void readable_pages_free(readable_pages *pages);

#endif
