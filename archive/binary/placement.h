/* Where the objects of a file go. They all get their slots and ids before any field is read, so a reference's index
 * becomes an address at once, through arrays that are small enough to stay in the cache. */
#ifndef ARCHIVE_BINARY_PLACEMENT_H
#define ARCHIVE_BINARY_PLACEMENT_H

#include "archive/binary/part_table.h"

/* Objects with consecutive indices that lie in a row. None reaches from one batch into the next. */
typedef struct object_extent {
    char *objects;
    uint32_t shape_index; /* in the manifest */
    uint32_t first, end;  /* the objects' indices */
    uint32_t stride;
    /* Since a hook may look at them. The others are zeroed with their batch, while it is in the cache. */
    bool is_zeroed;
    bool is_lost; /* there are none, and each index gives LOST_OBJECT */
} object_extent;

typedef struct object_placement {
    VECTOR(object_extent) extents;
    uint32_t *directory; /* for each 2^shift indices, the extent of the first */
    unsigned shift;
    size_t count;                  /* of objects */
    object_layout *const *layouts; /* for each shape, one that is as it was stored */
} object_placement;

/* The layout that a shape's objects are made in. */
static inline object_layout *source_layout(const binary_source *source, size_t shape_index)
{
    return (source->intake ? intake_layouts(source->intake) : source->layouts)[shape_index];
}

/* Reads the ids, makes the objects and runs their init hooks. The error, if any, is the reader's; if it is one batch's,
 * that is marked as lost. See binary_read for `refused`. The placement is zeroed before, and to be freed afterwards
 * either way. */
bool placement_make(object_placement *placement, sheaf_doc *doc, const binary_source *source, part_table *table,
                    frame_reader *reader, size_t *refused);
void placement_free(object_placement *placement, const sheaf_allocator *allocator);

/* The ids that a part of format 2 starts with, each as its distance from the one before, and the first from 0. */
bool batch_ids_read(frame_reader *reader, uint64_t *distances, size_t count);

static inline const object_extent *placement_extent(const object_placement *placement, size_t index)
{
    const object_extent *extent = &placement->extents.items[placement->directory[index >> placement->shift]];
    extent += index >= extent->end; /* the likely step, without a branch to mispredict */
    while (index >= extent->end)
        extent++;
    return extent;
}

static inline char *extent_object(const object_extent *extent, size_t index)
{
    return extent->objects + (index - extent->first) * extent->stride;
}

static inline object_run extent_run(const object_extent *extent)
{
    return (object_run){extent->objects, extent->end - extent->first};
}

#endif
