/* What a file browser or a list of recent files shows of a document: a few short texts, and a thumbnail. */
#ifndef SHEAF_PREVIEW_H
#define SHEAF_PREVIEW_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_preview sheaf_preview;

/* The names of two texts. A host may make up others. */
#define SHEAF_PREVIEW_TITLE "title"
#define SHEAF_PREVIEW_MEDIA_TYPE "media-type" /* such as "application/x-doodle"; a zip's mimetype entry then has it */

enum {
    SHEAF_PREVIEW_MOST_TEXTS = 100,
    SHEAF_PREVIEW_LONGEST_TEXT = 4096, /* in bytes, for a name too */
    SHEAF_PREVIEW_LARGEST_THUMBNAIL = 1 << 20
};

/* The document's own, which it was opened with and which each save writes. Getting it counts as writing. */
sheaf_preview *sheaf_doc_preview(sheaf_doc *doc, sheaf_error **error);

/* That of a document on disk, read as quickly as its manifest. Free it with sheaf_preview_free. */
sheaf_preview *sheaf_preview_read(sheaf_runtime *runtime, const char *path, sheaf_error **error);

/* The same for a zip or a text in memory, which need only last for the call. */
sheaf_preview *sheaf_preview_read_memory(sheaf_runtime *runtime, const void *bytes, size_t size, sheaf_error **error);

/* Not for a document's own. Takes NULL. */
void sheaf_preview_free(sheaf_preview *preview);

/* The text with that name, or NULL. It lasts until it is set again. It may be a stranger's: see sheaf_printable. */
const char *sheaf_preview_text(const sheaf_preview *preview, const char *name);

/* The names of its texts, sorted. NULL past the last. */
const char *sheaf_preview_name_at(const sheaf_preview *preview, size_t index);

/* Copies both. A NULL text removes the one with that name. */
bool sheaf_preview_set_text(sheaf_preview *preview, const char *name, const char *text, sheaf_error **error);

/* The bytes of a PNG file, or NULL and a size of 0. They last until it is set again. */
const void *sheaf_preview_thumbnail(const sheaf_preview *preview, size_t *size);

/* Copies the bytes of a PNG file. A size of 0 removes the thumbnail. */
bool sheaf_preview_set_thumbnail(sheaf_preview *preview, const void *bytes, size_t size, sheaf_error **error);

SHEAF_END_DECLS

#endif
