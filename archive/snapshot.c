/* A snapshot is the objects in their quickest encoding. To save one, it is read back as a document of bare
 * placeholders, which needs no module and can then take any form. */
#include "archive/binary/binary.h"
#include "archive/save.h"
#include "base/arguments.h"
#include "object/doc.h"

#include <sheaf/runtime.h>

typedef struct attached {
    uint64_t id;
    blob *content;
} attached;

struct sheaf_snapshot {
    sheaf_runtime *runtime;
    sheaf_manifest *manifest;
    blob *objects;
    VECTOR(attached) attachments; /* by rising id */
    doc_file file;
};

static bool keep_attachment(void *context, const sheaf_attachment *attachment, sheaf_error **error)
{
    sheaf_snapshot *snapshot = context;
    return VECTOR_PUSH(runtime_allocator(snapshot->runtime), snapshot->attachments,
                       (attached){sheaf_id(attachment), blob_ref(attachment->content)}) ||
           fail_memory(error);
}

static bool keep_shapes(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    sheaf_manifest *manifest = snapshot->manifest = manifest_of_save_set(saved, error);
    if (!manifest)
        return false;
    EACH (use, manifest->uses)
        use->shape = shape_copy(&manifest->arena, use->shape);
    return !manifest->arena.failed || fail_memory(error);
}

static bool keep_objects(sheaf_snapshot *snapshot, const save_set *saved, sheaf_error **error)
{
    blob_builder *builder = blob_builder_new(doc_allocator(saved->doc), error);
    if (!builder)
        return false;
    if (binary_write(saved, &(binary_target){blob_builder_sink(builder), &(progress_meter){0}, .any_thread = true},
                     error))
        snapshot->objects = blob_builder_finish(builder, error);
    else
        blob_builder_free(builder);
    return snapshot->objects != NULL;
}

sheaf_snapshot *sheaf_snapshot_take(sheaf_doc *doc, unsigned flags, sheaf_error **error)
{
    if (!check_save_flags(flags, error))
        return NULL;
    const doc_file *file = doc_file_for_saving(doc, error);
    save_set saved;
    if (!file || !save_set_make(doc, flags, &saved, error))
        return NULL;
    sheaf_snapshot *snapshot = memory_new(doc_allocator(doc), 1, sizeof *snapshot);
    if (snapshot) {
        snapshot->runtime = sheaf_runtime_ref(doc->runtime);
        snapshot->file = (doc_file){origin_ref(file->home), outline_ref(file->order)};
    } else {
        fail_memory(error);
    }
    bool ok = snapshot && keep_shapes(snapshot, &saved, error) &&
              save_set_each_attachment(&saved, keep_attachment, snapshot, error) &&
              keep_objects(snapshot, &saved, error);
    save_set_free(&saved);
    if (!ok)
        sheaf_snapshot_free(snapshot);
    return ok ? snapshot : NULL;
}

static bool restore(const sheaf_snapshot *snapshot, sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file || !load_objects(doc, snapshot->objects, &(binary_load){.manifest = snapshot->manifest},
                               &(progress_meter){0}, error))
        return false;
    *file = (doc_file){origin_ref(snapshot->file.home), outline_ref(snapshot->file.order)};
    const attached *next = snapshot->attachments.items;
    EACH (kind, doc->layouts)
        if ((*kind)->builtin == BUILTIN_ATTACHMENT)
            EACH_OBJECT (object, *kind)
                ((sheaf_attachment *)object)->content = blob_ref(next++->content);
    return true;
}

bool sheaf_snapshot_save_sized(sheaf_snapshot *snapshot, const sheaf_save_options *options, size_t options_size,
                               sheaf_error **error)
{
    sheaf_save_options everything;
    if (!read_sized_struct(&everything, sizeof everything, options, options_size, "sheaf_save_options", error))
        return false;
    everything.flags |= SHEAF_SAVE_UNREACHABLE;
    sheaf_doc *doc = doc_new(snapshot->runtime, NULL, error);
    bool ok = doc && restore(snapshot, doc, error) && sheaf_doc_save_with(doc, &everything, error);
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
    origin_unref(snapshot->file.home);
    outline_unref(snapshot->file.order);
    memory_free(runtime_allocator(runtime), snapshot);
    sheaf_runtime_unref(runtime);
}
