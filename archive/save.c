/* Saving: make the save set, then write it in one of the file forms. */
#include "archive/save.h"

#include "archive/binary/binary.h"
#include "archive/container/container_write.h"
#include "archive/doc_file.h"
#include "archive/text/text_write.h"
#include "archive/xml/manifest_xml.h"
#include "base/arguments.h"
#include "object/doc_view.h"

typedef struct doc_saver {
    sheaf_save_options options;
    doc_file *file;
    save_set saved;
    container_writer *writer;
    progress_reporter reporter;
    uint64_t bytes_done, bytes_in_all; /* for telling progress */
} doc_saver;

/* What an object counts for beside the bytes of attachments, in telling progress. */
enum {
    BYTES_PER_OBJECT = 100
};

bool check_save_flags(unsigned flags, sheaf_error **error)
{
    unsigned known = FILE_FORM_FLAGS | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE |
                     SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_RESCUE | SHEAF_SAVE_SORTED;
    return check_flags(flags, known, "SHEAF_SAVE_", error);
}

sheaf_manifest *manifest_of_save_set(const save_set *saved, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(doc_allocator(saved->doc), error);
    if (!manifest)
        return NULL;
    for (size_t i = 0; i < saved->group_count; i++) {
        if (!manifest_add(manifest, saved->groups[i].shape, saved->groups[i].count, error)) {
            sheaf_manifest_free(manifest);
            return NULL;
        }
    }
    return manifest;
}

bool save_set_each_attachment(const save_set *saved, attachment_fn *visit, void *context, sheaf_error **error)
{
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        if (!object_is_attachment(group->objects[0]))
            continue;
        for (size_t i = 0; i < group->count; i++)
            if (!visit(context, group->objects[i], error))
                return false;
    }
    return true;
}

static bool add_manifest_entry(doc_saver *saver, const buffer *xml, sheaf_error **error)
{
    if (xml->failed)
        return fail_memory(error);
    if (xml->size > runtime_limits(sheaf_doc_runtime(saver->saved.doc))->manifest)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document has too many classes to be opened again; raise `limits.manifest`");
    sink *out = container_writer_start_entry(saver->writer, ENTRY_MANIFEST, error);
    if (!out)
        return false;
    return out->write(out, xml->bytes, xml->size, error);
}

static bool write_binary_entries(doc_saver *saver, const buffer *xml, sheaf_error **error)
{
    if (!add_manifest_entry(saver, xml, error))
        return false;
    sink *out = container_writer_start_entry(saver->writer, ENTRY_OBJECTS, error);
    if (!out)
        return false;
    binary_target target = {.out = out,
                            .manifest_xml = xml,
                            .reporter = &saver->reporter,
                            .compress = !(saver->options.flags & SHEAF_SAVE_UNCOMPRESSED),
                            .any_thread = saver->options.path != NULL};
    return binary_write(&saver->saved, &target, error);
}

static bool write_binary(doc_saver *saver, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_of_save_set(&saver->saved, error);
    if (!manifest)
        return false;
    buffer xml = {.allocator = doc_allocator(saver->saved.doc)};
    manifest_print(manifest, &xml);
    sheaf_manifest_free(manifest);
    bool ok = write_binary_entries(saver, &xml, error);
    buffer_free(&xml);
    return ok;
}

/* A bare text file has no entries beside it, so it embeds the attachments and the carried entries. */
static bool is_bare_text(const doc_saver *saver)
{
    return container_writer_file_form(saver->writer) == SHEAF_SAVE_TEXT;
}

static bool write_text(doc_saver *saver, sheaf_error **error)
{
    sink *out = container_writer_start_entry(saver->writer, ENTRY_TEXT, error);
    if (!out)
        return false;
    text_target target = {.out = out,
                          .reporter = &saver->reporter,
                          .original = saver->options.flags & SHEAF_SAVE_SORTED ? NULL : saver->file->original,
                          .embed = is_bare_text(saver) ? saver->file->disk : NULL};
    return text_write(&saver->saved, &target, error);
}

static bool write_objects(doc_saver *saver, sheaf_error **error)
{
    if (container_writer_file_form(saver->writer) & SHEAF_SAVE_TEXT)
        return write_text(saver, error);
    return write_binary(saver, error);
}

static bool count_bytes(void *saver, const sheaf_attachment *attachment, sheaf_error **error)
{
    (void)error;
    ((doc_saver *)saver)->bytes_in_all += sheaf_attachment_size(attachment);
    return true;
}

/* Makes the progress cover the next so many bytes. */
static void begin_progress_over(doc_saver *saver, uint64_t bytes)
{
    saver->reporter.from = (double)saver->bytes_done / (double)saver->bytes_in_all;
    saver->bytes_done += bytes;
    saver->reporter.to = (double)saver->bytes_done / (double)saver->bytes_in_all;
}

static bool write_attachment(void *context, const sheaf_attachment *attachment, sheaf_error **error)
{
    doc_saver *saver = context;
    begin_progress_over(saver, sheaf_attachment_size(attachment));
    shared_blob *content = blob_ref(attachment->bytes.content);
    if (!content)
        content = blob_copy_memory(doc_allocator(saver->saved.doc), "", 0, error);
    if (!content)
        return false;
    bool ok = container_writer_add_attachment(saver->writer, sheaf_id(attachment), attachment->name, content,
                                              &saver->reporter, error);
    blob_unref(content);
    return ok;
}

static bool write_entries(doc_saver *saver, sheaf_error **error)
{
    uint64_t object_bytes = (uint64_t)saver->saved.count * BYTES_PER_OBJECT;
    saver->bytes_in_all = object_bytes;
    if (!is_bare_text(saver))
        save_set_each_attachment(&saver->saved, count_bytes, saver, error);
    begin_progress_over(saver, object_bytes);
    if (!write_objects(saver, error))
        return false;
    if (!is_bare_text(saver) && !save_set_each_attachment(&saver->saved, write_attachment, saver, error))
        return false;
    return progress_report(&saver->reporter, 1, 1, error);
}

static bool check_options(const sheaf_save_options *options, sheaf_error **error)
{
    if (!check_save_flags(options->flags, error))
        return false;
    if (!options->path && !options->write)
        return fail(error, SHEAF_ERROR_USAGE, "saving needs a path or a write function");
    unsigned file_form = options->flags & FILE_FORM_FLAGS;
    if ((file_form & SHEAF_SAVE_ZIP) && file_form != SHEAF_SAVE_ZIP)
        return fail(error, SHEAF_ERROR_USAGE, "SHEAF_SAVE_ZIP does not go with SHEAF_SAVE_TEXT or SHEAF_SAVE_FOLDER");
    if ((file_form & SHEAF_SAVE_FOLDER) && !options->path)
        return fail(error, SHEAF_ERROR_USAGE, "a folder can only be saved to a path");
    return true;
}

static bool save(doc_saver *saver, sheaf_doc *doc, sheaf_error **error)
{
    if (!save_set_make(doc, saver->options.flags, &saver->saved, error))
        return false;
    saver->writer = container_writer_begin(doc_allocator(doc), saver->file->disk, &saver->options, error);
    if (!saver->writer) {
        save_set_free(&saver->saved);
        return false;
    }
    bool written = write_entries(saver, error);
    save_set_free(&saver->saved);
    if (!written) {
        container_writer_abandon(saver->writer);
        return false;
    }
    return container_writer_commit(saver->writer, error);
}

bool sheaf_doc_save_sized(sheaf_doc *doc, const sheaf_save_options *options, size_t options_size, sheaf_error **error)
{
    doc_saver saver = {0};
    if (!read_sized_struct(&saver.options, sizeof saver.options, options, options_size, "sheaf_save_options", error))
        return false;
    if (!check_options(&saver.options, error))
        return false;
    saver.file = doc_file_for_saving(doc, error);
    if (!saver.file)
        return false;
    saver.reporter = (progress_reporter){.callback = saver.options.progress, .context = saver.options.context};
    if (!progress_report(&saver.reporter, 0, 1, error))
        return false;
    if (!save(&saver, doc, error))
        return false;
    if (saver.options.path)
        doc_set_path(doc, saver.options.path);
    return true;
}

bool sheaf_doc_save(sheaf_doc *doc, const char *path, unsigned flags, sheaf_error **error)
{
    return sheaf_doc_save_with(doc, &(sheaf_save_options){.path = path, .flags = flags}, error);
}

static bool append(void *out, const void *bytes, size_t size, sheaf_error **error)
{
    buffer_add(out, bytes, size);
    if (((buffer *)out)->failed)
        return fail_memory(error);
    return true;
}

void *sheaf_doc_save_memory(sheaf_doc *doc, size_t *size, unsigned flags, sheaf_error **error)
{
    buffer out = {.allocator = &system_allocator};
    if (!sheaf_doc_save_with(doc, &(sheaf_save_options){.write = append, .flags = flags, .context = &out}, error))
        buffer_free(&out);
    *size = out.size;
    return out.bytes;
}

const sheaf_error *sheaf_doc_rescued(const sheaf_doc *doc)
{
    return doc_save_refusals(doc);
}
