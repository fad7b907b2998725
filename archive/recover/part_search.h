/* Finds the parts of an objects.bin of format 2 by their feet, and tells those of one save from all others. */
#ifndef ARCHIVE_RECOVER_PART_SEARCH_H
#define ARCHIVE_RECOVER_PART_SEARCH_H

#include "archive/binary/frames/frame_read.h"
#include "archive/binary/frames/part_foot.h"
#include "base/hash_map.h"
#include "base/vector.h"

/* One whose checksums are all right. */
typedef struct found_part {
    part_foot foot;
    part_place place;
    uint64_t list_offset;          /* of the checksums that it lists */
    uint64_t content_size;         /* of its frames, once they are expanded */
    size_t first_link, link_count; /* the parts that it lists and that were found too */
    uint64_t weight;               /* about the number of objects that it vouches for */
    bool is_at_home;               /* it, or a part that it vouches for, lies where objects.bin does */
    bool is_trusted;
} found_part;

/* Start with the members up to `is_start_certain`, and zeros. */
typedef struct part_search {
    const sheaf_allocator *allocator;
    shared_blob *bytes;    /* objects.bin, or a zip with whatever else that holds */
    uint64_t start;        /* where objects.bin most likely starts in them */
    bool is_start_certain; /* if not, it may also start wherever Sheaf puts it in a zip */

    VECTOR(found_part) parts; /* in the order in which they lie */
    VECTOR(size_t) links;     /* indices in `parts` */
    hash_map copies;          /* the parts that have a copy of a manifest, by its tag */
} part_search;

/* What is known of a manifest.xml that is whole. Respelling changes its checksum, so it has a second tag: that of the
 * same as Sheaf writes it. */
typedef struct manifest_tags {
    uint32_t as_found, as_written;
    uint64_t size;
} manifest_tags;

/* Marks the parts of one save as trusted: the one with the most objects whose manifest is known. `*last` is the last
 * of those, or NULL. `tags` may be NULL. */
bool part_search_run(part_search *search, const manifest_tags *tags, const found_part **last, sheaf_error **error);
void part_search_free(part_search *search);

#endif
