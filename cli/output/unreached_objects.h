/* The objects of a document that its root does not reach, and that the next save would therefore drop. */
#ifndef CLI_OUTPUT_UNREACHED_OBJECTS_H
#define CLI_OUTPUT_UNREACHED_OBJECTS_H

#include "cli/output/json.h"

/* Collects the document, and lists what went: {"id", "class"} for each, by id. NULL on an error. */
json_t *collect_unreached(sheaf_doc *doc, sheaf_error **error);

/* A caution that names the first few, unless the list is empty. */
void print_unreached(const json_t *unreached);

#endif
