/* The steps of reading a container into a document, which opening, pasting and snapshots put together. */
#ifndef ARCHIVE_READING_H
#define ARCHIVE_READING_H

#include "archive/carried/carried_set.h"
#include "archive/container/container_read.h"
#include "archive/preview/preview.h"
#include "base/progress.h"
#include "catalog/manifest.h"
#include "object/intake.h"

/* Hands `cause` over, naming the file if its message does not. `path` may be NULL. */
bool fail_in_file(sheaf_error **error, sheaf_error *cause, const char *path);

/* Opens the path or the bytes of `options`, under the runtime's limits. */
container *container_open_for(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error);

typedef struct binary_load {
    const sheaf_manifest *manifest;
    const sheaf_class ***classes; /* a binding's, to read straight into them; or NULL for bare placeholders */
    object_layout **layouts;      /* receives one for each shape; may be NULL */
    size_t refused;               /* receives the index of the shape whose init hook refused */
} binary_load;

/* Fills an empty document from the content of objects.bin. */
bool load_objects(sheaf_doc *doc, shared_blob *objects, binary_load *load, const progress_reporter *reporter,
                  sheaf_error **error);

/* These two read the objects, and then find the attachments and the carried entries. */
bool load_binary(sheaf_doc *doc, container *source, binary_load *load, const progress_reporter *reporter,
                 sheaf_error **error);
bool load_text(sheaf_doc *doc, container *source, const progress_reporter *reporter, sheaf_error **error);

/* load_binary into the classes of a binding, whatever the shapes. `load` has layouts and no classes. The intake is
 * finished, and the caller's to conclude. object/intake.h tells which failures call for another reading. */
doc_intake *load_through_intake(sheaf_doc *doc, container *source, const binary_load *load, class_binding *bound,
                                const progress_reporter *reporter, sheaf_error **error);

/* Adds what the container's own entries have of a preview. */
bool load_preview(container *source, sheaf_preview *preview, sheaf_error **error);

/* Any file form, as bare placeholders and with no module asked for. */
sheaf_doc *load_bare(sheaf_runtime *runtime, container *source, sheaf_error **error);

/* The same for what is at a path, whose attachments may be absent. `*doc` is NULL if no sound document is there. Fails
 * only if the system cannot read it, or memory runs out. */
bool load_saved_state(sheaf_runtime *runtime, const char *path, sheaf_doc **doc, sheaf_error **error);

/* The same for the entries that a zip or a text carries: a reference, or NULL. */
bool load_saved_carried(sheaf_runtime *runtime, const char *path, carried_set **carried, sheaf_error **error);

#endif
