/* What is wanted from a runtime, and planning it against what is installed at this moment. */
#ifndef LOADER_LOAD_PLANNING_H
#define LOADER_LOAD_PLANNING_H

#include "catalog/plan.h"
#include "loader/live/runtime_state.h"

typedef struct load_goal {
    /* Exactly one of these five is set. */
    const bind_request *request;
    const char *class_name, *module_name, *module_path;
    const sheaf_declaration *import;

    sheaf_module *caller;      /* the module that names the class; may be NULL */
    const loaded_list *pinned; /* used in place of what is installed; the last of one name wins. May be NULL. */
    const module_lease *lease; /* of the document that it is for; may be NULL */
} load_goal;

/* Looks at every file before it gives up, and lets the host's `missing` callback mend what is missing. */
load_plan *goal_plan(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error);

/* The pinned module, or the caller, that has this description; or NULL. */
sheaf_module *goal_find_pinned(const load_goal *goal, const sheaf_module_info *info);

#endif
