/* Finding out what has become of attachments' bytes, and looking for better ones where they are not whole. */
#ifndef ARCHIVE_ATTACHED_ATTACHMENT_REVIEW_H
#define ARCHIVE_ATTACHED_ATTACHMENT_REVIEW_H

#include "object/attachment.h"

/* Of one document. Free `items` with its allocator. */
typedef VECTOR(sheaf_attachment *) attachment_list;

typedef enum review_depth {
    REVIEW_DOUBTFUL, /* only those that lack a checksum or their bytes, or whose file was touched */
    REVIEW_ALL,
    REVIEW_AND_ACCEPT /* see attached_bytes_examine */
} review_depth;

/* Afterwards each has bytes that can be streamed, unless they are lacking. */
bool attachments_review(const attachment_list *attachments, review_depth depth, const progress_reporter *reporter,
                        sheaf_error **error);

/* Whether any is worse than merely different, or has become so while it was open. */
bool attachments_want_bytes(const attachment_list *attachments);

typedef struct attachment_search {
    const sheaf_doc *other; /* a saved state of the document, or perhaps of another */
    bool is_same_document;  /* so ids and labels are enough, where there is no checksum */
    bool is_own_path;       /* so it also mends what is merely different */

    /* Results: */
    sheaf_attachment *unreadable;                /* one that has no bytes, while the other's cannot be read */
    sheaf_attachment *unreadable_in_former_file; /* the same, where those lie in the file of one that is not listed */
} attachment_search;

/* Gives each the bytes of the same attachment in the other document, where those are in a better state. */
bool attachments_mend(const attachment_list *attachments, attachment_search *search, const progress_reporter *reporter,
                      sheaf_error **error);

#endif
