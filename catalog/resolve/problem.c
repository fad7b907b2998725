#include "catalog/resolve/problem.h"

#include "catalog/report.h"
#include "catalog/resolve/module_copies.h"

#include <stdlib.h>

load_problem *problem_new(catalog_resolver *resolver, sheaf_status status, module_copies *suspect, const char *words)
{
    load_problem *problem = arena_new(&resolver->arena, 1, sizeof *problem);
    if (!problem)
        problem = &resolver->no_memory;
    *problem = (load_problem){.status = status, .words = words, .suspect = suspect};
    return problem;
}

load_problem *problem_because(catalog_resolver *resolver, const load_problem *cause, module_copies *suspect,
                              const char *words)
{
    /* These two keep their status, because it tells the user that a preference or a policy is the cure. */
    bool is_matter_of_choice = cause->status == SHEAF_STATUS_CONFLICT || cause->status == SHEAF_STATUS_FORBIDDEN;
    sheaf_status status = is_matter_of_choice ? cause->status : SHEAF_STATUS_UNLOADABLE;
    load_problem *problem = problem_new(resolver, status, suspect, words);
    if (problem != &resolver->no_memory) /* which is used again, and could become its own cause */
        problem->cause = cause;
    return problem;
}

load_problem *problem_of_conflict(catalog_resolver *resolver, const module_list *candidates, module_copies *suspect,
                                  const char *words)
{
    load_problem *problem = problem_new(resolver, SHEAF_STATUS_CONFLICT, suspect, words);
    problem->candidates = *candidates;
    if (candidates->count > 1)
        qsort(candidates->items, candidates->count, sizeof *candidates->items, module_order);
    return problem;
}

load_problem *problem_of_fault(catalog_resolver *resolver, const sheaf_module_info *module, module_copies *copies)
{
    const char *words = arena_printf(&resolver->arena, "%s cannot be loaded: %s", module->path, module->fault);
    load_problem *problem = problem_new(resolver, SHEAF_STATUS_UNLOADABLE, copies, words);
    problem->needs = copies;
    return problem;
}

const load_problem *problem_root(const load_problem *problem)
{
    while (problem->cause)
        problem = problem->cause;
    return problem;
}

/* Only the suspect nearest to the root cause moves on, so that no module loses its best copy for another's fault. */
void problem_blame(const load_problem *problem)
{
    module_copies *to_move = NULL, *previous = NULL;
    for (; problem; problem = problem->cause) {
        module_copies *suspect = problem->suspect;
        if (!suspect || suspect == previous)
            continue;
        previous = suspect;
        suspect->holes++;
        if (copies_can_move_on(suspect))
            to_move = suspect;
    }
    if (to_move)
        to_move->should_move_on = true;
}

const char *problem_text(catalog_resolver *resolver, const load_problem *problem)
{
    buffer out = {.allocator = &resolver->arena.allocator};
    for (; problem; problem = problem->cause)
        if (problem->words[0])
            buffer_printf(&out, "%s%s", out.size ? "; " : "", problem->words);
    return resolver_keep_text(resolver, &out);
}

const char *modules_text(catalog_resolver *resolver, const module_list *modules)
{
    buffer out = {.allocator = &resolver->arena.allocator};
    EACH (module, *modules)
        buffer_printf(&out, "%s%s in %s", out.size ? ", " : "", description_of(*module)->identity,
                      (*module)->path[0] ? (*module)->path : "the application");
    return resolver_keep_text(resolver, &out);
}

void report_problem(catalog_resolver *resolver, sheaf_report *report, size_t index, const load_problem *problem)
{
    report_set(report, index, problem->status, "%s", problem_text(resolver, problem));
    const load_problem *root = problem_root(problem);
    sheaf_report_class *entry = &report->classes[index];
    if (root->needs)
        entry->needs = identity_text(&report->arena, root->needs->vendor, root->needs->name);
    sheaf_report_module *candidates = arena_new(&report->arena, root->candidates.count, sizeof *candidates);
    if (!candidates)
        return;
    entry->candidates = candidates;
    EACH (module, root->candidates)
        candidates[entry->candidate_count++] = report_module(&report->arena, *module);
}

void fail_problem(catalog_resolver *resolver, const load_problem *problem, sheaf_error **error)
{
    const char *words = problem_text(resolver, problem);
    const char *candidates = modules_text(resolver, &problem_root(problem)->candidates);
    sheaf_code code = problem->status == SHEAF_STATUS_MISSING ? SHEAF_ERROR_NOT_FOUND : SHEAF_ERROR_UNRESOLVED;
    if (resolver->arena.failed)
        fail_memory(error);
    else
        fail(error, code, "%s%s%s", words, candidates[0] ? ": " : "", candidates);
}
