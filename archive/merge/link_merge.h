/* What a merge has to know of links, where its three documents lie in different folders. */
#ifndef ARCHIVE_MERGE_LINK_MERGE_H
#define ARCHIVE_MERGE_LINK_MERGE_H

#include "object/merge.h"

/* Sets the request's link folders. `is_guess` tells that nothing shows whether theirs belongs where it lies. */
bool merge_place_links(merge_request *request, bool *is_guess, sheaf_error **error);

/* Adds a caution to the result's report, if it has a path that rests on that guess. */
void merge_warn_of_guess(const merge_request *request, sheaf_doc *result);

#endif
