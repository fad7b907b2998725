/* Finding the copies of a module, and the modules that declare a name. */
#ifndef CATALOG_RESOLVE_MODULE_COPIES_H
#define CATALOG_RESOLVE_MODULE_COPIES_H

#include "catalog/resolve/resolver.h"

/* The copies of one module, and how far the resolver has come in trying them. */
struct module_copies {
    const char *vendor, *name;
    module_list ranked;    /* the best first; empty if it is not installed */
    module_list displaced; /* by a pin or a named version; an import that `ranked` cannot satisfy may use them */
    const sheaf_module_info *passed_over; /* a file with its name that could not be read as a module */
    size_t current, holes;                /* the copy in use, and the problems that it has been blamed for */
    size_t best, fewest_holes;            /* the same for the best copy tried so far */
    bool should_move_on;                  /* the next copy is to be tried */
    bool all_were_tried;                  /* `current` is the best, and stays */
    bool is_pinned;                       /* see resolver_pin */
    bool has_presumed_superclass;         /* it is absent, and a class of it is presumed for a subclass's sake */
    bool is_recorded;                     /* the manifest names it */
    bool is_recorded_host;                /* the manifest names it as the host, and the host is presumed */
};

typedef VECTOR(module_copies *) copies_list;

/* These give NULL only without memory. */
module_copies *copies_named(catalog_resolver *resolver, const char *vendor, const char *name);
module_copies *copies_of(catalog_resolver *resolver, const sheaf_module_info *module);

/* NULL if there is no copy, or `copies` is NULL. */
const sheaf_module_info *copy_in_use(const module_copies *copies);

static inline bool copies_can_move_on(const module_copies *copies)
{
    return !copies->all_were_tried && copies->ranked.count > 1;
}

/* Whether this is the host that a tool takes as present without having read it. */
bool copies_are_presumed_host(const catalog_resolver *resolver, const module_copies *copies);

/* Adds to `found` each module of which some copy may declare the name. */
void collect_declarers(catalog_resolver *resolver, name_space space, const char *name, size_t length,
                       copies_list *found);

/* The one that the host prefers, or NULL. */
const sheaf_module_info *preferred_among(const catalog_resolver *resolver, const module_list *modules);

/* The same, but one that is alone needs no preference. */
const sheaf_module_info *only_or_preferred(const catalog_resolver *resolver, const module_list *modules);

/* If the key's module is "Module@1.2.0", takes the version off it, and leaves that module only its copies of that
 * version. Gives a problem if it has only others. Call it before any copy is tried. */
const load_problem *choose_version(catalog_resolver *resolver, class_key *key);

/* The copy in use of "Module" or "vendor/Module", perhaps with a version. If there is none, stores why. */
const sheaf_module_info *find_module_named(catalog_resolver *resolver, const char *name, const load_problem **why);

#endif
