/* Attachments as objects. The archive gives each an entry of the container. */
#include "object/attachment.h"

#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"

#include <inttypes.h>
#include <string.h>

enum {
    COMPARED_AT_ONCE = 1 << 16
};

static void release_content(void *attachment)
{
    blob_unref(((sheaf_attachment *)attachment)->content);
}

static void share_content(void *copy, const void *original)
{
    ((sheaf_attachment *)copy)->content = blob_ref(((const sheaf_attachment *)original)->content);
}

/* `chunks` has room for two. */
static bool compare_chunks(const sheaf_attachment *a, const sheaf_attachment *b, char *chunks, bool *differs,
                           sheaf_error **error)
{
    uint64_t size = sheaf_attachment_size(a);
    *differs = size != sheaf_attachment_size(b);
    for (uint64_t at = 0; at < size && !*differs; at += COMPARED_AT_ONCE) {
        size_t length = (size_t)MIN(size - at, COMPARED_AT_ONCE);
        if (!sheaf_attachment_read(a, at, chunks, length, error))
            return false;
        if (!sheaf_attachment_read(b, at, chunks + COMPARED_AT_ONCE, length, error))
            return false;
        *differs = memcmp(chunks, chunks + COMPARED_AT_ONCE, length) != 0;
    }
    return true;
}

static bool compare_content(const void *a, const void *b, bool *differs, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(sheaf_doc_of(a));
    char *chunks = memory_raw(allocator, 2, COMPARED_AT_ONCE);
    if (!chunks)
        return fail_memory(error);
    bool ok = compare_chunks(a, b, chunks, differs, error);
    memory_free(allocator, chunks);
    return ok;
}

const builtin_operations attachment_operations = {
    .class_name = "sheaf_attachment",
    .is_copied_with_holder = true,
    .finalize = release_content,
    .copy_content = share_content,
    .compare_content = compare_content,
};

bool object_is_attachment(const void *object)
{
    return layout_of(object)->builtin == &attachment_operations;
}

sheaf_attachment *doc_next_attachment(const sheaf_doc *doc, const sheaf_attachment *previous)
{
    sheaf_attachment *next = previous ? slab_object_after(previous) : NULL;
    for (size_t i = previous ? layout_of(previous)->index + 1 : 0; !next && i < doc->layouts.count; i++) {
        const object_layout *layout = doc->layouts.items[i];
        if (layout->builtin == &attachment_operations && !layout_is_for_saved_values(layout))
            next = slab_next_object(layout->slabs.first, 0);
    }
    return next;
}

static sheaf_attachment *new_attachment(sheaf_doc *doc, const char *name, sheaf_error **error)
{
    const char *name_copy = sheaf_strdup(doc, name);
    if (name && !name_copy) {
        fail_memory(error);
        return NULL;
    }
    sheaf_attachment *attachment = sheaf_new_for(builtin_entry(), doc, attachment_operations.class_name, 0, error);
    if (attachment)
        attachment->name = name_copy;
    return attachment;
}

/* Takes over `content`, which is NULL if getting it failed. */
static sheaf_attachment *attach(sheaf_doc *doc, const char *name, shared_blob *content, sheaf_error **error)
{
    if (!content)
        return NULL;
    sheaf_attachment *attachment = new_attachment(doc, name, error);
    if (!attachment) {
        blob_unref(content);
        return NULL;
    }
    attachment->content = content;
    return attachment;
}

sheaf_attachment *sheaf_attach_file(sheaf_doc *doc, const char *name, const char *path, sheaf_error **error)
{
    return attach(doc, name ? name : basename(path), blob_copy_file(doc_allocator(doc), path, error), error);
}

sheaf_attachment *sheaf_attach_memory(sheaf_doc *doc, const char *name, const void *bytes, size_t size,
                                      sheaf_error **error)
{
    return attach(doc, name, blob_copy_memory(doc_allocator(doc), bytes, size, error), error);
}

const char *sheaf_attachment_name(const sheaf_attachment *attachment)
{
    return attachment->name;
}

uint64_t sheaf_attachment_size(const sheaf_attachment *attachment)
{
    return attachment->content ? blob_size(attachment->content) : 0;
}

bool sheaf_attachment_read(const sheaf_attachment *attachment, uint64_t offset, void *bytes, size_t size,
                           sheaf_error **error)
{
    if (blob_is_absent(attachment->content))
        return blob_check(attachment->content, error);
    uint64_t total = sheaf_attachment_size(attachment);
    if (offset > total || size > total - offset)
        return fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at %" PRIu64 " of an attachment that has %" PRIu64,
                    size, offset, total);
    if (!attachment->content)
        return true;
    return blob_read(attachment->content, offset, bytes, size, error);
}
