/* The last few bindings that had no hole, so that opening like documents again needs no planning. It holds no
 * module, and is cleared whenever the catalog changes or a module goes. It is used under the runtime's lock. */
#ifndef LOADER_LOAD_BIND_CACHE_H
#define LOADER_LOAD_BIND_CACHE_H

#include "catalog/plan.h"
#include "loader/lease.h"

enum {
    BIND_CACHE_SIZE = 8
};

typedef struct cached_binding {
    sheaf_manifest *manifest; /* counted, so that its address is not used again; NULL in an empty entry */
    unsigned flags;           /* SHEAF_OPEN_ */
    class_binding bound;
    VECTOR(const sheaf_module_info *) unwatched; /* files that can change without their search folder showing it */
} cached_binding;

typedef struct bind_cache {
    cached_binding entries[BIND_CACHE_SIZE];
    unsigned next; /* counts the additions; the entries give way in turn */
} bind_cache;

/* Gives `bound` an empty row for each shape, and no report. */
bool binding_start(class_binding *bound, const sheaf_allocator *allocator, const sheaf_manifest *manifest);

/* Whether the answer depends on nothing but the manifest, the flags and what is installed. */
bool bind_cache_applies(const bind_request *request);

/* Fills a binding that was just started; or returns false, and leaves it as it is. */
bool bind_cache_find(const bind_cache *cache, const bind_request *request, class_binding *bound);

/* Does nothing without memory. */
void bind_cache_add(bind_cache *cache, const bind_request *request, const class_binding *bound,
                    const load_plan *source_plan);

void bind_cache_clear(bind_cache *cache);

#endif
