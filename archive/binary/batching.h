/* Cuts the objects of a save into batches. Damage costs whole batches, so none is to be much of the document. The cuts
 * depend on nothing but the objects. */
#ifndef ARCHIVE_BINARY_BATCHING_H
#define ARCHIVE_BINARY_BATCHING_H

#include "base/vector.h"
#include "object/save_set.h"

enum {
    DISK_BLOCK = 4096 /* what a disk loses at once */
};

typedef struct planned_part {
    const save_group *group; /* NULL if it has no objects */
    uint32_t first, count;   /* the objects, by their indices */
    bool is_large;           /* so its ids are worth a frame of their own */
    uint64_t size;           /* in the file, once it is written */
    uint32_t checksum;       /* likewise */
} planned_part;

typedef VECTOR(planned_part) part_plan;

/* Both give false when memory runs out. */
bool plan_batches(const save_set *saved, part_plan *parts);

/* Once the batches are written: adds a second part for each that is so dense that one block holds much of the document,
 * after a block of zeros that keeps the two apart. */
bool plan_spare_parts(const save_set *saved, part_plan *parts);

#endif
