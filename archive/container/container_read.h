/* Reading a document's container: a zip, a folder, or one bare text file. This room knows entries and their names,
 * and nothing of what is in them. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_READ_H
#define ARCHIVE_CONTAINER_CONTAINER_READ_H

#include "archive/container/entry_names.h"
#include "archive/folder/folder_read.h"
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

/* The same, as a save would write it. */
unsigned container_saved_form(const container *source);

/* A new reference to one of the ENTRY_ files. Its absence is SHEAF_ERROR_DAMAGED. */
shared_blob *container_open_entry(container *source, const char *name, sheaf_error **error);

/* The same for one that may be absent, and then `*content` is NULL. */
bool container_open_optional(container *source, const char *name, shared_blob **content, sheaf_error **error);

/* The content of the attachment with this id, which is blob_absent if no file has it. The label, which may be NULL,
 * tells which file is meant when two have the id, such as an editor's backup. */
shared_blob *container_open_attachment(container *source, uint64_t id, const char *label, sheaf_error **error);

/* Whether it has the file that a save would write for this attachment. */
bool container_has_attachment(container *source, uint64_t id, const char *label, bool *has, sheaf_error **error);

enum {
    MEDIA_TYPE_SIZE = 256
};

/* What a mimetype entry says, without the blanks around it; "" if it is too long. Takes the reference to `content`, and
 * fails if that is NULL. */
bool read_media_type(shared_blob *content, char media_type[MEDIA_TYPE_SIZE], sheaf_error **error);

/* Whether a zip or folder whose mimetype entry says this is Sheaf's. */
bool media_type_is_of_document(const char *media_type, own_files found);

#endif
