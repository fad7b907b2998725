#include "archive/doc_file.h"

#include "archive/links/linked_docs.h"
#include "base/error.h"
#include "object/doc_view.h"

#include <assert.h>

static void release(void *data)
{
    doc_file *file = data;
    sheaf_allocator allocator = file->allocator;
    doc_file_clear(file);
    memory_free(&allocator, file);
}

doc_file *doc_file_of(sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_client_data(doc);
    if (file)
        return file;
    file = memory_new(doc_allocator(doc), 1, sizeof *file);
    if (!file) {
        fail_memory(error);
        return NULL;
    }
    file->allocator = file->preview.allocator = *doc_allocator(doc);
    doc_set_client_data(doc, (client_data){file, release});
    return file;
}

doc_file *doc_file_for_saving(sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file)
        return NULL;
    if (!file->disk)
        file->disk = disk_state_new(doc_allocator(doc), NULL, NULL, error);
    return file->disk ? file : NULL;
}

const char *doc_own_path(const sheaf_doc *doc)
{
    const doc_file *file = doc_client_data(doc);
    return file && file->disk ? disk_state_own_path(file->disk) : NULL;
}

bool doc_own_fingerprint(const sheaf_doc *doc, uint64_t *fingerprint)
{
    const doc_file *file = doc_client_data(doc);
    if (!file || !file->disk)
        return false;
    pthread_mutex_lock(&file->disk->lock);
    const path_state *own = file->disk->own;
    bool is_known = own && own->known && !own->is_damaged;
    if (is_known)
        *fingerprint = own->fingerprint;
    pthread_mutex_unlock(&file->disk->lock);
    return is_known;
}

bool doc_file_copy(doc_file *file, const doc_file *other, sheaf_error **error)
{
    assert(!file->disk && !file->original);
    file->allocator = file->preview.allocator = other->allocator;
    file->disk = disk_state_ref(other->disk);
    file->original = original_order_ref(other->original);
    return preview_copy(&file->preview, &other->preview, error);
}

void doc_file_clear(doc_file *file)
{
    linked_docs_leave(file);
    disk_state_unref(file->disk);
    original_order_unref(file->original);
    preview_clear(&file->preview);
    findings_clear(&file->save_findings);
}

sheaf_preview *sheaf_doc_preview(sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    return file ? &file->preview : NULL;
}
