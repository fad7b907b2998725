/* Saving: take the census, then write it in one of the forms. */
#include "archive/save.h"

#include "archive/binary/binary.h"
#include "archive/xml/manifest_xml.h"
#include "base/arguments.h"
#include "object/doc.h"

#include <stdlib.h>

typedef struct saving {
    sheaf_save_options options;
    doc_file *file;
    save_set saved;
    package_writer *writer;
    progress_meter meter;
    uint64_t bytes_done, bytes_in_all; /* of attachments */
} saving;

/* What an object counts for beside the bytes of attachments, in telling progress. */
enum {
    BYTES_PER_OBJECT = 100
};

bool check_save_flags(unsigned flags, sheaf_error **error)
{
    unsigned known = FORM_FLAGS | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE |
                     SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_RESCUE | SHEAF_SAVE_SORTED;
    return check_flags(flags, known, "SHEAF_SAVE_", error);
}

doc_file *doc_file_for_saving(sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    return file && (file->home || (file->home = origin_new(doc_allocator(doc), NULL, error))) ? file : NULL;
}

sheaf_manifest *manifest_of_save_set(const save_set *saved, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(doc_allocator(saved->doc), error);
    for (size_t i = 0; manifest && i < saved->group_count; i++) {
        if (!manifest_add(manifest, saved->groups[i].shape, saved->groups[i].count, error)) {
            sheaf_manifest_free(manifest);
            return NULL;
        }
    }
    return manifest;
}

bool save_set_each_attachment(const save_set *saved, attachment_fn *visit, void *context, sheaf_error **error)
{
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++)
        for (size_t i = 0; layout_of(group->objects[0])->builtin == BUILTIN_ATTACHMENT && i < group->count; i++)
            if (!visit(context, group->objects[i], error))
                return false;
    return true;
}

static bool write_manifest(saving *job, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_of_save_set(&job->saved, error);
    if (!manifest)
        return false;
    buffer xml = {.allocator = doc_allocator(job->saved.doc)};
    manifest_print(manifest, &xml);
    sheaf_manifest_free(manifest);
    bool ok = (!xml.failed || fail_memory(error)) &&
              (xml.size <= runtime_limits(job->saved.doc->runtime)->manifest ||
               fail(error, SHEAF_ERROR_LIMIT,
                    "the document has too many classes to be opened again; raise `limits.manifest`"));
    sink *out = ok ? package_add(job->writer, ENTRY_MANIFEST, error) : NULL;
    ok = out && out->write(out, xml.bytes, xml.size, error);
    buffer_free(&xml);
    return ok;
}

static bool write_binary(saving *job, sheaf_error **error)
{
    binary_target target = {write_manifest(job, error) ? package_add(job->writer, ENTRY_OBJECTS, error) : NULL,
                            &job->meter, !(job->options.flags & SHEAF_SAVE_UNCOMPRESSED), job->options.path != NULL};
    return target.out && binary_write(&job->saved, &target, error);
}

static bool write_text(saving *job, bool bare, sheaf_error **error)
{
    text_target target = {package_add(job->writer, ENTRY_TEXT, error), &job->meter,
                          job->options.flags & SHEAF_SAVE_SORTED ? NULL : job->file->order,
                          bare ? job->file->home : NULL};
    return target.out && text_write(&job->saved, &target, error);
}

static bool count_bytes(void *job, const sheaf_attachment *attachment, sheaf_error **error)
{
    (void)error;
    ((saving *)job)->bytes_in_all += sheaf_attachment_size(attachment);
    return true;
}

/* Makes the meter cover the next so many bytes. */
static void advance(saving *job, uint64_t bytes)
{
    job->meter.from = (double)job->bytes_done / (double)job->bytes_in_all;
    job->bytes_done += bytes;
    job->meter.to = (double)job->bytes_done / (double)job->bytes_in_all;
}

static bool write_attachment(void *context, const sheaf_attachment *attachment, sheaf_error **error)
{
    saving *job = context;
    advance(job, sheaf_attachment_size(attachment));
    blob *content = attachment->content ? blob_ref(attachment->content)
                                        : blob_copy_memory(doc_allocator(job->saved.doc), "", 0, error);
    bool ok = content &&
              package_add_attachment(job->writer, sheaf_id(attachment), attachment->name, content, &job->meter, error);
    blob_unref(content);
    return ok;
}

static bool write_entries(saving *job, sheaf_error **error)
{
    unsigned form = job->options.flags & FORM_FLAGS;
    bool bare = form == SHEAF_SAVE_TEXT;
    uint64_t for_objects = job->bytes_in_all = (uint64_t)job->saved.count * BYTES_PER_OBJECT;
    if (!bare)
        save_set_each_attachment(&job->saved, count_bytes, job, error);
    advance(job, for_objects);
    return (form & SHEAF_SAVE_TEXT ? write_text(job, bare, error) : write_binary(job, error)) &&
           (bare || save_set_each_attachment(&job->saved, write_attachment, job, error)) &&
           progress_tell(&job->meter, 1, 1, error);
}

static bool choose_form(saving *job, sheaf_error **error)
{
    sheaf_save_options *options = &job->options;
    if (!options->path && !options->write)
        return fail(error, SHEAF_ERROR_USAGE, "saving needs a path or a write function");
    if (!(options->flags & FORM_FLAGS)) {
        unsigned form = origin_form(job->file->home) & (options->path ? FORM_FLAGS : ~(unsigned)SHEAF_SAVE_FOLDER);
        options->flags |= form ? form : SHEAF_SAVE_ZIP;
    }
    if ((options->flags & SHEAF_SAVE_ZIP) && (options->flags & FORM_FLAGS) != SHEAF_SAVE_ZIP)
        return fail(error, SHEAF_ERROR_USAGE, "SHEAF_SAVE_ZIP does not go with SHEAF_SAVE_TEXT or SHEAF_SAVE_FOLDER");
    return options->path || !(options->flags & SHEAF_SAVE_FOLDER) ||
           fail(error, SHEAF_ERROR_USAGE, "a folder can only be saved to a path");
}

bool sheaf_doc_save_sized(sheaf_doc *doc, const sheaf_save_options *options, size_t options_size, sheaf_error **error)
{
    saving job = {.file = doc_file_for_saving(doc, error)};
    if (!read_sized_struct(&job.options, sizeof job.options, options, options_size, "sheaf_save_options", error))
        return false;
    if (!check_save_flags(job.options.flags, error))
        return false;
    job.meter = (progress_meter){.tell = job.options.progress, .context = job.options.context};
    if (!job.file || !choose_form(&job, error) || !progress_tell(&job.meter, 0, 1, error) ||
        !save_set_make(doc, job.options.flags, &job.saved, error))
        return false;
    job.writer = package_begin(doc_allocator(doc), job.file->home, &job.options, error);
    bool ok = job.writer && write_entries(&job, error);
    save_set_free(&job.saved);
    if (!ok)
        package_abandon(job.writer);
    ok = ok && package_commit(job.writer, error);
    if (ok && job.options.path)
        lease_rename(doc->lease, job.options.path);
    return ok;
}

bool sheaf_doc_save(sheaf_doc *doc, const char *path, unsigned flags, sheaf_error **error)
{
    return sheaf_doc_save_with(doc, &(sheaf_save_options){.path = path, .flags = flags}, error);
}

static bool append(void *out, const void *bytes, size_t size, sheaf_error **error)
{
    buffer_add(out, bytes, size);
    return !((buffer *)out)->failed || fail_memory(error);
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
    return doc->rescued;
}
