/* The documents that a command's operands name, or that lie anywhere below them. */
#ifndef CLI_DOCUMENTS_DOCUMENT_WALK_H
#define CLI_DOCUMENTS_DOCUMENT_WALK_H

#include "cli/command.h"

/* Gets either the document's manifest or why that cannot be read. Both last for the call, and `path` for good. */
typedef void document_fn(void *context, const char *path, const sheaf_manifest *manifest, const sheaf_error *error);

/* Visits each once, a folder's in the order of their names, and shows progress under `label`. Within folders it passes
 * over links, hidden names and files of other formats. Empty files come last, if a document had their extension. The
 * invocation must have its runtime. */
void each_document(command_invocation *invocation, const char *label, document_fn *visit, void *context);

#endif
