/* Finding a document's attachments, whose content the floor above reads from files and writes to them. An attachment
 * owns one reference to its `content`. */
#ifndef OBJECT_ATTACHMENT_H
#define OBJECT_ATTACHMENT_H

#include "catalog/builtin_module.h"

bool object_is_attachment(const void *object);

/* NULL gives the first, and the last gives NULL. In a document that has just been filled, they come in the order in
 * which they were made. */
sheaf_attachment *doc_next_attachment(const sheaf_doc *doc, const sheaf_attachment *previous);

#endif
