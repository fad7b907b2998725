/* The last step of a save. Writing took time, so the target is locked and looked at once more. */
#include "archive/saving/container_draft.h"

#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "base/file.h"
#include "base/text.h"

#include <sheaf/document.h>

#include <fcntl.h>
#include <sys/file.h>

/* ---- The files that go ---- */

/* Notes the files of attachments that have no bytes to write, whatever their labels have become. */
static bool keep_unread_files(container_writer *writer, sheaf_error **error)
{
    EACH (name, writer->target.contents) {
        uint64_t id;
        if (!attachment_id(*name, &id) || !hash_map_get(&writer->lacking, id))
            continue;
        if (!save_target_owns(&writer->target, *name))
            continue;
        if (!entries_add(&writer->attachments, *name, PLAIN_FILE, writer->out.subject, error))
            return false;
    }
    return true;
}

static bool will_stay(const container_writer *writer, const char *name)
{
    return writes_folder(writer) &&
           (entries_find(&writer->own_files, name) || entries_find(&writer->attachments, name));
}

static bool list_stale(container_writer *writer, name_list *stale, sheaf_error **error)
{
    save_target *target = &writer->target;
    *stale = (name_list){0};
    EACH (name, target->contents) {
        mode_t existing = S_IFREG;
        if (!save_target_owns(target, *name) || will_stay(writer, *name))
            continue;
        if (writes_folder(writer) && !folder_writer_probe(&writer->folder, *name, &existing, error))
            return false;
        if (S_ISREG(existing))
            ARENA_PUSH(&target->arena, *stale, *name);
    }
    if (target->arena.failed)
        return fail_memory(error);
    return true;
}

static bool was_touched_since(const save_target *target, const char *name, uint64_t time)
{
    struct stat status;
    if (fstatat(target->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return true;
    file_stamp stamp = file_stamp_of(&status);
    return stamp_is_racy(&stamp, time);
}

/* Takes `cause`. Bytes that cannot be read show no difference, unless that is because someone has written over them. */
static bool note_failed_comparison(sheaf_error *cause, bool *differ, sheaf_error **error)
{
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    *differ = sheaf_error_code(cause) == SHEAF_ERROR_CHANGED;
    sheaf_error_free(cause);
    return true;
}

static bool compare(shared_blob *ours, shared_blob *file, bool *differ, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    return blobs_compare(ours, file, differ, &cause) || note_failed_comparison(cause, differ, error);
}

/* The blob may lie in a former container and have changed there, so the hash has the last word. */
static bool compare_with_known(const container_entry *known, shared_blob *file, bool *differ, sheaf_error **error)
{
    if (!compare(known->content, file, differ, error))
        return false;
    if (!*differ || !known->has_hash)
        return true;
    content_digest hash;
    sheaf_error *cause = NULL;
    if (!digest_of_blob(file, &hash, NULL, &cause))
        return note_failed_comparison(cause, differ, error);
    *differ = !digests_equal(hash, known->hash);
    return true;
}

/* With the attachment that the file is named for, if the save has its bytes. */
static bool compare_with_saved(container_writer *writer, const char *name, shared_blob *file, bool *differ,
                               sheaf_error **error)
{
    if (writer->by_id.count == 0) {
        EACH (attachment, *writer->request.attachments)
            if (!hash_map_add(&writer->allocator, &writer->by_id, sheaf_id(*attachment), *attachment))
                return fail_memory(error);
    }
    uint64_t id;
    const sheaf_attachment *saved = attachment_id(name, &id) ? hash_map_get(&writer->by_id, id) : NULL;
    if (!saved || attached_bytes_are_lacking(&saved->bytes))
        return true;
    return compare(saved->bytes.content, file, differ, error);
}

/* Whether the file has bytes that the document neither knew to be there nor saves now. `known` may be NULL. */
static bool find_whether_new(container_writer *writer, const char *name, const container_entry *known, bool *is_new,
                             sheaf_error **error)
{
    const save_target *target = &writer->target;
    sheaf_error *cause = NULL;
    shared_blob *file = folder_read_file(&writer->allocator, target->folder, target->destination.path, name, &cause);
    if (!file)
        return note_failed_comparison(cause, is_new, error);
    *is_new = true;
    bool ok = !known || compare_with_known(known, file, is_new, error);
    if (ok && *is_new)
        ok = compare_with_saved(writer, name, file, is_new, error);
    blob_unref(file);
    return ok;
}

/* The fingerprint does not cover attachments, so this sees that none was replaced by hand before its file goes. */
static bool check_not_replaced(container_writer *writer, const char *name, sheaf_error **error)
{
    const save_target *target = &writer->target;
    const container_entry *known = entries_find(&target->last_seen->attachments, name);
    if (known && (!known->content || !was_touched_since(target, name, target->last_seen->known_since)))
        return true;
    bool is_new = false;
    if (!find_whether_new(writer, name, known, &is_new, error))
        return false;
    if (!is_new)
        return true;
    return fail(error, SHEAF_ERROR_CHANGED,
                "%s/%s has been changed by someone else, and this save would remove it; open the document again, save "
                "under another name, or overwrite it",
                target->options->path, name);
}

static bool will_be_written_over(const container_writer *writer, const char *name)
{
    const container_entry *next = writes_folder(writer) ? entries_find(&writer->attachments, name) : NULL;
    return next && next->content && !save_target_has_saved(&writer->target, name, next->content);
}

static bool check_none_replaced(container_writer *writer, const name_list *stale, sheaf_error **error)
{
    const save_target *target = &writer->target;
    if (!target->last_seen->known || target->options->flags & SHEAF_SAVE_OVERWRITE)
        return true;
    EACH (name, *stale)
        if (entries_find(&target->last_seen->attachments, *name) && !check_not_replaced(writer, *name, error))
            return false;
    EACH (name, target->contents)
        if (will_be_written_over(writer, *name) && !check_not_replaced(writer, *name, error))
            return false;
    return true;
}

/* The open document goes on reading from files that are about to go. Where that needs a copy and none can be made,
 * saving comes first: the next save or refresh finds the bytes in the new files. */
static void let_blobs_outlive_their_files(const container_writer *writer)
{
    const path_state *last_seen = writer->target.last_seen;
    if (last_seen->opened_file && blob_is_shared(last_seen->opened_file))
        blob_outlive_name(last_seen->opened_file);
    EACH (old, last_seen->attachments.all) {
        const container_entry *next = writes_folder(writer) ? entries_find(&writer->attachments, (*old)->name) : NULL;
        bool is_untouched = next && !will_be_written_over(writer, next->name);
        if ((*old)->content && blob_is_shared((*old)->content) && !is_untouched)
            blob_outlive_name((*old)->content);
    }
}

/* ---- What the document knows afterwards ---- */

static void replace_set(carried_set **set, carried_set *with)
{
    carried_set *earlier = *set;
    *set = carried_set_ref(with);
    carried_set_unref(earlier);
}

static void note_carried(const container_writer *writer)
{
    disk_state *disk = writer->request.disk;
    const carried_walk *walk = &writer->carried;
    if (walk->has_read_folder)
        replace_set(&disk->remembered, walk->visited);
    if (walk->is_copy)
        return;
    carried_set *saved = disk->remembered ? disk->remembered : disk->held;
    bool had_folder = disk->own && disk->own->file_form & SHEAF_SAVE_FOLDER;
    if (writes_folder(writer)) {
        replace_set(&disk->remembered, saved);
        replace_set(&disk->held, NULL);
        return;
    }
    /* A file replaces only a folder that has nothing to carry. */
    if (had_folder && writer->target.folder < 0)
        replace_set(&disk->held, saved);
    else if (walk->has_read_folder)
        replace_set(&disk->held, walk->visited);
    replace_set(&disk->remembered, NULL);
}

static void note_save(container_writer *writer)
{
    disk_state *disk = writer->request.disk;
    path_state *state = writer->target.last_seen;
    note_carried(writer);
    if (!writer->carried.is_copy)
        disk->own = state;
    if (writer->request.options.flags & SHEAF_SAVE_AS)
        disk->file_form = container_writer_file_form(writer);
    state->known = true;
    state->is_damaged = false;
    state->file_form = container_writer_file_form(writer);
    state->fingerprint = writer->fingerprint;
    state->moment = writer->request.moment;
    blob_unref(state->opened_file);
    state->opened_file = NULL;
    entries_free(&state->attachments);
    if (!writes_folder(writer))
        return;
    entry_set empty = state->attachments;
    state->attachments = writer->attachments;
    writer->attachments = empty;
}

/* ---- The step itself ---- */

static bool check_again(container_writer *writer, name_list *stale, sheaf_error **error)
{
    save_target *target = &writer->target;
    const char *inner_draft = writer->folder.existing >= 0 ? writer->folder.draft_name : NULL;
    if (!save_target_inspect_again(target, inner_draft, error))
        return false;
    if (writer->relies_on_old_files && !target->unchanged)
        return fail(error, SHEAF_ERROR_CHANGED, "%s was changed while it was being saved; save again",
                    target->options->path);
    if (!writes_folder(writer) && !save_target_check_nothing_foreign(target, true, error))
        return false;
    if (!keep_unread_files(writer, error))
        return false;
    if (!list_stale(writer, stale, error))
        return false;
    return check_none_replaced(writer, stale, error);
}

static bool install(container_writer *writer, swap_mode mode, const name_list *stale, sheaf_error **error)
{
    if (writes_folder(writer))
        return folder_writer_install(&writer->folder, mode, stale, error);
    return output_install(&writer->out, mode, error);
}

static bool moves_locked_file(const container_writer *writer)
{
    const save_target *target = &writer->target;
    if (!writes_folder(writer))
        return target->folder >= 0;
    return target->folder < 0 || !text_equal(target->media_type, writer->request.media_type);
}

/* `*lock` is let go early where its file will be moved, which rclone does not do to one that is open for writing. */
static bool replace_target(container_writer *writer, int *lock, sheaf_error **error)
{
    save_target *target = &writer->target;
    name_list stale;
    if (!check_again(writer, &stale, error))
        return false;
    let_blobs_outlive_their_files(writer);
    if (moves_locked_file(writer)) {
        file_close(*lock);
        *lock = -1;
    }
    bool may_replace = target->destination.exists || target->options->flags & SHEAF_SAVE_OVERWRITE;
    swap_mode mode = may_replace ? SWAP_WITHOUT_GAP : SWAP_IF_UNUSED;
    target->last_seen->attempted = writer->fingerprint;
    if (!install(writer, mode, &stale, error))
        return false;
    note_save(writer);
    return true;
}

/* The folder's own lock keeps readers out, but only those on this machine. */
static int lock_target(const save_target *target)
{
    folder_lock(target->folder, LOCK_EX);
    if (target->folder >= 0)
        return replace_lock(target->folder, ENTRY_MIMETYPE);
    return replace_lock(target->destination.folder, target->destination.name);
}

bool container_writer_commit(container_writer *writer, sheaf_error **error)
{
    if (!writer->request.options.path)
        return true;
    if (!save_target_reopen(&writer->target))
        return output_fail(&writer->out, error);
    int lock = lock_target(&writer->target);
    pthread_mutex_lock(&writer->request.disk->lock);
    bool replaced = replace_target(writer, &lock, error);
    pthread_mutex_unlock(&writer->request.disk->lock);
    file_close(lock);
    folder_lock(writer->target.folder, LOCK_UN);
    if (replaced && !writes_folder(writer) && writer->target.folder >= 0) /* that folder now has the draft's name */
        save_target_discard(&writer->target, false, writer->out.draft);
    if (replaced && output_is_durable(&writer->out))
        drafts_sweep(writer->target.destination.folder);
    return replaced;
}
