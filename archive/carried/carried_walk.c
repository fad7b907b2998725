/* What vanishes during the walk is passed over, since git and others may be at work in the folder. */
#include "archive/carried/carried_walk.h"

#include "archive/container/fingerprint.h"
#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "archive/reading.h"
#include "archive/saving/readership.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

typedef struct walk_state {
    carried_walk *walk;
    const sheaf_allocator *allocator;
    entry_fn *visit;
    void *context;
    const path_state *own;   /* if that is a folder's, or NULL */
    int folder;              /* its descriptor, or -1 */
    const char *inner_path;  /* the destination's path below that folder, or NULL */
    char left_out[PATH_MAX]; /* the last version control folder that was reported */
    bool has_loaded_saved;
    carried_set *saved; /* the entries of the file at the own path, once one is needed; or NULL */
} walk_state;

/* ---- One entry ---- */

/* Takes `cause`, the error that reading gave. */
static bool pass_over_unread(walk_state *state, const char *name, sheaf_error *cause, sheaf_error **error)
{
    carried_walk *walk = state->walk;
    sheaf_code code = sheaf_error_code(cause);
    bool is_absent = code == SHEAF_ERROR_CHANGED, is_unreadable = code == SHEAF_ERROR_SYSTEM;
    if (is_unreadable && walk->care == CARRIED_REQUIRED)
        return fail_because(error, cause, "saving here would replace bytes that cannot be read; save elsewhere");
    if (walk->care == CARRIED_TRUSTED || (!is_absent && !is_unreadable))
        return fail_with(error, cause);
    findings_add_in_document(walk->findings, is_absent ? SHEAF_FINDING_ABSENT : SHEAF_FINDING_UNREADABLE, name, 0,
                             "The file %s cannot be carried along: %s.", name, sheaf_error_message(cause));
    sheaf_error_free(cause);
    return true;
}

static bool pass_over_errno(walk_state *state, const char *name, sheaf_error **error)
{
    if (errno == ENOENT)
        return true;
    sheaf_error *cause = NULL;
    if (errno == ENOMEM)
        return fail_memory(error);
    fail_errno(&cause, "cannot read %s/%s", state->own->path, name);
    return pass_over_unread(state, name, cause, error);
}

static bool pass_on(walk_state *state, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    carried_walk *walk = state->walk;
    if (!state->visit(state->context, name, mode, content, error))
        return false;
    if (!walk->has_read_folder)
        return true;
    walk->most_rights &= readership_of(mode);
    return carried_set_add(state->allocator, &walk->visited, name, mode, content, "the folder", error);
}

static bool pass_on_damaged(walk_state *state, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    findings_add_in_document(state->walk->findings, SHEAF_FINDING_DAMAGED, name, 0,
                             "The file %s is damaged: it does not match its checksum. It is carried along as it is.",
                             name);
    shared_blob *as_it_is = blob_as_it_is(content, error);
    if (!as_it_is)
        return false;
    bool ok = pass_on(state, name, mode, as_it_is, error);
    blob_unref(as_it_is);
    return ok;
}

static bool offer(walk_state *state, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (!content || state->walk->care == CARRIED_TRUSTED || blob_check(content, &cause))
        return pass_on(state, name, mode, content, error);
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return pass_over_unread(state, name, cause, error);
    sheaf_error_free(cause);
    return pass_on_damaged(state, name, mode, content, error);
}

static bool is_gone(shared_blob *content)
{
    sheaf_error *cause = NULL;
    blob_check(content, &cause);
    sheaf_code code = sheaf_error_code(cause);
    sheaf_error_free(cause);
    return code == SHEAF_ERROR_CHANGED;
}

/* After Save As an entry still lies in the former container, which others may change. The own one has it too. */
static bool offer_held(walk_state *state, const container_entry *entry, sheaf_error **error)
{
    const carried_walk *walk = state->walk;
    const char *own_path = walk->runtime && walk->care != CARRIED_TRUSTED ? disk_state_own_path(walk->disk) : NULL;
    if (!own_path || !entry->content || !is_gone(entry->content))
        return offer(state, entry->name, entry->mode, entry->content, error);
    sheaf_error *cause = NULL;
    if (!state->has_loaded_saved && !load_saved_carried(walk->runtime, own_path, &state->saved, &cause))
        return pass_over_unread(state, entry->name, cause, error);
    state->has_loaded_saved = true;
    const container_entry *saved = state->saved ? entries_find(&state->saved->entries, entry->name) : NULL;
    bool is_alike = saved && (saved->mode & S_IFMT) == (entry->mode & S_IFMT);
    return offer(state, entry->name, entry->mode, is_alike ? saved->content : entry->content, error);
}

/* ---- What a copy leaves out ---- */

static void report_left_out(const walk_state *state, const char *name, const char *why)
{
    findings_add_in_document(state->walk->findings, SHEAF_FINDING_LEFT_OUT, name, 0, "The copy leaves out %s, %s.",
                             name, why);
}

static bool is_version_control(walk_state *state, const char *name)
{
    size_t length = state->walk->is_copy ? name_version_control_length(name) : 0;
    if (length > 0 && !word_equal(name, length, state->left_out)) {
        snprintf(state->left_out, sizeof state->left_out, "%.*s", (int)length, name);
        report_left_out(state, state->left_out, "which belongs to version control");
    }
    return length > 0;
}

static bool is_document(const walk_state *state, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", state->own->path, name);
    struct stat status;
    if (lstat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return false;
    file_probe probe;
    return probe_path(state->allocator, path, &probe, NULL) && probe.file_form != 0;
}

/* Copies that are saved inside the folder would each hold all the earlier ones. */
static bool holds_copies(const walk_state *state, const char *name)
{
    if (!state->inner_path || !state->walk->is_copy)
        return false;
    char top[PATH_MAX];
    bool lies_at_top = text_equal(name_top_part(top, state->inner_path), state->inner_path);
    if (!lies_at_top && text_equal(name, top)) {
        report_left_out(state, name, "the folder that it lies in");
        return true;
    }
    if (lies_at_top && text_equal(name, name_top_part(top, name)) && is_document(state, name)) {
        report_left_out(state, name, "a document that lies beside it");
        return true;
    }
    return false;
}

/* ---- The folder's entries ---- */

static bool walk_names(walk_state *state, const name_list *names, int depth, sheaf_error **error);

static bool walk_subfolder(walk_state *state, const char *name, mode_t mode, int depth, sheaf_error **error)
{
    if (!offer(state, name, mode, NULL, error))
        return false;
    memory_arena arena = {.allocator = *state->allocator};
    name_list names;
    bool ok;
    if (tree_list(&arena, state->folder, name, arena_printf(&arena, "%s/", name), &names))
        ok = walk_names(state, &names, depth + 1, error);
    else
        ok = pass_over_errno(state, name, error);
    arena_free(&arena);
    return ok;
}

static shared_blob *read_link(const walk_state *state, const char *name, sheaf_error **error)
{
    char link[PATH_MAX];
    ssize_t length = readlinkat(state->folder, name, link, sizeof link);
    if (length >= 0)
        return blob_copy_memory(state->allocator, link, (size_t)length, error);
    fail_errno(error, "cannot read %s/%s", state->own->path, name);
    return NULL;
}

static bool walk_file(walk_state *state, const char *name, mode_t mode, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    shared_blob *content;
    if (S_ISLNK(mode))
        content = read_link(state, name, &cause);
    else
        content = folder_keep_file(state->allocator, state->folder, state->own->path, name, &cause);
    if (!content && sheaf_error_errno(cause) == ENOENT) {
        sheaf_error_free(cause);
        return true;
    }
    if (!content)
        return pass_over_unread(state, name, cause, error);
    bool ok = offer(state, name, mode, content, error);
    blob_unref(content);
    return ok;
}

static bool walk_name(walk_state *state, const char *name, int depth, sheaf_error **error)
{
    if (name_is_temporary(basename(name)) || nullable_text_equal(name, state->inner_path))
        return true;
    if (is_version_control(state, name) || holds_copies(state, name))
        return true;
    if (depth >= DEEPEST_ENTRY && state->walk->is_copy) {
        report_left_out(state, name, "which is nested too deep");
        return true;
    }
    if (depth >= DEEPEST_ENTRY)
        return fail(error, SHEAF_ERROR_LIMIT, "%s has folders nested too deep: %.100s...", state->own->path, name);
    struct stat status;
    if (fstatat(state->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return pass_over_errno(state, name, error);
    mode_t mode = status.st_mode & (S_IFMT | ACCESSPERMS);
    if (S_ISDIR(mode))
        return walk_subfolder(state, name, mode, depth, error);
    if (!S_ISREG(mode) && !S_ISLNK(mode))
        return true;
    return walk_file(state, name, mode, error);
}

static bool walk_names(walk_state *state, const name_list *names, int depth, sheaf_error **error)
{
    EACH (name, *names)
        if (!walk_name(state, *name, depth, error))
            return false;
    return true;
}

/* Whether another tool put it into the folder. A file that a killed save had brought in does not count. */
static bool is_foreign(const walk_state *state, const char *name)
{
    if (name_is_own(name) || entries_find(&state->own->attachments, name))
        return false;
    char path[PATH_MAX];
    struct stat status;
    if (journal_locate(state->folder, name, path, &status))
        return true;
    return errno != ENOENT;
}

/* Under the lock, so that an attachment that another thread is saving there is not taken for someone else's file. */
static bool list_foreign(const walk_state *state, memory_arena *arena, name_list *names)
{
    pthread_mutex_lock(&state->walk->disk->lock);
    bool ok = folder_list_contents(arena, state->folder, names);
    size_t kept = 0;
    for (size_t i = 0; ok && i < names->count; i++)
        if (is_foreign(state, names->items[i]))
            names->items[kept++] = names->items[i];
    names->count = kept;
    pthread_mutex_unlock(&state->walk->disk->lock);
    return ok;
}

static bool walk_folder(walk_state *state, sheaf_error **error)
{
    state->walk->has_read_folder = true;
    memory_arena arena = {.allocator = *state->allocator};
    name_list names = {0};
    bool ok;
    if (list_foreign(state, &arena, &names))
        ok = walk_names(state, &names, 1, error);
    else
        ok = pass_over_errno(state, ".", error);
    arena_free(&arena);
    return ok;
}

/* ---- All of them ---- */

/* A text that was copied into a folder may embed entries too; the folder's of the same name win. */
static bool is_in_folder(const walk_state *state, const char *name)
{
    char top[PATH_MAX];
    struct stat status;
    return state->folder >= 0 && fstatat(state->folder, name_top_part(top, name), &status, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool walk_set(walk_state *state, const carried_set *set, sheaf_error **error)
{
    for (size_t i = 0; set && i < set->entries.all.count; i++) {
        const container_entry *entry = set->entries.all.items[i];
        if (!entry->mode || is_in_folder(state, entry->name) || is_version_control(state, entry->name))
            continue;
        if (!offer_held(state, entry, error))
            return false;
    }
    return true;
}

static bool walk_all(walk_state *state, const carried_set *held, const carried_set *remembered, sheaf_error **error)
{
    if (!state->own)
        return walk_set(state, held, error);
    const char *path = state->own->path, *destination = state->walk->destination;
    state->folder = open(path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (state->folder < 0 && errno != ENOTDIR && !pass_over_errno(state, ".", error))
        return false;
    if (state->folder < 0)
        return walk_set(state, remembered ? remembered : held, error);
    if (destination && starts_with(destination, path) && destination[strlen(path)] == '/')
        state->inner_path = destination + strlen(path) + 1;
    if (!nullable_text_equal(destination, path) && !walk_folder(state, error))
        return false;
    return walk_set(state, held, error);
}

bool carried_walk_run(carried_walk *walk, entry_fn *visit, void *context, sheaf_error **error)
{
    disk_state *disk = walk->disk;
    walk->most_rights = ACCESSPERMS;
    walk_state state = {walk, &disk->allocator, visit, context, .folder = -1};
    pthread_mutex_lock(&disk->lock);
    if (disk->own && disk->own->file_form & SHEAF_SAVE_FOLDER)
        state.own = disk->own;
    carried_set *held = carried_set_ref(disk->held), *remembered = carried_set_ref(disk->remembered);
    pthread_mutex_unlock(&disk->lock);
    bool ok = walk_all(&state, held, remembered, error);
    carried_set_sort(walk->visited);
    carried_set_unref(state.saved);
    carried_set_unref(held);
    carried_set_unref(remembered);
    file_close(state.folder);
    return ok;
}
