/* A document's preview, without opening it. */
#include "archive/doc_file.h"
#include "archive/reading.h"
#include "object/doc_view.h"

/* A bare text may have it anywhere, so all of it is read. */
static bool load_from_text(sheaf_runtime *runtime, container *source, sheaf_preview *preview, sheaf_error **error)
{
    sheaf_doc *doc = load_bare(runtime, source, error);
    if (!doc)
        return false;
    const doc_file *file = doc_client_data(doc);
    bool ok = preview_copy(preview, &file->preview, error);
    sheaf_doc_close(doc);
    return ok;
}

static bool load(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_preview *preview, sheaf_error **error)
{
    container *source = container_open_for(runtime, options, error);
    if (!source)
        return false;
    bool ok;
    if (container_file_form(source) == SHEAF_SAVE_TEXT)
        ok = load_from_text(runtime, source, preview, error);
    else
        ok = load_preview(source, preview, error);
    container_close(source);
    return ok;
}

static sheaf_preview *read_preview(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error)
{
    /* With the C library's allocator, as it may outlive the runtime. */
    sheaf_preview *preview = memory_new(&system_allocator, 1, sizeof *preview);
    if (!preview) {
        fail_memory(error);
        return NULL;
    }
    sheaf_error *cause = NULL;
    if (load(runtime, options, preview, &cause))
        return preview;
    sheaf_preview_free(preview);
    fail_in_file(error, cause, options->path);
    return NULL;
}

sheaf_preview *sheaf_preview_read(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    return read_preview(runtime, &(sheaf_open_options){.path = path}, error);
}

sheaf_preview *sheaf_preview_read_memory(sheaf_runtime *runtime, const void *bytes, size_t size, sheaf_error **error)
{
    return read_preview(runtime, &(sheaf_open_options){.bytes = bytes, .size = size}, error);
}
