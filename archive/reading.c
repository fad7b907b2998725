#include "archive/reading.h"

#include "archive/binary/binary.h"
#include "catalog/builtin_module.h"
#include "object/doc.h"

#include <stdio.h>

static void release_file(sheaf_doc *doc)
{
    doc_file *file = doc->file;
    origin_unref(file->home);
    outline_unref(file->order);
    memory_free(doc_allocator(doc), file);
}

doc_file *doc_file_of(sheaf_doc *doc, sheaf_error **error)
{
    if (!doc->file && !(doc->file = memory_new(doc_allocator(doc), 1, sizeof *doc->file)))
        fail_memory(error);
    doc->release_file = release_file;
    return doc->file;
}

bool fail_in_file(sheaf_error **error, sheaf_error *cause, const char *path)
{
    sheaf_code code = sheaf_error_code(cause);
    bool names_it = code == SHEAF_ERROR_UNRESOLVED || code == SHEAF_ERROR_CANCELLED;
    return path && !names_it ? fail_because(error, cause, "%s", path) : fail_with(error, cause);
}

package *package_for(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    const sheaf_limits *limits = runtime_limits(runtime);
    return options->path ? package_open(allocator, limits, options->path, error)
                         : package_open_memory(allocator, limits, options->bytes, options->size, error);
}

static blob *load_attachment(sheaf_doc *doc, package *source, const sheaf_attachment *attachment, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    blob *content = package_attachment(source, sheaf_id(attachment), attachment->name, &cause);
    bool may_lack = doc->terms.flags & SHEAF_OPEN_PARTIAL && sheaf_error_code(cause) == SHEAF_ERROR_DAMAGED;
    if (!may_lack || !package_lacks_attachment(source, sheaf_id(attachment))) {
        fail_with(error, cause);
        return content;
    }
    char words[512];
    snprintf(words, sizeof words, "%s. To save the document, take that attachment out of it",
             sheaf_error_message(cause));
    sheaf_error_free(cause);
    return blob_absent(doc_allocator(doc), words, error);
}

static bool load_files(sheaf_doc *doc, package *source, sheaf_error **error)
{
    EACH (kind, doc->layouts) {
        if ((*kind)->builtin != BUILTIN_ATTACHMENT)
            continue;
        /* Those that an init hook made, or that a text embeds, have their content. */
        EACH_OBJECT (object, *kind) {
            sheaf_attachment *attachment = object;
            if (!attachment->content && !(attachment->content = load_attachment(doc, source, attachment, error)))
                return false;
        }
    }
    doc_file *file = doc_file_of(doc, error);
    return file && (file->home = origin_new(doc_allocator(doc), source, error));
}

bool load_objects(sheaf_doc *doc, blob *objects, binary_load *load, const progress_meter *meter, sheaf_error **error)
{
    const sheaf_manifest *manifest = load->manifest;
    object_layout **layouts =
        load->layouts ? load->layouts : memory_raw(doc_allocator(doc), manifest->uses.count, sizeof *layouts);
    if (!layouts)
        return fail_memory(error);
    bool ok = true;
    for (size_t i = 0; ok && i < manifest->uses.count; i++) {
        const sheaf_shape *shape = manifest->uses.items[i].shape;
        layouts[i] = load->classes ? layout_of_class(doc, load->classes[i][shape->level_count - 1], error)
                                   : layout_raw(doc, shape, error);
        ok = layouts[i] != NULL;
    }
    ok = ok && binary_read(doc, &(binary_source){objects, manifest, layouts, meter}, &load->refused, error);
    if (!load->layouts)
        memory_free(doc_allocator(doc), layouts);
    return ok;
}

bool load_binary(sheaf_doc *doc, package *source, binary_load *load, const progress_meter *meter, sheaf_error **error)
{
    blob *objects = package_entry(source, ENTRY_OBJECTS, error);
    bool ok = objects && load_objects(doc, objects, load, meter, error) && load_files(doc, source, error);
    blob_unref(objects);
    return ok;
}

static bool carry_on(void *home, const char *name, mode_t mode, blob *content, sheaf_error **error)
{
    return origin_carry(home, name, mode, content, error);
}

bool load_text(sheaf_doc *doc, package *source, const progress_meter *meter, sheaf_error **error)
{
    /* The real origin can be made only once the attachments are known, and those come from the text. */
    doc_file *file = doc_file_of(doc, error);
    origin *embedded = file ? origin_new(doc_allocator(doc), NULL, error) : NULL;
    blob *text = embedded ? package_entry(source, ENTRY_TEXT, error) : NULL;
    bool ok =
        text &&
        text_read(doc, &(text_source){text, runtime_limits(doc->runtime), meter, embedded}, &file->order, error) &&
        load_files(doc, source, error) && origin_each_entry(embedded, NULL, carry_on, file->home, error);
    blob_unref(text);
    origin_unref(embedded);
    return ok;
}

sheaf_doc *load_bare(sheaf_runtime *runtime, package *source, sheaf_error **error)
{
    sheaf_doc *doc = doc_new(runtime, NULL, error);
    bool is_text = package_form(source) & SHEAF_SAVE_TEXT;
    sheaf_manifest *manifest = doc && !is_text ? load_manifest(runtime, source, error) : NULL;
    bool ok = is_text ? doc && load_text(doc, source, &(progress_meter){0}, error)
                      : manifest &&
                            load_binary(doc, source, &(binary_load){.manifest = manifest}, &(progress_meter){0}, error);
    sheaf_manifest_free(manifest);
    if (!ok)
        sheaf_doc_close(doc);
    return ok ? doc : NULL;
}

bool sheaf_doc_check_files(const sheaf_doc *doc, sheaf_error **error)
{
    EACH (kind, doc->layouts) {
        if ((*kind)->builtin != BUILTIN_ATTACHMENT || (*kind)->original)
            continue;
        EACH_OBJECT (object, *kind) {
            blob *content = ((sheaf_attachment *)object)->content;
            if (content && !blob_check(content, error))
                return false;
        }
    }
    return !doc->file || !doc->file->home || origin_check(doc->file->home, error);
}
