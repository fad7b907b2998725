/* Saving a container in any file form: which entries go in, and the one step that replaces the old container. */
#ifndef ARCHIVE_SAVING_CONTAINER_WRITE_H
#define ARCHIVE_SAVING_CONTAINER_WRITE_H

#include "archive/attached/attachment_review.h"
#include "archive/container/disk_state.h"
#include "base/progress.h"
#include "catalog/findings.h"

enum {
    FILE_FORM_FLAGS = SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER
};

typedef struct container_request {
    sheaf_save_options options; /* a folder needs a path */
    disk_state *disk;
    sheaf_runtime *runtime;
    const attachment_list *attachments; /* all that are saved; it lasts until the commit */
    uint64_t moment;                    /* of what is being saved: see disk_state_moment */
    bool is_snapshot;                   /* so it does not give a new document its own path */
    bool is_incomplete;  /* a rescue that nobody asked for, which must not replace the file at the own path */
    bool checks_carried; /* they are read before they are written, and those that fail do not fail the save */
    char media_type[MEDIA_TYPE_SIZE];
    sheaf_findings *findings;
} container_request;

typedef struct container_writer container_writer;

/* Chooses the file form if the flags name none. Refuses a place that must not be replaced, before anything is written.
 */
container_writer *container_writer_begin(const container_request *request, sheaf_error **error);

/* The one that was asked for or chosen, as SHEAF_SAVE_ flags. */
unsigned container_writer_file_form(const container_writer *writer);

/* Whether the save neither goes to the document's own path nor gives it one. */
bool container_writer_is_copy(const container_writer *writer);

/* What the save replaces. */
typedef struct replaced_container {
    const char *path;             /* absolute; NULL if there is no document */
    bool is_known;                /* the document has read or written that path */
    bool keeps_attachments;       /* their files stay, where the save has no bytes for them */
    bool has_unknown_attachments; /* in a folder, so container_writer_know_replaced must tell which files they are */
} replaced_container;

replaced_container container_writer_replaced(const container_writer *writer);

/* `disk` is that of the document which is there. */
bool container_writer_know_replaced(container_writer *writer, const disk_state *disk, sheaf_error **error);

/* Starts one of the ENTRY_ files, which lasts until the next call. The writer sees to the mimetype itself.
 * The sink may be written from a second thread, one at a time, except where it leads to `options->write`. */
sink *container_writer_start_entry(container_writer *writer, const char *name, sheaf_error **error);

/* See zip_writer_leave_crc. NULL if the container needs no CRC. */
uint32_t *container_writer_leave_crc(container_writer *writer);

/* Not for a bare text file. Nothing is written for one whose bytes are lacking. */
bool container_writer_add_attachment(container_writer *writer, const sheaf_attachment *attachment,
                                     const progress_reporter *reporter, sheaf_error **error);

/* For a bare text file, which embeds them. */
bool container_writer_each_carried(container_writer *writer, entry_fn *visit, void *context, sheaf_error **error);

/* Adds the carried entries, except to a bare text file, and ends the writing. */
bool container_writer_finish(container_writer *writer, sheaf_error **error);

/* Once it is finished: the absolute path that it will have, and its fingerprint. The path lasts as long as the disk
 * state.
 */
const char *container_writer_path(const container_writer *writer);
uint64_t container_writer_fingerprint(const container_writer *writer);

/* After a failure: whether it came from writing, and not from what was read. */
bool container_writer_has_failed(const container_writer *writer);

/* Replaces the old container in one step, and updates the disk state. */
bool container_writer_commit(container_writer *writer, sheaf_error **error);

/* Unless it was committed, nothing has changed and nothing is left. Takes NULL. */
void container_writer_free(container_writer *writer);

#endif
