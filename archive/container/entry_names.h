/* The names of the entries inside a container. docs/format-container.md lists them. */
#ifndef ARCHIVE_CONTAINER_ENTRY_NAMES_H
#define ARCHIVE_CONTAINER_ENTRY_NAMES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define MIME_TYPE "application/vnd.sheaf+zip"
#define ENTRY_MIMETYPE "mimetype"
#define ENTRY_MANIFEST "manifest.xml"
#define ENTRY_OBJECTS "objects.bin"
#define ENTRY_TEXT "document.xml" /* in a text folder; a bare text file reads as a container with only this entry */
#define ENTRY_PREVIEW "sheaf-preview.xml"
#define ENTRY_THUMBNAIL "sheaf-thumbnail.png"
#define ENTRY_ATTACHMENTS "attachments/"
#define ATTACHMENTS_FOLDER "attachments"
#define UNDO_FOLDER ".sheaf-undo" /* the journal of a save into a folder; see folder_journal.c */

enum {
    DEEPEST_ENTRY = 100, /* the most parts that a name may have */
    ATTACHMENT_NAME_SIZE = 192,
    PLAIN_FILE = S_IFREG | 0644 /* the mode of Sheaf's own entries in a zip */
};

/* "attachments/<id>-<label>", with the label made safe for a file's name. `label` may be NULL. */
void attachment_name(char name[ATTACHMENT_NAME_SIZE], uint64_t id, const char *label);
bool attachment_id(const char *name, uint64_t *id); /* false if it is not named like an attachment */

/* Whether it is one of the ENTRY_ files, or the folder of the attachments itself. */
bool name_is_own(const char *name);

/* Whether it belongs to a save, under way or killed, or is a deleted file that lingers while it is open.
 * `name` is one part of a path. */
bool name_is_temporary(const char *name);

/* Whether the reader of a zip passes over it. */
bool name_is_ignored_in_zip(const char *name);

/* The length of the start of `name` that names a version control system's folder, or 0. */
size_t name_version_control_length(const char *name);

/* The first part of a name, or under the attachments its first two: "a/b" gives "a". Returns `top`. */
const char *name_top_part(char top[PATH_MAX], const char *name);

#endif
