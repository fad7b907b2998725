/* Telling whether a document, and an object in it, are the ones that a link was made to. */
#ifndef ARCHIVE_LINKS_DOC_IDENTITY_H
#define ARCHIVE_LINKS_DOC_IDENTITY_H

#include <sheaf/needs.h>

/* Both fail with SHEAF_ERROR_NOT_FOUND, in words that follow "the link is broken: ". */
bool link_check_identity(const sheaf_need *link, const sheaf_doc *doc, sheaf_error **error);
void *link_find_object(const sheaf_need *link, const sheaf_doc *doc, sheaf_error **error);

/* The first of those for a file, of which it reads as little as it can. */
bool link_check_identity_at(const sheaf_need *link, sheaf_runtime *runtime, const char *path, sheaf_error **error);

#endif
