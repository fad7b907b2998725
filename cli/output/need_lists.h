/* A document's links and requirements, as the commands show them. */
#ifndef CLI_OUTPUT_NEED_LISTS_H
#define CLI_OUTPUT_NEED_LISTS_H

#include "cli/output/json.h"

/* Whether none is known to be broken or missing. */
bool needs_are_ok(const sheaf_report *report);

/* Says how to have the links checked that lead out of the document's folder, if there are any. */
void advise_on_links(const sheaf_report *report);

/* Both add "needs" to an object, unless there are none. A report's have their state, path and reason too. */
void json_add_report_needs(json_t *object, const sheaf_report *report);
void json_add_manifest_needs(json_t *object, const sheaf_manifest *manifest);

/* Under a heading, unless there are none. */
void print_manifest_needs(const sheaf_manifest *manifest);

#endif
