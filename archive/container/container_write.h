/* Saving a container in any file form: which entries go in, and the one step that replaces the old container. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_WRITE_H
#define ARCHIVE_CONTAINER_CONTAINER_WRITE_H

#include "archive/container/disk_state.h"
#include "base/progress.h"

enum {
    FILE_FORM_FLAGS = SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER
};

typedef struct container_writer container_writer;

/* Chooses the file form if `options->flags` names none; a folder needs a path. Refuses a place that must not be
 * replaced, before anything is written. */
container_writer *container_writer_begin(const sheaf_allocator *allocator, disk_state *disk,
                                         const sheaf_save_options *options, sheaf_error **error);

/* The one that was asked for or chosen, as SHEAF_SAVE_ flags. */
unsigned container_writer_file_form(const container_writer *writer);

/* Starts one of the ENTRY_ files, which lasts until the next call. The writer sees to the mimetype itself.
 * The sink may be written from a second thread, one at a time, except where it leads to `options->write`. */
sink *container_writer_start_entry(container_writer *writer, const char *name, sheaf_error **error);

/* Not for a bare text file. `label` is any text, and may be NULL. */
bool container_writer_add_attachment(container_writer *writer, uint64_t id, const char *label, shared_blob *content,
                                     const progress_reporter *reporter, sheaf_error **error);

/* Adds the carried entries (except to a bare text file), replaces the old container in one step and updates the
 * disk state. Both free the writer; after a failure or abandoning, nothing has changed and nothing is left. */
bool container_writer_commit(container_writer *writer, sheaf_error **error);
void container_writer_abandon(container_writer *writer);

#endif
