/* Resolving: from what is wanted to what has to be loaded. No module's code runs. Any thread may plan. */
#ifndef CATALOG_PLAN_H
#define CATALOG_PLAN_H

#include "catalog/crashes.h"
#include "catalog/description.h"
#include "catalog/link_lack.h"
#include "catalog/manifest.h"
#include "catalog/match.h"

typedef struct plan_module plan_module;

/* What one of a module's declarations comes to. */
typedef struct plan_link {
    const plan_module *exporter; /* of a SHEAF_IMPORT; NULL if it is optional and nobody has the table */
    class_key key; /* the class that a SHEAF_SHARED names or a SHEAF_EXTENDS extends, which need not be installed */
} plan_link;

struct plan_module {
    const sheaf_module_info *info;
    size_t index;                 /* in the plan */
    plan_link *links;             /* one for each of `info->declarations` */
    const plan_module *needed_by; /* the importer or the subclass's module that first led here, or NULL */
    const char *needed_for;       /* the name of that table or class */
    bool is_inert;                /* it is known to have no constructor, and to need no library that is not loaded */
};

typedef struct plan_class {
    const sheaf_class_info *info;
    size_t index; /* in the plan */
    const plan_module *module;
    const struct plan_class *super;
    const sheaf_shape *shape;
} plan_class;

/* Only the classes that were asked for and their ancestors are in it: another class of the same module may need
 * other modules, and gets a plan of its own. All of it, descriptions and shapes too, lasts as long as the plan, which
 * holds its catalog. To keep less, use sheaf_module_info_ref and shape_copy. */
typedef struct load_plan {
    VECTOR(const plan_module *) modules; /* residents too; each after those that it needs, except in a cycle */
    VECTOR(const plan_class *) classes;  /* each after its superclass */
    const plan_class ***served;          /* for a manifest: by [shape][level], the class that serves it, or NULL */
    sheaf_report *report;                /* for a manifest; to take it, leave NULL here */
    const plan_class *wanted_class;      /* for plan_for_class */
    const plan_module *wanted_module;    /* for the others */
} load_plan;

/* The host's choices. Zeroed, there are none. */
typedef struct plan_choices {
    const sheaf_module_info *const *pinned; /* each is the only copy of its module, installed or not */
    size_t pinned_count;
    bool exact;      /* only the recorded versions of modules */
    bool no_modules; /* only resident modules */
    /* Asked once for each class that would be planned; may be NULL. */
    bool (*allow)(void *context, const char *vendor, const char *module, const char *class_name);
    void *context;
    const link_lack *const *lacks; /* the modules that the dynamic linker will refuse; plan_linkable sets these */
    size_t lack_count;
    const crash_list *crashes; /* of modules that are not to run; may be NULL, and need not outlast the planning */
} plan_choices;

/* Whether a stored reference may be gone once its object has been migrated. */
static inline bool field_is_consumed(const field_match *pair)
{
    return pair->fate == FIELD_DROPPED || pair->migrated;
}

/* Fails on a bit that is no SHEAF_OPEN_ flag. */
bool check_open_flags(unsigned flags, sheaf_error **error);

/* The choices that SHEAF_OPEN_ flags make. */
plan_choices plan_choices_for(unsigned open_flags);

/* Holes are in the report, and no error. For a class that is unavailable, its nearest ancestor that is available
 * is planned. */
load_plan *plan_for_manifest(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_manifest *manifest,
                             const char *document, sheaf_error **error);

/* `name` is "Class", "Module/Class" or "vendor/Module/Class"; `caller` may be NULL, and counts as pinned. A hole is a
 * SHEAF_ERROR_UNRESOLVED with a report of one class. */
load_plan *plan_for_class(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *caller,
                          const char *name, sheaf_error **error);

/* A module and what it imports: "Module" or "vendor/Module", or one particular copy. */
load_plan *plan_for_module(sheaf_catalog *catalog, const plan_choices *choices, const char *name, sheaf_error **error);
load_plan *plan_for_copy(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *module,
                         sheaf_error **error);

/* The exporter of a table, for a host that asks while it runs. `import` is a SHEAF_RECORD_IMPORT, of which `name`,
 * `from`, `version` and `exact` count. */
load_plan *plan_for_import(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_declaration *import,
                           sheaf_error **error);

/* How plan_linkable makes its plans. */
typedef struct plan_maker {
    load_plan *(*make)(const void *context, sheaf_catalog *catalog, const plan_choices *choices, sheaf_error **error);
    bool (*is_loaded)(const void *context, const sheaf_module_info *module); /* may be NULL */
    const void *context;
    bool will_load;   /* so what is in doubt can be left to the loading */
    bool runs_copies; /* of the modules' files, from memory */
} plan_maker;

/* The plans above go by descriptions alone. This also foresees what the dynamic linker will say of a plan's modules,
 * and plans again without those that it would refuse. */
load_plan *plan_linkable(sheaf_catalog *catalog, const plan_choices *choices, const plan_maker *maker,
                         sheaf_error **error);

/* plan_linkable with plan_for_manifest, for a check. `flags` are SHEAF_OPEN_. */
load_plan *plan_for_check(sheaf_catalog *catalog, const sheaf_manifest *manifest, const char *document, unsigned flags,
                          sheaf_error **error);

void plan_free(load_plan *finished);

#endif
