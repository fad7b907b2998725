#include "archive/attached/attachment_sharing.h"

#include "object/doc_view.h"

/* A hash only finds the candidate: it may be forged, and a folder's file may have been replaced. Bytes that cannot be
 * read count as different, and fail when they are written. */
static bool have_same_bytes(const attached_bytes *a, const attached_bytes *b)
{
    bool differ = true;
    return blobs_compare(a->content, b->content, &differ, NULL) && !differ;
}

static bool share(const sheaf_allocator *allocator, hash_map *firsts, sheaf_attachment *attachment)
{
    const attached_bytes *bytes = &attachment->bytes;
    if (attached_bytes_are_lacking(bytes) || !bytes->checksum.is_known || blob_size(bytes->content) == 0)
        return true;
    uint64_t key = digest_number(bytes->checksum.hash);
    const sheaf_attachment *first = hash_map_get(firsts, key);
    if (!first)
        return hash_map_add(allocator, firsts, key, attachment);
    if (have_same_bytes(&first->bytes, bytes))
        attachment->shares_with = sheaf_id(first);
    return true;
}

bool attachments_share(const attachment_list *attachments, bool may_share, sheaf_error **error)
{
    EACH (attachment, *attachments)
        (*attachment)->shares_with = 0;
    if (!may_share || attachments->count < 2)
        return true;
    const sheaf_allocator *allocator = doc_allocator(sheaf_doc_of(attachments->items[0]));
    hash_map firsts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < attachments->count; i++)
        ok = share(allocator, &firsts, attachments->items[i]);
    hash_map_free(allocator, &firsts);
    if (!ok)
        return fail_memory(error);
    return true;
}
