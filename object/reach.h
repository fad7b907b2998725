/* The first half of a census: which objects a save will write. */
#ifndef OBJECT_REACH_H
#define OBJECT_REACH_H

#include "object/doc.h"
#include "object/locator.h"

typedef struct reach {
    void **objects; /* in no useful order */
    size_t count;
    uint64_t *marks; /* a bit for each of the heap's numbers */
    locator finder;
} reach;

/* Runs the will_save hooks and checks every reference. `flags` are as for census_take. */
bool reach_find(sheaf_doc *doc, unsigned flags, reach *found, sheaf_error **error);

static inline bool reach_has(const reach *found, size_t number)
{
    return found->marks[number / 64] >> number % 64 & 1;
}

#endif
