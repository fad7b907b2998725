/* From a goal to running code: the goal is planned, and the plan is carried out. */
#ifndef LOADER_LOAD_LOAD_H
#define LOADER_LOAD_LOAD_H

#include "loader/load/planning.h"

/* The progress of one of the plan's modules. */
typedef struct load_step {
    sheaf_module *module;    /* in use by this load; NULL until it is found or loaded */
    sheaf_module *candidate; /* for load_reuse_modules: a loaded one that may do */
    sheaf_error *failure;    /* why it cannot be loaded */
    sheaf_status status;     /* the same, for a report */
    checksum signed_sum;     /* of its code, once it is allowed, if the host has trusted signers */
    bool is_new;             /* this load has mapped it */
    bool allowed;            /* the signers and the host's policy have accepted it */
    bool in_group;           /* set only while a group is being gathered */
} load_step;

typedef struct module_load {
    sheaf_runtime *runtime;
    const load_goal *goal;
    load_plan *plan;
    load_step *steps;                  /* one for each of the plan's modules */
    VECTOR(const plan_module *) group; /* those that are loading together now */
    uint64_t load_count;               /* the runtime's, when the steps last knew of all its modules */
    const plan_module *failed_module;  /* of the last failure; NULL if that was for want of memory */
} module_load;

static inline load_step *step_of(const module_load *load, const plan_module *planned)
{
    return &load->steps[planned->index];
}

/* Plans the goal. load_end is due only if it succeeds. */
bool load_begin(module_load *load, sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error);

/* Unless it `succeeded`, the modules that it has loaded go again. */
void load_end(module_load *load, bool succeeded);

/* Puts to the host's policy all that a class needs and is not loaded. See load_failure.h for why it failed. */
bool load_permit(module_load *load, const plan_class *planned);

/* Loads a class, its ancestors, their modules and what those import. See load_failure.h for why it failed. */
sheaf_class *load_class(module_load *load, const plan_class *planned);

/* A whole load, from load_begin to load_end. The caller has to take hold of the result before it unlocks the runtime.
 */
sheaf_class *goal_load_class(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error);
sheaf_module *goal_load_module(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error);

#endif
