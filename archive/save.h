/* What saving shares with snapshots. */
#ifndef ARCHIVE_SAVE_H
#define ARCHIVE_SAVE_H

#include "archive/attached/attachment_review.h"
#include "catalog/manifest.h"
#include "object/attachment.h"
#include "object/save_set.h"

/* Fails on a bit that is no SHEAF_SAVE_ flag. */
bool check_save_flags(unsigned flags, sheaf_error **error);

/* It borrows the groups' shapes. */
sheaf_manifest *manifest_of_save_set(const save_set *saved, sheaf_error **error);

/* Adds them by rising id. */
bool attachments_of_save_set(const save_set *saved, attachment_list *attachments, sheaf_error **error);

typedef struct snapshot_facts {
    uint64_t moment;    /* see disk_state_moment */
    uint64_t position;  /* the history's that it holds, or 0 if that is none of them */
    bool is_rescued;    /* it left something out */
    bool is_incomplete; /* and it was not asked to rescue */
} snapshot_facts;

/* sheaf_doc_save_with. `snapshot` is NULL, unless `doc` was made from one. */
bool doc_save(sheaf_doc *doc, const sheaf_save_options *options, const snapshot_facts *snapshot, sheaf_error **error);

#endif
