/* sheaf update: newer releases of the modules in the folder that `install` puts them in. */
#include "cli/allocation.h"
#include "cli/distribution/install/install_transaction.h"
#include "cli/distribution/keys.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

static const char *version_of(const install_candidate *candidate)
{
    return candidate_module(candidate)->version;
}

/* "1.0.0-rc1", and not "1.0.0+linux-gnu" */
static bool is_prerelease(const char *version)
{
    return version[strcspn(version, "-+")] == '-';
}

/* The newest copy of each module in the folder. */
static candidate_list modules_in_folder(const candidate_pool *pool)
{
    candidate_list newest = {0};
    for (size_t i = 0; i < pool->installed.count; i++) {
        const install_candidate *copy = pool->installed.items[i];
        if (candidate_is_resident(copy) || !staging_folder_has(pool->area, candidate_module(copy)))
            continue;
        if (!candidate_named(&newest, candidate_identity(copy))) /* the catalog lists a folder's newest first */
            candidate_list_add(&newest, copy);
    }
    return newest;
}

/* Only a prerelease is followed by a prerelease. NULL if nothing is newer. */
static const install_candidate *newest_offer(const candidate_list *offers, const install_candidate *installed)
{
    for (size_t i = 0; i < offers->count; i++) {
        const install_candidate *offer = offers->items[i];
        if (!is_same_module(offer, installed) || sheaf_version_compare(version_of(offer), version_of(installed)) <= 0)
            continue;
        if (!is_prerelease(version_of(offer)) || is_prerelease(version_of(installed)))
            return offer;
    }
    return NULL;
}

static bool stage_newest(candidate_pool *pool, const install_candidate *installed)
{
    if (candidate_named(&pool->staged, candidate_identity(installed)))
        return true;
    const install_candidate *offer = newest_offer(&pool->offers, installed);
    return !offer || pool_stage_offer(pool, offer, NULL);
}

static bool stage_version(install_selection *selection, const install_candidate *installed, const char *version)
{
    candidate_pool *pool = selection->pool;
    const char *name = candidate_module(installed)->name;
    const char *release = format("%s@%s", candidate_identity(installed), version);
    int order = sheaf_version_compare(version, version_of(installed));
    if (order < 0)
        return selection_fail(selection,
                              format("the newer %s %s is installed; to go back, install %s@%s and uninstall %s@%s",
                                     name, version_of(installed), name, version, name, version_of(installed)));
    if (order == 0 || candidate_named(&pool->staged, release))
        return true;
    const install_candidate *offer = candidate_named(&pool->offers, release);
    if (!offer)
        return selection_fail_to_find(selection, release);
    return pool_stage_offer(pool, offer, NULL) != NULL;
}

static bool stage_named(install_selection *selection, const candidate_list *modules, const char *operand)
{
    candidate_pool *pool = selection->pool;
    const char *name = without_version(operand), *version = version_in_name(operand);
    const install_candidate *installed = candidate_named(modules, name);
    if (!installed)
        return selection_fail(
            selection, format("there is no sound module \"%s\" in %s to update; \"sheaf install\" adds or repairs one",
                              name, pool->area->folder));
    for (size_t i = 0; i < modules->count; i++)
        if (modules->items[i] != installed && is_release_named(candidate_module(modules->items[i]), name))
            return selection_fail(selection,
                                  format("both %s and %s are installed; write VENDOR/%s", candidate_identity(installed),
                                         candidate_identity(modules->items[i]), operand));
    if (version)
        return stage_version(selection, installed, version);
    const char *identity = candidate_identity(installed);
    if (!candidate_named(&pool->offers, identity) && !candidate_named(&pool->staged, identity))
        return selection_fail_to_find(selection, identity);
    return stage_newest(pool, installed);
}

static void warn_of_damaged(const candidate_pool *pool)
{
    for (const sheaf_module_info **each = all_modules(pool->invocation->catalog); *each; each++)
        if ((*each)->fault[0] && staging_folder_has(pool->area, *each))
            complain("warning: %s is passed over: %s", (*each)->path, (*each)->fault);
}

static bool stage_updates(install_selection *selection)
{
    candidate_pool *pool = selection->pool;
    candidate_list modules = modules_in_folder(pool);
    bool ok = true;
    for (char **operand = pool->invocation->operands; ok && *operand; operand++)
        ok = stage_named(selection, &modules, *operand);
    if (pool->invocation->operand_count == 0) {
        warn_of_damaged(pool);
        for (size_t i = 0; ok && i < modules.count; i++)
            ok = stage_newest(pool, modules.items[i]);
    }
    free(modules.items);
    return ok;
}

/* All updates are staged before any need is looked at, so that they serve each other. */
static bool select_updates(install_selection *selection)
{
    if (!stage_updates(selection))
        return false;
    const candidate_list *staged = &selection->pool->staged;
    for (size_t i = 0; i < staged->count; i++) {
        candidate_list_add(&selection->pinned, staged->items[i]);
        candidate_list_add(&selection->requested, staged->items[i]);
    }
    for (size_t i = 0; i < selection->pinned.count; i++)
        if (!select_with_needs(selection, selection->pinned.items[i]))
            return false;
    return true;
}

static int update(command_invocation *invocation)
{
    return run_installation(invocation, &(install_request){select_updates, "Nothing newer was found.",
                                                           .is_dry_run = option_value(invocation, "dry-run") != NULL});
}

const command update_command = {
    .name = "update",
    .usage = "[MODULE...] --repo PLACE",
    .summary = "Install newer releases of the installed modules",
    .details = "It updates the modules that are named, or else all in the first -M or the folder\n"
               "of --app. [VENDOR/]NAME@VERSION goes to that version. The old versions stay.\n"
               "As with install, what they need comes along, and all arrives or nothing does.",
    .max_operands = INT_MAX,
    .options = (const command_option[]){{REPOSITORY_OPTION, .required = true},
                                        {"dry-run", 'n', .help = "fetch and check, but install nothing"},
                                        TRUST_OPTION,
                                        {CACERT_OPTION},
                                        {CAPATH_OPTION},
                                        {0}},
    .searches = true,
    .has_json = true,
    .run = update,
};
