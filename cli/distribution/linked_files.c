#include "cli/distribution/linked_files.h"

#include "base/tree.h"
#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUBFOLDER "documents"

static const char *parent_of(const char *path)
{
    return format("%.*s", (int)(strrchr(path, '/') - path), path);
}

static bool holds(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static void widen_top(linked_files *set, const char *folder)
{
    if (!set->top)
        set->top = folder;
    while (!holds(set->top, folder))
        set->top = parent_of(set->top);
}

/* `*top` becomes the highest folder that it passes through. */
static const char *follow_spelling(const char *document_place, const char *link_path, const char **top)
{
    if (link_path[0] == '/')
        return NULL;
    const char *highest = parent_of(document_place), *place = highest;
    char *rest = free_at_exit(strdup(link_path));
    for (const char *name; (name = strsep(&rest, "/"));) {
        if (strcmp(name, "..") == 0) {
            if (place != highest || !highest[0])
                return NULL;
            place = highest = parent_of(highest);
        } else if (name[0] && strcmp(name, ".") != 0) {
            place = format("%s/%s", place, name);
        }
    }
    *top = highest;
    return place == highest ? NULL : place;
}

const char *linked_files_place(linked_files *set, const char *document_place, const char *link_path)
{
    const char *highest, *place = follow_spelling(document_place, link_path, &highest);
    if (place)
        widen_top(set, highest);
    return place;
}

void linked_files_claim(linked_files *set, const char *document_place, const sheaf_need *link)
{
    const char *highest, *place = follow_spelling(document_place, link->name, &highest);
    if (place && link->path[0])
        PUSH(set->claims, set->claim_count, (linked_file){format("%s", link->path), .place = place});
}

static bool is_plain(tree_walker *walker, const struct stat *status)
{
    (void)walker;
    return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode);
}

const char *linked_files_add(linked_files *set, const char *source, const char *place)
{
    if (json_object_get(set->places, place))
        return NULL;
    /* A document may be a folder, and a symbolic link in it could lead anywhere. */
    tree_walker walker = {.visit = is_plain};
    if (!tree_walk(&walker, source))
        return format("%s is no regular file, or cannot be read", walker.path);
    if (!set->places)
        set->places = json_object();
    json_object_set_new_nocheck(set->places, place, json_string_nocheck(source));
    widen_top(set, parent_of(place));
    PUSH(set->files, set->count, (linked_file){source, .place = place});
    return NULL;
}

/* What lies in a document that is a folder comes with that. */
static bool lies_in_another(const linked_files *set, const char *place)
{
    for (const char *folder = parent_of(place); folder[0]; folder = parent_of(folder))
        if (json_object_get(set->places, folder))
            return true;
    return false;
}

/* A document that was reached through a symbolic link gets other neighbours in the copy than it had. */
static bool check_claim(const linked_files *set, const linked_file *claim)
{
    for (const char *place = claim->place; place[0]; place = parent_of(place)) {
        const char *source = json_string_value(json_object_get(set->places, place));
        const char *found = source ? format("%s%s", source, claim->place + strlen(place)) : NULL;
        if (found && strcmp(found, claim->source) != 0) {
            complain("among the copies, a link to %s would lead to %s; link to each document where it really lies, and "
                     "not through a symbolic link",
                     claim->source, found);
            return false;
        }
    }
    return true;
}

static bool have_same_bytes(FILE *a, FILE *b)
{
    char ours[BUFSIZ], theirs[BUFSIZ];
    size_t size;
    do {
        size = fread(ours, 1, sizeof ours, a);
        if (fread(theirs, 1, sizeof theirs, b) != size || memcmp(ours, theirs, size) != 0)
            return false;
    } while (size == sizeof ours);
    return !ferror(a) && !ferror(b);
}

/* The walker's context is the path of the copy. */
static bool is_in_copy(tree_walker *walker, const struct stat *status)
{
    const char *path =
        format("%s%s%s", (const char *)walker->context, walker->below_top[0] ? "/" : "", walker->below_top);
    struct stat there;
    if (lstat(path, &there) != 0 || (there.st_mode & S_IFMT) != (status->st_mode & S_IFMT))
        return false;
    if (S_ISDIR(there.st_mode))
        return true;
    FILE *original = fopen(walker->path, "rbe"), *copy = fopen(path, "rbe");
    bool is_same = original && copy && have_same_bytes(original, copy);
    if (original)
        fclose(original);
    if (copy)
        fclose(copy);
    return is_same;
}

/* A stranger has chosen the name, so whatever has it already is never replaced. */
static bool stage_file(const linked_file *file, staging_area *area, const char *copy)
{
    struct stat status;
    if (lstat(file->target, &status) == 0) {
        if (tree_walk(&(tree_walker){is_in_copy, .context = (void *)file->target}, file->source))
            return true;
        complain("%s is there already, and differs from %s; remove it, or gather into another folder", file->target,
                 file->source);
        return false;
    }
    if (!copy_tree(file->source, copy) || !make_folder(parent_of(file->target)))
        return false;
    staging_plan(area, copy, file->target);
    return true;
}

bool linked_files_stage(linked_files *set, staging_area *area)
{
    for (size_t i = 0; i < set->claim_count; i++)
        if (!check_claim(set, &set->claims[i]))
            return false;
    const char *room = set->count > 0 ? staging_new_folder(area) : "";
    if (!room)
        return false;
    for (size_t i = 0; i < set->count; i++) {
        linked_file *file = &set->files[i];
        file->target = format("%s/" SUBFOLDER "%s", area->folder, file->place + strlen(set->top));
        if (!lies_in_another(set, file->place) && !stage_file(file, area, format("%s/%zu", room, i)))
            return false;
    }
    return true;
}

void linked_files_free(linked_files *set)
{
    free(set->files);
    free(set->claims);
    json_decref(set->places);
}
