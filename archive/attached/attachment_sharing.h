/* A zip stores equal bytes once. */
#ifndef ARCHIVE_ATTACHED_ATTACHMENT_SHARING_H
#define ARCHIVE_ATTACHED_ATTACHMENT_SHARING_H

#include "archive/attached/attachment_review.h"

/* Sets each one's `shares_with`: with `may_share`, to the first that has its bytes. They have been reviewed. */
bool attachments_share(const attachment_list *attachments, bool may_share, sheaf_error **error);

#endif
