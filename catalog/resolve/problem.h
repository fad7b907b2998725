/* Why a class or a module cannot be had: a chain of causes, with the modules that might be at fault. */
#ifndef CATALOG_RESOLVE_PROBLEM_H
#define CATALOG_RESOLVE_PROBLEM_H

#include "base/vector.h"
#include "catalog/link_lack.h"

typedef struct catalog_resolver catalog_resolver;
typedef struct module_copies module_copies;
typedef VECTOR(const sheaf_module_info *) module_list;

typedef struct load_problem {
    sheaf_status status;
    const char *words;                /* those of its cause follow */
    const struct load_problem *cause; /* the last of the chain has the `needs` and `candidates` that count */
    module_copies *suspect;           /* the module of which another copy might not have this problem, or NULL */
    module_copies *needs;             /* the module whose installing or updating would help, or NULL */
    module_list candidates;           /* those to pick from in a conflict */
    const char *cure;                 /* sentences, where installing `needs` is not the cure; or NULL */
    const sheaf_module_info *faulty;  /* the file whose fault it is, which decides the cure; or NULL */
} load_problem;

/* ---- Making problems. None of these returns NULL. ---- */

load_problem *problem_new(catalog_resolver *resolver, sheaf_status status, module_copies *suspect, const char *words);
load_problem *problem_because(catalog_resolver *resolver, const load_problem *cause, module_copies *suspect,
                              const char *words);

/* Sorts the candidates. */
load_problem *problem_of_conflict(catalog_resolver *resolver, const module_list *candidates, module_copies *suspect,
                                  const char *words);

/* For a module with a `fault`. `copies` are that module's, or NULL. */
load_problem *problem_of_fault(catalog_resolver *resolver, const sheaf_module_info *module, module_copies *copies);

/* For a module that the dynamic linker would refuse. */
load_problem *problem_of_lack(catalog_resolver *resolver, const link_lack *lack, module_copies *copies);

/* ---- Using them ---- */

const load_problem *problem_root(const load_problem *problem);

/* Counts a hole against each suspect's copy in use, and marks one for resolver_try_other_copies. Takes NULL. */
void problem_blame(const load_problem *problem);

/* Its words, and those of its causes. */
const char *problem_text(catalog_resolver *resolver, const load_problem *problem);

/* "vendor/A in a.so, vendor/B in b.so" */
const char *modules_text(catalog_resolver *resolver, const module_list *modules);

/* Makes a hole of the report's class at `index`. */
void report_problem(catalog_resolver *resolver, sheaf_report *report, size_t index, const load_problem *problem);

void fail_problem(catalog_resolver *resolver, const load_problem *problem, sheaf_error **error);

#endif
