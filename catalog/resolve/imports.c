#include "catalog/resolve/imports.h"

#include "base/text.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"

#define DEFAULT_RULES "host *"

typedef struct import_query {
    const sheaf_module_info *importer;
    const sheaf_declaration *import;
    copies_list exporters; /* the modules that may have a table of its name */
} import_query;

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
    return word_equal(rule, source, description_of(module)->identity);
}

/* It starts with the copy in use, so that two versions of a module are loaded only where they have to be. */
static const sheaf_module_info *copy_under_rule(const import_query *query, const char *rule, size_t length,
                                                const module_copies *copies)
{
    for (size_t i = 0; i < copies->ranked.count; i++) {
        const sheaf_module_info *copy = copies->ranked.items[(copies->current + i) % copies->ranked.count];
        if (satisfies_import(copy, query->import) && rule_admits(query, rule, length, copy))
            return copy;
    }
    EACH (copy, copies->displaced)
        if (satisfies_import(*copy, query->import) && rule_admits(query, rule, length, *copy))
            return *copy;
    return NULL;
}

/* `nearest` exports the table, though not as the import needs it; or is NULL. */
static const char *mismatch_words(memory_arena *arena, const sheaf_declaration *import,
                                  const sheaf_module_info *nearest)
{
    if (!nearest)
        return "no installed module exports it";
    const sheaf_declaration *export = export_for(nearest, import);
    if (layouts_agree(export, import))
        return arena_printf(arena, "%s has version %s of it", nearest->name, export->version);
    return arena_printf(arena, "%s has layout %u of it, not %u", nearest->name, export->layout, import->layout);
}

/* The module whose installing or updating would help, or NULL if that is not known. */
static module_copies *needed_exporter(catalog_resolver *resolver, const sheaf_declaration *import,
                                      const sheaf_module_info *nearest)
{
    if (nearest)
        return copies_of(resolver, nearest);
    class_key from = class_key_in_module(&resolver->arena, import->from, "");
    if (!from.vendor[0])
        return NULL;
    return copies_named(resolver, from.vendor, from.module);
}

static const load_problem *explain_lack(catalog_resolver *resolver, const import_query *query)
{
    memory_arena *arena = &resolver->arena;
    const sheaf_declaration *import = query->import;
    const sheaf_module_info *nearest = NULL;
    EACH (copies, query->exporters) {
        EACH (copy, (*copies)->ranked) {
            if (satisfies_import(*copy, import))
                return problem_new(resolver, SHEAF_STATUS_FORBIDDEN, NULL,
                                   arena_printf(arena, "the application does not let modules in %s import it from %s",
                                                description_of(query->importer)->folder, (*copy)->name));
            if (export_for(*copy, import) && (!nearest || module_order(copy, &nearest) < 0))
                nearest = *copy;
        }
    }
    module_copies *needed = needed_exporter(resolver, import, nearest);
    if (needed && !copy_in_use(needed) && needed->passed_over)
        return problem_of_fault(resolver, needed->passed_over, needed);
    load_problem *problem = problem_new(resolver, SHEAF_STATUS_MISSING, NULL, mismatch_words(arena, import, nearest));
    problem->needs = needed;
    return problem;
}

const sheaf_module_info *find_exporter(catalog_resolver *resolver, const sheaf_module_info *importer,
                                       const sheaf_declaration *import, const load_problem **why)
{
    import_query query = {.importer = importer, .import = import};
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
