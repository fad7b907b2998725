/* An open package, for the files that read its forms. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_SOURCE_H
#define ARCHIVE_CONTAINER_CONTAINER_SOURCE_H

#include "archive/container/container_entries.h"
#include "archive/zip/zip.h"

struct package {
    sheaf_allocator allocator;
    sheaf_limits limits;
    const char *title; /* "the file" or the like: whoever opens it puts the path before the messages */
    const char *path;  /* absolute; NULL in memory and for a pipe */
    const char *shown; /* as it was given, for the messages of what is read later */
    uint64_t stamp;
    unsigned form;

    /* Listed in full only when more than the manifest is asked for. Of a folder, only the attachments are. */
    entry_set entries;
    hash_map by_id;
    bool listed;

    int folder;  /* or -1, and then */
    blob *whole; /* the file */
    bool borrowed;

    zip_reader *zip;
    VECTOR(zip_record) records;
    uint64_t stored_total, inflated_total;
};

/* Adds the entries of the zip: all, or just enough to find the manifest. */
bool package_list_zip(package *source, bool all, sheaf_error **error);

bool package_list(package *source, sheaf_error **error);

/* Fills `item->content`, with a blob that may outlive the package and the memory that it was opened from. */
bool package_keep(package *source, entry *item, sheaf_error **error);

/* Whether a mimetype entry holds ours. */
bool read_mimetype(blob *content, bool *ours, sheaf_error **error);

#endif
