#include "cli/distribution/install/document_needs.h"

#include "cli/allocation.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The classes, ancestors included, that a document had from one module. */
typedef struct recorded_classes {
    struct recorded_class {
        const sheaf_shape *shape;
        size_t generation;
    } * items;
    size_t count;
} recorded_classes;

static void add_classes_from(recorded_classes *classes, const sheaf_shape *shape, const char *identity)
{
    const sheaf_provider *provider;
    for (size_t generation = 0; (provider = sheaf_shape_provider(shape, generation)); generation++)
        if (!provider->is_host && strcmp(full_module_name(provider->vendor, provider->name), identity) == 0)
            PUSH(classes->items, classes->count, (struct recorded_class){shape, generation});
}

/* The sum of how well the offer, with its plug-ins, fits each. */
static size_t total_fit(const install_candidate *offer, const recorded_classes *classes)
{
    size_t total = 0;
    for (size_t i = 0; i < classes->count; i++) {
        sheaf_fit best = SHEAF_FIT_NONE;
        for (size_t k = 0; k < offer->modules.count; k++) {
            sheaf_fit fit =
                sheaf_fit_for_shape(offer->modules.items[k], classes->items[i].shape, classes->items[i].generation);
            best = MAX(best, fit);
        }
        total += best;
    }
    return total;
}

/* 0 if the offer does nothing for the hole. */
static size_t offer_score(const install_candidate *offer, const char *needed, const recorded_classes *of_hole,
                          const recorded_classes *of_document)
{
    if (of_hole->count > 0)
        return total_fit(offer, of_hole) > 0 ? total_fit(offer, of_document) : 0;
    /* The module is needed for something else than these classes, such as a table, so only its name can tell. */
    return sheaf_module_info_is_named(candidate_module(offer), needed) ? 1 + total_fit(offer, of_document) : 0;
}

/* Of the offers that help `shape`, the first that supplies most of what the document had from the module `needed`.
 * NULL if there is none. */
static const install_candidate *best_offer_for_hole(const candidate_pool *pool, const sheaf_manifest *manifest,
                                                    const sheaf_shape *shape, const char *needed)
{
    recorded_classes of_hole = {0}, of_document = {0};
    add_classes_from(&of_hole, shape, needed);
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++)
        add_classes_from(&of_document, sheaf_manifest_shape(manifest, i), needed);
    const install_candidate *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < pool->offers.count; i++) {
        const install_candidate *offer = pool->offers.items[i];
        size_t score = offer_score(offer, needed, &of_hole, &of_document);
        if (score > best_score && !candidate_of_release(&pool->installed, offer)) {
            best = offer;
            best_score = score;
        }
    }
    free(of_hole.items);
    free(of_document.items);
    return best;
}

/* Fetches what a candidate needs, and selects nothing: it may turn out not to serve. */
static bool stage_needs(candidate_pool *pool, const install_candidate *candidate, bool repairs)
{
    install_selection discarded = {.pool = pool, .is_for_document = true, .repairs = repairs};
    bool ok = select_with_needs(&discarded, candidate);
    selection_free(&discarded);
    return ok;
}

/* The first that has the recorded release, as its own module or as a plug-in. */
static const install_candidate *candidate_providing(const candidate_list *list, const sheaf_provider *provider)
{
    const char *name = format("%s@%s", full_module_name(provider->vendor, provider->name), provider->version);
    for (size_t i = 0; i < list->count; i++)
        for (size_t k = 0; k < list->items[i]->modules.count; k++)
            if (is_release_named(list->items[i]->modules.items[k], name))
                return list->items[i];
    return NULL;
}

/* It is no failure if nobody has it: the report will say whether that matters. */
static bool stage_recorded(candidate_pool *pool, const sheaf_provider *provider)
{
    if (provider->is_host || candidate_providing(&pool->installed, provider) ||
        candidate_providing(&pool->staged, provider))
        return true;
    const install_candidate *offer = candidate_providing(&pool->offers, provider);
    return !offer || pool_stage_offer(pool, offer, NULL);
}

static bool stage_recorded_for_shape(candidate_pool *pool, const sheaf_shape *shape)
{
    const sheaf_provider *provider, *imported;
    for (size_t generation = 0; (provider = sheaf_shape_provider(shape, generation)); generation++) {
        if (!stage_recorded(pool, provider))
            return false;
        for (size_t i = 0; !provider->is_host && (imported = sheaf_shape_import(shape, generation, i)); i++)
            if (!stage_recorded(pool, imported))
                return false;
    }
    return true;
}

static bool stage_all_recorded(candidate_pool *pool, const sheaf_manifest *manifest)
{
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++)
        if (!stage_recorded_for_shape(pool, sheaf_manifest_shape(manifest, i)))
            return false;
    return true;
}

/* Fetches what the class's module lacks, or a sound copy if it cannot be loaded; or else, unless only the recorded
 * version will do, another module for the class. It is no failure if there is nothing to fetch. */
static bool stage_for_hole(candidate_pool *pool, const sheaf_manifest *manifest, size_t index,
                           const sheaf_report_class *hole, unsigned flags)
{
    size_t staged_before = pool->staged.count;
    const install_candidate *installed = candidate_holding(&pool->installed, hole->found.path);
    const install_candidate *found = installed ? installed : candidate_holding(&pool->staged, hole->found.path);
    if (found && !stage_needs(pool, found, false))
        return false;
    bool may_be_damaged = found && hole->status == SHEAF_STATUS_UNLOADABLE && pool->staged.count == staged_before;
    if (may_be_damaged && !stage_needs(pool, found, true))
        return false;
    if (pool->staged.count > staged_before || flags & SHEAF_OPEN_EXACT)
        return true;
    const install_candidate *offer =
        best_offer_for_hole(pool, manifest, sheaf_manifest_shape(manifest, index), hole->needs);
    if (!offer)
        return true;
    const install_candidate *staged = pool_stage_offer(pool, offer, NULL);
    if (!staged)
        return false;
    return stage_needs(pool, staged, false);
}

/* Fetches something for the first hole that the repositories might fill, and fails if there is no such hole. */
static bool stage_for_report(install_selection *selection, const sheaf_manifest *manifest, const sheaf_report *report,
                             const char *path, unsigned flags)
{
    candidate_pool *pool = selection->pool;
    size_t staged_before = pool->staged.count;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++) {
        if (entry->status <= SHEAF_STATUS_MOVED)
            continue;
        if (!stage_for_hole(pool, manifest, i, entry, flags))
            return false;
        if (pool->staged.count > staged_before)
            return true;
    }
    if (!pool->invocation->json)
        print_report(report);
    return selection_fail_to_find(selection, format("all that %s needs", path));
}

/* Selects the modules that opening the document would load. */
static bool select_loads(install_selection *selection, const sheaf_report *report)
{
    selection->pinned.count = 0;
    const sheaf_report_module *load;
    for (size_t i = 0; (load = sheaf_report_load_at(report, i)); i++) {
        const install_candidate *candidate = candidate_holding(&selection->pool->staged, load->path);
        if (!candidate)
            candidate = candidate_holding(&selection->pool->installed, load->path);
        if (candidate)
            candidate_list_add(&selection->pinned, candidate);
    }
    for (size_t i = 0; i < selection->pinned.count; i++)
        if (!select_with_needs(selection, selection->pinned.items[i]))
            return false;
    return true;
}

/* Whatever is staged changes the catalog, so the document is checked again until a round stages nothing. */
static bool select_for_manifest(install_selection *selection, const sheaf_manifest *manifest, const char *path,
                                unsigned flags)
{
    candidate_pool *pool = selection->pool;
    if (flags & SHEAF_OPEN_EXACT && !stage_all_recorded(pool, manifest))
        return false;
    size_t staged_before;
    bool ok;
    do {
        staged_before = pool->staged.count;
        sheaf_error *error = NULL;
        sheaf_report *report = sheaf_catalog_check(pool->invocation->catalog, manifest, path, flags, &error);
        if (!report) {
            pool->status = report_error(error);
            return false;
        }
        if (sheaf_report_ok(report))
            ok = select_loads(selection, report);
        else
            ok = stage_for_report(selection, manifest, report, path, flags);
        sheaf_report_free(report);
    } while (ok && pool->staged.count > staged_before);
    return ok;
}

/* Without --host, the pool's catalog supposes that the application has any library that the system lacks. This asks as
 * `sheaf check` does. NULL after a complaint. */
static sheaf_report *check_strictly(candidate_pool *pool, const sheaf_manifest *manifest, const char *path,
                                    unsigned flags)
{
    sheaf_error *error = NULL;
    sheaf_search *search = pool->invocation->search;
    sheaf_search_require_libraries(search, true);
    sheaf_catalog *catalog = sheaf_search_scan(search, &error);
    sheaf_search_require_libraries(search, false);
    sheaf_report *report = catalog ? sheaf_catalog_check(catalog, manifest, path, flags, &error) : NULL;
    sheaf_catalog_unref(catalog);
    if (!report)
        pool->status = report_error(error);
    return report;
}

/* A library may have been lost from an installed package, which a repair brings back. Otherwise it is only a warning.
 */
static bool mend_absent_libraries(install_selection *selection, const sheaf_manifest *manifest, const char *path,
                                  unsigned flags)
{
    candidate_pool *pool = selection->pool;
    sheaf_report *report = check_strictly(pool, manifest, path, flags);
    if (!report)
        return false;
    size_t staged_before = pool->staged.count;
    bool ok = true;
    const sheaf_report_class *entry;
    for (size_t i = 0; ok && (entry = sheaf_report_class_at(report, i)); i++) {
        const install_candidate *installed = candidate_holding(&pool->installed, entry->found.path);
        if (installed && entry->status == SHEAF_STATUS_UNLOADABLE)
            ok = stage_needs(pool, installed, true);
    }
    bool has_repaired = pool->staged.count > staged_before;
    for (size_t i = 0; ok && !has_repaired && (entry = sheaf_report_class_at(report, i)); i++)
        if (entry->status == SHEAF_STATUS_UNLOADABLE)
            complain("warning: %s cannot have its %s, unless the application supplies what is lacking: %s", path,
                     entry->name, entry->reason);
    sheaf_report_free(report);
    return ok && (!has_repaired || select_for_manifest(selection, manifest, path, flags));
}

bool select_for_document(install_selection *selection, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = read_manifest(selection->pool->invocation, path, &error);
    if (!manifest) {
        selection->pool->status = report_error(error);
        return false;
    }
    selection->is_for_document = true;
    bool ok = select_for_manifest(selection, manifest, path, flags);
    if (ok && !option_value(selection->pool->invocation, "host"))
        ok = mend_absent_libraries(selection, manifest, path, flags);
    selection->is_for_document = false;
    sheaf_manifest_free(manifest);
    return ok;
}
