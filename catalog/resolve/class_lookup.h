/* Which installed class a name means: the recorded module's, else that of a module with a claim to be its heir. */
#ifndef CATALOG_RESOLVE_CLASS_LOOKUP_H
#define CATALOG_RESOLVE_CLASS_LOOKUP_H

#include "catalog/resolve/resolver.h"

/* A class as a document, a declaration or a program names it. Parts of the key that are empty fit any. */
typedef struct class_query {
    class_key key;
    const char *was;
    const sheaf_shape *recorded; /* NULL if no document describes it */
} class_query;

/* If there is none, stores why in `why`, unless that is NULL. */
const sheaf_class_info *find_class(catalog_resolver *resolver, const class_query *query, const load_problem **why);

/* The same, where only the key is known. */
const sheaf_class_info *find_class_by_key(catalog_resolver *resolver, class_key key, const load_problem **why);

#endif
