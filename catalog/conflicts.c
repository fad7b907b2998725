/* What is wrong among the installed modules, whatever the document. */
#include "base/text.h"
#include "catalog/findings.h"
#include "catalog/resolve/all_modules.h"
#include "catalog/resolve/class_node.h"
#include "catalog/resolve/imports.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"
#include "catalog/resolve/resolver.h"

#include <stdlib.h>

static void find_class_clashes(sheaf_findings *findings, catalog_resolver *resolver, const class_list *classes)
{
    for (size_t first = 0, end; first < classes->count; first = end) {
        const char *name = classes->items[first]->name;
        module_list claimants = {0};
        for (end = first; end < classes->count && text_equal(classes->items[end]->name, name); end++)
            ARENA_PUSH(&resolver->arena, claimants, classes->items[end]->module);
        if (claimants.count > 1)
            findings_add(findings, SHEAF_FINDING_CLASS_CLASH, name, claimants.items, claimants.count,
                         "the class %s is claimed by %s%s", name, modules_text(resolver, &claimants),
                         claimants.items[0]->origin == SHEAF_ORIGIN_HOST ? "; the application's own stays" : "");
    }
}

/* `checked` holds the hashes of the tables that were looked at already, so that each clash is told once. */
static void find_export_clash(sheaf_findings *findings, catalog_resolver *resolver, hash_map *checked, const char *name)
{
    uint64_t hash = hash_text(0, name);
    if (hash_map_get(checked, hash))
        return;
    if (!resolver_new_in_map(resolver, checked, hash, 1))
        return;
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_TABLE, name, strlen(name), &declarers);
    module_list exporters = {0};
    EACH (copies, declarers) {
        const sheaf_module_info *module = copy_in_use(*copies);
        if (module && description_declaration(module, SHEAF_RECORD_EXPORT, name, ""))
            ARENA_PUSH(&resolver->arena, exporters, module);
    }
    if (exporters.count < 2)
        return;
    qsort(exporters.items, exporters.count, sizeof *exporters.items, module_order);
    findings_add(findings, SHEAF_FINDING_EXPORT_CLASH, name, exporters.items, exporters.count,
                 "the table %s is exported by %s", name, modules_text(resolver, &exporters));
}

/* Returns whether it has added a finding. */
static bool find_unmet_import(sheaf_findings *findings, catalog_resolver *resolver, const sheaf_module_info *module,
                              const sheaf_declaration *import)
{
    const load_problem *why;
    if (find_exporter(resolver, module, import, &why))
        return false;
    /* With no document to say which module is the host, an absent one counts as the host only if it is subclassed. */
    bool presumed = import_is_presumed(resolver, import, why);
    if (presumed && why->needs && why->needs->has_presumed_superclass)
        return false;
    findings_add(findings, SHEAF_FINDING_IMPORT, import->name, &module, 1, "%s; %s%s",
                 import_words(resolver, module->name, import), problem_text(resolver, why),
                 presumed ? " (the application, which was not read, may)" : "");
    return true;
}

static void find_unloadable(sheaf_findings *findings, catalog_resolver *resolver, const sheaf_module_info *module)
{
    const module_node *node = module_node_for(resolver, module);
    if (!node)
        return;
    if (node->problem) {
        findings_add(findings, SHEAF_FINDING_UNLOADABLE, module->name, &module, 1, "%s",
                     problem_text(resolver, node->problem));
        return;
    }
    for (size_t i = 0; i < module->class_count; i++) {
        const class_node *cls = class_node_for(resolver, module->classes[i]);
        if (cls && cls->problem)
            findings_add(findings, SHEAF_FINDING_UNLOADABLE, module->classes[i]->name, &module, 1, "%s",
                         problem_text(resolver, cls->problem));
    }
}

static void examine_module(sheaf_findings *findings, catalog_resolver *resolver, hash_map *checked,
                           const sheaf_module_info *module)
{
    bool lacks_import = false;
    for (size_t i = 0; i < module->declaration_count; i++) {
        const sheaf_declaration *declared = module->declarations[i];
        if (declared->kind == SHEAF_RECORD_EXPORT)
            find_export_clash(findings, resolver, checked, declared->name);
        else if (declared->kind == SHEAF_RECORD_IMPORT && !declared->optional)
            lacks_import |= find_unmet_import(findings, resolver, module, declared);
    }
    if (!lacks_import) /* or it would be told again, as the reason why the module cannot be loaded */
        find_unloadable(findings, resolver, module);
}

sheaf_findings *sheaf_catalog_conflicts(sheaf_catalog *catalog, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    sheaf_findings findings = {0};
    module_list modules = modules_in_use(resolver);
    class_list classes = classes_of(resolver, &modules);
    find_class_clashes(&findings, resolver, &classes);
    EACH (cls, classes) /* for find_unmet_import, this notes which absent modules are subclassed */
        class_node_for(resolver, *cls);
    hash_map checked = {0};
    EACH (module, modules)
        examine_module(&findings, resolver, &checked, *module);
    hash_map_free(&resolver->arena.allocator, &checked);
    findings.arena.failed |= resolver->arena.failed;
    resolver_free(resolver);
    return findings_finish(&findings, error);
}
