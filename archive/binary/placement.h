/* Where the objects of a file go. They all get their slots and ids before any field is read, so a reference's index
 * becomes an address at once, through tables that are small enough to stay in the cache. */
#ifndef ARCHIVE_BINARY_PLACEMENT_H
#define ARCHIVE_BINARY_PLACEMENT_H

#include "archive/binary/binary.h"
#include "archive/binary/frames.h"
#include "object/heap/layout.h"

/* Objects with consecutive indices in one slab. */
typedef struct extent {
    char *objects;
    uint32_t shape; /* its index in the manifest */
    uint32_t first, end, stride;
    bool zeroed;
} extent;

typedef struct placement {
    VECTOR(extent) extents;
    uint32_t *directory; /* for each 2^shift indices, the extent of the first */
    unsigned shift;
    size_t count;
} placement;

/* Reads the part that has the ids, makes the objects and runs their init hooks. Objects that nothing can look
 * at yet are left to be zeroed with their batch. The error, if any, is the reader's. */
bool placement_make(placement *places, sheaf_doc *doc, const binary_source *source, frame_reader *ids, size_t *refused);
void placement_free(placement *places, const sheaf_allocator *allocator);

static inline const extent *placement_extent(const placement *places, size_t index)
{
    const extent *home = &places->extents.items[places->directory[index >> places->shift]];
    home += index >= home->end; /* the likely step, without a branch to mispredict */
    while (index >= home->end)
        home++;
    return home;
}

static inline char *extent_object(const extent *home, size_t index)
{
    return home->objects + (index - home->first) * home->stride;
}

#endif
