/* The inside of a container_writer, which container_write.c fills and container_commit.c puts in place. */
#ifndef ARCHIVE_SAVING_CONTAINER_DRAFT_H
#define ARCHIVE_SAVING_CONTAINER_DRAFT_H

#include "archive/carried/carried_walk.h"
#include "archive/folder/folder_write.h"
#include "archive/saving/container_write.h"
#include "archive/saving/save_target.h"
#include "archive/zip/zip_write.h"
#include "base/digest.h"

struct container_writer {
    sheaf_allocator allocator;
    container_request request;
    save_target target; /* if there is a path */
    file_location model;
    file_output out;
    zip_writer *zip;       /* NULL unless it is a zip */
    digest_sink bare_text; /* if it is one */
    folder_writer folder;
    carried_walk carried;
    uint64_t entry_count;
    uint64_t fingerprint; /* once the writing has ended */

    /* Of a folder: */
    entry_set own_files;      /* the ENTRY_ files that were written */
    entry_set attachments;    /* the files that it will have */
    hash_map lacking;         /* the ids of the attachments that have no bytes to write */
    hash_map by_id;           /* the attachments that are saved, once a file has to be compared with one */
    bool relies_on_old_files; /* an attachment was not written, because the folder has its file already */
};

static inline bool writes_folder(const container_writer *writer)
{
    return writer->request.options.flags & SHEAF_SAVE_FOLDER;
}

#endif
