/* Putting what is needed in the order of loading, and the plans for one class, module or table. */
#include "catalog/report.h"
#include "catalog/resolve/resolver.h"

const problem *class_obstacle(resolver *work, class_node *node)
{
    const sheaf_class_info *cls = node->planned.info;
    if (node->problem || node->asked || !work->choices.allow || !cls)
        return node->problem ? node->problem : node->veto;
    node->asked = true;
    const problem *above = node->planned.super ? class_obstacle(work, (class_node *)node->planned.super) : NULL;
    if (!work->choices.allow(work->choices.context, cls->module->vendor, cls->module->name, cls->name))
        above = problem_new(work, SHEAF_STATUS_FORBIDDEN, NULL,
                            arena_printf(&work->arena, "the application does not allow %s here", cls->name));
    return node->veto = above;
}

static void reach(module_node *node, const module_node *by, const char *name)
{
    if (!node->reached && by) {
        node->planned.needed_by = &by->planned;
        node->planned.needed_for = name;
    }
    node->reached = true;
}

static void place_module(resolver *work, module_node *node)
{
    if (node->entered)
        return;
    node->entered = node->reached = true;
    const sheaf_module_info *module = node->planned.info;
    for (size_t i = 0; i < module->declaration_count; i++) {
        module_node *exporter = (module_node *)node->planned.links[i].exporter;
        if (exporter) {
            reach(exporter, node, module->declarations[i]->name);
            place_module(work, exporter);
        }
    }
    node->planned.index = work->made.modules.count;
    ARENA_PUSH(&work->arena, work->made.modules, &node->planned);
}

void place_class(resolver *work, class_node *node)
{
    module_node *module = (module_node *)node->planned.module;
    class_node *super = (class_node *)node->planned.super;
    if (node->placed)
        return;
    node->placed = module->reached = true;
    if (super && super->planned.info) {
        reach((module_node *)super->planned.module, module, super->planned.info->name);
        place_class(work, super);
    }
    place_module(work, module);
    node->planned.index = work->made.classes.count;
    ARENA_PUSH(&work->arena, work->made.classes, &node->planned);
}

void report_problem(resolver *work, sheaf_report *report, size_t index, const problem *trouble)
{
    report_set(report, index, trouble->status, "%s", problem_text(work, trouble));
    const problem *root = problem_root(trouble);
    sheaf_report_class *entry = &report->classes[index];
    if (root->needs)
        entry->needs = identity_text(&report->arena, root->needs->vendor, root->needs->name);
    sheaf_report_module *candidates = arena_new(&report->arena, root->candidates.count, sizeof *candidates);
    entry->candidates = candidates;
    EACH (module, root->candidates)
        if (candidates)
            candidates[entry->candidate_count++] = report_module(&report->arena, *module);
}

plan *resolver_finish(resolver *work, sheaf_error **error)
{
    if (!work->arena.failed)
        return &work->made;
    plan_free(&work->made);
    fail_memory(error);
    return NULL;
}

static void fail_class(resolver *work, class_key key, const sheaf_class_info *found, const problem *trouble,
                       sheaf_error **error)
{
    sheaf_report *report = report_for_class(key, found);
    if (report) {
        report_problem(work, report, 0, trouble);
        fail_report(error, report);
    } else {
        fail_memory(error);
    }
}

plan *plan_for_class(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *caller,
                     const char *name, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, choices, error);
    if (!work)
        return NULL;
    if (caller)
        resolver_pin(work, caller);
    class_query query = {.key = class_key_parse(&work->arena, name), .was = ""};
    if (caller && info_key_named(caller, name).name[0])
        query.key = info_key_named(caller, name);
    const sheaf_class_info *cls;
    const problem *trouble;
    class_node *node;
    do {
        trouble = NULL;
        cls = find_class(work, &query, &trouble);
        node = cls ? class_node_for(work, cls) : NULL;
        trouble = node ? node->problem : trouble;
        problem_blame(trouble);
    } while (resolver_try_other_copies(work));
    if (node && !work->arena.failed && !(trouble = class_obstacle(work, node))) {
        place_class(work, node);
        work->made.wanted_class = &node->planned;
    }
    if (!trouble || work->arena.failed)
        return resolver_finish(work, error);
    fail_class(work, query.key, cls, trouble, error);
    plan_free(&work->made);
    return NULL;
}

void fail_problem(resolver *work, const problem *trouble, sheaf_error **error)
{
    const char *words = problem_text(work, trouble),
               *candidates = modules_text(work, &problem_root(trouble)->candidates);
    if (work->arena.failed)
        fail_memory(error);
    else
        fail(error, trouble->status == SHEAF_STATUS_MISSING ? SHEAF_ERROR_NOT_FOUND : SHEAF_ERROR_UNRESOLVED, "%s%s%s",
             words, candidates[0] ? ": " : "", candidates);
}

/* Exactly one of these is given. */
typedef struct module_request {
    const char *name;
    const sheaf_module_info *copy;
    const sheaf_declaration *import;
} module_request;

static const sheaf_module_info *find_requested(resolver *work, module_request asked, const problem **why)
{
    if (!asked.import)
        return asked.copy ? asked.copy : find_module(work, asked.name, why);
    const sheaf_module_info *exporter = find_exporter(work, NULL, asked.import, why);
    if (!exporter) {
        problem *told = problem_because(work, *why, NULL, import_words(work, "the application", asked.import));
        told->status = (*why)->status;
        *why = told;
    }
    return exporter;
}

static plan *plan_one_module(sheaf_catalog *catalog, const plan_choices *choices, module_request asked,
                             sheaf_error **error)
{
    resolver *work = resolver_new(catalog, choices, error);
    if (!work)
        return NULL;
    if (asked.copy)
        resolver_pin(work, asked.copy);
    const problem *trouble;
    module_node *node;
    do {
        trouble = NULL;
        const sheaf_module_info *module = find_requested(work, asked, &trouble);
        node = module ? module_node_for(work, module) : NULL;
        trouble = node ? node->problem : trouble;
        problem_blame(trouble);
    } while (resolver_try_other_copies(work));
    if (node && !trouble) {
        place_module(work, node);
        work->made.wanted_module = &node->planned;
    }
    if (!trouble || work->arena.failed)
        return resolver_finish(work, error);
    fail_problem(work, trouble, error);
    plan_free(&work->made);
    return NULL;
}

plan *plan_for_module(sheaf_catalog *catalog, const plan_choices *choices, const char *name, sheaf_error **error)
{
    return plan_one_module(catalog, choices, (module_request){.name = name}, error);
}

plan *plan_for_copy(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_module_info *module,
                    sheaf_error **error)
{
    return plan_one_module(catalog, choices, (module_request){.copy = module}, error);
}

plan *plan_for_import(sheaf_catalog *catalog, const plan_choices *choices, const sheaf_declaration *import,
                      sheaf_error **error)
{
    sheaf_declaration whole = *import;
    whole.from = import->from ? import->from : "";
    whole.version = import->version ? import->version : "";
    return plan_one_module(catalog, choices, (module_request){.import = &whole}, error);
}
