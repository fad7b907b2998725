#include "cli/distribution/install/install_candidates.h"

#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/distribution/install/offer_description.h"
#include "cli/distribution/keys.h"
#include "cli/distribution/packed.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

void candidate_list_add(candidate_list *list, const install_candidate *candidate)
{
    PUSH(list->items, list->count, candidate);
}

bool is_same_module(const install_candidate *a, const install_candidate *b)
{
    const sheaf_module_info *x = candidate_module(a), *y = candidate_module(b);
    return strcmp(x->name, y->name) == 0 && strcmp(x->vendor, y->vendor) == 0;
}

bool is_same_release(const install_candidate *a, const install_candidate *b)
{
    return is_same_module(a, b) && strcmp(candidate_module(a)->version, candidate_module(b)->version) == 0;
}

const install_candidate *candidate_named(const candidate_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (is_release_named(candidate_module(list->items[i]), name))
            return list->items[i];
    return NULL;
}

const install_candidate *candidate_of_release(const candidate_list *list, const install_candidate *other)
{
    for (size_t i = 0; i < list->count; i++)
        if (is_same_release(list->items[i], other))
            return list->items[i];
    return NULL;
}

const install_candidate *candidate_holding(const candidate_list *list, const char *path)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *own = candidate_module(list->items[i])->path;
        size_t length = strlen(own);
        if (length > 0 && strncmp(path, own, length) == 0 && (path[length] == '\0' || path[length] == '/'))
            return list->items[i];
    }
    return NULL;
}

const char *candidate_identity(const install_candidate *candidate)
{
    return full_module_name(candidate_module(candidate)->vendor, candidate_module(candidate)->name);
}

/* Takes the modules. */
static const install_candidate *new_candidate(candidate_pool *pool, package_modules modules, const json_t *entry)
{
    install_candidate *candidate = check_allocation(malloc(sizeof *candidate));
    *candidate = (install_candidate){modules, entry};
    PUSH(pool->all, pool->count, candidate);
    return candidate;
}

static bool pool_rescan(candidate_pool *pool)
{
    command_invocation *invocation = pool->invocation;
    sheaf_error *error = NULL;
    sheaf_catalog_unref(invocation->catalog);
    invocation->catalog = sheaf_search_scan(invocation->search, &error);
    if (!invocation->catalog)
        pool->status = report_error(error);
    return invocation->catalog != NULL;
}

bool pool_scan_installed(candidate_pool *pool)
{
    command_invocation *invocation = pool->invocation;
    sheaf_error *error = NULL;
    sheaf_search_free(invocation->search);
    invocation->search = NULL;
    if (!get_search(invocation, &error)) {
        pool->status = report_error(error);
        return false;
    }
    sheaf_search_allow_sources(invocation->search, true); /* whether to compile them is for the application to say */
    return pool_rescan(pool);
}

const install_candidate *pool_outermost(const candidate_pool *pool, const install_candidate *candidate)
{
    const char *parent = candidate_module(candidate)->parent;
    for (size_t i = 0; parent[0] && i < pool->installed.count; i++)
        if (strcmp(candidate_module(pool->installed.items[i])->package, parent) == 0)
            return pool_outermost(pool, pool->installed.items[i]);
    return candidate;
}

static void add_installed(candidate_pool *pool)
{
    const sheaf_module_info **found = give_back_at_exit(sheaf_catalog_modules(pool->invocation->catalog, NULL));
    for (; *found; found++) {
        if ((*found)->fault[0])
            continue;
        package_modules modules = {0};
        package_modules_add(&modules, sheaf_module_info_ref(*found));
        candidate_list_add(&pool->installed, new_candidate(pool, modules, NULL));
    }
}

bool pool_open(candidate_pool *pool, command_invocation *invocation, staging_area *area)
{
    *pool = (candidate_pool){
        .invocation = invocation, .area = area, .keys = trusted_keys(invocation), .status = STATUS_TROUBLE};
    if (!pool->keys)
        return false;
    if (!read_repositories(invocation, &pool->repositories))
        return false;
    EACH_IN (entry, pool->repositories.offers)
        candidate_list_add(&pool->offers, new_candidate(pool, describe_offer(entry), entry));
    if (!pool_scan_installed(pool))
        return false;
    add_installed(pool);
    return true;
}

void pool_close(candidate_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++) {
        package_modules_free(&pool->all[i]->modules);
        free(pool->all[i]);
    }
    free(pool->all);
    free(pool->installed.items);
    free(pool->staged.items);
    free(pool->offers.items);
    free(pool->confirmed.items);
    repositories_free(&pool->repositories);
}

/* What is on the user's own disk needs no signature unless --trust is given, but must match one that it has. */
static bool check_signature(candidate_pool *pool, const char *package, const char *title, bool remote)
{
    bool required = remote || option_value(pool->invocation, "trust");
    if (!required && !has_signature(package))
        return true;
    sheaf_error *error = NULL;
    if (sheaf_package_verify(package, required ? pool->keys : NULL, NULL, &error))
        return true;
    complain("%s is refused: %s", title, sheaf_error_message(error));
    if (sheaf_package_verify(package, NULL, NULL, NULL)) /* so only the key is at fault */
        advise_on_trust();
    if (sheaf_error_code(error) == SHEAF_ERROR_UNTRUSTED)
        pool->status = STATUS_FINDING;
    sheaf_error_free(error);
    return false;
}

static const install_candidate *unpack_candidate(candidate_pool *pool, const char *folder, const char *file,
                                                 const char *title, bool remote)
{
    const char *package = unpack_into(folder, file, true);
    if (!package)
        return NULL;
    if (!check_signature(pool, package, title, remote))
        return NULL;
    package_modules modules = {0};
    if (!read_unpacked_with_plug_ins(package, title, &modules))
        return NULL;
    return new_candidate(pool, modules, NULL);
}

/* Lets the catalog see what was unpacked, which may be NULL. */
static const install_candidate *stage(candidate_pool *pool, const install_candidate *unpacked)
{
    if (!unpacked)
        return NULL;
    sheaf_error *error = NULL;
    if (!sheaf_search_add_file(pool->invocation->search, candidate_module(unpacked)->path, &error)) {
        pool->status = report_error(error);
        return NULL;
    }
    candidate_list_add(&pool->staged, unpacked);
    return pool_rescan(pool) ? unpacked : NULL;
}

const install_candidate *pool_stage_file(candidate_pool *pool, const char *path)
{
    const char *folder = staging_new_folder(pool->area);
    if (!folder)
        return NULL;
    const sheaf_module_info *not_packed = sheaf_module_info_read(path, NULL);
    if (!not_packed)
        return stage(pool, unpack_candidate(pool, folder, path, path, false));
    /* It is packed first, so that exactly what a packed one would bring is installed. */
    const char *file = format("%s/%s." SHEAF_PACKED_EXTENSION, folder, release_name(not_packed));
    sheaf_module_info_unref(not_packed);
    sheaf_error *error = NULL;
    if (!sheaf_package_pack(path, NULL, file, &error)) {
        pool->status = report_error(error);
        return NULL;
    }
    return stage(pool, unpack_candidate(pool, folder, file, path, false));
}

/* From every repository that has it, so that nothing is fetched twice. */
static void withdraw_offer(candidate_pool *pool, const install_candidate *offer)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->offers.count; i++)
        if (!is_same_release(pool->offers.items[i], offer))
            pool->offers.items[kept++] = pool->offers.items[i];
    pool->offers.count = kept;
}

static bool is_as_promised(const install_candidate *fetched, const install_candidate *offer, const char *checksum)
{
    const char *title = offer_location(offer->entry);
    if (!is_same_release(fetched, offer)) {
        complain("%s is refused: it holds %s %s, and the index promised %s %s", title, candidate_identity(fetched),
                 candidate_module(fetched)->version, candidate_identity(offer), candidate_module(offer)->version);
        return false;
    }
    if (checksum && !checksums_equal(release_checksum(candidate_module(fetched)), checksum)) {
        complain("%s is refused: its content is not what the lock file has for that version", title);
        advise("Name a repository that has the original. To accept the change, write the lock file anew.");
        return false;
    }
    return true;
}

static const install_candidate *fetch_candidate(candidate_pool *pool, const install_candidate *offer,
                                                const char *checksum)
{
    const char *folder = staging_new_folder(pool->area);
    if (!folder)
        return NULL;
    const char *file = fetch_offer(&pool->repositories, offer->entry, folder);
    if (!file)
        return NULL;
    const install_candidate *fetched = unpack_candidate(pool, folder, file, offer_location(offer->entry),
                                                        is_address(text_of(offer->entry, "repository")));
    if (!fetched || is_as_promised(fetched, offer, checksum))
        return fetched;
    pool->status = STATUS_FINDING;
    return NULL;
}

static const install_candidate *fetch_from_any(candidate_pool *pool, const install_candidate *release,
                                               const char *checksum)
{
    bool has_failed = false;
    for (size_t i = 0; i < pool->offers.count; i++) {
        const install_candidate *offer = pool->offers.items[i];
        if (!is_same_release(offer, release))
            continue;
        if (has_failed)
            complain("warning: trying %s instead", offer_location(offer->entry));
        pool->status = STATUS_TROUBLE;
        const install_candidate *fetched = fetch_candidate(pool, offer, checksum);
        if (fetched || was_interrupted())
            return fetched;
        has_failed = true;
    }
    return NULL;
}

const install_candidate *pool_stage_offer(candidate_pool *pool, const install_candidate *offer, const char *checksum)
{
    const install_candidate *fetched = fetch_from_any(pool, offer, checksum);
    withdraw_offer(pool, offer);
    return stage(pool, fetched);
}

const install_candidate *pool_copy_to_repair(const candidate_pool *pool, const install_candidate *release)
{
    const char *name = format("%s@%s", candidate_identity(release), candidate_module(release)->version);
    for (const sheaf_module_info **each = all_modules(pool->invocation->catalog); *each; each++)
        if ((is_release_named(*each, name) || is_remnant_named(*each, name)) && staging_folder_has(pool->area, *each))
            return candidate_holding(&pool->installed, (*each)->path);
    return candidate_of_release(&pool->installed, release);
}

/* A package that could be replaced must be the same down to its signature and its executable bits. */
static bool is_as_published(const candidate_pool *pool, const sheaf_module_info *installed,
                            const sheaf_module_info *published)
{
    if (installed->package[0] && staging_folder_has(pool->area, installed))
        return checksums_equal(tree_checksum(installed->path), tree_checksum(published->path));
    return checksums_equal(release_checksum(installed), release_checksum(published));
}

const install_candidate *pool_repair(candidate_pool *pool, const install_candidate *installed)
{
    const install_candidate *staged = candidate_of_release(&pool->staged, installed);
    if (staged)
        return staged;
    if (candidate_of_release(&pool->confirmed, installed) || !candidate_of_release(&pool->offers, installed))
        return installed;
    const install_candidate *fetched = fetch_from_any(pool, installed, NULL);
    if (!fetched)
        return NULL;
    if (is_as_published(pool, candidate_module(installed), candidate_module(fetched))) {
        candidate_list_add(&pool->confirmed, installed);
        return installed;
    }
    withdraw_offer(pool, installed);
    return stage(pool, fetched);
}
