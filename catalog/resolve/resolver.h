/* The insides of resolving. A resolver works things out on demand and remembers them.
 *
 * It uses one copy of each module at a time, at first the best in search order. Each problem names the modules whose
 * other copies might not have it; resolver_try_other_copies moves on to those, and the work is done again.
 * Once `arena.failed` is set the answers mean nothing, but they stay safe to follow. */
#ifndef CATALOG_RESOLVE_RESOLVER_H
#define CATALOG_RESOLVE_RESOLVER_H

#include "base/hash_map.h"
#include "catalog/plan.h"
#include "catalog/scan/catalog.h"

typedef VECTOR(const sheaf_module_info *) module_list;

/* The copies of one module. */
typedef struct family {
    const char *vendor, *name;
    module_list copies;                   /* the best first */
    module_list displaced;                /* by a pin; an import that it cannot satisfy may still have them */
    const sheaf_module_info *passed_over; /* a file with its name that could not be read as a module */
    size_t current, best;
    size_t holes, fewest_holes; /* with the current copy, and with the best so far */
    bool accused, settled, is_pinned;
    bool lends_classes;                 /* it is presumed, and some module subclasses it */
    bool is_recorded, is_recorded_host; /* what the manifest says of it */
} family;

typedef struct problem {
    sheaf_status status;
    const char *words;           /* those of its cause follow */
    const struct problem *cause; /* which then gives `needs` and `candidates` */
    family *suspect;             /* may be NULL */
    family *needs;               /* whose installing or updating would help, or NULL */
    module_list candidates;
} problem;

typedef struct module_node {
    plan_module planned;
    family *kin;
    const problem *problem;
    bool reached, entered; /* while the plan is put in order */
} module_node;

typedef struct class_node {
    plan_class planned; /* of a class that is presumed to be the host's, only the shape */
    const problem *problem;
    const problem *veto; /* of the `allow` callback, once `asked` */
    bool building, asked, placed;
} class_node;

typedef struct resolver {
    plan made;
    sheaf_catalog *catalog;
    plan_choices choices;
    memory_arena arena;
    hash_map families;         /* by the hash of vendor and name */
    hash_map modules, classes; /* nodes, by the address of their descriptions */
    hash_map presumed;         /* class nodes, by the hash of their keys */
    VECTOR(module_node *) nodes;
    size_t linked_count; /* of the nodes */
    size_t depth;        /* of the ancestry that is being worked out */
    bool host_is_recorded;
    bool compares;    /* nothing will be loaded, so superclasses and exporters that are not installed are presumed */
    module_list held; /* what was pinned */
    problem no_memory;
} resolver;

/* ---- resolver.c ---- */

/* `choices` may be NULL. plan_free releases it. */
resolver *resolver_new(sheaf_catalog *catalog, const plan_choices *choices, sheaf_error **error);

/* Makes it the only copy of its module. Before anything is worked out; an earlier pin gives way. */
void resolver_pin(resolver *work, const sheaf_module_info *module);

/* A zeroed thing that is entered in a table; NULL without memory. */
void *resolver_remember(resolver *work, hash_map *map, uint64_t key, size_t size);

/* Moves a buffer's text into the pool. */
const char *resolver_keep(resolver *work, buffer *text);

/* Never NULL. */
problem *problem_new(resolver *work, sheaf_status status, family *suspect, const char *words);
problem *problem_because(resolver *work, const problem *cause, family *suspect, const char *words);
const problem *problem_root(const problem *trouble);
const char *problem_text(resolver *work, const problem *trouble); /* with its causes */

/* Counts a hole against the copies in use. */
void problem_blame(const problem *trouble);

/* Whether a blamed module has moved on to another copy, and all nodes are forgotten. */
bool resolver_try_other_copies(resolver *work);

/* ---- family.c ---- */

family *family_named(resolver *work, const char *vendor, const char *name); /* NULL without memory */
family *family_of(resolver *work, const sheaf_module_info *module);
const sheaf_module_info *family_copy(const family *kin); /* NULL if it has none, or is NULL */

/* Whether it is the host that a tool takes as present. */
bool family_is_presumed(const resolver *work, const family *kin);

typedef VECTOR(family *) family_list;

/* Adds the modules of which a copy may have the name. */
void families_with(resolver *work, name_space space, const char *name, size_t length, family_list *found);

/* The position of the one that the host prefers, or their count. */
size_t preferred_among(const resolver *work, const module_list *modules);

problem *conflict_among(resolver *work, const module_list *modules, family *suspect, const char *words);
problem *fault_of(resolver *work, const sheaf_module_info *module, family *kin);

/* "vendor/A in a.so, vendor/B in b.so" */
const char *modules_text(resolver *work, const module_list *modules);

/* By "Module" or "vendor/Module". */
const sheaf_module_info *find_module(resolver *work, const char *name, const problem **why);

/* ---- lookup.c ---- */

/* Whether two levels have one name, now or earlier. */
bool levels_correspond(const shape_level *a, const shape_level *b);

bool shape_has_counterpart(const sheaf_shape *shape, const shape_level *level);

/* The class that has, or had, the name or one of the earlier names. */
const sheaf_class_info *class_answering(const sheaf_module_info *module, const char *name, const char *was);

/* A class as a document, a declaration or a program names it. Parts of the key that are empty fit any. */
typedef struct class_query {
    class_key key;
    const char *was;
    const sheaf_shape *recorded; /* NULL if no document describes it */
} class_query;

/* If there is none, stores why in `why`, unless that is NULL. */
const sheaf_class_info *find_class(resolver *work, const class_query *query, const problem **why);

/* ---- imports.c ---- */

/* `importer` may be NULL for the host. */
const sheaf_module_info *find_exporter(resolver *work, const sheaf_module_info *importer,
                                       const sheaf_declaration *import, const problem **why);

/* "Gauges imports Geometry 2.0.0 from example.org/Maths" */
const char *import_words(resolver *work, const char *importer, const sheaf_declaration *import);

/* Whether an import that found no exporter could be from the host that a tool takes as present. */
bool import_is_presumed(resolver *work, const sheaf_declaration *import, const problem *why);

/* ---- module_node.c and class_node.c. These give NULL only without memory. ---- */

module_node *module_node_for(resolver *work, const sheaf_module_info *module);
class_node *class_node_for(resolver *work, const sheaf_class_info *cls);

/* The class that a name in the module's declarations means here. */
class_key key_in(const module_node *node, const char *name);

/* How what an includer saw differs from the provider's struct, or NULL. `cls` is NULL if it is no class. */
const char *layout_difference(memory_arena *arena, const sheaf_declaration *shared, const sheaf_module_info *provider,
                              const sheaf_class_info *cls);

bool class_implements(const plan_class *cls, const char *protocol); /* itself or by an ancestor */

/* Takes the class that `shape` describes as the host's. */
class_node *presume_class(resolver *work, const sheaf_shape *shape);

/* ---- plan.c ---- */

/* The class's problem, or the `allow` callback's refusal of it or an ancestor. */
const problem *class_obstacle(resolver *work, class_node *node);

/* Puts a class without a problem into the plan, after all that it needs. */
void place_class(resolver *work, class_node *node);

void report_problem(resolver *work, sheaf_report *report, size_t index, const problem *trouble);
void fail_problem(resolver *work, const problem *trouble, sheaf_error **error);

/* Gives the plan, or frees it if memory ran out. */
plan *resolver_finish(resolver *work, sheaf_error **error);

/* ---- verdict.c ---- */

typedef struct verdict {
    const sheaf_class_info *found; /* may be there despite a problem */
    class_node *node;              /* NULL if there is a problem, or the class is presumed */
    const problem *problem;
} verdict;

/* How a recorded class fares. */
verdict judge_shape(resolver *work, const sheaf_shape *recorded);
verdict judge_use(resolver *work, const shape_use *use); /* which also has to have objects */

/* Tells the resolver which modules the manifest knows, and which is the host. */
void note_providers(resolver *work, const sheaf_manifest *manifest);

/* ---- listing.c ---- */

/* Of each module the copy that is used: the first that can be loaded, or else the first. */
module_list modules_in_use(resolver *work);

typedef VECTOR(const sheaf_class_info *) class_list;
class_list classes_of(resolver *work, const module_list *modules); /* by name */

#endif
