/* Reads and writes manifest.xml, which describes the classes of a binary document. */
#ifndef ARCHIVE_XML_MANIFEST_XML_H
#define ARCHIVE_XML_MANIFEST_XML_H

#include "base/blob.h"
#include "catalog/manifest.h"

/* The shapes are arranged, and in the file's order. A later format is SHEAF_ERROR_NEWER_FORMAT. */
sheaf_manifest *manifest_parse(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                               size_t size, sheaf_error **error);

/* The caller checks `out->failed`. Gives the size that it would have with an element for each field, since that is what
 * the limit of a reader goes by. */
size_t manifest_print(const sheaf_manifest *manifest, buffer *out);

#endif
