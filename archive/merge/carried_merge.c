/* Other tools' entries merge by name, each as one value. A save never writes over those that lie in a folder, so where
 * ours is one, all that can come from theirs is what has a new name at the top. */
#include "archive/merge/file_merge.h"

#include "archive/carried/carried_walk.h"
#include "base/error.h"

#include <limits.h>

typedef struct entry_merger {
    const file_merger *files;
    const sheaf_allocator *allocator;
    carried_set *sets[MERGE_SIDES];
    carried_set **filling;
    bool ours_is_folder;
    carried_set *merged;
    VECTOR(const container_entry *) of_loser; /* added last, so that they give way to the winner's */
} entry_merger;

static bool is_folder_document(disk_state *disk)
{
    if (!disk)
        return false;
    pthread_mutex_lock(&disk->lock);
    bool is_folder = disk->own && disk->own->file_form & SHEAF_SAVE_FOLDER;
    pthread_mutex_unlock(&disk->lock);
    return is_folder;
}

static bool keep_entry(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    const entry_merger *merger = context;
    return carried_set_add(merger->allocator, merger->filling, name, mode, content, "the document", error);
}

/* A folder's version control is no part of it. */
static bool read_entries(entry_merger *merger, merge_side side, sheaf_error **error)
{
    disk_state *disk = merger->files->files[side]->disk;
    if (!disk)
        return true;
    sheaf_findings left_out = {0};
    carried_walk walk = {disk, .is_copy = is_folder_document(disk), .findings = &left_out};
    merger->filling = &merger->sets[side];
    bool ok = carried_walk_run(&walk, keep_entry, merger, error);
    carried_set_unref(walk.visited);
    findings_clear(&left_out);
    return ok;
}

static const container_entry *entry_in(const carried_set *set, const char *name)
{
    const container_entry *entry = set ? entries_find(&set->entries, name) : NULL;
    return entry && entry->mode ? entry : NULL;
}

static mode_t kind_of(const container_entry *entry)
{
    if (!entry)
        return 0;
    return entry->mode & (S_ISREG(entry->mode) ? S_IFMT | S_IXUSR : S_IFMT);
}

static bool compare_entries(const container_entry *a, const container_entry *b, bool *differ, sheaf_error **error)
{
    *differ = kind_of(a) != kind_of(b);
    return *differ || !a || !b || !a->content || !b->content || blobs_compare(a->content, b->content, differ, error);
}

static bool describe(sheaf_conflicts *conflicts, const container_entry *entry, const char **text, sheaf_error **error)
{
    if (!entry)
        return true;
    *text = entry->content ? conflicts_describe_bytes(conflicts, entry->content, error) : "a folder";
    return *text != NULL;
}

static bool list_conflict(const entry_merger *merger, const char *name, const char *reason, merge_side winner,
                          sheaf_error **error)
{
    sheaf_conflicts *conflicts = merger->files->conflicts;
    sheaf_conflict conflict = {SHEAF_CONFLICT_FILE, .class_name = "", .name = name, .reason = reason,
                               .theirs_won = winner == THEIRS};
    const char **texts[] = {&conflict.base.text, &conflict.ours.text, &conflict.theirs.text};
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (!describe(conflicts, entry_in(merger->sets[side], name), texts[side], error))
            return false;
    conflicts_add(conflicts, conflict);
    return true;
}

static bool lies_in_our_folder(const entry_merger *merger, const char *name)
{
    char top[PATH_MAX];
    return merger->ours_is_folder && entry_in(merger->sets[OURS], name_top_part(top, name));
}

/* One side may have a file where the other has a folder. */
static bool add_entry(entry_merger *merger, const container_entry *entry, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (carried_set_add(merger->allocator, &merger->merged, entry->name, entry->mode, entry->content, "", &cause))
        return true;
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    return list_conflict(merger, entry->name, "one side has a file where the other has a folder", merger->files->winner,
                         error);
}

static bool merge_entry(entry_merger *merger, const char *name, sheaf_error **error)
{
    const container_entry *entries[MERGE_SIDES];
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        entries[side] = entry_in(merger->sets[side], name);
    three_way changes = {0};
    bool sides_differ = false;
    if (!compare_entries(entries[OURS], entries[THEIRS], &sides_differ, error))
        return false;
    for (merge_side side = OURS; sides_differ && side < MERGE_SIDES; side++)
        if (!compare_entries(entries[BASE], entries[side], &changes.is_changed[side], error))
            return false;
    merge_side side = sides_differ ? three_way_choose(changes, merger->files->winner) : OURS;
    bool stays_in_folder = lies_in_our_folder(merger, name);
    if (side == THEIRS && stays_in_folder)
        return list_conflict(merger, name, "theirs changed it, and a merge leaves the files in a folder as they are",
                             OURS, error);
    if (three_way_conflicts(changes) && !list_conflict(merger, name, "both sides changed it", side, error))
        return false;
    if (!entries[side])
        return true;
    if (!sides_differ || side == merger->files->winner || stays_in_folder)
        return add_entry(merger, entries[side], error);
    return VECTOR_PUSH(merger->allocator, merger->of_loser, entries[side]) || fail_memory(error);
}

static bool merge_entries_of(entry_merger *merger, merge_side side, sheaf_error **error)
{
    merge_side winner = merger->files->winner;
    for (size_t i = 0; merger->sets[side] && i < merger->sets[side]->entries.all.count; i++) {
        const container_entry *entry = merger->sets[side]->entries.all.items[i];
        bool is_done = side != winner && entry_in(merger->sets[winner], entry->name);
        if (entry->mode && !is_done && !merge_entry(merger, entry->name, error))
            return false;
    }
    return true;
}

bool carried_entries_merge(const file_merger *files, sheaf_error **error)
{
    disk_state *ours = files->files[OURS]->disk;
    entry_merger merger = {files, &files->result->allocator, .ours_is_folder = is_folder_document(ours)};
    bool ok = true;
    for (merge_side side = BASE; ok && side < MERGE_SIDES; side++)
        ok = read_entries(&merger, side, error);
    if (ok)
        ok = merge_entries_of(&merger, files->winner, error) &&
             merge_entries_of(&merger, other_side(files->winner), error);
    for (size_t i = 0; ok && i < merger.of_loser.count; i++)
        ok = add_entry(&merger, merger.of_loser.items[i], error);
    memory_free(merger.allocator, merger.of_loser.items);
    carried_set_sort(merger.merged);
    if (ok)
        files->result->disk = disk_state_fork(merger.allocator, ours, merger.merged, error);
    carried_set_unref(merger.merged);
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        carried_set_unref(merger.sets[side]);
    return files->result->disk != NULL;
}
