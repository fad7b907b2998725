/* A resolver holds the state of one plan in the making. It works things out on demand and remembers them.
 *
 * It uses one copy of each module at a time, at first the best in search order. Each problem names the modules whose
 * other copies might not have it; resolver_try_other_copies moves on to those, and the caller asks again.
 * Once `arena.failed` is set the answers mean nothing, but they stay safe to follow. */
#ifndef CATALOG_RESOLVE_RESOLVER_H
#define CATALOG_RESOLVE_RESOLVER_H

#include "base/hash_map.h"
#include "catalog/plan.h"
#include "catalog/resolve/problem.h"
#include "catalog/scan/catalog.h"

struct catalog_resolver {
    load_plan result; /* first, so that plan_free can find the resolver */
    sheaf_catalog *catalog;
    plan_choices choices;
    const sheaf_manifest *manifest; /* the one that is being planned for, or NULL */
    memory_arena arena;
    hash_map copies;                    /* each module's module_copies, by the hash of vendor and name */
    hash_map modules, classes;          /* nodes, by the address of their descriptions */
    hash_map presumed;                  /* the nodes of presumed classes, by the hash of their names */
    hash_map searches;                  /* the results of resolver_search_manifest, by their subjects */
    VECTOR(struct module_node *) nodes; /* those of `modules`, in the order of their making */
    size_t linked_count;                /* of the nodes, those whose declarations have been resolved */
    size_t depth;                       /* of the ancestry that is being worked out */
    bool host_is_recorded;              /* the manifest says which module is the host */
    bool is_lenient;        /* nothing will be loaded, so superclasses and exporters that are absent are presumed */
    module_list pinned;     /* each is counted */
    load_problem no_memory; /* stands in for a problem that could not be allocated */
};

/* `choices` may be NULL. */
catalog_resolver *resolver_new(sheaf_catalog *catalog, const plan_choices *choices, sheaf_error **error);
void resolver_free(catalog_resolver *resolver);

/* Gives the plan, which then owns the resolver; or frees it if memory ran out. */
load_plan *resolver_finish(catalog_resolver *resolver, sheaf_error **error);

/* Makes it the only copy of its module. Call it before anything is worked out; an earlier pin gives way. */
void resolver_pin(catalog_resolver *resolver, const sheaf_module_info *module);

/* Moves each module that problem_blame has marked on to another copy. If any moved, all nodes are forgotten, and it
 * returns true. */
bool resolver_try_other_copies(catalog_resolver *resolver);

/* Allocates `size` zeroed bytes, and enters them in the map. NULL without memory. */
void *resolver_new_in_map(catalog_resolver *resolver, hash_map *map, uint64_t key, size_t size);

/* Searches once for each subject, so that many shapes which ask the same do not each go through all the others. The
 * result is forgotten with the nodes. */
typedef const shape_level *manifest_search_fn(catalog_resolver *resolver, const void *subject);
const shape_level *resolver_search_manifest(catalog_resolver *resolver, manifest_search_fn *search,
                                            const void *subject);

/* Moves a buffer's text into the arena. */
const char *resolver_keep_text(catalog_resolver *resolver, buffer *text);

#endif
