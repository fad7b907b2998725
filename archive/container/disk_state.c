#include "archive/container/disk_state.h"

#include "archive/container/container_source.h"
#include "archive/folder/folder.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

uint64_t stamp_of(uint64_t seed, const struct stat *status)
{
    file_stamp stamp = file_stamp_of(status);
    stamp.changed = stamp.device = 0; /* a disk that is mounted again may get another number */
    return hash_bytes(seed, &stamp, sizeof stamp);
}

static bool has_path(const void *value, const void *wanted)
{
    return text_equal(((const footprint *)value)->path, wanted);
}

static footprint *add_footprint(origin *home, uint64_t key, const char *path)
{
    footprint *made = memory_new(&home->allocator, sizeof *made + strlen(path) + 1, 1);
    if (!made || !hash_map_add(&home->allocator, &home->footprints, key, made)) {
        memory_free(&home->allocator, made);
        return NULL;
    }
    made->saving = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    made->attachments.arena.allocator = home->allocator;
    memcpy(made->path, path, strlen(path) + 1);
    return made;
}

footprint *origin_footprint(origin *home, const char *absolute_path, sheaf_error **error)
{
    uint64_t key = hash_text(0, absolute_path);
    pthread_mutex_lock(&home->lock);
    footprint *found = hash_map_find(&home->footprints, key, has_path, absolute_path);
    if (!found)
        found = add_footprint(home, key, absolute_path);
    pthread_mutex_unlock(&home->lock);
    if (!found)
        fail_memory(error);
    return found;
}

/* ---- Taking over from a package ---- */

static bool add_with_content(entry_set *set, const char *name, mode_t mode, blob *content, const char *title,
                             sheaf_error **error)
{
    entry *added = entries_add(set, name, mode, title, error);
    if (added)
        added->content = blob_ref(content);
    return added != NULL;
}

/* Of Sheaf's own names, only the attachments' folder may have other things in it. */
static bool check_not_own(const char *name, const char *title, sheaf_error **error)
{
    char top[PATH_MAX];
    name_top(top, name);
    return (!name_is_own(top) && !name_is_scaffolding(top)) ||
           fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entry %s has a name that is kept for Sheaf", title,
                name);
}

static bool take_from_zip(origin *home, package *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        entry *item = *slot;
        if (!item->mode || item->claimed || name_is_own(item->name))
            continue;
        if (!check_not_own(item->name, source->title, error) ||
            (!S_ISDIR(item->mode) && !package_keep(source, item, error)) ||
            !add_with_content(&home->carried, item->name, item->mode, item->content, source->title, error))
            return false;
    }
    return true;
}

static bool take_from_folder(origin *home, const package *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        const entry *item = *slot;
        entry_set *set = item->claimed ? &home->folder->attachments : &home->carried;
        if (S_ISREG(item->mode) &&
            !add_with_content(set, item->name, item->claimed ? item->mode : 0, item->content, source->title, error))
            return false;
    }
    return true;
}

static bool take_over(origin *home, package *source, sheaf_error **error)
{
    home->form = source->zip ? SHEAF_SAVE_ZIP : source->form;
    if (source->path) {
        footprint *read = origin_footprint(home, source->path, error);
        if (!read)
            return false;
        read->known = true;
        read->stamp = source->stamp;
        home->folder = source->folder >= 0 ? read : NULL;
    }
    bool ok = package_list(source, error) &&
              (home->folder ? take_from_folder(home, source, error) : take_from_zip(home, source, error));
    folder_lock(source->folder, LOCK_UN); /* all is read, and the hooks that run next may save */
    return ok;
}

origin *origin_new(const sheaf_allocator *allocator, package *source, sheaf_error **error)
{
    origin *home = memory_raw(allocator, 1, sizeof *home);
    if (!home) {
        fail_memory(error);
        return NULL;
    }
    *home = (origin){*allocator, 1, SHEAF_SAVE_ZIP, .carried.arena.allocator = *allocator,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!source || take_over(home, source, error))
        return home;
    origin_unref(home);
    return NULL;
}

origin *origin_ref(origin *home)
{
    if (home)
        home->references++;
    return home;
}

void origin_unref(origin *home)
{
    if (!home || --home->references > 0)
        return;
    sheaf_allocator allocator = home->allocator;
    for (size_t i = 0; i < home->footprints.capacity; i++) {
        footprint *each = home->footprints.slots[i].value;
        if (each) {
            entries_free(&each->attachments);
            pthread_mutex_destroy(&each->saving);
            memory_free(&allocator, each);
        }
    }
    hash_map_free(&allocator, &home->footprints);
    entries_free(&home->carried);
    pthread_mutex_destroy(&home->lock);
    memory_free(&allocator, home);
}

unsigned origin_form(const origin *home)
{
    return home->form;
}

/* ---- Carried entries ---- */

bool origin_carry(origin *home, const char *name, mode_t mode, blob *content, sheaf_error **error)
{
    home->sorted = false;
    home->embedded = true;
    return check_not_own(name, "the text", error) &&
           add_with_content(&home->carried, name, mode, content, "the text", error);
}

/* What a killed save had brought in is not. */
static bool is_foreign(const origin *home, int folder, const char *name)
{
    char path[PATH_MAX];
    struct stat status;
    return !name_is_own(name) && !entries_find(&home->folder->attachments, name) &&
           (journal_locate(folder, name, path, &status) || errno != ENOENT);
}

/* Under the lock, so that an attachment that another thread is saving there is not taken for someone else's file. */
static bool list_foreign(origin *home, memory_arena *arena, int folder, name_list *names)
{
    pthread_mutex_lock(&home->lock);
    bool ok = folder_list_contents(arena, folder, names);
    size_t kept = 0;
    for (size_t i = 0; ok && i < names->count; i++)
        if (is_foreign(home, folder, names->items[i]))
            names->items[kept++] = names->items[i];
    names->count = kept;
    pthread_mutex_unlock(&home->lock);
    return ok;
}

/* A text that was copied into a folder may embed entries too. The folder's own come before them. */
static bool visit_listed(origin *home, int folder, entry_fn *visit, void *context, sheaf_error **error)
{
    pthread_mutex_lock(&home->lock);
    if (!home->sorted)
        entries_sort(&home->carried);
    home->sorted = true;
    pthread_mutex_unlock(&home->lock);
    EACH (slot, home->carried.all) {
        const entry *item = *slot;
        char top[PATH_MAX];
        struct stat status;
        bool in_folder = folder >= 0 && fstatat(folder, name_top(top, item->name), &status, AT_SYMLINK_NOFOLLOW) == 0;
        if (item->mode && !in_folder && !visit(context, item->name, item->mode, item->content, error))
            return false;
    }
    return true;
}

bool origin_each_entry(origin *home, const char *except, entry_fn *visit, void *context, sheaf_error **error)
{
    const char *path = home->folder ? home->folder->path : NULL;
    int folder = path ? open(path, O_RDONLY | O_CLOEXEC | O_DIRECTORY) : -1;
    if (path && folder < 0 && errno != ENOENT && errno != ENOTDIR)
        return fail_errno(error, "cannot read %s", path);
    memory_arena arena = {.allocator = home->allocator};
    name_list names = {0};
    bool ok = (folder < 0 || list_foreign(home, &arena, folder, &names) || fail_errno(error, "cannot read %s", path)) &&
              folder_visit(&(folder_walk){&home->allocator, folder, path, except, visit, context}, &names, error) &&
              visit_listed(home, folder, visit, context, error);
    arena_free(&arena);
    file_close(folder);
    return ok;
}

static bool read_to_end(void *context, const char *name, mode_t mode, blob *content, sheaf_error **error)
{
    (void)context, (void)name, (void)mode;
    return !content || blob_check(content, error);
}

bool origin_check(origin *home, sheaf_error **error)
{
    return origin_each_entry(home, NULL, read_to_end, NULL, error);
}
