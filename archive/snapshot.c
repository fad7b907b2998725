/* A snapshot is the objects in their quickest encoding. To save one, it is read back as a document of bare
 * placeholders, which needs no module and can then take any file form. */
#include "archive/binary/binary.h"
#include "archive/doc_file.h"
#include "archive/reading.h"
#include "archive/save.h"
#include "base/arguments.h"
#include "object/attachment.h"

#include <sheaf/runtime.h>

struct sheaf_snapshot {
    sheaf_runtime *runtime;
    sheaf_manifest *manifest;
    shared_blob *objects;
    VECTOR(attached_bytes) attachments; /* by rising id */
    doc_file file;
};

static bool keep_attachment(void *context, const sheaf_attachment *attachment, sheaf_error **error)
{
    sheaf_snapshot *snapshot = context;
    if (!VECTOR_PUSH(runtime_allocator(snapshot->runtime), snapshot->attachments, attachment->bytes))
        return fail_memory(error);
    blob_ref(attachment->bytes.content);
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
    if (manifest->arena.failed)
        return fail_memory(error);
    return true;
}

static bool keep_objects(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    blob_builder *builder = blob_builder_new(doc_allocator(saved->doc), error);
    if (!builder)
        return false;
    if (binary_write(saved, &(binary_target){blob_builder_sink(builder), &(progress_reporter){0}, .any_thread = true},
                     error))
        snapshot->objects = blob_builder_finish(builder, error);
    else
        blob_builder_free(builder);
    return snapshot->objects != NULL;
}

static bool keep_all(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    if (!keep_shapes(snapshot, saved, error))
        return false;
    if (!save_set_each_attachment(saved, keep_attachment, snapshot, error))
        return false;
    return keep_objects(snapshot, saved, error);
}

static sheaf_snapshot *snapshot_of(const save_set *saved, const doc_file *file, sheaf_error **error)
{
    sheaf_snapshot *snapshot = memory_new(doc_allocator(saved->doc), 1, sizeof *snapshot);
    if (!snapshot) {
        fail_memory(error);
        return NULL;
    }
    snapshot->runtime = sheaf_runtime_ref(sheaf_doc_runtime(saved->doc));
    doc_file_share(&snapshot->file, file);
    if (keep_all(snapshot, saved, error))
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
    sheaf_snapshot *snapshot = snapshot_of(&saved, file, error);
    save_set_free(&saved);
    return snapshot;
}

static bool restore(const sheaf_snapshot *snapshot, sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file)
        return false;
    doc_file_share(file, &snapshot->file);
    if (!load_objects(doc, snapshot->objects, &(binary_load){.manifest = snapshot->manifest}, &(progress_reporter){0},
                      error))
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

bool sheaf_snapshot_save_sized(sheaf_snapshot *snapshot, const sheaf_save_options *options, size_t options_size,
                               sheaf_error **error)
{
    sheaf_save_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_save_options", error))
        return false;
    chosen.flags |= SHEAF_SAVE_UNREACHABLE; /* what to leave out was decided when it was taken */
    sheaf_doc *doc = doc_new(snapshot->runtime, NULL, error);
    if (!doc)
        return false;
    bool ok = restore(snapshot, doc, error);
    if (ok)
        ok = sheaf_doc_save_with(doc, &chosen, error);
    sheaf_doc_close(doc);
    return ok;
}

bool sheaf_snapshot_save(sheaf_snapshot *snapshot, const char *path, unsigned flags, sheaf_error **error)
{
    return sheaf_snapshot_save_with(snapshot, &(sheaf_save_options){.path = path, .flags = flags}, error);
}

void sheaf_snapshot_free(sheaf_snapshot *snapshot)
{
    if (!snapshot)
        return;
    sheaf_runtime *runtime = snapshot->runtime;
    EACH (each, snapshot->attachments)
        blob_unref(each->content);
    memory_free(runtime_allocator(runtime), snapshot->attachments.items);
    blob_unref(snapshot->objects);
    sheaf_manifest_free(snapshot->manifest);
    doc_file_clear(&snapshot->file);
    memory_free(runtime_allocator(runtime), snapshot);
    sheaf_runtime_unref(runtime);
}
