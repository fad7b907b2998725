/* What a document needs, without opening it. */
#include "archive/doc_file.h"
#include "archive/manifest_cache.h"
#include "archive/reading.h"
#include "object/doc_view.h"
#include "object/links.h"

/* A text has no counts, so all of it is read. */
static sheaf_manifest *manifest_of_text(sheaf_runtime *runtime, container *source, sheaf_error **error)
{
    sheaf_doc *doc = load_bare(runtime, source, error);
    if (!doc)
        return NULL;
    sheaf_manifest *manifest = manifest_of_document(doc, error);
    if (manifest && !manifest_add_needs_of_doc(manifest, doc, error)) {
        sheaf_manifest_free(manifest);
        manifest = NULL;
    }
    if (manifest) {
        const doc_file *file = doc_client_data(doc);
        manifest->format = file->original->format;
        manifest->form = container_file_form(source);
    }
    sheaf_doc_close(doc);
    return manifest;
}

static sheaf_manifest *read_manifest(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    container *source = container_open_for(runtime, options, &cause);
    if (!source) {
        fail_in_file(error, cause, options->path);
        return NULL;
    }
    sheaf_manifest *manifest;
    if (container_file_form(source) & SHEAF_SAVE_TEXT)
        manifest = manifest_of_text(runtime, source, &cause);
    else
        manifest = load_manifest(runtime, source, &cause);
    container_close(source);
    if (!manifest)
        fail_in_file(error, cause, options->path);
    return manifest;
}

sheaf_manifest *sheaf_manifest_read(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    return read_manifest(runtime, &(sheaf_open_options){.path = path}, error);
}

sheaf_manifest *sheaf_manifest_read_memory(sheaf_runtime *runtime, const void *bytes, size_t size, sheaf_error **error)
{
    return read_manifest(runtime, &(sheaf_open_options){.bytes = bytes, .size = size}, error);
}

unsigned sheaf_manifest_form(const sheaf_manifest *manifest)
{
    return manifest->form;
}
