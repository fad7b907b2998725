/* Which installed class a name means: the recorded module's, else that of a module with a claim to be its heir. */
#ifndef CATALOG_RESOLVE_CLASS_LOOKUP_H
#define CATALOG_RESOLVE_CLASS_LOOKUP_H

#include "catalog/resolve/resolver.h"

/* A class as a document, a declaration or a program names it. Parts of the key that are empty fit any. */
typedef struct class_query {
    class_key key;
    const char *was;
    const sheaf_shape *recorded; /* of the class or a subclass; NULL if no document describes it */
    size_t level_count;          /* those of `recorded` that are the class's */
    bool is_live;                /* as in shape_use */
} class_query;

/* If there is none, stores why in `why`, unless that is NULL. */
const sheaf_class_info *find_class(catalog_resolver *resolver, const class_query *query, const load_problem **why);

/* The same, where only the key is known. */
const sheaf_class_info *find_class_by_key(catalog_resolver *resolver, class_key key, const load_problem **why);

/* Whether `cls` stands in for the class of `key` only because its module has the same vendor: no module's `.was` and
 * no preference says so. */
bool is_presumed_heir(catalog_resolver *resolver, class_key key, const sheaf_class_info *cls);

/* Whether such a class may serve. It may not take live objects, nor those of a document that tells the two apart. */
bool may_presume_heir(catalog_resolver *resolver, const sheaf_class_info *cls, bool is_live);

#endif
