/* What is wrong among the installed modules, whatever the document. */
#include "base/text.h"
#include "catalog/findings.h"
#include "catalog/libraries/link_survey.h"
#include "catalog/report/cures.h"
#include "catalog/resolve/all_modules.h"
#include "catalog/resolve/class_node.h"
#include "catalog/resolve/imports.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"
#include "catalog/resolve/resolver.h"
#include "catalog/scan/strays.h"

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

/* Every file's own fault is told, whether or not it is the copy in use. */
static bool problem_is_told_by_file(const load_problem *problem, const sheaf_module_info *module)
{
    return module->fault[0] || (!problem->cause && problem->status == SHEAF_STATUS_UNLOADABLE);
}

static void find_unloadable(sheaf_findings *findings, catalog_resolver *resolver, const sheaf_module_info *module)
{
    const module_node *node = module_node_for(resolver, module);
    if (!node || (node->problem && problem_is_told_by_file(node->problem, module)))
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

/* ---- Rival extensions ---- */

typedef struct extension {
    const sheaf_module_info *module;
    class_key cls, protocol;
} extension;

static int key_order(class_key a, class_key b)
{
    int order = strcmp(a.name, b.name);
    if (order == 0)
        order = strcmp(a.module, b.module);
    return order ? order : strcmp(a.vendor, b.vendor);
}

static int subject_order(const extension *a, const extension *b)
{
    int order = key_order(a->cls, b->cls);
    return order ? order : key_order(a->protocol, b->protocol);
}

static int extension_order(const void *first, const void *second)
{
    const extension *a = *(const extension *const *)first, *b = *(const extension *const *)second;
    int order = subject_order(a, b);
    return order ? order : module_order(&a->module, &b->module);
}

typedef VECTOR(const extension *) extension_list;

static void add_extensions(catalog_resolver *resolver, const sheaf_module_info *module, extension_list *all)
{
    const module_node *node = module_node_for(resolver, module);
    for (size_t i = 0; node && !node->problem && i < module->declaration_count; i++) {
        const sheaf_declaration *declared = module->declarations[i];
        extension *found =
            declared->kind == SHEAF_RECORD_EXTENDS ? arena_new(&resolver->arena, 1, sizeof *found) : NULL;
        if (!found)
            continue;
        *found = (extension){module, node->planned.links[i].key, description_key_named(module, declared->name)};
        found->protocol.name = declared->name;
        ARENA_PUSH(&resolver->arena, *all, found);
    }
}

static void find_extension_clashes(sheaf_findings *findings, catalog_resolver *resolver, const module_list *modules)
{
    extension_list all = {0};
    EACH (module, *modules)
        add_extensions(resolver, *module, &all);
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, extension_order);
    for (size_t first = 0, end; first < all.count; first = end) {
        const extension *subject = all.items[first];
        module_list rivals = {0};
        for (end = first; end < all.count && subject_order(subject, all.items[end]) == 0; end++)
            ARENA_PUSH(&resolver->arena, rivals, all.items[end]->module);
        if (rivals.count > 1)
            findings_add(findings, SHEAF_FINDING_EXTENSION_CLASH, subject->cls.name, rivals.items, rivals.count,
                         "the class %s is given the protocol %s by %s; whoever imports from several sees only one",
                         subject->cls.name, subject->protocol.name, modules_text(resolver, &rivals));
    }
}

/* ---- Files ---- */

static void add_unloadable_file(sheaf_findings *findings, const sheaf_module_info *module, const char *words,
                                const char *cure)
{
    findings_add(findings, SHEAF_FINDING_UNLOADABLE, module->name[0] ? module->name : module->path, &module, 1,
                 "%s cannot be loaded: %s%s%s", module->path, words, cure[0] ? ". " : "", cure);
}

static bool is_installed(catalog_resolver *resolver, const char *name)
{
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_MODULE, name, strlen(name), &declarers);
    return declarers.count > 0;
}

/* A backup or a download beside the installed module is nothing wrong. */
static void find_strays(sheaf_findings *findings, catalog_resolver *resolver)
{
    memory_arena *arena = &resolver->arena;
    const stray_list *strays = strays_find(arena, resolver->catalog);
    if (!strays)
        return;
    EACH (each, strays->all) {
        const stray_module *stray = *each;
        if (stray->entry)
            add_unloadable_file(findings, stray->entry, stray->entry->fault, stray_cure(arena, stray, "it"));
        else if (!is_installed(resolver, stray->name))
            findings_add(findings, SHEAF_FINDING_UNLOADABLE, stray->name, NULL, 0, "%s. %s", stray_words(arena, stray),
                         stray_cure(arena, stray, "it"));
    }
}

typedef VECTOR(const link_lack *) lack_list;

/* A module may take libraries from those whose classes or tables it uses. */
static link_lack lack_after_its_bases(catalog_resolver *resolver, link_survey *survey, const sheaf_module_info *module)
{
    link_survey_rewind(survey);
    for (size_t i = 0; i < module->declaration_count; i++) {
        class_key key = description_key_named(module, module->declarations[i]->name);
        const sheaf_module_info *base =
            key.module[0] ? copy_in_use(copies_named(resolver, key.vendor, key.module)) : NULL;
        if (base && !base->fault[0] && !text_equal(base->name, module->name))
            link_survey_add(survey, base);
    }
    return link_survey_add(survey, module).lack;
}

static void find_faults(sheaf_findings *findings, catalog_resolver *resolver, link_survey *survey, lack_list *lacks)
{
    module_list all = every_module(resolver);
    EACH (each, all) {
        const sheaf_module_info *module = *each;
        if (module->name[0] && module->fault[0])
            add_unloadable_file(findings, module, module->fault, cure_for_fault(&resolver->arena, module, "it"));
        if (module->fault[0] || !link_survey_applies(resolver->catalog))
            continue;
        link_survey_rewind(survey);
        link_lack lack = link_survey_add(survey, module).lack;
        if (!lack.module || !lack_after_its_bases(resolver, survey, module).module)
            continue;
        add_unloadable_file(findings, module, lack.words, lack.cure);
        const link_lack *kept = arena_copy(&resolver->arena, &lack, 1, sizeof lack);
        if (kept)
            ARENA_PUSH(&resolver->arena, *lacks, kept);
    }
}

static void find_library_clashes(sheaf_findings *findings, link_survey *survey, const module_list *modules)
{
    link_survey_rewind(survey);
    EACH (module, *modules) {
        if ((*module)->fault[0])
            continue;
        link_verdict verdict = link_survey_add(survey, *module);
        EACH (each, verdict.clashes) {
            const library_clash *clash = *each;
            const sheaf_module_info *both[] = {*module, clash->bringer};
            findings_add(findings, SHEAF_FINDING_LIBRARY_CLASH, clash->own->name, both, clash->bringer ? 2 : 1,
                         "the library %s is %s for %s and another, %s, for %s; both get the one that is loaded first",
                         clash->own->name, clash->own->path, (*module)->name, clash->other,
                         clash->bringer ? clash->bringer->name : "the application");
        }
    }
}

sheaf_findings *sheaf_catalog_conflicts(sheaf_catalog *catalog, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    sheaf_findings findings = {0};
    link_survey survey;
    link_survey_begin(&survey, catalog);
    lack_list lacks = {0};
    find_faults(&findings, resolver, &survey, &lacks);
    find_strays(&findings, resolver);
    resolver->choices.lacks = lacks.items;
    resolver->choices.lack_count = lacks.count;

    module_list modules = modules_in_use(resolver);
    class_list classes = classes_of(resolver, &modules);
    find_class_clashes(&findings, resolver, &classes);
    EACH (cls, classes) /* for find_unmet_import, this notes which absent modules are subclassed */
        class_node_for(resolver, *cls);
    hash_map checked = {0};
    EACH (module, modules)
        examine_module(&findings, resolver, &checked, *module);
    hash_map_free(&resolver->arena.allocator, &checked);
    find_extension_clashes(&findings, resolver, &modules);
    if (link_survey_applies(catalog))
        find_library_clashes(&findings, &survey, &modules);

    findings.arena.failed |= resolver->arena.failed || survey.arena.failed;
    link_survey_end(&survey);
    resolver_free(resolver);
    return findings_finish(&findings, error);
}
