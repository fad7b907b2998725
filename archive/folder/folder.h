/* Packages as folders. `folder` is a descriptor, and functions that take no `error` leave the cause in errno. */
#ifndef ARCHIVE_FOLDER_FOLDER_H
#define ARCHIVE_FOLDER_FOLDER_H

#include "archive/container/container_entries.h"
#include "archive/container/container_output.h"
#include "base/tree.h"

/* ---- Changing several files as one ---- */

#define UNDO_FOLDER ".sheaf-undo"

/* Savers take LOCK_EX for the moment of the change, and readers LOCK_SH. A file system without locks gets none. */
void folder_lock(int folder, int operation);

/* Moves the `staged` names out of the folder `draft`, which lies in `folder`, and takes the `stale` ones away.
 * What was replaced ends up in the draft. */
bool journal_apply(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable);

/* Takes back the change of a process that died in it. */
bool journal_recover(int folder);

/* For readers: where the file `name` is, as long as such a change has not been taken back. ENOENT if nowhere. */
bool journal_locate(int folder, const char *name, char path[PATH_MAX], struct stat *status);

/* The attachments that the journal has a say about. Fails with ENOTDIR if a link stands for one of its folders. */
bool journal_list_attachments(memory_arena *arena, int folder, name_list *names);

/* ---- Reading ---- */

/* Which of its own files a folder has, and a number for the state of those that hold the objects. */
typedef struct folder_survey {
    bool mimetype, manifest, objects, text;
    uint64_t stamp;
} folder_survey;

bool folder_take_survey(int folder, folder_survey *survey);

/* A regular file's content. `path` leads to the folder. */
blob *folder_read_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                       sheaf_error **error);

/* The names in the folder of the attachments, with that folder's before them. */
bool folder_list_attachments(memory_arena *arena, int folder, name_list *names);

/* Those, and the other names at the top, without scaffolding. */
bool folder_list_contents(memory_arena *arena, int folder, name_list *names);

typedef struct folder_walk {
    const sheaf_allocator *allocator;
    int folder;
    const char *path;
    const char *except; /* an absolute path to pass over, or NULL */
    entry_fn *visit;
    void *context;
} folder_walk;

/* Visits these and all below them, in order. */
bool folder_visit(const folder_walk *walk, const name_list *names, sheaf_error **error);

/* ---- Writing ---- */

typedef struct folder_writer {
    output *out;
    const place *target;
    int existing; /* the folder that is saved into, or -1 if a new one takes the place */
    int draft;
    char draft_name[DRAFT_NAME_SIZE];
} folder_writer;

/* Needs the first three members, `draft` -1, and the lock of `existing`. Clears away the drafts of dead savers. */
bool folder_writer_begin(folder_writer *writer, sheaf_error **error);

/* Whether the existing folder has something of this name. `mode` gets its kind, or 0. */
bool folder_writer_probe(const folder_writer *writer, const char *name, mode_t *mode, sheaf_error **error);

/* Starts a file, which lasts until the next call. */
sink *folder_writer_start(folder_writer *writer, const char *name, mode_t mode, sheaf_error **error);
bool folder_writer_add(folder_writer *writer, const char *name, mode_t mode, blob *content, const progress_meter *meter,
                       sheaf_error **error);

/* Completes the draft, and gives the stamp that the folder will have. */
bool folder_writer_finish(folder_writer *writer, uint64_t *stamp, sheaf_error **error);

/* `stale` names what to take out of an existing folder. */
bool folder_writer_install(folder_writer *writer, const name_list *stale, sheaf_error **error);
void folder_writer_free(folder_writer *writer);

#endif
