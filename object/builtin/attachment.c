/* Attachments as objects. The archive gives each an entry of the container. */
#include "object/attachment.h"

#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"

#include <inttypes.h>
#include <string.h>

/* Begins with what the host sees. */
typedef struct attachment_mapping {
    sheaf_mapping visible;
    shared_blob *content;
    blob_mapping mapped;
} attachment_mapping;

static void release_content(void *attachment)
{
    blob_unref(((sheaf_attachment *)attachment)->bytes.content);
}

static void share_content(void *copy, const void *original)
{
    attached_bytes *bytes = &((sheaf_attachment *)copy)->bytes;
    *bytes = ((const sheaf_attachment *)original)->bytes;
    blob_ref(bytes->content);
}

static bool can_be_read(const attached_bytes *bytes)
{
    return !attached_bytes_are_lacking(bytes) && !attached_bytes_are_withheld(bytes);
}

/* Bytes that are not to be had are taken to be what the document records. */
static bool compare_content(const void *first, const void *second, bool *differs, sheaf_error **error)
{
    const attached_bytes *a = &((const sheaf_attachment *)first)->bytes;
    const attached_bytes *b = &((const sheaf_attachment *)second)->bytes;
    if (!can_be_read(a) || !can_be_read(b)) {
        bool both_are_known = a->checksum.is_known && b->checksum.is_known;
        *differs = both_are_known ? !digests_equal(a->checksum.hash, b->checksum.hash) : a->state != b->state;
        return true;
    }
    if (!a->content || !b->content) {
        *differs = sheaf_attachment_size(first) != sheaf_attachment_size(second);
        return true;
    }
    return blobs_compare(a->content, b->content, differs, error);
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
    return doc_next_builtin(doc, &attachment_operations, previous);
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
    attachment_checksum checksum = {.is_known = true, .size = blob_size(content)};
    sheaf_attachment *attachment = NULL;
    if (digest_of_blob(content, &checksum.hash, NULL, error))
        attachment = new_attachment(doc, name, error);
    if (!attachment) {
        blob_unref(content);
        return NULL;
    }
    attachment->bytes = (attached_bytes){content, .checksum = checksum};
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
    return attachment->bytes.content ? blob_size(attachment->bytes.content) : 0;
}

static bool check_readable(const sheaf_attachment *attachment, sheaf_error **error)
{
    const attached_bytes *bytes = &attachment->bytes;
    if (blob_is_absent(bytes->content) || attached_bytes_are_withheld(bytes))
        return attachment_fail(attachment, bytes, error);
    return true;
}

bool sheaf_attachment_read(const sheaf_attachment *attachment, uint64_t offset, void *bytes, size_t size,
                           sheaf_error **error)
{
    if (!check_readable(attachment, error))
        return false;
    uint64_t total = sheaf_attachment_size(attachment);
    if (offset > total || size > total - offset)
        return fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at %" PRIu64 " of an attachment that has %" PRIu64,
                    size, offset, total);
    if (!attachment->bytes.content)
        return true;
    return blob_read(attachment->bytes.content, offset, bytes, size, error);
}

/* The host reads a mapping unseen, so all of it is checked first. */
static bool map_content(shared_blob *content, attachment_mapping *mapping, sheaf_error **error)
{
    if (blob_size(content) > PTRDIFF_MAX)
        return fail_memory(error);
    size_t size = (size_t)blob_size(content);
    if (!blob_verify(content, error))
        return false;
    if (!blob_map(content, 0, size, &mapping->mapped, error))
        return false;
    mapping->content = blob_ref(content);
    mapping->visible = (sheaf_mapping){mapping->mapped.bytes, size};
    return true;
}

const sheaf_mapping *sheaf_attachment_map(const sheaf_attachment *attachment, sheaf_error **error)
{
    if (!check_readable(attachment, error))
        return NULL;
    attachment_mapping *mapping = memory_new(&system_allocator, 1, sizeof *mapping);
    if (!mapping) {
        fail_memory(error);
        return NULL;
    }
    mapping->visible.bytes = "";
    if (sheaf_attachment_size(attachment) == 0 || map_content(attachment->bytes.content, mapping, error))
        return &mapping->visible;
    memory_free(&system_allocator, mapping);
    return NULL;
}

void sheaf_mapping_free(const sheaf_mapping *mapping)
{
    if (!mapping)
        return;
    attachment_mapping *whole = (attachment_mapping *)mapping;
    blob_unmap(&whole->mapped);
    blob_unref(whole->content);
    memory_free(&system_allocator, whole);
}
