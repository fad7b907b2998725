/* Keeps the model in a Sheaf document. The document stays open from loading to saving, and so carries whatever
 * this program does not understand: the fields of its later versions, and the classes of plug-ins. */
#ifndef MIRROR_STORE_H
#define MIRROR_STORE_H

#include "tasks.h"

#include <sheaf/sheaf.h>

/* Fills the list. A file that does not exist yet gives an empty one. Close the result with sheaf_doc_close. */
sheaf_doc *store_load(const char *path, Task **list, sheaf_error **error);

bool store_save(sheaf_doc *doc, const char *path, Task *list, sheaf_error **error);

#endif
