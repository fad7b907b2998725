/* objects.bin: the objects of a manifest's shapes, column by column. docs/format.md describes every byte.
 *
 *   magic, one part for each batch of objects, perhaps spare parts, a part with a copy of the manifest, trailer
 *
 * A part is a run of frames (frames.h) and a foot (part_foot.h). It can be read by itself, so two threads can share the
 * work, and found by itself after damage. An object's index is its place in the order of shapes, then ids. */
#ifndef ARCHIVE_BINARY_BINARY_H
#define ARCHIVE_BINARY_BINARY_H

#include "archive/binary/frames/packing.h"
#include "base/blob.h"
#include "base/buffer.h"
#include "base/progress.h"
#include "catalog/manifest.h"
#include "object/intake.h"
#include "object/save_set.h"

typedef struct binary_target {
    sink *out;
    const progress_reporter *reporter;
    packing_effort effort;
    bool any_thread; /* a thread other than the caller's may write to `out` */

    /* Of this save. NULL where the bytes stay in the process, to be read with a manifest that was never parsed. */
    const buffer *manifest_xml;

    uint32_t *crc; /* gets the CRC-32 of all that was written; may be NULL */
} binary_target;

bool binary_write(const save_set *saved, const binary_target *target, sheaf_error **error);

typedef struct binary_source {
    shared_blob *objects;
    const sheaf_manifest *manifest;
    object_layout *const *layouts; /* for each of its shapes, one that is the same */
    const progress_reporter *reporter;
    doc_intake *intake; /* if not NULL, the objects go where it says, and `layouts` only judge the file */
} binary_source;

/* A file that has been read, and the places of its objects. */
typedef struct binary_decoding binary_decoding;

/* Fills an empty document and sets its root. Runs init hooks, and no others; if one refuses, `*refused` is the
 * index of its shape. */
bool binary_read(sheaf_doc *doc, const binary_source *source, size_t *refused, sheaf_error **error);

/* The same, but the result stays for binary_reread_shape. `source` has to outlast it. NULL on failure. */
binary_decoding *binary_read_and_keep(sheaf_doc *doc, const binary_source *source, size_t *refused,
                                      sheaf_error **error);

/* A shape_reread_fn, for a binary_decoding. */
bool binary_reread_shape(void *decoding, size_t shape_index, const object_layout *bare, char *const *copies,
                         sheaf_error **error);

/* Takes NULL. */
void binary_decoding_free(binary_decoding *decoding);

/* A number that changes with the content and with its manifest. Of format 2 it reads only the checksum at the end, and
 * of anything else all. */
bool binary_fingerprint(shared_blob *objects, uint64_t *fingerprint, sheaf_error **error);

#endif
