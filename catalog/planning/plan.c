/* The plans for one class, module or table. */
#include "catalog/plan.h"

#include "catalog/planning/load_order.h"
#include "catalog/report.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/imports.h"
#include "catalog/resolve/module_copies.h"

static void fail_class(catalog_resolver *resolver, class_key key, const sheaf_class_info *found,
                       const load_problem *problem, sheaf_error **error)
{
    sheaf_report *report = report_for_class(key, found);
    if (!report) {
        fail_memory(error);
        return;
    }
    report_problem(resolver, report, 0, problem);
    fail_report(error, report);
}

/* A name that the caller declares means what it says there. */
static class_key key_for_caller(memory_arena *arena, const sheaf_module_info *caller, const char *name)
{
    if (caller) {
        class_key declared = description_key_named(caller, name);
        if (declared.name[0])
            return declared;
    }
    return class_key_parse(arena, name);
}

load_plan *plan_for_class(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *caller,
                          const char *name, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, choices, error);
    if (!resolver)
        return NULL;
    if (caller)
        resolver_pin(resolver, caller);
    class_key key = key_for_caller(&resolver->arena, caller, name);
    const load_problem *lack = choose_version(resolver, &key);
    const sheaf_class_info *cls;
    const load_problem *problem;
    class_node *node;
    do {
        problem = lack;
        node = NULL;
        cls = lack ? NULL : find_class_by_key(resolver, key, &problem);
        if (cls)
            node = class_node_for(resolver, cls);
        if (node)
            problem = node->problem;
        problem_blame(problem);
    } while (resolver_try_other_copies(resolver));
    if (node && !resolver->arena.failed) {
        problem = class_problem_or_refusal(resolver, node);
        if (!problem) {
            plan_add_class(resolver, node);
            resolver->result.wanted_class = &node->planned;
        }
    }
    if (!problem || resolver->arena.failed)
        return resolver_finish(resolver, error);
    fail_class(resolver, key, cls, problem, error);
    resolver_free(resolver);
    return NULL;
}

/* Exactly one of these is given. */
typedef struct module_query {
    const char *name;
    const sheaf_module_info *copy;
    const sheaf_declaration *import;
} module_query;

static const sheaf_module_info *find_queried(catalog_resolver *resolver, module_query query, const load_problem **why)
{
    if (query.copy)
        return query.copy;
    if (!query.import)
        return find_module_named(resolver, query.name, why);
    const sheaf_module_info *exporter = find_exporter(resolver, NULL, query.import, why);
    if (exporter)
        return exporter;
    const char *words = import_words(resolver, "the application", query.import);
    load_problem *problem = problem_because(resolver, *why, NULL, words);
    problem->status = (*why)->status;
    *why = problem;
    return NULL;
}

static load_plan *plan_one_module(sheaf_catalog *catalog, const plan_choices *choices, module_query query,
                                  sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, choices, error);
    if (!resolver)
        return NULL;
    if (query.copy)
        resolver_pin(resolver, query.copy);
    const load_problem *problem;
    module_node *node;
    do {
        problem = NULL;
        node = NULL;
        const sheaf_module_info *module = find_queried(resolver, query, &problem);
        if (module)
            node = module_node_for(resolver, module);
        if (node)
            problem = node->problem;
        problem_blame(problem);
    } while (resolver_try_other_copies(resolver));
    if (node && !problem) {
        plan_add_module(resolver, node);
        resolver->result.wanted_module = &node->planned;
    }
    if (!problem || resolver->arena.failed)
        return resolver_finish(resolver, error);
    fail_problem(resolver, problem, error);
    resolver_free(resolver);
    return NULL;
}

load_plan *plan_for_module(sheaf_catalog *catalog, const plan_choices *choices, const char *name, sheaf_error **error)
{
    return plan_one_module(catalog, choices, (module_query){.name = name}, error);
}

load_plan *plan_for_copy(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *module,
                         sheaf_error **error)
{
    return plan_one_module(catalog, choices, (module_query){.copy = module}, error);
}

load_plan *plan_for_import(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_declaration *import,
                           sheaf_error **error)
{
    sheaf_declaration whole = *import;
    whole.from = import->from ? import->from : "";
    whole.version = import->version ? import->version : "";
    return plan_one_module(catalog, choices, (module_query){.import = &whole}, error);
}
