/* A snapshot is the objects in their quickest encoding. To save one, it is read back as a document of bare
 * placeholders, which needs no module and can then take any file form. */
#include "archive/binary/binary.h"
#include "archive/doc_file.h"
#include "archive/doc_history.h"
#include "archive/reading.h"
#include "archive/save.h"
#include "base/arguments.h"
#include "object/attachment.h"
#include "object/links.h"

#include <sheaf/runtime.h>

struct sheaf_snapshot {
    sheaf_runtime *runtime;
    sheaf_manifest *manifest;
    buffer objects;
    snapshot_facts facts;
    VECTOR(attached_bytes) attachments; /* by rising id */
    doc_file file;
    const char *link_folder; /* in the manifest's arena; or NULL */
};

static bool keep_attachments(sheaf_snapshot *snapshot, const attachment_list *attachments, sheaf_error **error)
{
    if (!VECTOR_RESERVE(runtime_allocator(snapshot->runtime), snapshot->attachments, attachments->count))
        return fail_memory(error);
    EACH (attachment, *attachments) {
        snapshot->attachments.items[snapshot->attachments.count++] = (*attachment)->bytes;
        blob_ref((*attachment)->bytes.content);
    }
    return true;
}

static bool keep_shapes(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_of_save_set(saved, error);
    if (!manifest)
        return false;
    snapshot->manifest = manifest;
    EACH (use, manifest->uses)
        use->shape = shape_copy(&manifest->arena, use->shape);
    if (doc_link_folder(saved->doc))
        snapshot->link_folder = arena_strdup(&manifest->arena, doc_link_folder(saved->doc));
    if (manifest->arena.failed)
        return fail_memory(error);
    return true;
}

typedef struct buffer_sink {
    sink in;
    buffer *out;
} buffer_sink;

static bool append(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    buffer *out = ((buffer_sink *)self)->out;
    buffer_add(out, bytes, size);
    if (out->failed)
        return fail_memory(error);
    return true;
}

static bool keep_objects(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    buffer_sink out = {{append}, &snapshot->objects};
    return binary_write(saved, &(binary_target){&out.in, &(progress_reporter){0}, .any_thread = true}, error);
}

static sheaf_snapshot *snapshot_of(const save_set *saved, const attachment_list *attachments, const doc_file *file,
                                   sheaf_error **error)
{
    sheaf_snapshot *snapshot = memory_new(doc_allocator(saved->doc), 1, sizeof *snapshot);
    if (!snapshot) {
        fail_memory(error);
        return NULL;
    }
    snapshot->runtime = sheaf_runtime_ref(sheaf_doc_runtime(saved->doc));
    snapshot->objects.allocator = runtime_allocator(snapshot->runtime);
    snapshot->facts.moment = disk_state_moment(file->disk);
    if (doc_file_copy(&snapshot->file, file, error) && keep_shapes(snapshot, saved, error) &&
        keep_attachments(snapshot, attachments, error) && keep_objects(snapshot, saved, error))
        return snapshot;
    sheaf_snapshot_free(snapshot);
    return NULL;
}

sheaf_snapshot *sheaf_snapshot_take(sheaf_doc *doc, unsigned flags, sheaf_error **error)
{
    if (!check_save_flags(flags, error))
        return NULL;
    const doc_file *file = doc_file_for_saving(doc, error);
    if (!file)
        return NULL;
    save_set saved;
    if (!save_set_make(doc, flags | SHEAF_SAVE_RESCUE, &saved, error))
        return NULL;
    attachment_list attachments = {0};
    sheaf_snapshot *snapshot = NULL;
    if (attachments_of_save_set(&saved, &attachments, error))
        snapshot = snapshot_of(&saved, &attachments, file, error);
    save_set_free(&saved);
    if (snapshot) {
        snapshot->facts.is_rescued = sheaf_doc_rescued(doc) != NULL;
        snapshot->facts.is_incomplete = snapshot->facts.is_rescued && !(flags & SHEAF_SAVE_RESCUE);
        snapshot->facts.position = history_note_snapshot(doc, snapshot->facts.moment, &attachments);
    }
    memory_free(doc_allocator(doc), attachments.items);
    return snapshot;
}

static bool restore_objects(const sheaf_snapshot *snapshot, sheaf_doc *doc, sheaf_error **error)
{
    shared_blob *objects = blob_borrow(doc_allocator(doc), snapshot->objects.bytes, snapshot->objects.size, error);
    if (!objects)
        return false;
    bool ok =
        load_objects(doc, objects, &(binary_load){.manifest = snapshot->manifest}, &(progress_reporter){0}, error);
    blob_unref(objects);
    return ok;
}

static bool restore(const sheaf_snapshot *snapshot, sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file || !doc_file_copy(file, &snapshot->file, error))
        return false;
    if (!restore_objects(snapshot, doc, error) || !doc_set_link_folder(doc, snapshot->link_folder, error))
        return false;
    /* The attachments were made by rising id, as their contents were kept. */
    sheaf_attachment *attachment = NULL;
    EACH (bytes, snapshot->attachments) {
        attachment = doc_next_attachment(doc, attachment);
        attachment->bytes = *bytes;
        blob_ref(bytes->content);
    }
    return true;
}

static bool save_restored(sheaf_snapshot *snapshot, sheaf_doc *doc, const sheaf_save_options *options,
                          sheaf_error **error)
{
    bool ok = doc_save(doc, options, &snapshot->facts, error);
    doc_file *file = doc_client_data(doc);
    snapshot->file.save_findings = file->save_findings;
    file->save_findings = (sheaf_findings){0};
    return ok;
}

bool sheaf_snapshot_save_sized(sheaf_snapshot *snapshot, const sheaf_save_options *options, size_t options_size,
                               sheaf_error **error)
{
    sheaf_save_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_save_options", error))
        return false;
    findings_clear(&snapshot->file.save_findings);
    chosen.flags |= SHEAF_SAVE_UNREACHABLE; /* what to leave out was decided when it was taken */
    sheaf_doc *doc = doc_new(snapshot->runtime, NULL, error);
    if (!doc)
        return false;
    bool ok = restore(snapshot, doc, error);
    if (ok)
        ok = save_restored(snapshot, doc, &chosen, error);
    sheaf_doc_close(doc);
    return ok;
}

bool sheaf_snapshot_save(sheaf_snapshot *snapshot, const char *path, unsigned flags, sheaf_error **error)
{
    return sheaf_snapshot_save_with(snapshot, &(sheaf_save_options){.path = path, .flags = flags}, error);
}

const sheaf_findings *sheaf_snapshot_save_findings(const sheaf_snapshot *snapshot)
{
    return &snapshot->file.save_findings;
}

void sheaf_snapshot_free(sheaf_snapshot *snapshot)
{
    if (!snapshot)
        return;
    sheaf_runtime *runtime = snapshot->runtime;
    EACH (each, snapshot->attachments)
        blob_unref(each->content);
    memory_free(runtime_allocator(runtime), snapshot->attachments.items);
    buffer_free(&snapshot->objects);
    sheaf_manifest_free(snapshot->manifest);
    doc_file_clear(&snapshot->file);
    memory_free(runtime_allocator(runtime), snapshot);
    sheaf_runtime_unref(runtime);
}
