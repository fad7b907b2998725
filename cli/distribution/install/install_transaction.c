#include "cli/distribution/install/install_transaction.h"

#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/distribution/install/lock_file.h"
#include "cli/distribution/install/selection_review.h"
#include "cli/distribution/packed.h"
#include "cli/output/grid.h"

#include <stdlib.h>
#include <string.h>

/* Versions lie side by side, so what a running application or an old document uses stays where it is. The same version
 * under another name goes, since it might shadow the new copy. */
static const char *plan_package(candidate_pool *pool, const install_candidate *package)
{
    const sheaf_module_info *staged = candidate_module(package);
    const char *target = staging_plan_module(
        pool->area, &(sheaf_report_module){staged->name, staged->version, staged->vendor, staged->path},
        format("%s." SHEAF_PACKAGE_EXTENSION, release_name(staged)));
    for (size_t i = 0; i < pool->installed.count; i++) {
        const sheaf_module_info *old = candidate_module(pool->installed.items[i]);
        if (is_same_release(pool->installed.items[i], package) && !candidate_is_resident(pool->installed.items[i]) &&
            staging_folder_has(pool->area, old) && strcmp(basename(old->path), basename(target)) != 0)
            staging_plan_removal(pool->area, old);
    }
    return target;
}

static void plan_packages(const install_selection *selection, json_t *modules)
{
    for (size_t i = 0; i < selection->packages.count; i++) {
        const install_candidate *package = selection->packages.items[i];
        if (candidate_of_release(&selection->packages, package) != package)
            continue; /* its file was named twice */
        const sheaf_module_info *staged = candidate_module(package);
        json_array_append_new(modules, json_module(&(sheaf_report_module){staged->name, staged->version, staged->vendor,
                                                                          plan_package(selection->pool, package)}));
    }
}

static void print_installed(const json_t *modules, const install_selection *selection, const install_request *request)
{
    if (json_array_size(modules) == 0) {
        print_line(GOOD, "%s", request->nothing_to_do);
        return;
    }
    print_line(GOOD, "%s %s:", request->is_dry_run ? "Would install" : "Installed",
               counted(json_array_size(modules), "module", "modules"));
    grid rows = {.indent = 2};
    EACH_IN (module, modules) {
        grid_add(&rows, PLAIN, "%s", text_of(module, "module"));
        grid_add(&rows, PLAIN, "%s", text_of(module, "version"));
        grid_add(&rows, FAINT, "%s", text_of(module, "path"));
        grid_end_row(&rows);
    }
    grid_print(&rows);
    for (size_t i = 0; i < selection->left_to_host_count; i++)
        print_line(FAINT, "%s, which is left to the application.", selection->left_to_host[i]);
}

/* Fills `modules` with what arrives. The lock file is drafted first, so that nothing arrives if it cannot be written.
 */
static bool prepare(install_selection *selection, const install_request *request, lock_draft *lock, json_t *modules)
{
    if (!request->select(selection) || !selection_is_sound(selection))
        return false;
    selection->pool->status = STATUS_TROUBLE;
    if (lock->path && !lock_draft_write(lock, selection))
        return false;
    plan_packages(selection, modules);
    return true;
}

/* The release_checksum of each. */
static const char *const *checksums_of(const candidate_list *list)
{
    const char **checksums = free_at_exit(calloc(list->count + 1, sizeof *checksums));
    for (size_t i = 0; i < list->count; i++)
        checksums[i] = release_checksum(candidate_module(list->items[i]));
    return checksums;
}

static bool is_among(const char *checksum, const char *const *checksums, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (checksums_equal(checksum, checksums[i]))
            return true;
    return false;
}

static void warn_of_shadowed(candidate_pool *pool, const candidate_list *requested, const char *const *checksums)
{
    if (requested->count == 0 || !pool_scan_installed(pool))
        return;
    for (size_t i = 0; i < requested->count; i++) {
        const install_candidate *package = requested->items[i];
        const sheaf_module_info *used =
            sheaf_catalog_module(pool->invocation->catalog, candidate_identity(package), NULL);
        if (!used || !checksums[i] || candidate_of_release(requested, package) != package ||
            is_among(release_checksum(used), checksums, requested->count))
            continue;
        complain("warning: %s %s (%s) shadows the %s that was asked for", used->name, used->version, used->path,
                 candidate_module(package)->version);
        advise("To use that one instead, remove the other, or install into a folder that is searched before it.");
    }
}

static int install_into(command_invocation *invocation, staging_area *area, const install_request *request)
{
    candidate_pool pool;
    install_selection selection = {.pool = &pool, .repairs = request->lock_to_write != NULL};
    lock_draft lock = {.path = request->lock_to_write};
    json_t *modules = json_array();
    bool is_ready = pool_open(&pool, invocation, area) && prepare(&selection, request, &lock, modules);
    const char *const *checksums = is_ready ? checksums_of(&selection.requested) : NULL; /* before they are moved */
    bool has_installed = is_ready && (request->is_dry_run || staging_commit(area));
    bool ok = has_installed && (!lock.path || lock_draft_commit(&lock));
    if (!has_installed)
        json_array_clear(modules);
    if (!has_installed && !move_log_exists(area->folder))
        advise("Nothing was installed.");
    if (invocation->json)
        print_json(
            json_pack("{sb sO sO*}", "ok", ok, "modules", modules, "unavailable", pool.repositories.unavailable));
    else if (has_installed)
        print_installed(modules, &selection, request);
    if (ok && !request->is_dry_run)
        warn_of_shadowed(&pool, &selection.requested, checksums);
    int status = ok ? STATUS_WELL : pool.status;
    json_decref(modules);
    lock_draft_end(&lock);
    selection_free(&selection);
    pool_close(&pool);
    return status;
}

int run_installation(command_invocation *invocation, const install_request *request)
{
    int status = STATUS_TROUBLE;
    const char *folder = folder_to_change(invocation, &status);
    if (!folder)
        return status;
    staging_area area;
    if (staging_begin(&area, folder))
        status = install_into(invocation, &area, request);
    staging_end(&area);
    return status;
}
