#include "catalog/resolve/module_node.h"

#include "base/text.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/imports.h"
#include "catalog/resolve/module_copies.h"

/* A new node waits in `resolver->nodes` for link_module. NULL without memory. */
static module_node *find_or_add_node(catalog_resolver *resolver, const sheaf_module_info *module)
{
    module_node *node = hash_map_get(&resolver->modules, (uintptr_t)module);
    if (node)
        return node;
    plan_link *links = arena_new(&resolver->arena, module->declaration_count, sizeof *links);
    if (!links)
        return NULL;
    node = resolver_new_in_map(resolver, &resolver->modules, (uintptr_t)module, sizeof *node);
    if (!node)
        return NULL;
    node->planned = (plan_module){.info = module, .links = links, .needed_for = ""};
    node->copies = copies_of(resolver, module);
    for (size_t i = 0; i < module->declaration_count; i++)
        links[i].key = (class_key){"", "", ""};
    ARENA_PUSH(&resolver->arena, resolver->nodes, node);
    return node;
}

/* Protocols and tables may grow, so only the sizes of classes and value structs count. */
const char *layout_difference(memory_arena *arena, const sheaf_declaration *shared, const sheaf_module_info *provider,
                              const sheaf_class_info *cls)
{
    const sheaf_declaration *theirs =
        description_declaration(provider, SHEAF_RECORD_SHARED, cls ? cls->name : shared->name, "");
    if (theirs && !layouts_agree(theirs, shared))
        return arena_printf(arena, "layout %u of %s, and %s %s has layout %u", shared->layout, shared->name,
                            provider->name, provider->version, theirs->layout);
    if (!cls)
        cls = description_struct(provider, shared->name);
    if (cls && (cls->size != shared->size || cls->alignment != shared->alignment))
        return arena_printf(arena, "a struct %s of %zu bytes aligned to %zu, and that of %s %s has %zu aligned to %zu",
                            shared->name, shared->size, shared->alignment, provider->name, provider->version, cls->size,
                            cls->alignment);
    if (cls && class_data_size(cls) > shared_data_size(shared))
        return arena_printf(arena, "a struct %s whose members end at byte %zu, and in that of %s %s they end at %zu",
                            shared->name, shared_data_size(shared), provider->name, provider->version,
                            class_data_size(cls));
    return NULL;
}

static void link_shared(catalog_resolver *resolver, module_node *node, const sheaf_declaration *shared)
{
    const sheaf_module_info *module = node->planned.info;
    class_key *key = &node->planned.links[shared->index].key;
    *key = description_key_named(module, shared->name);
    if (text_equal(key->module, module->name) && text_equal(key->vendor, module->vendor))
        return;
    if (description_declaration(module, SHEAF_RECORD_IMPORT, shared->name, ""))
        return; /* find_exporter sees to a table's layout */
    const sheaf_class_info *cls = find_class_by_key(resolver, *key, NULL);
    const sheaf_module_info *provider;
    if (cls) {
        *key = key_of_class(cls);
        provider = cls->module;
    } else {
        provider = copy_in_use(copies_named(resolver, key->vendor, key->module));
    }
    /* A resident module is running already, so a disagreement with it counts only against the other side. */
    if (!provider || provider->fault[0] || node->problem || description_is_resident(module))
        return;
    const char *difference = layout_difference(&resolver->arena, shared, provider, cls);
    if (!difference)
        return;
    load_problem *cause = problem_new(resolver, SHEAF_STATUS_UNLOADABLE, copies_of(resolver, provider), "");
    cause->needs = node->copies;
    const char *words = arena_printf(&resolver->arena, "%s was built against %s", module->path, difference);
    node->problem = problem_because(resolver, cause, node->copies, words);
}

static void refuse_import(catalog_resolver *resolver, module_node *node, const sheaf_declaration *import,
                          const load_problem *why)
{
    node->planned.links[import->index].exporter = NULL;
    if (node->problem || (import->optional && !import_is_pinned(resolver, node->planned.info, import)))
        return;
    const char *words = import_words(resolver, node->planned.info->name, import);
    node->problem = problem_because(resolver, why, node->copies, words);
}

static void link_import(catalog_resolver *resolver, module_node *node, const sheaf_declaration *import)
{
    const load_problem *why = NULL;
    const sheaf_module_info *exporter = find_exporter(resolver, node->planned.info, import, &why);
    if (exporter)
        node->planned.links[import->index].exporter = (const plan_module *)find_or_add_node(resolver, exporter);
    else if (!import_is_presumed(resolver, import, why))
        refuse_import(resolver, node, import, why);
}

/* Or NULL. No other copy takes its place, since the user would then never hear of the crash. */
static const load_problem *problem_of_crash(catalog_resolver *resolver, const sheaf_module_info *module)
{
    const char *crash = crash_list_reason(&resolver->arena, resolver->choices.crashes, module);
    const char *words = crash ? crash : crash_list_refusal(&resolver->arena, resolver->choices.crashes, module);
    if (!words)
        return NULL;
    load_problem *problem = problem_new(resolver, crash ? SHEAF_STATUS_FAILED : SHEAF_STATUS_FORBIDDEN, NULL, words);
    problem->cure = crash_advice(&resolver->arena, module);
    return problem;
}

static void link_module(catalog_resolver *resolver, module_node *node)
{
    const sheaf_module_info *module = node->planned.info;
    if (module->fault[0]) {
        node->problem = problem_of_fault(resolver, module, node->copies);
        return;
    }
    for (size_t i = 0; i < resolver->choices.lack_count; i++)
        if (resolver->choices.lacks[i]->module == module)
            node->problem = problem_of_lack(resolver, resolver->choices.lacks[i], node->copies);
    if (module->origin == SHEAF_ORIGIN_SOURCE && !resolver->catalog->allows_sources && !resolver->is_lenient) {
        const char *words = arena_printf(
            &resolver->arena, "%s has to be compiled first, and the application does not allow that", module->path);
        load_problem *problem = problem_new(resolver, SHEAF_STATUS_FORBIDDEN, node->copies, words);
        problem->cure = arena_printf(&resolver->arena, "Install a compiled build of %s in place of %s.", module->name,
                                     module->path);
        node->problem = problem;
    }
    if (!node->problem && !resolver->choices.no_modules)
        node->problem = problem_of_crash(resolver, module);
    /* Declarations are sorted by kind, so the shared structs are linked before module_node_key needs them. */
    for (size_t i = 0; i < module->declaration_count; i++) {
        const sheaf_declaration *declared = module->declarations[i];
        if (declared->kind == SHEAF_RECORD_SHARED)
            link_shared(resolver, node, declared);
        else if (declared->kind == SHEAF_RECORD_EXTENDS)
            node->planned.links[i].key = module_node_key(node, declared->owner);
        else if (declared->kind == SHEAF_RECORD_IMPORT && module->origin != SHEAF_ORIGIN_HOST)
            link_import(resolver, node, declared); /* a host is running already, and nothing here fills its imports */
    }
}

class_key module_node_key(const module_node *node, const char *name)
{
    const sheaf_module_info *module = node->planned.info;
    const sheaf_declaration *shared = description_declaration(module, SHEAF_RECORD_SHARED, name, "");
    return shared ? node->planned.links[shared->index].key : description_key_named(module, name);
}

/* Refuses the imports whose exporters have problems. Returns whether that has given the node a problem. */
static bool inherit_problems(catalog_resolver *resolver, module_node *node)
{
    const sheaf_module_info *module = node->planned.info;
    const load_problem *before = node->problem;
    for (size_t i = 0; i < module->declaration_count; i++) {
        const module_node *exporter = (const module_node *)node->planned.links[i].exporter;
        if (exporter && exporter->problem)
            refuse_import(resolver, node, module->declarations[i], exporter->problem);
    }
    return node->problem != before;
}

module_node *module_node_for(catalog_resolver *resolver, const sheaf_module_info *module)
{
    size_t first_new = resolver->linked_count;
    module_node *node = find_or_add_node(resolver, module);
    while (resolver->linked_count < resolver->nodes.count)
        link_module(resolver, resolver->nodes.items[resolver->linked_count++]);
    /* Exporters mostly come after their importers, so going backwards, only cycles need more than one pass. */
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (size_t i = resolver->nodes.count; i-- > first_new;)
            spreading |= inherit_problems(resolver, resolver->nodes.items[i]);
    }
    return resolver->arena.failed ? NULL : node;
}
