/* A move is four texts that end in NUL: its kind, its two paths below the folder, and the tree_checksum of what
 * arrives. The log does not say how far the command came: the files show that. A log that is cut short was never acted
 * on. */
#include "cli/distribution/move_log.h"

#include "base/replace.h"
#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ADDS "adds"
#define REPLACES "replaces"
#define REMOVES "removes"

typedef struct logged_move {
    const char *kind, *from, *to, *checksum;
} logged_move;

static const char *log_path(const char *folder)
{
    return format("%s/" STAGING_NAME "/moves", folder);
}

/* Even if it is a link that leads nowhere. */
static bool is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static void sync_folder(const char *folder)
{
    int opened = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    fsync(opened); /* which some file systems cannot */
    file_close(opened);
}

static const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    assert(strncmp(path, folder, length) == 0 && path[length] == '/');
    return path + length + 1;
}

static bool put_move(FILE *log, const char *folder, const planned_move *move)
{
    logged_move logged = {REMOVES, path_below(folder, move->from), path_below(folder, move->to), ""};
    if (matches(STAGING_NAME "/*", logged.from)) {
        logged.kind = is_taken(move->to) ? REPLACES : ADDS;
        logged.checksum = tree_checksum(move->from);
    }
    if (!logged.checksum)
        return false;
    return fprintf(log, "%s%c%s%c%s%c%s%c", logged.kind, 0, logged.from, 0, logged.to, 0, logged.checksum, 0) > 0;
}

bool move_log_write(const char *folder, const planned_move *moves, size_t count)
{
    FILE *log = fopen(log_path(folder), "wxe");
    bool ok = log != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = put_move(log, folder, &moves[i]);
    if (ok)
        ok = fflush(log) == 0 && fsync(fileno(log)) == 0;
    if (!ok)
        report_errno("cannot write %s", log_path(folder));
    if (log)
        fclose(log);
    sync_folder(format("%s/" STAGING_NAME, folder));
    sync_folder(folder);
    return ok;
}

bool move_log_exists(const char *folder)
{
    return is_taken(log_path(folder));
}

bool move_log_remove(const char *folder)
{
    sync_folder(folder);
    if (!remove_tree(log_path(folder)))
        return false;
    sync_folder(format("%s/" STAGING_NAME, folder));
    return true;
}

/* NULL at the end, and for a text that is cut short. */
static const char *read_text(FILE *log)
{
    char *text = NULL;
    size_t room = 0;
    ssize_t size = getdelim(&text, &room, '\0', log);
    if (size > 0 && text[size - 1] == '\0')
        return free_at_exit(text);
    free(text);
    return NULL;
}

/* Also NULL for one that leads out of the folder. */
static const char *read_path(FILE *log, const char *folder)
{
    const char *path = read_text(log);
    if (!path || !path[0] || strstr(format("/%s/", path), "/../"))
        return NULL;
    return format("%s/%s", folder, path);
}

static bool read_move(FILE *log, const char *folder, logged_move *move)
{
    move->kind = read_text(log);
    move->from = read_path(log, folder);
    move->to = read_path(log, folder);
    move->checksum = read_text(log);
    return move->kind && move->from && move->to && move->checksum;
}

/* Where the copy that was replaced lies, or NULL if it has not left its place. */
static const char *displaced_copy(const logged_move *move)
{
    if (is_taken(move->from) && !checksums_equal(tree_checksum(move->from), move->checksum))
        return move->from;
    char aside[PATH_MAX];
    return swap_find_aside(move->to, aside) ? format("%s", aside) : NULL;
}

/* Into the hidden folder, in one step. */
static bool withdraw_new_copy(const logged_move *move)
{
    if (!checksums_equal(tree_checksum(move->to), move->checksum))
        return true;
    return swap_into_place(move->to, format("%s.withdrawn", move->from));
}

static bool take_back_replacement(const logged_move *move)
{
    const char *old = displaced_copy(move);
    if (!old)
        return true;
    if (!withdraw_new_copy(move))
        return false;
    if (!is_taken(move->to))
        return swap_into_place(old, move->to);
    if (is_same_file(old, move->to)) /* a file that had only got its second name */
        return remove_tree(old);
    return true;
}

static bool take_back(const logged_move *move)
{
    if (strcmp(move->kind, ADDS) == 0)
        return withdraw_new_copy(move);
    if (strcmp(move->kind, REPLACES) == 0)
        return take_back_replacement(move);
    if (is_taken(move->from) || !is_taken(move->to))
        return true;
    return swap_into_place(move->to, move->from);
}

bool move_log_take_back(const char *folder)
{
    FILE *log = fopen(log_path(folder), "re");
    if (!log) {
        report_errno("cannot read %s", log_path(folder));
        return false;
    }
    logged_move *moves = NULL;
    size_t count = 0;
    for (logged_move move; read_move(log, folder, &move);)
        PUSH(moves, count, move);
    bool ok = !ferror(log);
    if (!ok)
        report_errno("cannot read %s", log_path(folder));
    fclose(log);
    while (count > 0)
        ok &= take_back(&moves[--count]);
    free(moves);
    return ok && move_log_remove(folder);
}
