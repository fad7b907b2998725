/* The steps of reading a package into a document, which opening, pasting and snapshots put together. */
#ifndef ARCHIVE_READING_H
#define ARCHIVE_READING_H

#include "archive/container/container.h"
#include "archive/text/text_form.h"
#include "catalog/manifest.h"
#include "object/raw.h"

/* What a document remembers of its file. */
typedef struct doc_file {
    origin *home;
    outline *order; /* NULL unless it was text */
} doc_file;

/* Made on first need. Its `home` is then NULL. */
doc_file *doc_file_of(sheaf_doc *doc, sheaf_error **error);

/* Hands `cause` over, naming the file if its message does not. `path` may be NULL. */
bool fail_in_file(sheaf_error **error, sheaf_error *cause, const char *path);

package *package_for(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error);

/* Of a binary form. Documents of one application mostly repeat a few manifests, so the runtime keeps the last. */
sheaf_manifest *load_manifest(sheaf_runtime *runtime, package *source, sheaf_error **error);

/* Into the classes' own layouts if `classes` is given, one for each shape, else as bare placeholders. `layouts`
 * receives them. See binary_read for `refused`. */
typedef struct binary_load {
    const sheaf_manifest *manifest;
    const sheaf_class ***classes;
    object_layout **layouts;
    size_t refused;
} binary_load;

bool load_objects(sheaf_doc *doc, blob *objects, binary_load *load, const progress_meter *meter, sheaf_error **error);

/* These two go on to the attachments and the carried entries. */
bool load_binary(sheaf_doc *doc, package *source, binary_load *load, const progress_meter *meter, sheaf_error **error);
bool load_text(sheaf_doc *doc, package *source, const progress_meter *meter, sheaf_error **error);

/* Any form, as bare placeholders and with no module asked for. */
sheaf_doc *load_bare(sheaf_runtime *runtime, package *source, sheaf_error **error);

#endif
