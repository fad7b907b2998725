#include "archive/binary/columns/attachment_rows.h"

#include "object/attachment.h"

enum {
    ROW_HAS_CHECKSUM = 1,
    ROW_WAS_DAMAGED = 2,
    ROW_IS_ABSENT = 4,
    ROW_FLAGS = ROW_HAS_CHECKSUM | ROW_WAS_DAMAGED | ROW_IS_ABSENT
};

typedef struct attachment_row {
    uint64_t flags, size, shares_with;
    content_digest hash;
} attachment_row;

void attachment_rows_write(frame_writer *frames, const struct_batch *batch)
{
    if (!object_is_attachment(batch->bases[0]))
        return;
    for (size_t i = 0; i < batch->count; i++) {
        const sheaf_attachment *attachment = (sheaf_attachment *)batch->bases[i];
        const attachment_checksum *checksum = &attachment->bytes.checksum;
        attachment_row row = {0, checksum->size, attachment->shares_with, checksum->hash};
        row.flags |= checksum->is_known ? ROW_HAS_CHECKSUM : 0;
        row.flags |= checksum->was_damaged ? ROW_WAS_DAMAGED : 0;
        row.flags |= attached_bytes_are_lacking(&attachment->bytes) ? ROW_IS_ABSENT : 0;
        frame_put(frames, &row, sizeof row);
    }
}

bool attachment_rows_read(frame_reader *frames, const struct_batch *batch)
{
    if (!object_is_attachment(batch->bases[0]))
        return true;
    for (size_t i = 0; i < batch->count; i++) {
        attachment_row row;
        if (!frame_get(frames, &row, sizeof row))
            return false;
        if (row.flags > ROW_FLAGS)
            return frame_damaged(frames, "an attachment has flags that mean nothing");
        sheaf_attachment *attachment = (sheaf_attachment *)batch->bases[i];
        attachment->bytes.checksum =
            (attachment_checksum){row.flags & ROW_HAS_CHECKSUM, row.flags & ROW_WAS_DAMAGED, row.size, row.hash};
        attachment->bytes.state = row.flags & ROW_IS_ABSENT ? ATTACHMENT_ABSENT : ATTACHMENT_WHOLE;
        attachment->shares_with = row.shares_with;
    }
    return true;
}
