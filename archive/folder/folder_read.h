/* Reading a container that is a folder.
 * `folder` is a descriptor, and functions that take no `error` leave the cause in errno. */
#ifndef ARCHIVE_FOLDER_FOLDER_READ_H
#define ARCHIVE_FOLDER_FOLDER_READ_H

#include "base/blob.h"
#include "base/tree.h"

/* Which of Sheaf's own files a container has. */
typedef struct own_files {
    bool mimetype; /* ENTRY_MIMETYPE */
    bool manifest; /* ENTRY_MANIFEST */
    bool objects;  /* ENTRY_OBJECTS */
    bool text;     /* ENTRY_TEXT */
    bool preview;  /* ENTRY_PREVIEW */
} own_files;

bool folder_find_own_files(int folder, own_files *found);

/* A regular file's content. `path` leads to the folder. */
shared_blob *folder_read_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                              sheaf_error **error);

/* The same for an entry of the document, which may lie in the journal. `*content` is NULL if there is none. */
bool folder_read_entry(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                       shared_blob **content, sheaf_error **error);

/* folder_read_file for a blob that will be kept. One that cannot be read now, or be kept open, goes by its name. */
shared_blob *folder_keep_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                              sheaf_error **error);

/* The names under attachments/, each with that prefix. */
bool folder_list_attachments(memory_arena *arena, int folder, name_list *names);

/* Those, and the other names at the top, without drafts and the journal. */
bool folder_list_contents(memory_arena *arena, int folder, name_list *names);

#endif
