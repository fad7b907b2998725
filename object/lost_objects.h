/* A document's lost and found is the array with SHEAF_LOST_AND_FOUND_ID. A file needs nothing else to say so. */
#ifndef OBJECT_LOST_OBJECTS_H
#define OBJECT_LOST_OBJECTS_H

#include <sheaf/builtin.h>

/* Once a document is filled: makes that array, if it has one, its lost and found. */
void doc_find_lost_and_found(sheaf_doc *doc);

/* The one that it has, or a new one. */
sheaf_array *doc_make_lost_and_found(sheaf_doc *doc, sheaf_error **error);

#endif
