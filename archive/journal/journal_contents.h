/* The bytes of a journal's attachments. Each lies once in its folder, named by its hash, unless the document's own file
 * has it. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_CONTENTS_H
#define ARCHIVE_JOURNAL_JOURNAL_CONTENTS_H

#include "archive/attached/attachment_review.h"
#include "archive/journal/journal_folder.h"
#include "base/cursor.h"
#include "catalog/builtin_module.h"

/* Start with the first three. The maps are sets of hashes. */
typedef struct content_store {
    const sheaf_allocator *allocator;
    const journal_folder *folder;
    bool syncs;
    hash_map in_own_file;
    hash_map borrowed, copied; /* those that the steps need from there, and from the folder */
    uint64_t copied_size;
} content_store;

void contents_free(content_store *store);

/* Says what the own file has now; `attachments` may be NULL for none. Where memory runs out, they are copied. */
void contents_note_own_file(content_store *store, const attachment_list *attachments);

/* Says that it may soon have only these. Gives whether it still has all that the steps need of it. */
bool contents_narrow_own_file(content_store *store, const attachment_list *attachments);

/* Before a new file of steps is written, and once that is in place. */
void contents_start_over(content_store *store);
void contents_remove_unused(const content_store *store);

/* Sees that the bytes can be found again, and adds what a step says of them. */
bool contents_add(content_store *store, const attached_bytes *bytes, buffer *out, sheaf_error **error);

/* ---- Reading ---- */

/* Start with the first two. */
typedef struct content_finder {
    const sheaf_allocator *allocator;
    const journal_folder *folder;
    hash_map blobs;      /* by their hashes; each holds a reference */
    shared_blob *lost;   /* stands for all that the journal should have, and does not */
    shared_blob *absent; /* for those that the document lacked as well */
} content_finder;

/* `own` is the document at the own path, or NULL. */
bool content_finder_start(content_finder *finder, const sheaf_doc *own, sheaf_error **error);
void content_finder_free(content_finder *finder);

/* Reads what contents_add wrote. The content is the finder's reference. */
bool content_finder_read(content_finder *finder, cursor *in, attached_bytes *bytes, sheaf_error **error);

#endif
