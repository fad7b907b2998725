#include "archive/container/disk_state.h"

#include "archive/container/container_source.h"
#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "archive/folder/folder_walk.h"
#include "base/file.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

static bool has_path(const void *value, const void *wanted)
{
    return text_equal(((const path_state *)value)->path, wanted);
}

static path_state *add_path(disk_state *disk, uint64_t key, const char *path)
{
    path_state *state = path_state_new(&disk->allocator, path);
    if (!state)
        return NULL;
    if (!hash_map_add(&disk->allocator, &disk->paths, key, state)) {
        path_state_free(&disk->allocator, state);
        return NULL;
    }
    return state;
}

path_state *disk_state_at_path(disk_state *disk, const char *absolute_path, sheaf_error **error)
{
    uint64_t key = hash_text(0, absolute_path);
    pthread_mutex_lock(&disk->lock);
    path_state *found = hash_map_find(&disk->paths, key, has_path, absolute_path);
    if (!found)
        found = add_path(disk, key, absolute_path);
    pthread_mutex_unlock(&disk->lock);
    if (!found)
        fail_memory(error);
    return found;
}

void disk_state_note_save(disk_state *disk, path_state *state, unsigned file_form, uint64_t stamp,
                          entry_set *attachments)
{
    (void)disk;
    assert(state->being_saved);
    assert(state == hash_map_find(&disk->paths, hash_text(0, state->path), has_path, state->path));
    entry_set earlier = state->attachments;
    state->known = true;
    state->file_form = file_form;
    state->stamp = stamp;
    state->attachments = *attachments;
    *attachments = earlier;
}

/* ---- Taking over from a container ---- */

static bool add_with_content(entry_set *set, const char *name, mode_t mode, shared_blob *content, const char *subject,
                             sheaf_error **error)
{
    container_entry *added = entries_add(set, name, mode, subject, error);
    if (added)
        added->content = blob_ref(content);
    return added != NULL;
}

/* Of Sheaf's own names, only the attachments' folder may have other things in it. */
static bool check_not_own(const char *name, const char *subject, sheaf_error **error)
{
    char top[PATH_MAX];
    name_top_part(top, name);
    if (name_is_own(top) || name_is_temporary(top))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entry %s has a name that is kept for Sheaf",
                    subject, name);
    return true;
}

static bool take_from_zip(disk_state *disk, container *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        container_entry *entry = *slot;
        if (!entry->mode || entry->is_attachment || name_is_own(entry->name))
            continue;
        if (!check_not_own(entry->name, source->subject, error))
            return false;
        if (!S_ISDIR(entry->mode) && !container_load_content(source, entry, error))
            return false;
        if (!add_with_content(&disk->carried, entry->name, entry->mode, entry->content, source->subject, error))
            return false;
    }
    return true;
}

static bool take_from_folder(disk_state *disk, const container *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        const container_entry *entry = *slot;
        if (!S_ISREG(entry->mode))
            continue;
        entry_set *set = entry->is_attachment ? &disk->source_folder->attachments : &disk->carried;
        mode_t mode = entry->is_attachment ? entry->mode : 0;
        if (!add_with_content(set, entry->name, mode, entry->content, source->subject, error))
            return false;
    }
    return true;
}

static bool take_entries(disk_state *disk, container *source, sheaf_error **error)
{
    if (!container_list(source, error))
        return false;
    if (disk->source_folder)
        return take_from_folder(disk, source, error);
    return take_from_zip(disk, source, error);
}

static bool take_over(disk_state *disk, container *source, sheaf_error **error)
{
    /* Sheaf reads a text folder that someone has zipped, but does not write one. */
    disk->file_form = source->zip ? SHEAF_SAVE_ZIP : source->file_form;
    if (source->path) {
        path_state *state = disk_state_at_path(disk, source->path, error);
        if (!state)
            return false;
        state->known = true;
        state->file_form = disk->file_form;
        state->stamp = source->stamp;
        disk->source_folder = source->folder >= 0 ? state : NULL;
    }
    bool ok = take_entries(disk, source, error);
    folder_lock(source->folder, LOCK_UN); /* all is read, and the hooks that run next may save */
    return ok;
}

disk_state *disk_state_new(const sheaf_allocator *allocator, container *source, sheaf_error **error)
{
    disk_state *disk = memory_raw(allocator, 1, sizeof *disk);
    if (!disk) {
        fail_memory(error);
        return NULL;
    }
    *disk = (disk_state){*allocator, 1, SHEAF_SAVE_ZIP, .carried.arena.allocator = *allocator,
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!source || take_over(disk, source, error))
        return disk;
    disk_state_unref(disk);
    return NULL;
}

disk_state *disk_state_ref(disk_state *disk)
{
    if (disk)
        disk->references++;
    return disk;
}

void disk_state_unref(disk_state *disk)
{
    if (!disk)
        return;
    assert(disk->references > 0);
    if (--disk->references > 0)
        return;
    sheaf_allocator allocator = disk->allocator;
    for (size_t i = 0; i < disk->paths.capacity; i++)
        path_state_free(&allocator, disk->paths.slots[i].value);
    hash_map_free(&allocator, &disk->paths);
    entries_free(&disk->carried);
    pthread_mutex_destroy(&disk->lock);
    memory_free(&allocator, disk);
}

/* ---- Carried entries ---- */

bool disk_state_add_embedded(disk_state *disk, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    assert(disk->references == 1); /* no snapshot shares it yet, so no lock is needed */
    disk->carried_sorted = false;
    disk->has_embedded = true;
    if (!check_not_own(name, "the text", error))
        return false;
    return add_with_content(&disk->carried, name, mode, content, "the text", error);
}

/* Whether another tool put it into the folder. A file that a killed save had brought in does not count. */
static bool is_foreign(const disk_state *disk, int folder, const char *name)
{
    if (name_is_own(name) || entries_find(&disk->source_folder->attachments, name))
        return false;
    char path[PATH_MAX];
    struct stat status;
    if (journal_locate(folder, name, path, &status))
        return true;
    return errno != ENOENT;
}

/* Under the lock, so that an attachment that another thread is saving there is not taken for someone else's file. */
static bool list_foreign(disk_state *disk, memory_arena *arena, int folder, name_list *names)
{
    pthread_mutex_lock(&disk->lock);
    bool ok = folder_list_contents(arena, folder, names);
    size_t kept = 0;
    for (size_t i = 0; ok && i < names->count; i++)
        if (is_foreign(disk, folder, names->items[i]))
            names->items[kept++] = names->items[i];
    names->count = kept;
    pthread_mutex_unlock(&disk->lock);
    return ok;
}

/* Visits `carried`. A text that was copied into a folder may embed entries too; the folder's of the same name win. */
static bool visit_in_memory(disk_state *disk, int folder, entry_fn *visit, void *context, sheaf_error **error)
{
    pthread_mutex_lock(&disk->lock);
    if (!disk->carried_sorted)
        entries_sort(&disk->carried);
    disk->carried_sorted = true;
    pthread_mutex_unlock(&disk->lock);
    EACH (slot, disk->carried.all) {
        const container_entry *entry = *slot;
        char top[PATH_MAX];
        struct stat status;
        bool in_folder =
            folder >= 0 && fstatat(folder, name_top_part(top, entry->name), &status, AT_SYMLINK_NOFOLLOW) == 0;
        if (!entry->mode || in_folder)
            continue;
        if (!visit(context, entry->name, entry->mode, entry->content, error))
            return false;
    }
    return true;
}

static bool visit_in_folder(disk_state *disk, int folder, const char *except, entry_fn *visit, void *context,
                            sheaf_error **error)
{
    const char *path = disk->source_folder->path;
    memory_arena arena = {.allocator = disk->allocator};
    name_list names = {0};
    bool ok = list_foreign(disk, &arena, folder, &names);
    if (ok)
        ok = folder_visit(&(folder_walk){&disk->allocator, folder, path, except, visit, context}, &names, error);
    else
        fail_errno(error, "cannot read %s", path);
    arena_free(&arena);
    return ok;
}

bool disk_state_each_carried(disk_state *disk, const char *except, entry_fn *visit, void *context, sheaf_error **error)
{
    if (!disk->source_folder)
        return visit_in_memory(disk, -1, visit, context, error);
    int folder = open(disk->source_folder->path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (folder < 0 && errno != ENOENT && errno != ENOTDIR)
        return fail_errno(error, "cannot read %s", disk->source_folder->path);
    if (folder < 0)
        return visit_in_memory(disk, -1, visit, context, error);
    bool ok = visit_in_folder(disk, folder, except, visit, context, error);
    if (ok)
        ok = visit_in_memory(disk, folder, visit, context, error);
    file_close(folder);
    return ok;
}

static bool read_to_end(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    (void)context, (void)name, (void)mode;
    if (!content)
        return true;
    return blob_check(content, error);
}

bool disk_state_check_carried(disk_state *disk, sheaf_error **error)
{
    return disk_state_each_carried(disk, NULL, read_to_end, NULL, error);
}
