#include "cli/distribution/install/selection_review.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <stdlib.h>
#include <string.h>

/* ---- Whether a package could be loaded ---- */

/* A module that a declaration names counts even if it does not fit, since that may be what is wrong. */
static bool bears_on_module(const sheaf_module_info *module, const sheaf_module_info *user)
{
    for (size_t i = 0; i < user->declaration_count; i++) {
        const char *from = user->declarations[i]->from;
        if (from[0] && sheaf_module_info_is_named(module, from))
            return true;
        if (sheaf_fit_for_declaration(module, user, i) != SHEAF_FIT_NONE)
            return true;
    }
    return false;
}

static bool bears_on(const install_candidate *candidate, const install_candidate *user)
{
    for (size_t i = 0; i < candidate->modules.count; i++)
        for (size_t k = 0; k < user->modules.count; k++)
            if (bears_on_module(candidate->modules.items[i], user->modules.items[k]))
                return true;
    return false;
}

/* The package, and all that it might draw on once the selection is installed. Its own other copies are left out: the
 * catalog would quietly turn to one of them. */
static candidate_list package_with_suppliers(const install_selection *selection, const install_candidate *package)
{
    const candidate_pool *pool = selection->pool;
    const candidate_list *sources[] = {&selection->packages, &pool->installed};
    candidate_list found = {0};
    candidate_list_add(&found, package);
    for (size_t user = 0; user < found.count; user++) {
        for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
            for (size_t k = 0; k < sources[i]->count; k++) {
                const install_candidate *other = sources[i]->items[k];
                if (candidate_is_resident(other) || !bears_on(other, found.items[user]))
                    continue;
                if (!is_same_module(pool_outermost(pool, other), package) && !candidate_of_release(&found, other))
                    candidate_list_add(&found, other);
            }
        }
    }
    return found;
}

static bool fill_search(sheaf_search *search, const command_invocation *invocation, const candidate_list *candidates,
                        sheaf_error **error)
{
    sheaf_search_allow_sources(search, true);
    if (!sheaf_search_set_host_file(search, option_value(invocation, "host"), error))
        return false;
    const char *preferred;
    for (size_t i = 0; (preferred = option_at(invocation, "prefer", i)); i++)
        if (!sheaf_search_prefer(search, preferred, error))
            return false;
    for (size_t i = 0; i < candidates->count; i++)
        if (!sheaf_search_add_file(search, candidate_module(candidates->items[i])->path, error))
            return false;
    return true;
}

static sheaf_findings *conflicts_among(const command_invocation *invocation, const candidate_list *candidates,
                                       sheaf_error **error)
{
    sheaf_search *search = check_allocation(sheaf_search_new(NULL, NULL, NULL));
    sheaf_catalog *catalog =
        fill_search(search, invocation, candidates, error) ? sheaf_search_scan(search, error) : NULL;
    sheaf_findings *findings = catalog ? sheaf_catalog_conflicts(catalog, error) : NULL;
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return findings;
}

static bool could_be_loaded(install_selection *selection, const install_candidate *package)
{
    candidate_list candidates = package_with_suppliers(selection, package);
    sheaf_error *error = NULL;
    sheaf_findings *findings = conflicts_among(selection->pool->invocation, &candidates, &error);
    free(candidates.items);
    if (!findings) {
        selection->pool->status = report_error(error);
        return false;
    }
    const sheaf_finding *finding;
    bool ok = true;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++) {
        const sheaf_report_module *module = sheaf_finding_module_at(finding, 0); /* none for a stray file */
        if (finding->kind == SHEAF_FINDING_UNLOADABLE && module &&
            candidate_holding(&selection->packages, module->path) == package)
            ok = selection_fail(selection, format("%s could not be loaded: %s", finding->subject, finding->message));
    }
    sheaf_findings_free(findings);
    return ok;
}

/* ---- Whether it leaves documents behind ---- */

/* The new release would shadow the installed one, whose documents would be left without a way forward. */
static bool can_migrate_from(install_selection *selection, const sheaf_module_info *installed,
                             const sheaf_module_info *module)
{
    sheaf_findings *findings =
        check_allocation(sheaf_compat_module(selection->pool->invocation->catalog, installed, module, NULL));
    const sheaf_finding *finding;
    bool ok = true;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++)
        if (finding->lacks_hook)
            ok = selection_fail(selection, format("%s %s could not open the documents of the installed %s: %s",
                                                  module->name, module->version, installed->version, finding->message));
    sheaf_findings_free(findings);
    return ok;
}

static bool can_replace_installed(install_selection *selection, const sheaf_module_info *module)
{
    const candidate_list *installed = &selection->pool->installed;
    for (size_t i = 0; i < installed->count; i++) {
        const sheaf_module_info *old = candidate_module(installed->items[i]);
        bool is_replaced = strcmp(old->name, module->name) == 0 && strcmp(old->vendor, module->vendor) == 0 &&
                           sheaf_version_compare(old->version, module->version) <= 0;
        if (is_replaced && !can_migrate_from(selection, old, module))
            return false;
    }
    return true;
}

bool selection_is_sound(install_selection *selection)
{
    for (size_t i = 0; i < selection->packages.count; i++) {
        const install_candidate *package = selection->packages.items[i];
        if (!could_be_loaded(selection, package))
            return false;
        for (size_t k = 0; k < package->modules.count; k++)
            if (!can_replace_installed(selection, package->modules.items[k]))
                return false;
    }
    return true;
}
