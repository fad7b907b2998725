/* Choosing what to install for a document: the catalog checks it, something is fetched for the first hole, and so on
 * until there is no hole or nothing more to fetch. */
#ifndef CLI_DISTRIBUTION_INSTALL_DOCUMENT_NEEDS_H
#define CLI_DISTRIBUTION_INSTALL_DOCUMENT_NEEDS_H

#include "cli/distribution/install/install_selection.h"

/* Adds to the selection all that the document at `path` lacks. `flags` are those of sheaf_doc_open. */
bool select_for_document(install_selection *selection, const char *path, unsigned flags);

#endif
