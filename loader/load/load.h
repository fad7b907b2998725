/* From a wish to running code: a question is planned, and the plan is carried out. */
#ifndef LOADER_LOAD_LOAD_H
#define LOADER_LOAD_LOAD_H

#include "loader/live/module.h"

/* ---- question.c ---- */

/* One of the first five says what is wanted. */
typedef struct question {
    const bind_request *request;
    const char *class_name, *module_name, *module_path;
    const sheaf_declaration *import;
    sheaf_module *caller;      /* for a class; may be NULL */
    const module_list *pinned; /* in place of what is installed; the last of one name wins. May be NULL. */
} question;

/* Looks at every file before it gives up, and lets the host mend what is missing. */
plan *question_plan(sheaf_runtime *runtime, const question *asked, sheaf_error **error);

/* The pinned module, or the caller, that has this description; or NULL. */
sheaf_module *question_pinned(const question *asked, const sheaf_module_info *info);

/* Plans and loads. The caller has to take hold of the result before the runtime is unlocked. */
sheaf_class *question_class(sheaf_runtime *runtime, const question *asked, sheaf_error **error);
sheaf_module *question_module(sheaf_runtime *runtime, const question *asked, sheaf_error **error);

/* ---- load.c ---- */

typedef struct load_step {
    sheaf_module *module; /* in use by this load; NULL until it is found or loaded */
    sheaf_module *candidate;
    sheaf_error *fault; /* why it cannot be loaded */
    sheaf_status status;
    checksum signed_sum; /* of its code, once it is allowed, if the host has trusted signers */
    bool fresh, allowed, gathered;
} load_step;

typedef struct load {
    sheaf_runtime *runtime;
    const question *asked;
    plan *plan;
    load_step *steps; /* one for each of the plan's modules */
    VECTOR(const plan_module *) group;
    uint64_t load_count;        /* the runtime's, when the steps last knew of all its modules */
    const plan_module *culprit; /* of the last failure; NULL if that was for want of memory */
} load;

/* Takes the plan always, and needs load_end only if it succeeds. */
bool load_begin(load *work, sheaf_runtime *runtime, const question *asked, plan *planned, sheaf_error **error);

/* With `unwind`, what it has loaded goes again. */
void load_end(load *work, bool unwind);

/* Puts to the host's policy all that a class needs and is not loaded. */
bool load_permit(load *work, const plan_class *planned);

/* With its imports; or its ancestors and their modules. */
sheaf_module *load_module(load *work, const plan_module *planned);
sheaf_class *load_class(load *work, const plan_class *planned);

/* The last failure, with the chain of imports that led there. */
bool load_explain(const load *work, sheaf_error **error);

/* Enters it in a report instead. False without memory. */
bool load_report(const load *work, sheaf_report *report, size_t index, sheaf_error **error);

/* ---- reuse.c ---- */

/* Gives each step without a module the loaded one that is exactly what was planned, if there is one. */
void load_find_live(load *work);

/* ---- lease.c ---- */

bool lease_hold_class(module_lease *lease, const sheaf_class *cls);

#endif
