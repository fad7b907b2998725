/* What ends each part of format 2, so that it can be found and trusted when the rest of the file is destroyed:
 *
 *   marker, manifest's tag, the varints of a part_foot, the checksums of the parts just before, its own checksum
 *
 * Its checksum covers the frames' CRCs and the foot, and so those earlier parts too. That is what ties the parts of
 * one save together: a save has no name of its own, since the same objects must give the same bytes. */
#ifndef ARCHIVE_BINARY_FRAMES_PART_FOOT_H
#define ARCHIVE_BINARY_FRAMES_PART_FOOT_H

#include "archive/binary/binary_format.h"

/* No frame starts so, since it would be too large. */
#define FOOT_MARKER \
    "\xF5"          \
    "End"

enum {
    FOOT_MARKER_SIZE = sizeof FOOT_MARKER - 1,
    LONGEST_FOOT_START = FOOT_MARKER_SIZE + 4 + 7 * LONGEST_VARINT, /* all that comes before the checksums */
    SHORTEST_FOOT = FOOT_MARKER_SIZE + 4 + 7 + 4,

    /* What a part without objects has for `first`. */
    PART_OF_MANIFEST = 0,
    PART_OF_ZEROS = 1
};

typedef struct part_foot {
    uint32_t manifest_tag; /* the lower half of the manifest's checksum */
    uint64_t number;       /* of the part in the file, from 0 */
    uint64_t first, count; /* its objects, by their indices */
    uint64_t root;         /* the index of the document's */
    uint64_t offset, size; /* of its frames in the file */
    uint64_t listed;       /* how many checksums of earlier parts follow */
} part_foot;

/* Gives the end. */
static inline uint8_t *foot_start_put(uint8_t *at, const part_foot *foot)
{
    const uint64_t numbers[] = {foot->number, foot->first, foot->count, foot->root,
                                foot->offset, foot->size,  foot->listed};
    memcpy(at, FOOT_MARKER, FOOT_MARKER_SIZE);
    memcpy(at + FOOT_MARKER_SIZE, &foot->manifest_tag, sizeof foot->manifest_tag);
    at += FOOT_MARKER_SIZE + sizeof foot->manifest_tag;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        at = put_varint(at, numbers[i]);
    return at;
}

/* The cursor is at the marker. */
static inline part_foot foot_start_get(cursor *in)
{
    part_foot foot;
    uint64_t *numbers[] = {&foot.number, &foot.first, &foot.count, &foot.root, &foot.offset, &foot.size, &foot.listed};
    cursor_take(in, FOOT_MARKER_SIZE);
    foot.manifest_tag = (uint32_t)cursor_number(in, sizeof foot.manifest_tag);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = cursor_varint(in);
    return foot;
}

#endif
