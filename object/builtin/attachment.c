/* Attachments as objects. The archive gives each an entry of the package. */
#include "base/error.h"
#include "catalog/builtin_module.h"
#include "object/doc.h"

#include <inttypes.h>
#include <string.h>

/* Takes over `content`, which is NULL if getting it failed. */
static sheaf_attachment *attach(sheaf_doc *doc, const char *name, blob *content, sheaf_error **error)
{
    if (!content)
        return NULL;
    const char *label = sheaf_strdup(doc, name);
    sheaf_attachment *attachment =
        label || !name || fail_memory(error) ? sheaf_new_for(builtin_entry(), doc, "sheaf_attachment", 0, error) : NULL;
    if (attachment)
        *attachment = (sheaf_attachment){label, content};
    else
        blob_unref(content);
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
    return !attachment->content || blob_read(attachment->content, offset, bytes, size, error);
}
