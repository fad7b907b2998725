#include "cli/distribution/install/install_selection.h"

#include "cli/allocation.h"
#include "cli/hint.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    VERSIONS_SHOWN = 10
};

/* A superclass or a table that one module needs from another. */
typedef struct module_need {
    const sheaf_module_info *user;
    const sheaf_declaration *declared; /* its SHEAF_SHARED or SHEAF_IMPORT */
} module_need;

void selection_free(install_selection *selection)
{
    free(selection->packages.items);
    free(selection->visited.items);
    free(selection->pinned.items);
    free(selection->requested.items);
    free(selection->left_to_host);
}

bool selection_fail(install_selection *selection, const char *words)
{
    complain("%s", words);
    selection->pool->status = STATUS_FINDING;
    return false;
}

static const char *no_repository_has(const install_selection *selection)
{
    if (selection->lock_file)
        return format("%s does not list", selection->lock_file);
    if (json_array_size(selection->pool->repositories.unavailable) > 0)
        return "no repository that could be read has";
    if (option_value(selection->pool->invocation, "repo"))
        return "no repository has";
    return "no repository was named with --repo to look for";
}

bool selection_fail_to_find(install_selection *selection, const char *words)
{
    complain("%s %s", no_repository_has(selection), words);
    selection->pool->status = status_of_not_finding(&selection->pool->repositories);
    return false;
}

/* ---- Choosing among offers ---- */

/* The last --prefer that names one of them wins. */
static const install_candidate *preferred_offer(const command_invocation *invocation, const candidate_list *offers)
{
    const install_candidate *preferred = NULL;
    const char *name;
    for (size_t i = 0; (name = option_at(invocation, "prefer", i)); i++) {
        const install_candidate *named = candidate_named(offers, name);
        if (named)
            preferred = named;
    }
    return preferred;
}

/* Offers are sorted, so the first is the newest of its module. Between modules, only the user can choose.
 * Stores NULL if there are none. */
static bool choose_offer(install_selection *selection, const candidate_list *offers, const char *what,
                         const install_candidate **chosen)
{
    *chosen = preferred_offer(selection->pool->invocation, offers);
    if (*chosen || offers->count == 0)
        return true;
    *chosen = offers->items[0];
    for (size_t i = 1; i < offers->count; i++)
        if (!is_same_module(offers->items[i], *chosen))
            return selection_fail(selection,
                                  format("%s could be had from %s or %s; pick one with --prefer VENDOR/MODULE", what,
                                         candidate_identity(*chosen), candidate_identity(offers->items[i])));
    return true;
}

/* ---- A module's superclasses and imports ---- */

/* "the table Units 2.0 from example.org/Units" */
static const char *need_text(module_need needed)
{
    const sheaf_declaration *declared = needed.declared;
    return format("the %s %s%s%s%s%s", declared->kind == SHEAF_RECORD_IMPORT ? "table" : "class", declared->name,
                  declared->version[0] ? " " : "", declared->version, declared->from[0] ? " from " : "",
                  declared->from);
}

/* That of the best of its modules. `candidate` may be NULL. */
static sheaf_fit fit_for_need(const install_candidate *candidate, module_need needed)
{
    sheaf_fit best = SHEAF_FIT_NONE;
    for (size_t i = 0; candidate && i < candidate->modules.count; i++) {
        sheaf_fit fit = sheaf_fit_for_declaration(candidate->modules.items[i], needed.user, needed.declared->index);
        best = MAX(best, fit);
    }
    return best;
}

/* The first that fits best, or NULL if none fits. */
static const install_candidate *best_fitting(const candidate_list *list, module_need needed)
{
    const install_candidate *best = NULL;
    for (size_t i = 0; i < list->count; i++)
        if (fit_for_need(list->items[i], needed) > fit_for_need(best, needed))
            best = list->items[i];
    return best;
}

static const install_candidate *provider_at_hand(const install_selection *selection, module_need needed)
{
    const install_candidate *pinned = best_fitting(&selection->pinned, needed);
    if (fit_for_need(pinned, needed) >= SHEAF_FIT_HEIR)
        return pinned;
    const candidate_pool *pool = selection->pool;
    const install_candidate *installed = best_fitting(&pool->installed, needed);
    const install_candidate *staged = best_fitting(&pool->staged, needed);
    return fit_for_need(staged, needed) > fit_for_need(installed, needed) ? staged : installed;
}

/* Stores NULL if no offer fits. */
static bool choose_offer_for_need(install_selection *selection, module_need needed, const install_candidate **chosen)
{
    const candidate_list *offers = &selection->pool->offers;
    sheaf_fit best = fit_for_need(best_fitting(offers, needed), needed);
    candidate_list fitting = {0};
    for (size_t i = 0; best != SHEAF_FIT_NONE && i < offers->count; i++)
        if (fit_for_need(offers->items[i], needed) == best)
            candidate_list_add(&fitting, offers->items[i]);
    bool ok = choose_offer(selection, &fitting, need_text(needed), chosen);
    free(fitting.items);
    return ok;
}

/* Fetches offers until the module that is named or its heir is at hand, or no offer promises to fit better than what
 * is. Stores the best that is then at hand, or NULL. */
static bool obtain_provider(install_selection *selection, module_need needed, const install_candidate **provider)
{
    for (;;) {
        *provider = provider_at_hand(selection, needed);
        sheaf_fit fit = fit_for_need(*provider, needed);
        if (fit >= SHEAF_FIT_HEIR)
            return true;
        const install_candidate *offer;
        if (!choose_offer_for_need(selection, needed, &offer))
            return false;
        if (fit_for_need(offer, needed) <= fit)
            return true;
        if (!pool_stage_offer(selection->pool, offer, NULL))
            return false;
    }
}

static bool is_known_module(const candidate_pool *pool, const char *name)
{
    return candidate_named(&pool->installed, name) || candidate_named(&pool->staged, name) ||
           candidate_named(&pool->offers, name);
}

/* For a need that nothing fits. Without --host, a module that nobody has heard of may be the application. */
static bool leave_to_host(install_selection *selection, const install_candidate *candidate, module_need needed)
{
    const char *from = needed.declared->from;
    if (selection->is_for_document && from[0])
        return true; /* the document tells which module is the application, so its report will be the judge */
    const char *lack = format("%s needs %s", candidate_module(candidate)->name, need_text(needed));
    if (option_value(selection->pool->invocation, "host") || is_known_module(selection->pool, from))
        return selection_fail(selection,
                              format("%s, and %s a module that supplies it", lack, no_repository_has(selection)));
    for (size_t i = 0; i < selection->left_to_host_count; i++)
        if (strcmp(selection->left_to_host[i], lack) == 0)
            return true;
    PUSH(selection->left_to_host, selection->left_to_host_count, lack);
    return true;
}

static bool meet_need(install_selection *selection, const install_candidate *candidate, module_need needed)
{
    const install_candidate *provider;
    if (!obtain_provider(selection, needed, &provider))
        return false;
    if (!provider)
        return leave_to_host(selection, candidate, needed);
    return select_with_needs(selection, provider);
}

/* `module` is one of the candidate's. */
static bool meet_needs_of(install_selection *selection, const install_candidate *candidate,
                          const sheaf_module_info *module)
{
    for (size_t i = 0; i < module->class_count; i++) {
        const sheaf_declaration *super = find_shared(module, module->classes[i]->super); /* none for a built-in one */
        if (!super || !has_foreign_superclass(module->classes[i]))
            continue;
        if (!meet_need(selection, candidate, (module_need){module, super}))
            return false;
    }
    for (size_t i = 0; i < module->declaration_count; i++) {
        const sheaf_declaration *declared = module->declarations[i];
        if (declared->kind != SHEAF_RECORD_IMPORT || declared->optional)
            continue;
        if (!meet_need(selection, candidate, (module_need){module, declared}))
            return false;
    }
    return true;
}

static bool was_visited(const install_selection *selection, const char *path)
{
    for (size_t i = 0; i < selection->visited.count; i++)
        if (strcmp(candidate_module(selection->visited.items[i])->path, path) == 0)
            return true;
    return false;
}

/* The staged package that is to take the place of an installed one, or else the candidate itself. NULL on failure. */
static const install_candidate *after_repair(install_selection *selection, const install_candidate *candidate)
{
    candidate_pool *pool = selection->pool;
    if (candidate_is_resident(candidate) || candidate_holding(&pool->staged, candidate_module(candidate)->path))
        return candidate;
    const install_candidate *package = pool_outermost(pool, candidate);
    if (!selection->repairs && !candidate_of_release(&pool->staged, package))
        return candidate;
    const install_candidate *repaired = pool_repair(pool, package);
    return repaired == package ? candidate : repaired;
}

bool select_with_needs(install_selection *selection, const install_candidate *candidate)
{
    candidate = after_repair(selection, candidate);
    if (!candidate)
        return false;
    const char *path = candidate_module(candidate)->path;
    if (!path[0] || was_visited(selection, path))
        return true;
    candidate_list_add(&selection->visited, candidate);
    for (size_t i = 0; i < candidate->modules.count; i++)
        if (!meet_needs_of(selection, candidate, candidate->modules.items[i]))
            return false;
    if (candidate_holding(&selection->pool->staged, path))
        candidate_list_add(&selection->packages, candidate);
    return true;
}

/* ---- A module that the user names ---- */

static void complain_of_name(install_selection *selection, const char *name)
{
    const candidate_list *offers = &selection->pool->offers;
    const char *any_version = without_version(name), *versions = "", *last = "";
    size_t count = 0;
    hint nearest = {.typed = any_version};
    for (size_t i = 0; i < offers->count; i++) {
        const sheaf_module_info *module = candidate_module(offers->items[i]);
        hint_consider(&nearest, strchr(name, '/') ? candidate_identity(offers->items[i]) : module->name);
        if (!sheaf_module_info_is_named(module, any_version) || strcmp(module->version, last) == 0)
            continue;
        last = module->version;
        if (++count <= VERSIONS_SHOWN)
            versions = format("%s%s%s", versions, versions[0] ? ", " : "", last);
    }
    if (count > VERSIONS_SHOWN)
        versions = format("%s and %zu more", versions, count - VERSIONS_SHOWN);
    if (versions[0])
        selection_fail_to_find(selection, format("%s; of %s there is %s", name, any_version, versions));
    else
        selection_fail_to_find(selection, format("a module \"%s\"%s", name, hint_text(&nearest, "")));
}

/* Stores NULL if no offer has the name. */
static bool choose_offer_named(install_selection *selection, const char *name, const install_candidate **chosen)
{
    const candidate_list *offers = &selection->pool->offers;
    candidate_list named = {0};
    for (size_t i = 0; i < offers->count; i++)
        if (is_release_named(candidate_module(offers->items[i]), name))
            candidate_list_add(&named, offers->items[i]);
    bool ok = choose_offer(selection, &named, format("the module %s", name), chosen);
    free(named.items);
    return ok;
}

static const install_candidate *obtain_named(install_selection *selection, const char *name)
{
    candidate_pool *pool = selection->pool;
    const install_candidate *offer;
    if (!choose_offer_named(selection, name, &offer))
        return NULL;
    const install_candidate *staged = candidate_named(&pool->staged, name);
    if (staged)
        return staged;
    if (!offer) {
        complain_of_name(selection, name);
        return NULL;
    }
    const install_candidate *installed = pool_copy_to_repair(pool, offer);
    if (installed)
        return pool_repair(pool, installed);
    return pool_stage_offer(pool, offer, NULL);
}

bool select_module(install_selection *selection, const char *operand)
{
    if (is_address(operand))
        return selection_fail(selection, "a module on a server is installed by its name, with --repo URL");
    const install_candidate *candidate;
    if (is_module_path(operand))
        candidate = pool_stage_file(selection->pool, operand);
    else
        candidate = obtain_named(selection, operand);
    if (!candidate)
        return false;
    candidate_list_add(&selection->requested, candidate);
    return select_with_needs(selection, candidate);
}
