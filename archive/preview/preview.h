/* A document's preview in memory. */
#ifndef ARCHIVE_PREVIEW_PREVIEW_H
#define ARCHIVE_PREVIEW_PREVIEW_H

#include "base/blob.h"
#include "base/vector.h"

#include <sheaf/preview.h>

typedef struct preview_text {
    char *name, *text;
} preview_text;

/* Start with the allocator and zeros. */
struct sheaf_preview {
    sheaf_allocator allocator;
    VECTOR(preview_text) texts; /* sorted by name */
    char *thumbnail;
    size_t thumbnail_size;
    bool thumbnail_is_damaged; /* in the file that it was read from, and so it has none */
};

/* `copy` is empty. */
bool preview_copy(sheaf_preview *copy, const sheaf_preview *original, sheaf_error **error);
void preview_clear(sheaf_preview *preview);

/* Takes the thumbnail from a file. One that is too large or no PNG is SHEAF_ERROR_DAMAGED. */
bool preview_load_thumbnail(sheaf_preview *preview, shared_blob *content, sheaf_error **error);

#endif
