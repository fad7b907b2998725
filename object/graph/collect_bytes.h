/* The second half of a collection. */
#ifndef OBJECT_GRAPH_COLLECT_BYTES_H
#define OBJECT_GRAPH_COLLECT_BYTES_H

#include <sheaf/document.h>

/* Frees the strings and arrays that no slot and no checkpoint has. */
void collect_bytes(sheaf_doc *doc);

#endif
