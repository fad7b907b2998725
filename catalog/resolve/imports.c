/* Which module's table an import gets. The importer's search folder has a list of rules; the first rule under which
 * someone has the table decides. */
#include "base/text.h"
#include "catalog/records/version.h"
#include "catalog/resolve/resolver.h"

#define DEFAULT_RULES "host *"

typedef struct request {
    const sheaf_module_info *importer;
    const sheaf_declaration *import;
    family_list exporters;
} request;

static bool comes_from(const sheaf_module_info *module, const char *from)
{
    return !from[0] || module_answers_to(module->vendor, module->name, module->was, from);
}

static const sheaf_declaration *offer_of(const sheaf_module_info *module, const sheaf_declaration *import)
{
    return comes_from(module, import->from) ? info_declaration(module, SHEAF_RECORD_EXPORT, import->name, "") : NULL;
}

static bool same_layout(const sheaf_declaration *offer, const sheaf_declaration *import)
{
    return !offer->layout || !import->layout || offer->layout == import->layout;
}

static bool satisfies(const sheaf_module_info *module, const sheaf_declaration *import)
{
    const sheaf_declaration *offer = offer_of(module, import);
    if (!offer || !same_layout(offer, import))
        return false;
    return !import->version[0] ||
           version_serves(offer->version, import->exact ? offer->version : offer->compatible, import->version);
}

static bool rule_admits(const request *asked, const char *rule, size_t length, const sheaf_module_info *module)
{
    size_t source = strcspn(rule, ": ");
    if (source < length && !word_equal(rule + source + 1, length - source - 1, asked->import->name))
        return false;
    if (word_equal(rule, source, "host"))
        return module->origin == SHEAF_ORIGIN_HOST;
    if (word_equal(rule, source, "folder"))
        return description_of(module)->rank == description_of(asked->importer)->rank;
    if (word_equal(rule, source, "*"))
        return module->origin != SHEAF_ORIGIN_HOST;
    return word_equal(rule, source, description_of(module)->identity);
}

/* The copy in use if it will do, so that two versions are live only where they have to be. */
static const sheaf_module_info *copy_for(const request *asked, const char *rule, size_t length, const family *kin)
{
    for (size_t i = 0; i < kin->copies.count; i++) {
        const sheaf_module_info *copy = kin->copies.items[(kin->current + i) % kin->copies.count];
        if (satisfies(copy, asked->import) && rule_admits(asked, rule, length, copy))
            return copy;
    }
    for (size_t i = 0; i < kin->displaced.count; i++) {
        const sheaf_module_info *copy = kin->displaced.items[i];
        if (satisfies(copy, asked->import) && rule_admits(asked, rule, length, copy))
            return copy;
    }
    return NULL;
}

static const problem *explain_lack(resolver *work, const request *asked)
{
    memory_arena *arena = &work->arena;
    const sheaf_declaration *import = asked->import;
    const sheaf_module_info *nearest = NULL;
    EACH (kin, asked->exporters) {
        EACH (copy, (*kin)->copies) {
            if (satisfies(*copy, import))
                return problem_new(work, SHEAF_STATUS_FORBIDDEN, NULL,
                                   arena_printf(arena, "the application does not let modules in %s import it from %s",
                                                description_of(asked->importer)->folder, (*copy)->name));
            if (offer_of(*copy, import) && (!nearest || module_order(copy, &nearest) < 0))
                nearest = *copy;
        }
    }
    class_key from = class_key_in_module(arena, import->from, "");
    family *needed = nearest          ? family_of(work, nearest)
                     : from.vendor[0] ? family_named(work, from.vendor, from.module)
                                      : NULL;
    if (needed && !family_copy(needed) && needed->passed_over)
        return fault_of(work, needed->passed_over, needed);
    const sheaf_declaration *offer = nearest ? offer_of(nearest, import) : NULL;
    const char *words =
        !offer ? "no installed module exports it"
        : same_layout(offer, import)
            ? arena_printf(arena, "%s has version %s of it", nearest->name, offer->version)
            : arena_printf(arena, "%s has layout %u of it, not %u", nearest->name, offer->layout, import->layout);
    problem *made = problem_new(work, SHEAF_STATUS_MISSING, NULL, words);
    made->needs = needed;
    return made;
}

const sheaf_module_info *find_exporter(resolver *work, const sheaf_module_info *importer,
                                       const sheaf_declaration *import, const problem **why)
{
    request asked = {.importer = importer, .import = import};
    families_with(work, NAME_OF_TABLE, import->name, strlen(import->name), &asked.exporters);
    const char *rules =
        importer && description_of(importer)->imports[0] ? description_of(importer)->imports : DEFAULT_RULES;
    size_t length;
    for (const char *rule; (rule = words_next(&rules, &length));) {
        module_list offers = {0};
        EACH (kin, asked.exporters) {
            const sheaf_module_info *copy = copy_for(&asked, rule, length, *kin);
            if (copy)
                ARENA_PUSH(&work->arena, offers, copy);
        }
        size_t chosen = offers.count == 1 ? 0 : preferred_among(work, &offers);
        if (chosen < offers.count)
            return offers.items[chosen];
        if (offers.count > 1) {
            *why = conflict_among(work, &offers, NULL, "several modules export it");
            return NULL;
        }
    }
    *why = explain_lack(work, &asked);
    return NULL;
}

const char *import_words(resolver *work, const char *importer, const sheaf_declaration *import)
{
    return arena_printf(&work->arena, "%s imports %s%s%s%s%s%s", importer, import->name,
                        import->exact ? " exactly" : "", import->version[0] ? " " : "", import->version,
                        import->from[0] ? " from " : "", import->from);
}

bool import_is_presumed(resolver *work, const sheaf_declaration *import, const problem *why)
{
    if (work->compares)
        return !why->needs || !why->needs->is_pinned;
    return work->catalog->presumes_host && why->status == SHEAF_STATUS_MISSING &&
           (why->needs ? family_is_presumed(work, why->needs) : !import->from[0]);
}
