#include "archive/container/disk_state.h"

#include "archive/container/container_source.h"
#include "archive/container/fingerprint.h"
#include "archive/folder/folder_journal.h"
#include "archive/saving/readership.h"
#include "base/text.h"

#include <assert.h>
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

const char *disk_state_own_path(disk_state *disk)
{
    pthread_mutex_lock(&disk->lock);
    const char *path = disk->own ? disk->own->path : NULL;
    pthread_mutex_unlock(&disk->lock);
    return path;
}

void disk_state_note_leftover(disk_state *disk, const char *absolute_path)
{
    pthread_mutex_lock(&disk->lock);
    buffer_add(&disk->leftovers, absolute_path, strlen(absolute_path) + 1);
    pthread_mutex_unlock(&disk->lock);
}

bool disk_state_is_recovered(disk_state *disk)
{
    pthread_mutex_lock(&disk->lock);
    bool is_recovered = disk->own && disk->own->is_damaged;
    pthread_mutex_unlock(&disk->lock);
    return is_recovered;
}

uint64_t disk_state_moment(disk_state *disk)
{
    return ++disk->moments;
}

/* ---- Taking over from a container ---- */

static bool hold(disk_state *disk, const container_entry *entry, const char *subject, sheaf_error **error)
{
    return carried_set_add(&disk->allocator, &disk->held, entry->name, entry->mode, entry->content, subject, error);
}

static bool take_from_zip(disk_state *disk, container *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        container_entry *entry = *slot;
        if (!entry->mode || entry->is_attachment || name_is_own(entry->name))
            continue;
        if (!S_ISDIR(entry->mode) && !container_load_content(source, entry, error))
            return false;
        if (!hold(disk, entry, source->subject, error))
            return false;
    }
    if (disk->own && source->file_form & SHEAF_SAVE_ZIP && blob_is_shared(source->file_bytes))
        disk->own->opened_file = blob_ref(source->file_bytes);
    return true;
}

static bool take_from_folder(disk_state *disk, const container *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        const container_entry *entry = *slot;
        if (!entry->is_attachment)
            continue;
        container_entry *added = entries_add(&disk->own->attachments, entry->name, entry->mode, source->subject, error);
        if (!added)
            return false;
        disk->attachments_rights &= readership_of(entry->mode);
        added->content = blob_ref(entry->content);
    }
    return true;
}

static bool take_path(disk_state *disk, container *source, sheaf_error **error)
{
    disk->own = disk_state_at_path(disk, source->path, error);
    if (!disk->own)
        return false;
    disk->own->known = true;
    disk->own->file_form = disk->file_form;
    disk->own->is_damaged = source->is_damaged;
    return source->is_damaged || fingerprint_of_container(source, &disk->own->fingerprint, error);
}

static bool take_over(disk_state *disk, container *source, sheaf_error **error)
{
    disk->file_form = container_saved_form(source);
    if (!container_list(source, error))
        return false;
    if (source->path && !take_path(disk, source, error))
        return false;
    if (source->folder < 0)
        return take_from_zip(disk, source, error);
    folder_lock(source->folder, LOCK_UN); /* all is read, and the hooks that run next may save */
    return take_from_folder(disk, source, error);
}

static bool fill(disk_state *disk, container *source, const carried_set *embedded, sheaf_error **error)
{
    if (!take_over(disk, source, error))
        return false;
    for (size_t i = 0; embedded && i < embedded->entries.all.count; i++) {
        const container_entry *entry = embedded->entries.all.items[i];
        if (entry->mode && !hold(disk, entry, "the text", error))
            return false;
    }
    carried_set_sort(disk->held);
    return true;
}

disk_state *disk_state_new(const sheaf_allocator *allocator, container *source, const carried_set *embedded,
                           sheaf_error **error)
{
    disk_state *disk = memory_raw(allocator, 1, sizeof *disk);
    if (!disk) {
        fail_memory(error);
        return NULL;
    }
    *disk = (disk_state){*allocator,
                         1,
                         .attachments_rights = ACCESSPERMS,
                         .most_rights = ACCESSPERMS,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .file_form = SHEAF_SAVE_ZIP,
                         .leftovers.allocator = &disk->allocator};
    if (!source || fill(disk, source, embedded, error))
        return disk;
    disk_state_unref(disk);
    return NULL;
}

static bool copy_own_path(disk_state *disk, const path_state *own, sheaf_error **error)
{
    disk->own = disk_state_at_path(disk, own->path, error);
    if (!disk->own)
        return false;
    disk->own->known = own->known;
    disk->own->is_damaged = own->is_damaged;
    disk->own->file_form = own->file_form;
    disk->own->fingerprint = own->fingerprint;
    disk->own->attempted = own->attempted;
    disk->own->known_since = own->known_since;
    disk->own->opened_file = blob_ref(own->opened_file);
    EACH (slot, own->attachments.all) {
        const container_entry *entry = *slot;
        if (!entry->mode)
            continue;
        container_entry *added = entries_add(&disk->own->attachments, entry->name, entry->mode, own->path, error);
        if (!added)
            return false;
        added->content = blob_ref(entry->content);
        added->has_hash = entry->has_hash;
        added->hash = entry->hash;
    }
    return true;
}

disk_state *disk_state_fork(const sheaf_allocator *allocator, disk_state *other, carried_set *held, sheaf_error **error)
{
    disk_state *disk = disk_state_new(allocator, NULL, NULL, error);
    if (!disk)
        return NULL;
    disk->held = carried_set_ref(held);
    disk->is_unsaved = true;
    if (!other)
        return disk;
    pthread_mutex_lock(&other->lock);
    disk->file_form = other->file_form;
    disk->attachments_rights = other->attachments_rights;
    disk->most_rights = other->most_rights;
    bool ok = !other->own || copy_own_path(disk, other->own, error);
    pthread_mutex_unlock(&other->lock);
    if (ok)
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
    if (disk->journal)
        disk->free_journal(disk->journal);
    carried_set_unref(disk->held);
    carried_set_unref(disk->remembered);
    for (size_t i = 0; i < disk->paths.capacity; i++)
        path_state_free(&allocator, disk->paths.slots[i].value);
    hash_map_free(&allocator, &disk->paths);
    for (size_t at = 0; at < disk->leftovers.size; at += strlen(disk->leftovers.bytes + at) + 1)
        tree_remove(AT_FDCWD, disk->leftovers.bytes + at);
    buffer_free(&disk->leftovers);
    pthread_mutex_destroy(&disk->lock);
    memory_free(&allocator, disk);
}
