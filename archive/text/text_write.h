/* Writes the text form, which text_read.c describes, with one value to a line. */
#ifndef ARCHIVE_TEXT_TEXT_WRITE_H
#define ARCHIVE_TEXT_TEXT_WRITE_H

#include "archive/preview/preview.h"
#include "archive/saving/container_write.h"
#include "archive/text/original_order.h"
#include "base/progress.h"
#include "object/save_set.h"

typedef struct text_target {
    sink *out;
    const progress_reporter *reporter;
    const original_order *original; /* NULL for the order of ids */

    /* For a bare file, which has the attachments, the carried entries and the preview inside. Otherwise NULL. */
    container_writer *embed;
    const sheaf_preview *preview;
} text_target;

bool text_write(const save_set *saved, const text_target *target, sheaf_error **error);

#endif
