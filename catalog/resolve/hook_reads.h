/* Whether a document has the versions of other classes that a migrate hook `.reads`. */
#ifndef CATALOG_RESOLVE_HOOK_READS_H
#define CATALOG_RESOLVE_HOOK_READS_H

#include "catalog/match.h"
#include "catalog/resolve/resolver.h"

/* A match knows only the class's own ancestry, and a hook may read any object of the document. Gives the match, or a
 * copy with that obstacle; NULL without memory. */
const shape_match *with_reads_checked(catalog_resolver *resolver, const shape_match *match);

#endif
