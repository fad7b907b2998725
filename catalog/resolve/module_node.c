/* Whether a module can be loaded: its own faults, the structs that it shares, and its imports. */
#include "base/text.h"
#include "catalog/resolve/resolver.h"

static module_node *enlist(resolver *work, const sheaf_module_info *module)
{
    module_node *node = hash_map_get(&work->modules, (uintptr_t)module);
    if (node)
        return node;
    plan_link *links = arena_new(&work->arena, module->declaration_count, sizeof *links);
    node = links ? resolver_remember(work, &work->modules, (uintptr_t)module, sizeof *node) : NULL;
    if (!node)
        return NULL;
    node->planned = (plan_module){.info = module, .links = links, .needed_for = ""};
    node->kin = family_of(work, module);
    for (size_t i = 0; i < module->declaration_count; i++)
        links[i].key = (class_key){"", "", ""};
    ARENA_PUSH(&work->arena, work->nodes, node);
    return node;
}

/* Protocols and tables may grow, so only the sizes of classes and value structs count. */
const char *layout_difference(memory_arena *arena, const sheaf_declaration *shared, const sheaf_module_info *provider,
                              const sheaf_class_info *cls)
{
    const sheaf_declaration *theirs =
        info_declaration(provider, SHEAF_RECORD_SHARED, cls ? cls->name : shared->name, "");
    if (theirs && theirs->layout != shared->layout)
        return arena_printf(arena, "layout %u of %s, and %s %s has layout %u", shared->layout, shared->name,
                            provider->name, provider->version, theirs->layout);
    cls = cls ? cls : info_struct(provider, shared->name);
    if (cls && (cls->size != shared->size || cls->alignment != shared->alignment))
        return arena_printf(arena, "a struct %s of %zu bytes aligned to %zu, and that of %s %s has %zu aligned to %zu",
                            shared->name, shared->size, shared->alignment, provider->name, provider->version, cls->size,
                            cls->alignment);
    return NULL;
}

static void link_shared(resolver *work, module_node *node, const sheaf_declaration *shared)
{
    const sheaf_module_info *module = node->planned.info;
    class_key *key = &node->planned.links[shared->index].key;
    *key = info_key_named(module, shared->name);
    if (text_equal(key->module, module->name) && text_equal(key->vendor, module->vendor))
        return;
    if (info_declaration(module, SHEAF_RECORD_IMPORT, shared->name, ""))
        return; /* its exporter is chosen by the layout */
    const sheaf_class_info *cls = find_class(work, &(class_query){.key = *key, .was = ""}, NULL);
    const sheaf_module_info *provider = cls ? cls->module : family_copy(family_named(work, key->vendor, key->module));
    if (cls)
        *key = info_class_key(cls);
    const char *difference =
        provider && !provider->fault[0] ? layout_difference(&work->arena, shared, provider, cls) : NULL;
    /* A running host is what it is: the module that disagrees with it is the one to refuse. */
    if (!difference || node->problem || info_is_resident(module))
        return;
    problem *cause = problem_new(work, SHEAF_STATUS_UNLOADABLE, family_of(work, provider), "");
    cause->needs = node->kin;
    node->problem = problem_because(work, cause, node->kin,
                                    arena_printf(&work->arena, "%s was built against %s", module->path, difference));
}

static void refuse_import(resolver *work, module_node *node, const sheaf_declaration *import, const problem *why)
{
    node->planned.links[import->index].exporter = NULL;
    if (!import->optional && !node->problem)
        node->problem = problem_because(work, why, node->kin, import_words(work, node->planned.info->name, import));
}

static void link_import(resolver *work, module_node *node, const sheaf_declaration *import)
{
    const problem *why = NULL;
    const sheaf_module_info *module = find_exporter(work, node->planned.info, import, &why);
    if (module)
        node->planned.links[import->index].exporter = (const plan_module *)enlist(work, module);
    else if (!import_is_presumed(work, import, why))
        refuse_import(work, node, import, why);
}

static void link_module(resolver *work, module_node *node)
{
    const sheaf_module_info *module = node->planned.info;
    if (module->fault[0]) {
        node->problem = fault_of(work, module, node->kin);
        return;
    }
    if (module->origin == SHEAF_ORIGIN_SOURCE && !work->catalog->allows_sources && !work->compares)
        node->problem = problem_new(work, SHEAF_STATUS_FORBIDDEN, node->kin,
                                    arena_printf(&work->arena,
                                                 "%s has to be compiled first, and the application does not allow that",
                                                 module->path));
    for (size_t i = 0; i < module->declaration_count; i++) { /* the shared structs come first */
        const sheaf_declaration *declared = module->declarations[i];
        if (declared->kind == SHEAF_RECORD_SHARED)
            link_shared(work, node, declared);
        else if (declared->kind == SHEAF_RECORD_EXTENDS)
            node->planned.links[i].key = key_in(node, declared->owner);
        else if (declared->kind == SHEAF_RECORD_IMPORT && module->origin != SHEAF_ORIGIN_HOST)
            link_import(work, node, declared); /* a host's are filled by the runtime that it is a module of */
    }
}

class_key key_in(const module_node *node, const char *name)
{
    const sheaf_module_info *module = node->planned.info;
    const sheaf_declaration *shared = info_declaration(module, SHEAF_RECORD_SHARED, name, "");
    return shared ? node->planned.links[shared->index].key : info_key_named(module, name);
}

/* Whether an exporter's problem has just reached it. */
static bool inherit_problems(resolver *work, module_node *node)
{
    const sheaf_module_info *module = node->planned.info;
    const problem *before = node->problem;
    for (size_t i = 0; i < module->declaration_count; i++) {
        const module_node *exporter = (const module_node *)node->planned.links[i].exporter;
        if (exporter && exporter->problem)
            refuse_import(work, node, module->declarations[i], exporter->problem);
    }
    return node->problem != before;
}

module_node *module_node_for(resolver *work, const sheaf_module_info *module)
{
    size_t first = work->linked_count;
    module_node *node = enlist(work, module);
    while (work->linked_count < work->nodes.count)
        link_module(work, work->nodes.items[work->linked_count++]);
    /* Exporters mostly come after their importers; only cycles need more than one pass. */
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (size_t i = work->nodes.count; i-- > first;)
            spreading |= inherit_problems(work, work->nodes.items[i]);
    }
    return work->arena.failed ? NULL : node;
}
