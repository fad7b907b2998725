/* A fingerprint is a number for a container's content. It tells whether someone has changed a document, which times and
 * inode numbers do not: file systems invent, round and alter them. */
#ifndef ARCHIVE_CONTAINER_FINGERPRINT_H
#define ARCHIVE_CONTAINER_FINGERPRINT_H

#include "archive/container/container_read.h"
#include "archive/container/entry_set.h"
#include "archive/zip/zip_format.h"

/* A zip's is the sum of these, so that the order and the compression of its entries do not count. */
uint64_t fingerprint_of_zip_entry(const char *name, const zip_entry_info *info);

/* A folder's covers Sheaf's own files but not the attachments, since a save leaves alone those that others replace.
 * `path` leads to the folder. Files that are among `already_read`, which may be NULL, are not opened again. */
bool fingerprint_of_folder(const sheaf_allocator *allocator, int folder, const char *path,
                           const entry_set *already_read, uint64_t *fingerprint, sheaf_error **error);

/* Of the very bytes that were read from it. A bare text's is the number of its digest. */
bool fingerprint_of_container(container *source, uint64_t *fingerprint, sheaf_error **error);

typedef struct file_probe {
    unsigned file_form;   /* that a save would write; 0 if it is no document */
    uint64_t fingerprint; /* 0 if it is not even a container */
} file_probe;

/* Fails only if the system cannot read it, or memory runs out. */
bool probe_path(const sheaf_allocator *allocator, const char *path, file_probe *probe, sheaf_error **error);

#endif
