#include "cli/distribution/install/lock_file.h"

#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/distribution/packed.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LOCK_FORMAT = 1,
    CHECKSUM_LENGTH = 128
};

/* ---- Reading ---- */

static const char *identity_of(const json_t *entry)
{
    return full_module_name(original_text(text_of(entry, "vendor")), text_of(entry, "module"));
}

/* "vendor/Module@1.2.0" */
static const char *release_of(const json_t *entry)
{
    return format("%s@%s", identity_of(entry), text_of(entry, "version"));
}

static bool is_sound_entry(const json_t *entry)
{
    const char *checksum = text_of(entry, "content");
    return text_of(entry, "vendor")[0] && text_of(entry, "module")[0] && version_in_name(release_of(entry)) &&
           strspn(checksum, "0123456789abcdef") == CHECKSUM_LENGTH && !checksum[CHECKSUM_LENGTH];
}

/* NULL if nothing is wrong. */
static const char *lock_fault(const json_t *lock)
{
    json_int_t version = json_integer_value(json_object_get(lock, "lock"));
    const json_t *modules = json_object_get(lock, "modules");
    if (version > LOCK_FORMAT)
        return "it was written by a later Sheaf";
    if (version != LOCK_FORMAT || !json_is_array(modules))
        return "it is not a lock file";
    EACH_IN (entry, modules) {
        if (!is_sound_entry(entry))
            return format("its entry %zu needs a vendor, a module, a version and the checksum of its content",
                          entry_index + 1);
        for (size_t i = 0; i < entry_index; i++)
            if (strcmp(release_of(json_array_get(modules, i)), release_of(entry)) == 0)
                return format("it lists %s twice", release_of(entry));
    }
    return NULL;
}

static json_t *read_lock(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        report_errno("cannot read %s", path);
        return NULL;
    }
    json_error_t cause;
    json_t *lock = json_loadf(file, JSON_REJECT_DUPLICATES, &cause);
    fclose(file);
    const char *fault =
        lock ? lock_fault(lock) : format("it is damaged, or is no lock file (line %d: %s)", cause.line, cause.text);
    if (!fault)
        return lock;
    complain("cannot use %s: %s", path, fault);
    json_decref(lock);
    return NULL;
}

/* A lock's checksum leaves the signature out, but a host that lists its signers needs it. */
static bool has_lost_signature(const candidate_pool *pool, const install_candidate *installed)
{
    const char *package = candidate_module(installed)->package;
    if (option_value(pool->invocation, "trust"))
        return !package[0] || !sheaf_package_verify(package, pool->keys, NULL, NULL);
    return package[0] && has_signature(package) && !sheaf_package_verify(package, NULL, NULL, NULL);
}

static const install_candidate *obtain_locked(install_selection *selection, const json_t *entry, const char *path)
{
    candidate_pool *pool = selection->pool;
    const char *release = release_of(entry), *checksum = text_of(entry, "content");
    const install_candidate *installed = candidate_named(&pool->installed, release);
    const install_candidate *offer = candidate_named(&pool->offers, release);
    if (installed && checksums_equal(release_checksum(candidate_module(installed)), checksum) &&
        !(offer && has_lost_signature(pool, installed)))
        return installed;
    if (offer)
        return pool_stage_offer(pool, offer, checksum);
    if (installed)
        complain("the content of %s is not what %s has for that version", candidate_module(installed)->path, path);
    selection_fail_to_find(selection, format("%s, which %s lists", release, path));
    return NULL;
}

static bool pin_all(install_selection *selection, const json_t *lock, const char *path)
{
    EACH_IN (entry, json_object_get(lock, "modules")) {
        const install_candidate *candidate = obtain_locked(selection, entry, path);
        if (!candidate)
            return false;
        candidate_list_add(&selection->pinned, candidate);
        candidate_list_add(&selection->requested, candidate);
    }
    return true;
}

bool select_locked(install_selection *selection, const char *path)
{
    json_t *lock = read_lock(path);
    if (!lock)
        return false;
    bool ok = pin_all(selection, lock, path);
    json_decref(lock);
    selection->pool->offers.count = 0;
    selection->lock_file = path;
    for (size_t i = 0; ok && i < selection->pinned.count; i++)
        ok = select_with_needs(selection, selection->pinned.items[i]);
    return ok;
}

/* ---- Writing ---- */

static int release_order(const void *first, const void *second)
{
    const sheaf_module_info *a = candidate_module(*(const install_candidate *const *)first);
    const sheaf_module_info *b = candidate_module(*(const install_candidate *const *)second);
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->vendor, b->vendor);
    return order ? order : sheaf_version_compare(a->version, b->version);
}

/* Sorted, so that the same modules give the same file. */
static candidate_list packages_in_use(const install_selection *selection)
{
    candidate_list packages = {0};
    for (size_t i = 0; i < selection->visited.count; i++) {
        const install_candidate *package = pool_outermost(selection->pool, selection->visited.items[i]);
        if (!candidate_is_resident(package) && !candidate_of_release(&packages, package))
            candidate_list_add(&packages, package);
    }
    if (packages.count > 1)
        qsort(packages.items, packages.count, sizeof *packages.items, release_order);
    return packages;
}

static bool add_entry(json_t *modules, const candidate_pool *pool, const install_candidate *package)
{
    const sheaf_module_info *module = candidate_module(package);
    const char *checksum = release_checksum(module);
    if (!checksum) {
        complain("cannot lock %s: not all of it is plain files that can be read", module->path);
        return false;
    }
    if (!candidate_of_release(&pool->staged, package) && !candidate_of_release(&pool->confirmed, package))
        complain("warning: %s %s was not found in a repository, and is locked as it lies in %s", module->name,
                 module->version, module->path);
    json_array_append_new(modules, json_pack("{so so so ss}", "module", json_text(module->name), "vendor",
                                             json_text(module->vendor), "version", json_text(module->version),
                                             "content", checksum));
    return true;
}

/* NULL on failure. */
static const char *lock_text(install_selection *selection)
{
    candidate_list packages = packages_in_use(selection);
    json_t *modules = json_array(), *lock = json_pack("{si so}", "lock", LOCK_FORMAT, "modules", modules);
    bool ok = true;
    for (size_t i = 0; ok && i < packages.count; i++) {
        ok = add_entry(modules, selection->pool, packages.items[i]);
        candidate_list_add(&selection->requested, packages.items[i]);
    }
    const char *text = ok ? format("%s\n", (char *)free_at_exit(json_dumps(lock, JSON_INDENT(2)))) : NULL;
    json_decref(lock);
    free(packages.items);
    return text;
}

/* One that a merge has left in conflict still begins like a lock file. */
static bool may_write_over(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    const char *start = S_ISREG(status.st_mode) ? read_file_start(path) : NULL;
    if (start && (status.st_size == 0 || matches("*([[:space:]]){*\"lock\"*", start)))
        return true;
    complain("%s is there, and is not a lock file; it is not replaced", path);
    return false;
}

static const char *draft_path(const lock_draft *draft)
{
    return format("%s/draft", draft->folder);
}

bool lock_draft_write(lock_draft *draft, install_selection *selection)
{
    if (!may_write_over(draft->path))
        return false;
    const char *text = lock_text(selection);
    if (!text)
        return false;
    char *link_target = realpath(draft->path, NULL);
    if (link_target)
        draft->path = free_at_exit(link_target);
    draft->folder = make_staging_folder(format("%.*s.", (int)(basename(draft->path) - draft->path), draft->path));
    return draft->folder && write_new_file(draft_path(draft), text, DEFFILEMODE);
}

bool lock_draft_commit(const lock_draft *draft)
{
    return swap_into_place(draft_path(draft), draft->path);
}

void lock_draft_end(const lock_draft *draft)
{
    if (draft->folder)
        remove_tree(draft->folder);
}
