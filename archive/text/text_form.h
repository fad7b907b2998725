/* The text form: a whole document as XML, for version control and for editing by hand. */
#ifndef ARCHIVE_TEXT_TEXT_FORM_H
#define ARCHIVE_TEXT_TEXT_FORM_H

#include "archive/container/container.h"
#include "object/save_set.h"

/* The order of the objects and shapes in the text that a document was opened from. Counted; never changes. */
typedef struct outline outline;
outline *outline_ref(outline *order); /* both take NULL */
void outline_unref(outline *order);

typedef struct text_source {
    blob *text;
    const sheaf_limits *limits;
    const progress_meter *meter;
    origin *home; /* takes the carried entries that the text embeds */
} text_source;

/* Fills an empty document with raw objects (object/raw.h), checks every reference against the file's own
 * shapes, and sets the root. An attachment whose bytes are not embedded is left without content. */
bool text_read(sheaf_doc *doc, const text_source *source, outline **order, sheaf_error **error);

typedef struct text_target {
    sink *out;
    const progress_meter *meter;
    const outline *order; /* NULL for the order of ids */
    origin *embed;        /* for a bare file: attachments, and this origin's carried entries, go inside. Or NULL. */
} text_target;

bool text_write(const save_set *saved, const text_target *target, sheaf_error **error);

#endif
