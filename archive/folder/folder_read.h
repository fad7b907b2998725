/* Reading a container that is a folder.
 * `folder` is a descriptor, and functions that take no `error` leave the cause in errno. */
#ifndef ARCHIVE_FOLDER_FOLDER_READ_H
#define ARCHIVE_FOLDER_FOLDER_READ_H

#include "base/blob.h"
#include "base/tree.h"

/* Which of Sheaf's own files a container has. */
typedef struct own_files {
    bool mimetype;  /* ENTRY_MIMETYPE */
    bool manifest;  /* ENTRY_MANIFEST */
    bool objects;   /* ENTRY_OBJECTS */
    bool text;      /* ENTRY_TEXT */
    uint64_t stamp; /* of a folder, the content_stamp of the last three together */
} own_files;

bool folder_find_own_files(int folder, own_files *found);

/* A regular file's content. `path` leads to the folder. */
shared_blob *folder_read_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                              sheaf_error **error);

/* The names under attachments/, each with that prefix. */
bool folder_list_attachments(memory_arena *arena, int folder, name_list *names);

/* Those, and the other names at the top, without drafts and the journal. */
bool folder_list_contents(memory_arena *arena, int folder, name_list *names);

#endif
