#include "archive/recover/recovery.h"

#include "archive/container/container_source.h"
#include "archive/damage.h"
#include "archive/doc_file.h"
#include "archive/reading.h"
#include "archive/recover/damaged_container.h"
#include "archive/recover/lost_and_found.h"
#include "archive/recover/text_salvage.h"
#include "base/text.h"
#include "object/attachment.h"

#include <inttypes.h>

enum {
    MOST_STRAYS = 4 /* that are read for one attachment */
};

bool recovery_start_over(doc_recovery *recovery, sheaf_error **error)
{
    sheaf_doc_close(recovery->doc);
    recovery->doc = doc_new(recovery->runtime, NULL, error);
    return recovery->doc != NULL;
}

bool is_damage(const sheaf_error *error)
{
    return sheaf_error_code(error) == SHEAF_ERROR_DAMAGED || sheaf_error_code(error) == SHEAF_ERROR_FOREIGN;
}

bool get_past_damage(sheaf_error *cause, sheaf_error **error)
{
    if (cause && !is_damage(cause))
        return fail_with(error, cause);
    sheaf_error_free(cause);
    return true;
}

/* ---- Attachments ---- */

/* Takes the reference to `content`, and gives the attachment those bytes unless they are not what was saved. */
static bool try_content(sheaf_attachment *attachment, shared_blob *content, sheaf_error **error)
{
    attached_bytes bytes = attachment->bytes;
    bytes.content = content;
    bool ok = attached_bytes_examine(&bytes, false, NULL, error);
    bool was_known_damaged = attachment->bytes.checksum.was_damaged && bytes.state == ATTACHMENT_DAMAGED;
    if (ok && (bytes.state == ATTACHMENT_WHOLE || bytes.state == ATTACHMENT_UNREADABLE || was_known_damaged))
        attachment->bytes = bytes;
    else
        blob_unref(content);
    return ok;
}

/* Any header in the zip may lead to them, even an attached zip's, since their hash tells whether they are right. */
static bool try_strays(const zip_survey *survey, sheaf_attachment *attachment, uint64_t id, uint64_t *bytes_read,
                       sheaf_error **error)
{
    const attached_bytes *bytes = &attachment->bytes;
    const surveyed_entry *entry = hash_map_get(&survey->strays, id);
    for (size_t i = 0; entry && i < MOST_STRAYS && !bytes->content; i++, entry = entry->same_id) {
        uint64_t size = bytes->checksum.size;
        if (!bytes->checksum.is_known || bytes->checksum.was_damaged || size > blob_size(survey->file) - entry->start ||
            *bytes_read / MOST_STRAYS > blob_size(survey->file))
            continue;
        *bytes_read += size;
        shared_blob *content = blob_range(survey->file, entry->start, size, error);
        if (!content || !try_content(attachment, content, error))
            return false;
    }
    return true;
}

typedef struct attachment_finder {
    damaged_container *found;
    uint64_t stray_bytes_read;
    hash_map readers; /* for the id of each entry that was read, the first attachment that it was read for */
} attachment_finder;

/* Those that share an entry were saved with one checksum, so it is read only once, whatever it turns out to hold. */
static void share_content(sheaf_attachment *attachment, const attached_bytes *first)
{
    const attachment_checksum *checksum = &attachment->bytes.checksum;
    bool is_same = checksum->is_known && first->checksum.size == checksum->size &&
                   digests_equal(first->checksum.hash, checksum->hash);
    if (!is_same || !first->content || first->state == ATTACHMENT_ABSENT)
        return;
    attachment->bytes = *first;
    blob_ref(first->content);
}

static bool try_entry(attachment_finder *finder, sheaf_attachment *attachment, uint64_t id, sheaf_error **error)
{
    const sheaf_attachment *first = hash_map_get(&finder->readers, id);
    if (first && id != sheaf_id(attachment)) {
        share_content(attachment, &first->bytes);
        return true;
    }
    if (!first && !hash_map_add(&finder->found->source->allocator, &finder->readers, id, attachment))
        return fail_memory(error);
    sheaf_error *cause = NULL;
    shared_blob *content = container_open_attachment(finder->found->source, id, attachment->name, &cause);
    if (content ? !try_content(attachment, content, error) : !get_past_damage(cause, error))
        return false;
    return try_strays(&finder->found->survey, attachment, id, &finder->stray_bytes_read, error);
}

static bool find_content(doc_recovery *recovery, attachment_finder *finder, sheaf_attachment *attachment,
                         sheaf_error **error)
{
    attached_bytes *bytes = &attachment->bytes;
    bool was_saved_absent = bytes->state == ATTACHMENT_ABSENT;
    shared_blob *embedded = bytes->content;
    bytes->content = NULL;
    if (embedded && !try_content(attachment, embedded, error))
        return false;
    if (!bytes->content && !try_entry(finder, attachment, sheaf_id(attachment), error))
        return false;
    if (!bytes->content && attachment->shares_with && !try_entry(finder, attachment, attachment->shares_with, error))
        return false;
    if (bytes->content)
        return true;
    const char *name = attachment->name ? attachment->name : "";
    if (!was_saved_absent)
        NOTE_LOSS(recovery, name, sheaf_id(attachment),
                  "The bytes of the attachment #%" PRIu64 " \"%s\" are missing, or not those that were saved.",
                  sheaf_id(attachment), name);
    bytes->state = ATTACHMENT_ABSENT;
    bytes->content = blob_absent(recovery->allocator, "its bytes were not recovered", error);
    return bytes->content != NULL;
}

static bool find_attachments(doc_recovery *recovery, damaged_container *found, sheaf_error **error)
{
    attachment_finder finder = {.found = found};
    bool ok = true;
    for (sheaf_attachment *each = NULL; ok && (each = doc_next_attachment(recovery->doc, each));)
        ok = find_content(recovery, &finder, each, error);
    hash_map_free(recovery->allocator, &finder.readers);
    return ok;
}

/* ---- The whole ---- */

/* A media type of the host's own is kept in the preview, so the mimetype shows that there was one. */
static bool check_media_type(doc_recovery *recovery, container *source, const sheaf_preview *preview,
                             sheaf_error **error)
{
    if (sheaf_preview_text(preview, SHEAF_PREVIEW_MEDIA_TYPE))
        return true;
    shared_blob *content = NULL;
    sheaf_error *cause = NULL;
    char type[MEDIA_TYPE_SIZE];
    if (container_open_optional(source, ENTRY_MIMETYPE, &content, &cause) && read_media_type(content, type, &cause) &&
        strchr(type, '/') && !text_equal(type, MIME_TYPE))
        NOTE_LOSS(recovery, ENTRY_MIMETYPE, 0, "The preview that gave the document the media type %s is lost.", type);
    return get_past_damage(cause, error);
}

static bool find_preview(doc_recovery *recovery, container *source, sheaf_preview *preview, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (!load_preview(source, preview, &cause))
        NOTE_LOSS(recovery, ENTRY_PREVIEW, 0, "Some of the preview is lost: %s.", sheaf_error_message(cause));
    if (preview->thumbnail_is_damaged)
        NOTE_LOSS(recovery, ENTRY_THUMBNAIL, 0, "The thumbnail is lost.");
    preview->thumbnail_is_damaged = false;
    return get_past_damage(cause, error) && check_media_type(recovery, source, preview, error);
}

static bool read_objects(doc_recovery *recovery, damaged_container *found, carried_set **embedded, sheaf_error **error)
{
    if (found->text)
        return salvage_text(recovery, found->text, embedded, error);
    shared_blob *manifest = NULL;
    sheaf_error *cause = NULL;
    container_open_optional(found->source, ENTRY_MANIFEST, &manifest, &cause);
    bool ok = get_past_damage(cause, error) && salvage_binary(recovery, &found->objects, manifest, error);
    blob_unref(manifest);
    return ok;
}

static bool has_loss_from(const doc_recovery *recovery, size_t first)
{
    for (size_t i = first; i < recovery->findings.items.count; i++)
        if (recovery->findings.items.items[i].kind == SHEAF_FINDING_LOST)
            return true;
    return false;
}

static bool read_all(doc_recovery *recovery, damaged_container *found, carried_set **embedded, sheaf_error **error)
{
    size_t earlier = recovery->findings.items.count;
    if (!read_objects(recovery, found, embedded, error))
        return false;
    bool may_lack_objects = recovery->findings.arena.failed || has_loss_from(recovery, earlier) ||
                            sheaf_doc_root(recovery->doc) == LOST_OBJECT;
    if (may_lack_objects && !mend_references(recovery, error))
        return false;
    doc_file *file = doc_file_of(recovery->doc, error);
    if (!file || !find_attachments(recovery, found, error) ||
        !find_preview(recovery, found->source, &file->preview, error))
        return false;
    if (recovery->findings.arena.failed)
        return fail_memory(error);
    found->source->is_damaged = recovery->findings.items.count > 0;
    file->disk = disk_state_new(recovery->allocator, found->source, *embedded, error);
    return file->disk != NULL;
}

/* Where nothing came of it, what the file is says more than what was looked for in it. */
static bool is_told_better(const damaged_container *found, const sheaf_error *cause)
{
    if (!found->refusal || !is_damage(cause) || strstr(sheaf_error_message(found->refusal), RECOVER_ADVICE))
        return false;
    return sheaf_error_code(found->refusal) != SHEAF_ERROR_DAMAGED ||
           container_file_form(found->source) == SHEAF_SAVE_TEXT;
}

bool recover_document(doc_recovery *recovery, const sheaf_open_options *options, sheaf_error **error)
{
    damaged_container found = {0};
    carried_set *embedded = NULL;
    sheaf_error *cause = NULL;
    bool ok =
        damaged_container_open(recovery, options, &found, &cause) && read_all(recovery, &found, &embedded, &cause);
    if (!ok && is_told_better(&found, cause)) {
        sheaf_error_free(cause);
        cause = found.refusal;
        found.refusal = NULL;
    }
    carried_set_unref(embedded);
    damaged_container_close(&found);
    return ok || fail_with(error, cause);
}
