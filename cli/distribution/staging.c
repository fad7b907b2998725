#include "cli/distribution/staging.h"

#include "base/tree.h"
#include "cli/allocation.h"
#include "cli/distribution/network/download.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *folder_to_change(command_invocation *invocation, int *status)
{
    sheaf_error *error = NULL;
    if (!get_search(invocation, &error)) {
        *status = report_error(error);
        return NULL;
    }
    const char *folder = option_at(invocation, "modules", 0);
    if (!folder)
        folder = sheaf_search_user_folder(invocation->search);
    if (folder)
        return format("%s", folder); /* which outlasts the search */
    *status = misuse(invocation, "name the application with --app NAME, or a folder of modules with -M DIR");
    return NULL;
}

static bool take_back_moves(const char *folder)
{
    if (move_log_take_back(folder))
        return true;
    advise("%s is left half changed, and its old copies are kept. The next install, update or uninstall there puts "
           "them back.",
           folder);
    return false;
}

static bool make_writable(tree_walker *walker, const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        chmod(walker->path, status->st_mode | S_IRWXU);
    return true;
}

/* An old package may have folders that are read-only or another user's, or on NFS, files that are in use. What cannot
 * be removed is set aside, or no later command could begin. */
static bool clear_hidden_folder(const char *folder, const char *hidden)
{
    if (tree_remove(AT_FDCWD, hidden))
        return true;
    tree_walk(&(tree_walker){.visit = make_writable}, hidden);
    if (tree_remove(AT_FDCWD, hidden))
        return true;
    const char *aside = make_staging_folder(folder);
    if (!aside)
        return false;
    if (rename(hidden, aside) != 0) {
        report_errno("cannot remove %s", hidden);
        rmdir(aside);
        return false;
    }
    complain("warning: some old files could not be deleted, and are left in %s", aside);
    return true;
}

bool staging_begin(staging_area *area, const char *folder)
{
    *area = (staging_area){folder, .lock = -1};
    if (!make_folder(folder))
        return false;
    area->lock = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    /* Some network file systems have no locks, and must do without. */
    if (flock(area->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        advise("Waiting for another command that is changing %s.", folder);
        flock(area->lock, LOCK_EX);
    }
    defer_interrupts();
    if (move_log_exists(folder)) {
        advise("Taking back what an earlier command has left half done in %s.", folder);
        if (!take_back_moves(folder))
            return false;
    }
    const char *hidden = format("%s/" STAGING_NAME, folder);
    bool is_left_over = access(hidden, F_OK) == 0; /* by a command that was killed */
    if (is_left_over && !clear_hidden_folder(folder, hidden))
        return false;
    if (mkdir(hidden, S_IRWXU) != 0) {
        report_errno("cannot write in %s", folder);
        return false;
    }
    area->hidden = hidden;
    return true;
}

void staging_end(staging_area *area)
{
    if (area->hidden && !move_log_exists(area->folder))
        clear_hidden_folder(area->folder, area->hidden);
    if (area->lock >= 0)
        close(area->lock);
    free(area->moves);
}

const char *staging_new_folder(staging_area *area)
{
    area->subfolder_count++;
    const char *subfolder = format("%s/%zu", area->hidden, area->subfolder_count);
    if (!make_folder(subfolder))
        return NULL;
    return subfolder;
}

void staging_plan(staging_area *area, const char *from, const char *to)
{
    PUSH(area->moves, area->move_count, (planned_move){from, to});
}

bool staging_folder_has(const staging_area *area, const sheaf_module_info *module)
{
    const char *name = basename(module->path);
    return name[0] && is_same_file(format("%.*s.", (int)(name - module->path), module->path), area->folder);
}

void staging_plan_removal(staging_area *area, const sheaf_module_info *module)
{
    staging_plan(area, format("%s/%s", area->folder, basename(module->path)),
                 format("%s/removed-%zu", area->hidden, area->move_count));
}

/* Whether nothing is at `target` or is planned to be, but perhaps the same version of the same module. */
static bool may_take(const staging_area *area, const char *target, const sheaf_report_module *module)
{
    for (size_t i = 0; i < area->move_count; i++)
        if (strcmp(area->moves[i].to, target) == 0)
            return false;
    struct stat status;
    if (lstat(target, &status) != 0)
        return true;
    const sheaf_module_info *there = sheaf_module_info_read(target, NULL);
    bool same;
    if (there && there->name[0])
        same = strcmp(there->name, module->module) == 0 && strcmp(there->vendor, module->vendor) == 0 &&
               strcmp(there->version, module->version) == 0;
    else
        same = matches(format("%s-%s?(-+([0-9]))." SHEAF_PACKAGE_EXTENSION, module->module, module->version),
                       basename(target));
    sheaf_module_info_unref(there);
    return same;
}

const char *staging_plan_module(staging_area *area, const sheaf_report_module *module, const char *name)
{
    const char *dot = strrchr(basename(name), '.'), *extension = dot ? dot : "";
    const char *target = format("%s/%s", area->folder, name);
    for (int number = 2; !may_take(area, target, module); number++)
        target = format("%s/%.*s-%d%s", area->folder, (int)(strlen(name) - strlen(extension)), name, number, extension);
    staging_plan(area, module->path, target);
    return target;
}

static bool make_moves(const staging_area *area)
{
    if (!move_log_write(area->folder, area->moves, area->move_count))
        return false;
    for (size_t i = 0; i < area->move_count; i++)
        if (!swap_into_place(area->moves[i].from, area->moves[i].to))
            return false;
    return move_log_remove(area->folder);
}

bool staging_commit(staging_area *area)
{
    if (was_interrupted()) {
        complain("the command was interrupted");
        return false;
    }
    if (area->move_count == 0 || make_moves(area))
        return true;
    if (move_log_exists(area->folder))
        take_back_moves(area->folder);
    return false;
}
