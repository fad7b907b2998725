#include "archive/reading.h"

#include "archive/binary/binary.h"
#include "archive/doc_file.h"
#include "archive/manifest_cache.h"
#include "archive/preview/preview_xml.h"
#include "archive/recover/text_salvage.h"
#include "archive/saving/readership.h"
#include "archive/text/text_read.h"
#include "object/attachment.h"
#include "object/links.h"

#include <errno.h>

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

/* One that shares another's entry has its own file all the same if someone has put that into the folder. The id alone
 * does not show that, since an editor's backup is carried into a zip. */
static shared_blob *find_content(container *source, const sheaf_attachment *attachment, sheaf_error **error)
{
    uint64_t id = sheaf_id(attachment);
    bool has_own_file = true;
    if (attachment->shares_with && !container_has_attachment(source, id, attachment->name, &has_own_file, error))
        return NULL;
    return container_open_attachment(source, has_own_file ? id : attachment->shares_with, attachment->name, error);
}

/* A bare text that lacks bytes without saying so is most likely a folder's, and opened by mistake. */
static bool may_lack_files(const sheaf_doc *doc, const container *source)
{
    unsigned flags = doc_open_flags(doc);
    return flags & SHEAF_OPEN_PARTIAL ||
           (flags & SHEAF_OPEN_NO_MODULES && container_file_form(source) != SHEAF_SAVE_TEXT);
}

static bool load_attachment(sheaf_attachment *attachment, container *source, bool may_lack, bool *is_lost,
                            sheaf_error **error)
{
    attached_bytes *bytes = &attachment->bytes;
    bool was_saved_absent = bytes->state == ATTACHMENT_ABSENT;
    if (!bytes->content) /* or else an init hook made it, or the text embeds it */
        bytes->content = find_content(source, attachment, error);
    if (!bytes->content || !attached_bytes_glance(bytes, error))
        return false;
    if (!blob_is_absent(bytes->content) || was_saved_absent)
        return true;
    *is_lost = true;
    return may_lack || attachment_fail(attachment, bytes, error);
}

static bool load_preview_texts(container *source, sheaf_preview *preview, sheaf_error **error)
{
    shared_blob *content;
    if (!container_open_optional(source, ENTRY_PREVIEW, &content, error))
        return false;
    bool ok = !content || preview_parse_file(preview, content, error);
    blob_unref(content);
    return ok;
}

/* A thumbnail can be made again, so a damaged one is no reason not to open the document. */
static bool load_thumbnail(container *source, sheaf_preview *preview, sheaf_error **error)
{
    shared_blob *content;
    sheaf_error *cause = NULL;
    if (container_open_optional(source, ENTRY_THUMBNAIL, &content, &cause) && content)
        preview_load_thumbnail(preview, content, &cause);
    blob_unref(content);
    preview->thumbnail_is_damaged = sheaf_error_code(cause) == SHEAF_ERROR_DAMAGED;
    if (cause && !preview->thumbnail_is_damaged)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    return true;
}

bool load_preview(container *source, sheaf_preview *preview, sheaf_error **error)
{
    if (!load_preview_texts(source, preview, error))
        return false;
    return load_thumbnail(source, preview, error);
}

static bool load_files(sheaf_doc *doc, container *source, const carried_set *embedded, sheaf_error **error)
{
    bool may_lack = may_lack_files(doc, source), is_lost = false;
    for (sheaf_attachment *attachment = NULL; (attachment = doc_next_attachment(doc, attachment));)
        if (!load_attachment(attachment, source, may_lack, &is_lost, error))
            return false;
    doc_file *file = doc_file_of(doc, error);
    if (!file || !load_preview(source, &file->preview, error))
        return false;
    file->has_lost_attachment = is_lost;
    file->disk = disk_state_new(doc_allocator(doc), source, embedded, error);
    if (!file->disk)
        return false;
    readership_look_at_own_path(file->disk);
    return doc_set_link_folder_beside(doc, disk_state_own_path(file->disk), error);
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
    return binary_read(doc, &(binary_source){objects, manifest, layouts, reporter, NULL}, &load->refused, error);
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
    return load_files(doc, source, NULL, error);
}

static bool read_and_finish(sheaf_doc *doc, container *source, const binary_source *input, sheaf_error **error)
{
    size_t refused;
    binary_decoding *decoding = binary_read_and_keep(doc, input, &refused, error);
    bool ok = decoding && load_files(doc, source, NULL, error);
    if (ok)
        ok = intake_finish(input->intake, binary_reread_shape, decoding, error);
    binary_decoding_free(decoding);
    return ok;
}

doc_intake *load_through_intake(sheaf_doc *doc, container *source, const binary_load *load, class_binding *bound,
                                const progress_reporter *reporter, sheaf_error **error)
{
    binary_source input = {container_open_entry(source, ENTRY_OBJECTS, error), load->manifest, load->layouts, reporter,
                           NULL};
    if (input.objects)
        input.intake = intake_new(doc, load->manifest, bound, load->layouts, error);
    bool ok = input.intake && read_and_finish(doc, source, &input, error);
    blob_unref(input.objects);
    if (ok)
        return input.intake;
    intake_free(input.intake);
    return NULL;
}

bool load_text(sheaf_doc *doc, container *source, const progress_reporter *reporter, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file)
        return false;
    shared_blob *text = container_open_entry(source, ENTRY_TEXT, error);
    if (!text)
        return false;
    carried_set *embedded = NULL;
    text_source input = {text, runtime_limits(sheaf_doc_runtime(doc)), reporter, &embedded, &file->preview};
    sheaf_error *cause = NULL;
    bool ok = text_read(doc, &input, &file->original, &cause) ||
              fail_with_all_mistakes(sheaf_doc_runtime(doc), text, cause, error);
    blob_unref(text);
    if (ok)
        ok = load_files(doc, source, embedded, error);
    carried_set_unref(embedded);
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

static sheaf_doc *load_bare_with(sheaf_runtime *runtime, container *source, unsigned flags, sheaf_error **error)
{
    sheaf_doc *doc = doc_new(runtime, NULL, error);
    if (!doc)
        return NULL;
    doc_set_open_options(doc, &(sheaf_open_options){.flags = flags});
    if (fill_bare(doc, source, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

sheaf_doc *load_bare(sheaf_runtime *runtime, container *source, sheaf_error **error)
{
    return load_bare_with(runtime, source, 0, error);
}

bool load_saved_state(sheaf_runtime *runtime, const char *path, sheaf_doc **doc, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    container *source = container_open_for(runtime, &(sheaf_open_options){.path = path}, &cause);
    *doc = source ? load_bare_with(runtime, source, SHEAF_OPEN_PARTIAL, &cause) : NULL;
    container_close(source);
    sheaf_code code = sheaf_error_code(cause);
    if (code == SHEAF_ERROR_MEMORY || (code == SHEAF_ERROR_SYSTEM && sheaf_error_errno(cause) != ENOENT))
        return fail_in_file(error, cause, path);
    sheaf_error_free(cause);
    return true;
}

bool load_saved_carried(sheaf_runtime *runtime, const char *path, carried_set **carried, sheaf_error **error)
{
    sheaf_doc *doc;
    if (!load_saved_state(runtime, path, &doc, error))
        return false;
    const doc_file *file = doc ? doc_client_data(doc) : NULL;
    *carried = file ? carried_set_ref(file->disk->held) : NULL;
    sheaf_doc_close(doc);
    return true;
}
