/* Writing a container as a folder. */
#ifndef ARCHIVE_FOLDER_FOLDER_WRITE_H
#define ARCHIVE_FOLDER_FOLDER_WRITE_H

#include "archive/container/file_output.h"
#include "base/tree.h"

enum {
    LIKE_THE_DOCUMENT = S_IFREG /* as a mode: that of Sheaf's own files, which have no permissions of their own */
};

typedef struct folder_writer {
    file_output *out;
    const file_location *destination;
    int existing; /* the folder that is saved into, or -1 if a new one takes the place */
    int draft;    /* the folder that new files are written into, or -1 */
    char draft_name[DRAFT_NAME_SIZE];
} folder_writer;

/* Needs the first three members, `draft` -1, and the lock of `existing`. Clears away the drafts of dead savers. */
bool folder_writer_begin(folder_writer *writer, sheaf_error **error);

/* Whether the existing folder has something of this name. `*mode` gets its st_mode, or 0. */
bool folder_writer_probe(const folder_writer *writer, const char *name, mode_t *mode, sheaf_error **error);

/* Starts a file, which lasts until the next call. */
sink *folder_writer_start(folder_writer *writer, const char *name, mode_t mode, sheaf_error **error);
bool folder_writer_add(folder_writer *writer, const char *name, mode_t mode, shared_blob *content,
                       const progress_reporter *reporter, sheaf_error **error);

/* Completes the draft, and gives the fingerprint that the folder will have. */
bool folder_writer_finish(folder_writer *writer, uint64_t *fingerprint, sheaf_error **error);

/* `mode` is for a new folder, and `stale` names what to take out of an existing one. */
bool folder_writer_install(folder_writer *writer, swap_mode mode, const name_list *stale, sheaf_error **error);

/* The caller has removed what is called `draft_name`, unless that is empty. */
void folder_writer_free(folder_writer *writer);

#endif
