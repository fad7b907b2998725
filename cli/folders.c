#include "cli/folders.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 16
};

static bool refuse(const char *action, const char *path)
{
    system_failure("cannot %s %s", action, path);
    return false;
}

const char *without_final_slashes(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return format("%.*s", (int)length, path);
}

bool is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool make_folder(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(format("%.*s", (int)(slash - path), path), 0777); /* a failure shows in the last step */
    return mkdir(path, 0777) == 0 || errno == EEXIST || refuse("make the folder", path);
}

static bool copy_file(const char *from, const char *to, mode_t mode)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return refuse("read", from);
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & S_IXUSR ? 0777 : 0666);
    ssize_t sent = target < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(target, source, NULL, INT_MAX);
    bool copied = (target >= 0 && close(target) == 0 && sent == 0) || refuse("copy", from);
    close(source);
    return copied;
}

static bool copy_entry(const FTSENT *entry, const char *to, struct stat *top)
{
    const struct stat *facts = entry->fts_statp;
    switch (entry->fts_info) {
    case FTS_DP:
        return true;
    case FTS_F:
        return copy_file(entry->fts_path, to, facts->st_mode);
    case FTS_D:
        if (entry->fts_level == FTS_ROOTLEVEL)
            return (mkdir(to, 0777) == 0 && stat(to, top) == 0) || refuse("make the folder", to);
        if (facts->st_dev != top->st_dev || facts->st_ino != top->st_ino)
            return make_folder(to);
        complain("cannot copy a folder into itself");
        return false;
    case FTS_DC:
        errno = ELOOP;
        return refuse("copy", entry->fts_path);
    case FTS_SLNONE:
    case FTS_DEFAULT:
        complain("cannot copy %s: it leads to neither a file nor a folder", entry->fts_path);
        return false;
    default:
        errno = entry->fts_errno;
        return refuse("read", entry->fts_path);
    }
}

bool copy_tree(const char *from, const char *to)
{
    FTS *walk = need(fts_open((char *[]){(char *)from, NULL}, FTS_LOGICAL, NULL));
    struct stat top = {0};
    bool ok = true;
    for (const FTSENT *entry; ok && (entry = fts_read(walk));) {
        const char *below = entry->fts_path + strlen(from);
        ok = copy_entry(entry, format("%s%s%s", to, below[0] && below[0] != '/' ? "/" : "", below), &top);
    }
    ok = ok && (errno == 0 || refuse("read", from));
    fts_close(walk);
    return ok;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

bool remove_tree(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || refuse("remove", path);
}

const char *make_staging_folder(const char *folder)
{
    const char *made = mkdtemp(keep(format_new("%s/.sheaf-XXXXXX", folder)));
    if (!made)
        refuse("write in", folder);
    return made;
}

bool swap_into_place(const char *from, const char *to)
{
    struct stat facts;
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, lstat(to, &facts) == 0 ? RENAME_EXCHANGE : 0) == 0 ||
           refuse("move", format("%s to %s", from, to));
}
