#include "catalog/resolve/imports.h"

#include "base/text.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"

#define DEFAULT_RULES "host *"

typedef struct import_query {
    const sheaf_module_info *importer;
    const sheaf_declaration *import;
    copies_list exporters;   /* the modules that may have a table of its name */
    const shape_level *pins; /* whose recorded imports alone may supply it; or NULL */
} import_query;

/* ---- What the document recorded ---- */

static bool is_module(const sheaf_provider *recorded, const sheaf_module_info *module)
{
    return text_equal(recorded->name, module->name) && text_equal(recorded->vendor, module->vendor);
}

static bool is_release(const sheaf_provider *recorded, const sheaf_module_info *module)
{
    return is_module(recorded, module) && text_equal(recorded->version, module->version);
}

/* How much a level's record tells of a module: most if that release provides it, less if it was imported, and least if
 * another release was. */
static int relevance(const shape_level *level, const sheaf_module_info *module)
{
    if (level->import_count == 0)
        return 0;
    if (is_release(&level->provider, module))
        return 3;
    bool is_named = is_module(&level->provider, module);
    for (size_t i = 0; i < level->import_count; i++) {
        if (is_release(&level->imports[i].exporter, module))
            return 2;
        is_named |= is_module(&level->imports[i].exporter, module);
    }
    return is_named;
}

static const shape_level *search_for_importer(catalog_resolver *resolver, const void *importer)
{
    const shape_level *best = NULL;
    int most = 0;
    EACH (use, resolver->manifest->uses) {
        for (const shape_level *level = use->shape->levels; level <= shape_class(use->shape); level++) {
            int found = relevance(level, importer);
            if (found > most) {
                most = found;
                best = level;
            }
        }
    }
    return best;
}

/* The level on which the importer's imports are recorded, or NULL. */
static const shape_level *record_of(catalog_resolver *resolver, const sheaf_module_info *importer)
{
    if (!importer || !resolver->manifest)
        return NULL;
    return resolver_search_manifest(resolver, search_for_importer, importer);
}

/* The next module after `*position` that supplied the table, or NULL. `record` may be NULL. */
static const sheaf_provider *next_supplier(const shape_level *record, const sheaf_declaration *import, size_t *position)
{
    while (record && *position < record->import_count) {
        const recorded_import *recorded = &record->imports[(*position)++];
        if (words_contain(recorded->tables, import->name))
            return &recorded->exporter;
    }
    return NULL;
}

bool import_is_pinned(catalog_resolver *resolver, const sheaf_module_info *importer, const sheaf_declaration *import)
{
    return resolver->choices.exact && next_supplier(record_of(resolver, importer), import, &(size_t){0});
}

/* What is part of the program cannot be had in another version. */
static bool pins_admit(const import_query *query, const sheaf_module_info *module)
{
    if (!query->pins || description_is_resident(module))
        return true;
    size_t position = 0;
    for (const sheaf_provider *supplier; (supplier = next_supplier(query->pins, query->import, &position));)
        if (is_release(supplier, module))
            return true;
    return false;
}

/* NULL if each release that supplied the table is installed. */
static const load_problem *explain_pin(catalog_resolver *resolver, const import_query *query)
{
    size_t position = 0;
    for (const sheaf_provider *wanted; (wanted = next_supplier(query->pins, query->import, &position));) {
        module_copies *copies = copies_named(resolver, wanted->vendor, wanted->name);
        if (!copies)
            return NULL;
        bool is_installed = false;
        EACH (copy, copies->ranked)
            is_installed |= is_release(wanted, *copy);
        if (is_installed)
            continue;
        const sheaf_module_info *other = copy_in_use(copies);
        load_problem *problem =
            problem_new(resolver, SHEAF_STATUS_MISSING, NULL,
                        arena_printf(&resolver->arena, "exactly %s %s is asked for, and %s is installed", wanted->name,
                                     wanted->version, other ? other->version : "none"));
        problem->needs = copies;
        return problem;
    }
    return NULL;
}

/* ---- Choosing ---- */

/* A rule is "SOURCE" or "SOURCE:Table"; see sheaf_search_add_path. */
static bool rule_admits(const import_query *query, const char *rule, size_t length, const sheaf_module_info *module)
{
    size_t source = strcspn(rule, ": ");
    if (source < length && !word_equal(rule + source + 1, length - source - 1, query->import->name))
        return false;
    if (word_equal(rule, source, "host"))
        return module->origin == SHEAF_ORIGIN_HOST;
    if (word_equal(rule, source, "folder"))
        return description_of(module)->rank == description_of(query->importer)->rank;
    if (word_equal(rule, source, "*"))
        return module->origin != SHEAF_ORIGIN_HOST;
    return word_names_release(rule, source, module->vendor, module->name, module->version);
}

static bool may_supply(const import_query *query, const char *rule, size_t length, const sheaf_module_info *copy)
{
    return satisfies_import(copy, query->import) && rule_admits(query, rule, length, copy) && pins_admit(query, copy);
}

/* It starts with the copy in use, so that two versions of a module are loaded only where they have to be. */
static const sheaf_module_info *copy_under_rule(const import_query *query, const char *rule, size_t length,
                                                const module_copies *copies)
{
    for (size_t i = 0; i < copies->ranked.count; i++) {
        const sheaf_module_info *copy = copies->ranked.items[(copies->current + i) % copies->ranked.count];
        if (may_supply(query, rule, length, copy))
            return copy;
    }
    EACH (copy, copies->displaced)
        if (may_supply(query, rule, length, *copy))
            return *copy;
    return NULL;
}

/* `module` exports the table, though not as the import needs it. */
static const char *mismatch_words(memory_arena *arena, const sheaf_declaration *import, const sheaf_module_info *module)
{
    const sheaf_declaration *export = export_for(module, import);
    if (!layouts_agree(export, import))
        return arena_printf(arena, "%s has layout %u of it, not %u", module->name, export->layout, import->layout);
    const char *why = "which is older";
    if (sheaf_version_compare(export->version, import->version) > 0)
        why = import->exact ? "which is newer"
                            : arena_printf(arena, "which serves nothing before %s", export->compatible);
    return arena_printf(arena, "%s has version %s of it, %s", module->name, export->version, why);
}

static const char *mismatches_words(catalog_resolver *resolver, const import_query *query)
{
    buffer words = {.allocator = &resolver->arena.allocator};
    EACH (copies, query->exporters)
        EACH (copy, (*copies)->ranked)
            if (export_for(*copy, query->import))
                buffer_printf(&words, "%s%s", words.size ? "; " : "",
                              mismatch_words(&resolver->arena, query->import, *copy));
    return resolver_keep_text(resolver, &words);
}

static const char *cure_for_mismatch(memory_arena *arena, const sheaf_declaration *import,
                                     const sheaf_module_info *nearest)
{
    if (!layouts_agree(export_for(nearest, import), import))
        return arena_printf(arena, "Install a release of %s that has layout %u of %s; it may lie beside the others.",
                            description_of(nearest)->identity, import->layout, import->name);
    return arena_printf(arena, "Install a release of %s that has %s %s%s; it may lie beside the others.",
                        description_of(nearest)->identity, import->name, import->version,
                        import->exact ? "" : ", or a later one that serves it");
}

/* The module whose installing or updating would help, or NULL if that is not known. */
static module_copies *needed_exporter(catalog_resolver *resolver, const import_query *query,
                                      const sheaf_module_info *nearest)
{
    if (nearest)
        return copies_of(resolver, nearest);
    class_key from = class_key_in_module(&resolver->arena, query->import->from, "");
    if (from.vendor[0])
        return copies_named(resolver, from.vendor, from.module);
    const sheaf_provider *supplier = next_supplier(record_of(resolver, query->importer), query->import, &(size_t){0});
    return supplier ? copies_named(resolver, supplier->vendor, supplier->name) : NULL;
}

static const load_problem *explain_lack(catalog_resolver *resolver, const import_query *query)
{
    memory_arena *arena = &resolver->arena;
    const sheaf_declaration *import = query->import;
    const sheaf_module_info *nearest = NULL;
    EACH (copies, query->exporters) {
        EACH (copy, (*copies)->ranked) {
            if (satisfies_import(*copy, import) && pins_admit(query, *copy))
                return problem_new(resolver, SHEAF_STATUS_FORBIDDEN, NULL,
                                   arena_printf(arena, "the application does not let modules in %s import it from %s",
                                                description_of(query->importer)->folder, (*copy)->name));
            if (export_for(*copy, import) && (!nearest || module_order(copy, &nearest) < 0))
                nearest = *copy;
        }
    }
    module_copies *needed = needed_exporter(resolver, query, nearest);
    if (needed && !copy_in_use(needed) && needed->passed_over)
        return problem_of_fault(resolver, needed->passed_over, needed);
    load_problem *problem = problem_new(resolver, SHEAF_STATUS_MISSING, NULL, "no installed module exports it");
    problem->needs = needed;
    if (nearest) {
        problem->words = mismatches_words(resolver, query);
        problem->cure = cure_for_mismatch(arena, import, nearest);
    }
    return problem;
}

const sheaf_module_info *find_exporter(catalog_resolver *resolver, const sheaf_module_info *importer,
                                       const sheaf_declaration *import, const load_problem **why)
{
    import_query query = {.importer = importer, .import = import};
    if (import_is_pinned(resolver, importer, import))
        query.pins = record_of(resolver, importer);
    collect_declarers(resolver, NAME_OF_TABLE, import->name, strlen(import->name), &query.exporters);
    const char *rules = DEFAULT_RULES;
    if (importer && description_of(importer)->imports[0])
        rules = description_of(importer)->imports;
    size_t length;
    for (const char *rule; (rule = words_next(&rules, &length));) {
        module_list admitted = {0};
        EACH (copies, query.exporters) {
            const sheaf_module_info *copy = copy_under_rule(&query, rule, length, *copies);
            if (copy)
                ARENA_PUSH(&resolver->arena, admitted, copy);
        }
        if (admitted.count == 0)
            continue;
        const sheaf_module_info *chosen = only_or_preferred(resolver, &admitted);
        if (!chosen)
            *why = problem_of_conflict(resolver, &admitted, NULL, "several modules export it");
        return chosen;
    }
    *why = explain_pin(resolver, &query);
    if (!*why)
        *why = explain_lack(resolver, &query);
    return NULL;
}

const char *import_words(catalog_resolver *resolver, const char *importer, const sheaf_declaration *import)
{
    return arena_printf(&resolver->arena, "%s imports %s%s%s%s%s%s", importer, import->name,
                        import->exact ? " exactly" : "", import->version[0] ? " " : "", import->version,
                        import->from[0] ? " from " : "", import->from);
}

bool import_is_presumed(catalog_resolver *resolver, const sheaf_declaration *import, const load_problem *why)
{
    if (resolver->is_lenient)
        return !why->needs || !why->needs->is_pinned;
    if (!resolver->catalog->presumes_host || why->status != SHEAF_STATUS_MISSING)
        return false;
    if (why->needs)
        return copies_are_presumed_host(resolver, why->needs);
    return !import->from[0];
}
