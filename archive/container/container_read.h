/* Reading a document's container: a zip, a folder, or one bare text file. This room knows entries and their names,
 * and nothing of what is in them. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_READ_H
#define ARCHIVE_CONTAINER_CONTAINER_READ_H

#include "archive/container/entry_names.h"
#include "base/blob.h"

#include <sheaf/archive.h>

typedef struct container container;

/* Both tell the file form by content. The blobs of a container in memory borrow that memory, except those from
 * container_open_attachment and those that disk_state_new keeps. */
container *container_open(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *path,
                          sheaf_error **error);
container *container_open_memory(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                                 size_t size, sheaf_error **error);
void container_close(container *source);

/* As SHEAF_SAVE_ flags. A text folder that someone has zipped is SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT. */
unsigned container_file_form(const container *source);

/* A new reference to one of the ENTRY_ files. Its absence is SHEAF_ERROR_DAMAGED. */
shared_blob *container_open_entry(container *source, const char *name, sheaf_error **error);

/* The same for the content of the attachment with this id. The label, which may be NULL, tells which file is meant
 * when two have the id, such as an editor's backup. */
shared_blob *container_open_attachment(container *source, uint64_t id, const char *label, sheaf_error **error);

/* Whether container_open_attachment has failed because no file has the id. */
bool container_lacks_attachment(const container *source, uint64_t id);

/* Sets `*ours` to whether a mimetype entry holds Sheaf's. Takes the reference to `content`, and fails if that is NULL.
 */
bool read_mimetype(shared_blob *content, bool *ours, sheaf_error **error);

#endif
