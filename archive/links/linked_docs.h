/* Following links, and the documents that this opens. */
#ifndef ARCHIVE_LINKS_LINKED_DOCS_H
#define ARCHIVE_LINKS_LINKED_DOCS_H

#include "archive/doc_file.h"

#include <sheaf/needs.h>

/* Sets the link's `path`, in the arena, to where it leads from the link folder, which may be NULL. Then it asks the
 * host, whose answer is in `place` and in that path. */
bool link_locate(sheaf_runtime *runtime, memory_arena *arena, const char *folder, sheaf_need *link,
                 sheaf_link_place *place, sheaf_error **error);

/* Why a link that was located has no path. */
const char *link_lack_of_path(const sheaf_need *link);

/* For a document that closes: those that it owns close with it, and one that owns it forgets it. */
void linked_docs_leave(doc_file *file);

#endif
