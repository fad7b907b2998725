#include "archive/save_entries.h"

#include "archive/binary/binary.h"
#include "archive/preview/preview_xml.h"
#include "archive/save.h"
#include "archive/text/text_write.h"
#include "archive/xml/manifest_xml.h"

typedef struct entry_saver {
    const save_content *content;
    container_writer *writer;
    progress_reporter reporter;
    uint64_t bytes_done, bytes_in_all; /* for telling progress */
} entry_saver;

/* What an object counts for beside the bytes of attachments, in telling progress. */
enum {
    BYTES_PER_OBJECT = 100
};

static bool add_entry(const entry_saver *saver, const char *name, const void *bytes, size_t size, sheaf_error **error)
{
    sink *out = container_writer_start_entry(saver->writer, name, error);
    if (!out)
        return false;
    return out->write(out, bytes, size, error);
}

static bool add_xml_entry(const entry_saver *saver, const char *name, const buffer *xml, sheaf_error **error)
{
    if (xml->failed)
        return fail_memory(error);
    return add_entry(saver, name, xml->bytes, xml->size, error);
}

static bool write_preview_texts(const entry_saver *saver, const sheaf_preview *preview, sheaf_error **error)
{
    buffer xml = {.allocator = &preview->allocator};
    preview_print_file(preview, &xml);
    bool ok = add_xml_entry(saver, ENTRY_PREVIEW, &xml, error);
    buffer_free(&xml);
    return ok;
}

static bool write_preview(const entry_saver *saver, sheaf_error **error)
{
    const sheaf_preview *preview = &saver->content->file->preview;
    if (preview->texts.count > 0 && !write_preview_texts(saver, preview, error))
        return false;
    if (!preview->thumbnail)
        return true;
    return add_entry(saver, ENTRY_THUMBNAIL, preview->thumbnail, preview->thumbnail_size, error);
}

static packing_effort packing_effort_of(unsigned flags)
{
    if (flags & SHEAF_SAVE_UNCOMPRESSED)
        return PACK_NOTHING;
    return flags & SHEAF_SAVE_SMALLEST ? PACK_SMALLEST : PACK_WHERE_IT_PAYS;
}

static bool write_binary_entries(const entry_saver *saver, const buffer *manifest_xml, sheaf_error **error)
{
    const save_content *content = saver->content;
    if (!add_xml_entry(saver, ENTRY_MANIFEST, manifest_xml, error))
        return false;
    /* Nothing comes between the two, so that recovery knows where the objects are. */
    sink *out = container_writer_start_entry(saver->writer, ENTRY_OBJECTS, error);
    if (!out)
        return false;
    binary_target target = {.out = out,
                            .manifest_xml = manifest_xml,
                            .reporter = &saver->reporter,
                            .effort = packing_effort_of(content->flags),
                            .crc = container_writer_leave_crc(saver->writer),
                            .any_thread = content->any_thread};
    return binary_write(&content->saved, &target, error) && write_preview(saver, error);
}

static bool check_manifest_size(const sheaf_doc *doc, size_t size, sheaf_error **error)
{
    if (size > runtime_limits(sheaf_doc_runtime(doc))->manifest)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document has too many classes or links to be opened again; raise `limits.manifest`");
    return true;
}

static bool write_binary(const entry_saver *saver, sheaf_error **error)
{
    const save_set *saved = &saver->content->saved;
    sheaf_manifest *manifest = manifest_of_save_set(saved, error);
    if (!manifest)
        return false;
    buffer xml = {.allocator = doc_allocator(saved->doc)};
    size_t full_size = manifest_print(manifest, &xml);
    sheaf_manifest_free(manifest);
    bool ok = check_manifest_size(saved->doc, full_size, error) && write_binary_entries(saver, &xml, error);
    buffer_free(&xml);
    return ok;
}

/* A bare text file has no entries beside it, so it embeds everything. */
static bool is_bare_text(const entry_saver *saver)
{
    return container_writer_file_form(saver->writer) == SHEAF_SAVE_TEXT;
}

static bool write_text(const entry_saver *saver, sheaf_error **error)
{
    const save_content *content = saver->content;
    if (!is_bare_text(saver) && !write_preview(saver, error))
        return false;
    sink *out = container_writer_start_entry(saver->writer, ENTRY_TEXT, error);
    if (!out)
        return false;
    text_target target = {.out = out,
                          .reporter = &saver->reporter,
                          .original = content->flags & SHEAF_SAVE_SORTED ? NULL : content->file->original,
                          .embed = is_bare_text(saver) ? saver->writer : NULL,
                          .preview = &content->file->preview};
    return text_write(&content->saved, &target, error);
}

static bool write_objects(const entry_saver *saver, sheaf_error **error)
{
    if (container_writer_file_form(saver->writer) & SHEAF_SAVE_TEXT)
        return write_text(saver, error);
    return write_binary(saver, error);
}

/* Makes the progress cover the next so many bytes. */
static void begin_progress_over(entry_saver *saver, uint64_t bytes)
{
    saver->reporter.from = (double)saver->bytes_done / (double)saver->bytes_in_all;
    saver->bytes_done += bytes;
    saver->reporter.to = (double)saver->bytes_done / (double)saver->bytes_in_all;
}

static bool write_attachment(entry_saver *saver, const sheaf_attachment *attachment, sheaf_error **error)
{
    begin_progress_over(saver, sheaf_attachment_size(attachment));
    if (attachment->shares_with)
        return true;
    return container_writer_add_attachment(saver->writer, attachment, &saver->reporter, error);
}

bool save_entries(const save_content *content, container_writer *writer, progress_reporter reporter,
                  sheaf_error **error)
{
    uint64_t object_bytes = (uint64_t)content->saved.count * BYTES_PER_OBJECT;
    entry_saver saver = {content, writer, reporter, .bytes_in_all = object_bytes};
    attachment_list beside = is_bare_text(&saver) ? (attachment_list){0} : content->attachments;
    EACH (attachment, beside)
        saver.bytes_in_all += sheaf_attachment_size(*attachment);
    begin_progress_over(&saver, object_bytes);
    if (!write_objects(&saver, error))
        return false;
    EACH (attachment, beside)
        if (!write_attachment(&saver, *attachment, error))
            return false;
    return progress_report(&saver.reporter, 1, 1, error);
}
