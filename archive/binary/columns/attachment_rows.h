/* What follows the fields in a part of attachments: a row of fixed size for each, with its checksum. */
#ifndef ARCHIVE_BINARY_COLUMNS_ATTACHMENT_ROWS_H
#define ARCHIVE_BINARY_COLUMNS_ATTACHMENT_ROWS_H

#include "archive/binary/columns/columns.h"
#include "archive/binary/frames/frame_read.h"
#include "archive/binary/frames/frame_write.h"

/* Both do nothing for a batch of other objects. Format 1 has no such rows. */
void attachment_rows_write(frame_writer *frames, const struct_batch *batch);
bool attachment_rows_read(frame_reader *frames, const struct_batch *batch);

#endif
