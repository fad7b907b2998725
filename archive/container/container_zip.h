/* From a zip's directory to the entries of a container. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_ZIP_H
#define ARCHIVE_CONTAINER_CONTAINER_ZIP_H

#include "archive/container/container_read.h"

/* Adds the entries of the zip: all, or just enough to find the manifest and the preview after it. */
bool container_list_zip(container *source, bool all, sheaf_error **error);

/* For each entry of `zip_directory`, its name in the container, or NULL if it is none of that. */
const char **container_zip_names(container *source, sheaf_error **error);

#endif
