/* The inside of an open container, which container_read.c shares with the other files of this room. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_SOURCE_H
#define ARCHIVE_CONTAINER_CONTAINER_SOURCE_H

#include "archive/container/container_read.h"
#include "archive/container/entry_set.h"
#include "archive/zip/zip_read.h"

struct container {
    sheaf_allocator allocator;
    sheaf_limits limits;
    const char *subject;    /* "the file" or the like, for messages: whoever opens it puts the path before them */
    const char *path;       /* absolute; NULL in memory and for a pipe */
    const char *given_path; /* for the messages of what is read after opening */
    unsigned file_form;
    bool is_damaged; /* recovery has read it, and found that */

    /* Listed in full only when more than the manifest is asked for. Of a folder, only the attachments are. */
    entry_set entries;
    hash_map by_id; /* the entries that are named like attachments */
    bool listed;    /* container_list has succeeded */

    int folder;              /* a folder's descriptor, or -1 */
    entry_set own_files;     /* those of a folder that have been read */
    shared_blob *file_bytes; /* all of a zip or a bare text file, or NULL */
    bool borrowed;           /* `file_bytes` is the caller's memory */

    zip_reader *zip;                       /* NULL unless it is a zip */
    VECTOR(zip_entry_info) zip_directory;  /* as far as it has been read */
    uint64_t stored_total, inflated_total; /* the bytes of those entries */
};

/* For recovery: the two steps of container_open, of which the first looks at no content and copies bytes in memory. */
container *container_open_unknown(const sheaf_allocator *allocator, const sheaf_limits *limits,
                                  const sheaf_open_options *options, sheaf_error **error);
bool container_recognise(container *source, sheaf_error **error);

/* Undoes the second step for a file. */
void container_forget_entries(container *source);

/* Completes `entries` and `by_id`, unless that is done already. */
bool container_list(container *source, sheaf_error **error);

/* Fills `entry->content`, with a blob that may outlive the container and the memory that it was opened from. */
bool container_load_content(container *source, container_entry *entry, sheaf_error **error);

#endif
