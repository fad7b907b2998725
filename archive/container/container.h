/* The containers of a document: a zip, a folder, or one bare text file. This layer knows entries and their
 * names, and nothing of what is in them. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_H
#define ARCHIVE_CONTAINER_CONTAINER_H

#include "base/blob.h"
#include "base/progress.h"

#include <sheaf/archive.h>

#define MIME_TYPE "application/vnd.sheaf+zip"
#define ENTRY_MIMETYPE "mimetype"
#define ENTRY_MANIFEST "manifest.xml"
#define ENTRY_OBJECTS "objects.bin"
#define ENTRY_TEXT "document.xml" /* in a text folder; a bare text file reads as a package with only this */
#define ENTRY_ATTACHMENTS "attachments/"

enum {
    FORM_FLAGS = SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER
};

/* ---- Reading ---- */

typedef struct package package;

/* Both tell the form by content. Blobs from memory borrow it, except those from package_attachment and those
 * that origin_new keeps. */
package *package_open(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *path,
                      sheaf_error **error);
package *package_open_memory(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                             size_t size, sheaf_error **error);
void package_close(package *source);

/* A text folder that someone has zipped is SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT. */
unsigned package_form(const package *source);

/* A new reference to one of the ENTRY_ files. Its absence is SHEAF_ERROR_DAMAGED. */
blob *package_entry(package *source, const char *name, sheaf_error **error);

/* The same for the content of the attachment with this id. The label, which may be NULL, tells which file is meant
 * when two have the id, such as an editor's backup. */
blob *package_attachment(package *source, uint64_t id, const char *label, sheaf_error **error);

/* Whether package_attachment has failed because no file has the id. */
bool package_lacks_attachment(const package *source, uint64_t id);

/* ---- Where a document came from ---- */

/* Its form, the state of its file when last read or written, and the entries that other tools put there.
 * Counted and locked, because a document and its snapshots share one. */
typedef struct origin origin;

/* `source` is NULL for a new document. Otherwise call it once every attachment has been asked for. */
origin *origin_new(const sheaf_allocator *allocator, package *source, sheaf_error **error);
origin *origin_ref(origin *home);
void origin_unref(origin *home);
unsigned origin_form(const origin *home); /* SHEAF_SAVE_ZIP for a new document */

/* Reads each carried entry to its end. */
bool origin_check(origin *home, sheaf_error **error);

/* `content` is NULL for a folder, and of a link it is where that leads. */
typedef bool entry_fn(void *context, const char *name, mode_t mode, blob *content, sheaf_error **error);

/* Every carried entry, each folder before what it holds. `except` is the absolute path being saved, or NULL. */
bool origin_each_entry(origin *home, const char *except, entry_fn *visit, void *context, sheaf_error **error);

/* An entry that a single text file embeds. Adds a reference. */
bool origin_carry(origin *home, const char *name, mode_t mode, blob *content, sheaf_error **error);

/* ---- Writing ---- */

typedef struct package_writer package_writer;

/* `options->flags` names a form, and a folder has a path. Refuses a place that must not be replaced, before
 * anything is written. */
package_writer *package_begin(const sheaf_allocator *allocator, origin *home, const sheaf_save_options *options,
                              sheaf_error **error);

/* Starts one of the ENTRY_ files, which lasts until the next call. The writer sees to the mimetype itself.
 * The sink may be written from a second thread, one at a time, except where it leads to `options->write`. */
sink *package_add(package_writer *writer, const char *name, sheaf_error **error);

/* Not for a bare text file. `label` is any text, and may be NULL. */
bool package_add_attachment(package_writer *writer, uint64_t id, const char *label, blob *content,
                            const progress_meter *meter, sheaf_error **error);

/* Adds the carried entries (except to a bare text file), replaces the old package in one step and updates the
 * origin. Both free the writer; after a failure or package_abandon nothing has changed and nothing is left. */
bool package_commit(package_writer *writer, sheaf_error **error);
void package_abandon(package_writer *writer);

#endif
