/* A document's attachments, whose bytes the floor above reads from files and writes to them. */
#ifndef OBJECT_ATTACHMENT_H
#define OBJECT_ATTACHMENT_H

#include "catalog/builtin_module.h"
#include "catalog/findings.h"

bool object_is_attachment(const void *object);

/* NULL gives the first, and the last gives NULL. In a document that has just been filled, they come in the order in
 * which they were made. */
sheaf_attachment *doc_next_attachment(const sheaf_doc *doc, const sheaf_attachment *previous);

/* ---- Judging bytes by their checksum. `content` is not NULL. ---- */

/* Sets the state by what shows at once: whether they are there, their size, and whether they are a stub. Only those
 * that were damaged are read. Fails only when memory runs out. */
bool attached_bytes_glance(attached_bytes *bytes, sheaf_error **error);

/* Reads them all, sets the state, and gives them a checksum if they have none. With `accept`, any bytes that can be
 * read and are no stub get a new one. Fails only when memory runs out or `reporter`, which may be NULL, cancels. */
bool attached_bytes_examine(attached_bytes *bytes, bool accept, const progress_reporter *reporter, sheaf_error **error);

static inline bool attached_bytes_are_sound(const attached_bytes *bytes)
{
    return bytes->state == ATTACHMENT_WHOLE || bytes->state == ATTACHMENT_DIFFERENT;
}

static inline bool attached_bytes_are_lacking(const attached_bytes *bytes)
{
    return bytes->state == ATTACHMENT_ABSENT || bytes->state == ATTACHMENT_UNREADABLE;
}

/* Whether their state keeps a host from reading what is there. */
bool attached_bytes_are_withheld(const attached_bytes *bytes);

/* Adds a finding unless `bytes`, which are the attachment's or a copy of them, are whole. */
void attachment_report(const sheaf_attachment *attachment, const attached_bytes *bytes, sheaf_findings *findings);

/* Fails in the same words, as SHEAF_ERROR_DAMAGED. */
bool attachment_fail(const sheaf_attachment *attachment, const attached_bytes *bytes, sheaf_error **error);

#endif
