/* sheaf index: what makes a folder of packed modules a repository. */
#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/repository.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_packed(const struct dirent *item)
{
    return fnmatch("*." SHEAF_PACKED_EXTENSION, item->d_name, FNM_PERIOD) == 0;
}

static bool is_intact(const char *package, const char *path)
{
    if (!has_signature(package))
        complain("warning: %s is not signed, so nobody can install it from a server", path);
    return matches_own_signature(package, path);
}

/* The entry for the packed module at `path`, which has been unpacked as `package`. NULL after a complaint. */
static json_t *describe_unpacked(const char *package, const char *path)
{
    if (!is_intact(package, path))
        return NULL;
    const char *sum = file_checksum(path);
    struct stat status;
    if (!sum || stat(path, &status) != 0) {
        report_errno("cannot read %s", path);
        return NULL;
    }
    package_modules modules = {0};
    if (!read_unpacked_with_plug_ins(package, path, &modules))
        return NULL;
    json_t *entry = index_entry_for(&modules);
    package_modules_free(&modules);
    json_object_update_new(entry, json_pack("{so sI ss}", "file", json_text(basename(path)), "size",
                                            (json_int_t)status.st_size, "blake2b", sum));
    return entry;
}

static json_t *describe_file(const char *scratch, const char *path)
{
    const char *package = unpack_into(scratch, path, false);
    if (!package)
        return NULL;
    json_t *entry = describe_unpacked(package, path);
    remove_tree(package);
    return entry;
}

/* It goes on after a file that fails, so that the user hears of them all. */
static bool describe_folder(const char *folder, const char *scratch, json_t *modules)
{
    struct dirent **items = NULL;
    int count = scandir(folder, &items, is_packed, alphasort);
    if (count < 0)
        report_errno("cannot read %s", folder);
    for (int i = 0; i < count; i++) {
        json_array_append_new(modules, describe_file(scratch, format("%s/%s", folder, items[i]->d_name)));
        show_progress((void *)"Indexing", (i + 1.0) / count);
        free(items[i]);
    }
    free(items);
    return count >= 0 && json_array_size(modules) == (size_t)count;
}

static bool store_index(const json_t *index, const char *scratch, const char *path)
{
    const char *draft = format("%s/" INDEX_NAME, scratch), *text = free_at_exit(json_dumps(index, JSON_COMPACT));
    if (!write_new_file(draft, format("%s\n", text), 0644))
        return false;
    if (is_folder(path)) {
        complain("cannot write %s: it is a folder", path);
        return false;
    }
    return swap_into_place(draft, path);
}

static int write_index(command_invocation *invocation)
{
    const char *folder = invocation->operands[0], *scratch = make_staging_folder(folder);
    if (!scratch)
        return STATUS_TROUBLE;
    const char *path = format("%s/" INDEX_NAME, folder);
    json_t *modules = json_array(), *index = json_pack("{si so}", "format", INDEX_FORMAT, "modules", modules);
    bool ok = describe_folder(folder, scratch, modules);
    if (ok)
        ok = store_index(index, scratch, path);
    else
        complain("the index was not written");
    if (ok)
        print_line(GOOD, "Listed %s in %s.", counted(json_array_size(modules), "module", "modules"), path);
    if (ok && json_array_size(modules) == 0)
        advise("Only packed modules are listed; \"sheaf pack MODULE -o %s\" adds one.", folder);
    json_decref(index);
    bool is_tidy = remove_tree(scratch);
    return ok && is_tidy ? STATUS_WELL : STATUS_TROUBLE;
}

const command index_command = {
    .name = "index",
    .usage = "DIR",
    .summary = "Make a repository of a folder of packed modules",
    .details = "It writes DIR/index.json. Run it again whenever a file there is added, removed\n"
               "or signed. Any web or WebDAV server can then publish the folder.",
    .min_operands = 1,
    .max_operands = 1,
    .run = write_index,
};
