/* The file calls of base/, with a complaint to the user when one fails. */
#include "cli/folders.h"

#include "base/file.h"
#include "base/path.h"
#include "base/replace.h"
#include "base/tree.h"
#include "cli/allocation.h"
#include "cli/output/print.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Says what could not be done, with errno's words, and returns false. */
static bool cannot(const char *action, const char *path)
{
    report_errno("cannot %s %s", action, path);
    return false;
}

const char *without_final_slashes(const char *path)
{
    return format("%.*s", (int)path_trimmed_length(path), path);
}

bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    if (stat(path, &one) != 0 || stat(other_path, &other) != 0)
        return false;
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool make_folder(const char *path)
{
    if (!file_make_path(free_at_exit(strdup(path)), ACCESSPERMS))
        return cannot("make the folder", path);
    return true;
}

static bool copy_content(int source, const char *to, mode_t mode)
{
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & S_IXUSR ? ACCESSPERMS : DEFFILEMODE);
    if (target < 0)
        return false;
    ssize_t sent;
    do {
        sent = sendfile(target, source, NULL, INT_MAX);
    } while (sent > 0);
    bool closed = close(target) == 0;
    return sent == 0 && closed;
}

static bool copy_file(const char *from, const char *to, mode_t mode)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return cannot("read", from);
    bool copied = copy_content(source, to, mode);
    file_close(source);
    if (!copied)
        return cannot("copy", from);
    return true;
}

typedef struct tree_copy {
    const char *to;
    struct stat top_status; /* of the new folder `to`, which the walk must not come upon */
    bool has_complained;    /* so a failure of the walk is not the walk's own */
} tree_copy;

static bool copy_item(tree_copy *copy, const tree_walker *walker, const struct stat *status)
{
    bool is_top = !walker->below_top[0];
    const char *to = is_top ? copy->to : format("%s/%s", copy->to, walker->below_top);
    if (S_ISREG(status->st_mode))
        return copy_file(walker->path, to, status->st_mode);
    if (!S_ISDIR(status->st_mode)) {
        complain("cannot copy %s: it leads to neither a file nor a folder", walker->path);
        return false;
    }
    if (!is_top && status->st_dev == copy->top_status.st_dev && status->st_ino == copy->top_status.st_ino) {
        complain("cannot copy a folder into itself");
        return false;
    }
    if (mkdir(to, ACCESSPERMS) != 0)
        return cannot("make the folder", to);
    if (is_top && stat(to, &copy->top_status) != 0)
        return cannot("make the folder", to);
    return true;
}

static bool visit_to_copy(tree_walker *walker, const struct stat *status)
{
    tree_copy *copy = walker->context;
    copy->has_complained = !copy_item(copy, walker, status);
    return !copy->has_complained;
}

bool copy_tree(const char *from, const char *to)
{
    tree_copy copy = {.to = to};
    tree_walker walker = {.visit = visit_to_copy, .context = &copy, .follows_links = true};
    if (tree_walk(&walker, from))
        return true;
    if (copy.has_complained)
        return false;
    return cannot(errno == ELOOP ? "copy" : "read", walker.path);
}

typedef struct chosen_copy {
    const char *from, *to;
    bool (*is_chosen)(const char *name);
    bool has_complained; /* so a failure of the listing is not one of reading `from` */
} chosen_copy;

static bool copy_if_chosen(void *context, int folder, const char *name)
{
    (void)folder;
    chosen_copy *copy = context;
    if (copy->is_chosen(name))
        copy->has_complained = !copy_tree(format("%s/%s", copy->from, name), format("%s/%s", copy->to, name));
    return !copy->has_complained;
}

bool copy_chosen(const char *from, const char *to, bool (*is_chosen)(const char *name))
{
    if (!make_folder(to))
        return false;
    chosen_copy copy = {.from = from, .to = to, .is_chosen = is_chosen};
    if (tree_each_child(AT_FDCWD, format("%s/.", from), copy_if_chosen, &copy)) /* "/." follows a link */
        return true;
    if (copy.has_complained)
        return false;
    return cannot("read", from);
}

bool remove_tree(const char *path)
{
    if (!tree_remove(AT_FDCWD, path))
        return cannot("remove", path);
    return true;
}

const char *make_staging_folder(const char *folder)
{
    const char *made = mkdtemp(free_at_exit(format_new("%s/.sheaf-XXXXXX", folder)));
    if (!made)
        cannot("write in", folder);
    return made;
}

bool swap_into_place(const char *from, const char *to)
{
    swap_result result = swap_names(AT_FDCWD, from, to, SWAP_REVERSIBLY);
    if (swap_succeeded(result))
        return true;
    report_errno("cannot move %s to %s", from, to);
    char aside[PATH_MAX];
    if (result == SWAP_STRANDED && swap_find_aside(to, aside))
        advise("A good copy is kept as %s.", aside);
    return false;
}
