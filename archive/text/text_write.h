/* Writes the text form, which text_read.c describes, with one value to a line. */
#ifndef ARCHIVE_TEXT_TEXT_WRITE_H
#define ARCHIVE_TEXT_TEXT_WRITE_H

#include "archive/container/disk_state.h"
#include "archive/text/original_order.h"
#include "base/progress.h"
#include "object/save_set.h"

typedef struct text_target {
    sink *out;
    const progress_reporter *reporter;
    const original_order *original; /* NULL for the order of ids */
    disk_state *embed; /* for a bare file: attachments, and the entries that this carries, go inside. Or NULL. */
} text_target;

bool text_write(const save_set *saved, const text_target *target, sheaf_error **error);

#endif
