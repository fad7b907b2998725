#include "archive/reading.h"

#include "archive/binary/binary.h"
#include "archive/doc_file.h"
#include "archive/manifest_cache.h"
#include "archive/text/text_read.h"
#include "object/attachment.h"

#include <stdio.h>

bool fail_in_file(sheaf_error **error, sheaf_error *cause, const char *path)
{
    sheaf_code code = sheaf_error_code(cause);
    bool names_it = code == SHEAF_ERROR_UNRESOLVED || code == SHEAF_ERROR_CANCELLED;
    if (!path || names_it)
        return fail_with(error, cause);
    return fail_because(error, cause, "%s", path);
}

container *container_open_for(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    const sheaf_limits *limits = runtime_limits(runtime);
    if (options->path)
        return container_open(allocator, limits, options->path, error);
    return container_open_memory(allocator, limits, options->bytes, options->size, error);
}

static shared_blob *load_attachment(sheaf_doc *doc, container *source, const sheaf_attachment *attachment,
                                    sheaf_error **error)
{
    sheaf_error *cause = NULL;
    shared_blob *content = container_open_attachment(source, sheaf_id(attachment), attachment->name, &cause);
    if (content)
        return content;
    bool may_lack = doc_open_flags(doc) & SHEAF_OPEN_PARTIAL && sheaf_error_code(cause) == SHEAF_ERROR_DAMAGED;
    if (!may_lack || !container_lacks_attachment(source, sheaf_id(attachment))) {
        fail_with(error, cause);
        return NULL;
    }
    char words[512];
    snprintf(words, sizeof words, "%s. To save the document, take that attachment out of it",
             sheaf_error_message(cause));
    sheaf_error_free(cause);
    return blob_absent(doc_allocator(doc), words, error);
}

static bool load_files(sheaf_doc *doc, container *source, sheaf_error **error)
{
    for (sheaf_attachment *attachment = doc_next_attachment(doc, NULL); attachment;
         attachment = doc_next_attachment(doc, attachment)) {
        if (attachment->bytes.content)
            continue; /* an init hook made it, or the text embeds it */
        attachment->bytes.content = load_attachment(doc, source, attachment, error);
        if (!attachment->bytes.content || !attached_bytes_glance(&attachment->bytes, error))
            return false;
    }
    doc_file *file = doc_file_of(doc, error);
    if (!file)
        return false;
    file->disk = disk_state_new(doc_allocator(doc), source, error);
    return file->disk != NULL;
}

static bool read_into_layouts(sheaf_doc *doc, shared_blob *objects, binary_load *load, object_layout **layouts,
                              const progress_reporter *reporter, sheaf_error **error)
{
    const sheaf_manifest *manifest = load->manifest;
    for (size_t i = 0; i < manifest->uses.count; i++) {
        const sheaf_shape *shape = manifest->uses.items[i].shape;
        if (load->classes)
            layouts[i] = layout_for_same_shape(doc, load->classes[i][shape->level_count - 1], shape, error);
        else
            layouts[i] = layout_bare(doc, shape, error);
        if (!layouts[i])
            return false;
    }
    return binary_read(doc, &(binary_source){objects, manifest, layouts, reporter}, &load->refused, error);
}

bool load_objects(sheaf_doc *doc, shared_blob *objects, binary_load *load, const progress_reporter *reporter,
                  sheaf_error **error)
{
    if (load->layouts)
        return read_into_layouts(doc, objects, load, load->layouts, reporter, error);
    object_layout **layouts = memory_raw(doc_allocator(doc), load->manifest->uses.count, sizeof *layouts);
    if (!layouts)
        return fail_memory(error);
    bool ok = read_into_layouts(doc, objects, load, layouts, reporter, error);
    memory_free(doc_allocator(doc), layouts);
    return ok;
}

bool load_binary(sheaf_doc *doc, container *source, binary_load *load, const progress_reporter *reporter,
                 sheaf_error **error)
{
    shared_blob *objects = container_open_entry(source, ENTRY_OBJECTS, error);
    if (!objects)
        return false;
    bool ok = load_objects(doc, objects, load, reporter, error);
    blob_unref(objects);
    if (!ok)
        return false;
    return load_files(doc, source, error);
}

static bool add_embedded(void *disk, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    return disk_state_add_embedded(disk, name, mode, content, error);
}

static bool read_text_and_files(sheaf_doc *doc, container *source, const progress_reporter *reporter,
                                disk_state *embedded, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file)
        return false;
    shared_blob *text = container_open_entry(source, ENTRY_TEXT, error);
    if (!text)
        return false;
    bool ok = text_read(doc, &(text_source){text, runtime_limits(sheaf_doc_runtime(doc)), reporter, embedded},
                        &file->original, error);
    blob_unref(text);
    if (!ok)
        return false;
    if (!load_files(doc, source, error))
        return false;
    return disk_state_each_carried(embedded, NULL, add_embedded, file->disk, error);
}

bool load_text(sheaf_doc *doc, container *source, const progress_reporter *reporter, sheaf_error **error)
{
    /* The document's disk state can be made only once the text has named the attachments. Until then, this one holds
     * the entries that the text embeds. */
    disk_state *embedded = disk_state_new(doc_allocator(doc), NULL, error);
    if (!embedded)
        return false;
    bool ok = read_text_and_files(doc, source, reporter, embedded, error);
    disk_state_unref(embedded);
    return ok;
}

static bool fill_bare(sheaf_doc *doc, container *source, sheaf_error **error)
{
    const progress_reporter no_progress = {0};
    if (container_file_form(source) & SHEAF_SAVE_TEXT)
        return load_text(doc, source, &no_progress, error);
    sheaf_manifest *manifest = load_manifest(sheaf_doc_runtime(doc), source, error);
    if (!manifest)
        return false;
    bool ok = load_binary(doc, source, &(binary_load){.manifest = manifest}, &no_progress, error);
    sheaf_manifest_free(manifest);
    return ok;
}

sheaf_doc *load_bare(sheaf_runtime *runtime, container *source, sheaf_error **error)
{
    sheaf_doc *doc = doc_new(runtime, NULL, error);
    if (!doc)
        return NULL;
    if (fill_bare(doc, source, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

bool sheaf_doc_check_files(const sheaf_doc *doc, sheaf_error **error)
{
    for (const sheaf_attachment *attachment = doc_next_attachment(doc, NULL); attachment;
         attachment = doc_next_attachment(doc, attachment))
        if (attachment->bytes.content && !blob_check(attachment->bytes.content, error))
            return false;
    const doc_file *file = doc_client_data(doc);
    if (!file || !file->disk)
        return true;
    return disk_state_check_carried(file->disk, error);
}
