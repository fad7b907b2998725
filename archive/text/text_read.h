/* Reads the text form: a whole document as XML, for version control and for editing by hand. */
#ifndef ARCHIVE_TEXT_TEXT_READ_H
#define ARCHIVE_TEXT_TEXT_READ_H

#include "archive/carried/carried_set.h"
#include "archive/preview/preview.h"
#include "archive/text/original_order.h"
#include "base/progress.h"

typedef struct text_source {
    shared_blob *text;
    const sheaf_limits *limits;
    const progress_reporter *reporter;
    carried_set **embedded; /* takes the carried entries that the text has */
    sheaf_preview *preview; /* likewise */
} text_source;

/* Fills an empty document with bare placeholders (object/fill.h), checks every reference against the file's own
 * shapes, and sets the root. An attachment whose bytes are not embedded is left without content. */
bool text_read(sheaf_doc *doc, const text_source *source, original_order **original, sheaf_error **error);

#endif
