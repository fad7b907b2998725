/* The manifest of a binary container. Documents of one application mostly repeat a few manifests, so each runtime
 * keeps the last ones that it parsed. */
#ifndef ARCHIVE_MANIFEST_CACHE_H
#define ARCHIVE_MANIFEST_CACHE_H

#include "archive/container/container_read.h"
#include "catalog/manifest.h"

/* A new reference. The manifest may be shared between threads, and must not be changed. */
sheaf_manifest *load_manifest(sheaf_runtime *runtime, container *source, sheaf_error **error);

#endif
