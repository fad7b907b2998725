#include "cli/distribution/install/install_candidates.h"

#include "cli/allocation.h"
#include "cli/distribution/download.h"
#include "cli/distribution/install/offer_description.h"
#include "cli/distribution/keys.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/repository.h"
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

static bool is_same_release(const install_candidate *a, const install_candidate *b)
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
static const install_candidate *add_candidate(candidate_pool *pool, candidate_list *list, package_modules modules,
                                              const json_t *entry)
{
    install_candidate *candidate = check_allocation(malloc(sizeof *candidate));
    *candidate = (install_candidate){modules, entry};
    PUSH(pool->all, pool->count, candidate);
    candidate_list_add(list, candidate);
    return candidate;
}

/* Makes the invocation's catalog anew, with one more package if that is not NULL. */
static bool rescan(candidate_pool *pool, const char *package)
{
    command_invocation *invocation = pool->invocation;
    sheaf_error *error = NULL;
    sheaf_catalog_unref(invocation->catalog);
    invocation->catalog = NULL;
    if (package)
        sheaf_search_add_file(invocation->search, package, &error);
    if (!error)
        invocation->catalog = sheaf_search_scan(invocation->search, &error);
    if (error) {
        pool->status = report_error(error);
        return false;
    }
    return true;
}

static void add_installed(candidate_pool *pool)
{
    const sheaf_module_info **found = give_back_at_exit(sheaf_catalog_modules(pool->invocation->catalog, NULL));
    for (; *found; found++) {
        if ((*found)->fault[0])
            continue;
        package_modules modules = {0};
        package_modules_add(&modules, sheaf_module_info_ref(*found));
        add_candidate(pool, &pool->installed, modules, NULL);
    }
}

bool pool_open(candidate_pool *pool, command_invocation *invocation, staging_area *area)
{
    *pool = (candidate_pool){
        .invocation = invocation, .area = area, .keys = trusted_keys(invocation), .status = STATUS_TROUBLE};
    if (!pool->keys)
        return false;
    pool->entries = read_repositories(invocation);
    if (!pool->entries)
        return false;
    EACH_IN (entry, pool->entries)
        add_candidate(pool, &pool->offers, describe_offer(entry), entry);
    sheaf_search_allow_sources(invocation->search, true); /* whether to compile them is for the application to say */
    if (!rescan(pool, NULL))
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
    json_decref(pool->entries);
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

static const install_candidate *stage_packed(candidate_pool *pool, const char *folder, const char *file,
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
    const install_candidate *staged = add_candidate(pool, &pool->staged, modules, NULL);
    if (!rescan(pool, package))
        return NULL;
    return staged;
}

const install_candidate *pool_stage_file(candidate_pool *pool, const char *path)
{
    const char *folder = staging_new_folder(pool->area);
    if (!folder)
        return NULL;
    const sheaf_module_info *not_packed = sheaf_module_info_read(path, NULL);
    if (!not_packed)
        return stage_packed(pool, folder, path, path, false);
    /* It is packed first, so that exactly what a packed one would bring is installed. */
    const char *file = format("%s/%s." SHEAF_PACKED_EXTENSION, folder, release_name(not_packed));
    sheaf_module_info_unref(not_packed);
    sheaf_error *error = NULL;
    if (!sheaf_package_pack(path, NULL, file, &error)) {
        pool->status = report_error(error);
        return NULL;
    }
    return stage_packed(pool, folder, file, path, false);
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

const install_candidate *pool_stage_offer(candidate_pool *pool, const install_candidate *offer)
{
    withdraw_offer(pool, offer);
    const char *folder = staging_new_folder(pool->area);
    if (!folder)
        return NULL;
    const char *file = fetch_offer(offer->entry, folder);
    if (!file)
        return NULL;
    const char *title = offer_location(offer->entry);
    const install_candidate *staged =
        stage_packed(pool, folder, file, title, is_address(text_of(offer->entry, "repository")));
    if (!staged || is_same_release(staged, offer))
        return staged;
    complain("%s is refused: it holds %s %s, and the index promised %s %s", title, candidate_identity(staged),
             candidate_module(staged)->version, candidate_identity(offer), candidate_module(offer)->version);
    pool->status = STATUS_FINDING;
    return NULL;
}
