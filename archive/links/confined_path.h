/* Resolving a stranger's path without touching anything outside some folders. */
#ifndef ARCHIVE_LINKS_CONFINED_PATH_H
#define ARCHIVE_LINKS_CONFINED_PATH_H

#include "base/tree.h"

typedef enum confined_result {
    CONFINED_FOUND,
    CONFINED_OUTSIDE, /* whether or not anything is there */
    CONFINED_FAILED   /* errno tells why */
} confined_result;

/* Like realpath and stat. The path and the folders are absolute, and the folders have no symbolic links in them. */
confined_result confined_resolve(const name_list *folders, const char *path, char real[PATH_MAX], struct stat *status);

#endif
