#include "catalog/resolve/problem.h"

#include "catalog/report.h"
#include "catalog/report/cures.h"
#include "catalog/resolve/absent_module.h"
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
    /* These keep their status, because it tells the user that a preference, a policy or another try is the cure. */
    bool is_matter_of_choice = cause->status == SHEAF_STATUS_CONFLICT || cause->status == SHEAF_STATUS_FORBIDDEN ||
                               cause->status == SHEAF_STATUS_FAILED;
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
    problem->faulty = module;
    return problem;
}

load_problem *problem_of_lack(catalog_resolver *resolver, const link_lack *lack, module_copies *copies)
{
    const char *words = arena_printf(&resolver->arena, "%s cannot be loaded: %s", lack->module->path, lack->words);
    load_problem *problem = problem_new(resolver, SHEAF_STATUS_UNLOADABLE, copies, words);
    problem->cure = arena_strdup(&resolver->arena, lack->cure);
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

/* "Gear 1.0.0 from URL". A document has a version and an address only for the class's own module. */
static const char *release_needed(memory_arena *arena, const sheaf_report_class *entry)
{
    if (!identity_is(entry->needs, entry->vendor, entry->module))
        return entry->needs[0] ? entry->needs : "it";
    return arena_printf(arena, "%s%s%s%s%s", entry->module, entry->version[0] ? " " : "", entry->version,
                        entry->url[0] ? " from " : "", entry->url);
}

static const char *cure_for_problem(memory_arena *arena, const load_problem *root, const char *release)
{
    if (root->cure)
        return arena_strdup(arena, root->cure);
    return root->faulty ? cure_for_fault(arena, root->faulty, release) : "";
}

void report_problem(catalog_resolver *resolver, sheaf_report *report, size_t index, const load_problem *problem)
{
    const load_problem *root = problem_root(problem);
    sheaf_report_class *entry = &report->classes[index];
    if (root->needs)
        entry->needs = identity_text(&report->arena, root->needs->vendor, root->needs->name);
    const char *release = release_needed(&resolver->arena, entry);
    absence_hint hint = explain_absent_module(resolver, root->needs, release);
    report_set(report, index, hint.is_damaged ? SHEAF_STATUS_UNLOADABLE : problem->status, "%s%s",
               problem_text(resolver, problem), hint.words);
    entry->cure = hint.cure ? arena_strdup(&report->arena, hint.cure) : cure_for_problem(&report->arena, root, release);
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
    const char *cure = cure_for_problem(&resolver->arena, problem_root(problem), "it");
    sheaf_code code = problem->status == SHEAF_STATUS_MISSING ? SHEAF_ERROR_NOT_FOUND : SHEAF_ERROR_UNRESOLVED;
    if (resolver->arena.failed)
        fail_memory(error);
    else
        fail(error, code, "%s%s%s%s%s", words, candidates[0] ? ": " : "", candidates, cure[0] ? ". " : "", cure);
}
