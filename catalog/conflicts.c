/* What is wrong among the installed modules, whatever the document. */
#include "base/text.h"
#include "catalog/report/findings.h"

#include <stdlib.h>

static void find_class_clashes(sheaf_findings *found, resolver *work, const class_list *classes)
{
    for (size_t first = 0, end; first < classes->count; first = end) {
        const char *name = classes->items[first]->name;
        module_list claimants = {0};
        for (end = first; end < classes->count && text_equal(classes->items[end]->name, name); end++)
            ARENA_PUSH(&work->arena, claimants, classes->items[end]->module);
        if (claimants.count > 1)
            findings_add(found, SHEAF_FINDING_CLASS_CLASH, name, claimants.items, claimants.count,
                         "the class %s is claimed by %s%s", name, modules_text(work, &claimants),
                         claimants.items[0]->origin == SHEAF_ORIGIN_HOST ? "; the application's own stays" : "");
    }
}

/* Each clash is told once: when its first exporter is looked at. */
static void find_export_clash(sheaf_findings *found, resolver *work, hash_map *told, const char *name)
{
    uint64_t hash = hash_text(0, name);
    if (hash_map_get(told, hash) || !resolver_remember(work, told, hash, 1))
        return;
    family_list families = {0};
    module_list exporters = {0};
    families_with(work, NAME_OF_TABLE, name, strlen(name), &families);
    EACH (kin, families)
        if (family_copy(*kin) && info_declaration(family_copy(*kin), SHEAF_RECORD_EXPORT, name, ""))
            ARENA_PUSH(&work->arena, exporters, family_copy(*kin));
    if (exporters.count < 2)
        return;
    qsort(exporters.items, exporters.count, sizeof *exporters.items, module_order);
    findings_add(found, SHEAF_FINDING_EXPORT_CLASH, name, exporters.items, exporters.count,
                 "the table %s is exported by %s", name, modules_text(work, &exporters));
}

/* Whether it has found the cause of the module's problem. */
static bool find_table_faults(sheaf_findings *found, resolver *work, hash_map *told, const sheaf_module_info *module)
{
    bool lacks = false;
    for (size_t i = 0; i < module->declaration_count; i++) {
        const sheaf_declaration *declared = module->declarations[i];
        if (declared->kind == SHEAF_RECORD_EXPORT)
            find_export_clash(found, work, told, declared->name);
        const problem *why;
        if (declared->kind != SHEAF_RECORD_IMPORT || declared->optional || find_exporter(work, module, declared, &why))
            continue;
        /* With no document to say who the host is, only its subclasses give it away. */
        bool presumed = import_is_presumed(work, declared, why);
        if (presumed && why->needs && why->needs->lends_classes)
            continue;
        findings_add(found, SHEAF_FINDING_IMPORT, declared->name, &module, 1, "%s; %s%s",
                     import_words(work, module->name, declared), problem_text(work, why),
                     presumed ? " (the application, which was not read, may)" : "");
        lacks = true;
    }
    return lacks;
}

static void find_unloadable(sheaf_findings *found, resolver *work, const sheaf_module_info *module)
{
    const module_node *node = module_node_for(work, module);
    if (node && node->problem)
        findings_add(found, SHEAF_FINDING_UNLOADABLE, module->name, &module, 1, "%s",
                     problem_text(work, node->problem));
    for (size_t i = 0; node && !node->problem && i < module->class_count; i++) {
        const class_node *cls = class_node_for(work, module->classes[i]);
        if (cls && cls->problem)
            findings_add(found, SHEAF_FINDING_UNLOADABLE, module->classes[i]->name, &module, 1, "%s",
                         problem_text(work, cls->problem));
    }
}

sheaf_findings *sheaf_catalog_conflicts(sheaf_catalog *catalog, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, NULL, error);
    if (!work)
        return NULL;
    sheaf_findings found = {0};
    module_list modules = modules_in_use(work);
    class_list classes = classes_of(work, &modules);
    find_class_clashes(&found, work, &classes);
    EACH (cls, classes)
        class_node_for(work, *cls);
    hash_map told = {0};
    EACH (module, modules)
        if (!find_table_faults(&found, work, &told, *module))
            find_unloadable(&found, work, *module);
    hash_map_free(&work->arena.allocator, &told);
    return findings_finish(&found, work, error);
}
