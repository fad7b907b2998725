/* What saving shares with snapshots. */
#ifndef ARCHIVE_SAVE_H
#define ARCHIVE_SAVE_H

#include "catalog/manifest.h"
#include "object/attachment.h"
#include "object/save_set.h"

/* Fails on a bit that is no SHEAF_SAVE_ flag. */
bool check_save_flags(unsigned flags, sheaf_error **error);

/* It borrows the groups' shapes. */
sheaf_manifest *manifest_of_save_set(const save_set *saved, sheaf_error **error);

/* Visits the attachments by rising id, until `visit` fails. */
typedef bool attachment_fn(void *context, const sheaf_attachment *attachment, sheaf_error **error);
bool save_set_each_attachment(const save_set *saved, attachment_fn *visit, void *context, sheaf_error **error);

#endif
