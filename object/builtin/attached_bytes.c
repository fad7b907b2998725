/* Whether an attachment's bytes are those that the document records, and the words for it when they are not. */
#include "object/attachment.h"

#include "base/text.h"

#include <sheaf/document.h>

#include <inttypes.h>
#include <stdio.h>

#define STUB_START "version https://git-lfs.github.com/spec/"
#define ACCEPT_ADVICE "or accept this one with \"sheaf convert --accept-files\""

enum {
    LARGEST_STUB = 1024
};

static bool is_stub(shared_blob *content)
{
    char start[sizeof STUB_START] = "";
    if (blob_size(content) < sizeof start || blob_size(content) > LARGEST_STUB)
        return false;
    return blob_read(content, 0, start, sizeof start - 1, NULL) && text_equal(start, STUB_START);
}

static attachment_state state_of_other_bytes(const attached_bytes *bytes)
{
    if (is_stub(bytes->content))
        return ATTACHMENT_STUB;
    if (bytes->checksum.was_damaged)
        return ATTACHMENT_DAMAGED;
    return bytes->checksum.is_known ? ATTACHMENT_DIFFERENT : ATTACHMENT_WHOLE;
}

bool attached_bytes_glance(attached_bytes *bytes, sheaf_error **error)
{
    const attachment_checksum *recorded = &bytes->checksum;
    if (blob_is_absent(bytes->content))
        bytes->state = ATTACHMENT_ABSENT;
    else if (!recorded->is_known || recorded->size != blob_size(bytes->content))
        bytes->state = state_of_other_bytes(bytes);
    else if (recorded->was_damaged || is_stub(bytes->content))
        return attached_bytes_examine(bytes, false, NULL, error);
    else
        bytes->state = ATTACHMENT_WHOLE;
    return true;
}

/* Takes `cause`, the error that reading gave. */
static bool note_failed_reading(attached_bytes *bytes, sheaf_error *cause, sheaf_error **error)
{
    switch (sheaf_error_code(cause)) {
    case SHEAF_ERROR_DAMAGED:
        bytes->state = ATTACHMENT_DAMAGED;
        bytes->checksum.was_damaged = true;
        break;
    case SHEAF_ERROR_CHANGED:
        bytes->state = ATTACHMENT_ABSENT;
        break;
    case SHEAF_ERROR_SYSTEM:
        bytes->state = ATTACHMENT_UNREADABLE;
        bytes->read_errno = sheaf_error_errno(cause);
        break;
    default:
        return fail_with(error, cause);
    }
    sheaf_error_free(cause);
    return true;
}

bool attached_bytes_examine(attached_bytes *bytes, bool accept, const progress_reporter *reporter, sheaf_error **error)
{
    if (blob_is_absent(bytes->content)) {
        bytes->state = ATTACHMENT_ABSENT;
        return true;
    }
    attachment_checksum found = {.is_known = true, .size = blob_size(bytes->content)};
    sheaf_error *cause = NULL;
    if (!digest_of_blob(bytes->content, &found.hash, reporter, &cause))
        return note_failed_reading(bytes, cause, error);
    const attachment_checksum *recorded = &bytes->checksum;
    bool matches = recorded->is_known && recorded->size == found.size && digests_equal(recorded->hash, found.hash);
    bytes->state = matches ? ATTACHMENT_WHOLE : state_of_other_bytes(bytes);
    if (accept && bytes->state != ATTACHMENT_STUB)
        bytes->state = ATTACHMENT_WHOLE;
    if (bytes->state == ATTACHMENT_WHOLE)
        bytes->checksum = found;
    return true;
}

/* Without a checksum, a stub may be the very file that was attached. */
bool attached_bytes_are_withheld(const attached_bytes *bytes)
{
    return bytes->state == ATTACHMENT_DAMAGED || (bytes->state == ATTACHMENT_STUB && bytes->checksum.is_known);
}

/* ---- Words ---- */

static void describe_difference(buffer *out, const attached_bytes *bytes)
{
    uint64_t size = blob_size(bytes->content), recorded = bytes->checksum.size;
    if (size == recorded)
        buffer_puts(out, "was altered or replaced");
    else
        buffer_printf(out, "has %" PRIu64 " bytes and had %" PRIu64 ", so it was %sreplaced", size, recorded,
                      size < recorded ? "cut short or " : "");
    buffer_puts(out, ". It is read as it is. Put the right file back, " ACCEPT_ADVICE);
}

static void describe_absence(buffer *out, const attached_bytes *bytes)
{
    sheaf_error *cause = NULL;
    if (blob_is_absent(bytes->content) && !blob_check(bytes->content, &cause))
        buffer_printf(out, "is absent: %s", sheaf_error_message(cause));
    else
        buffer_puts(out, "is absent: its file was written over while the document was open");
    sheaf_error_free(cause);
}

/* The caller frees the result. */
static buffer describe(const sheaf_attachment *attachment, const attached_bytes *bytes)
{
    buffer out = {.allocator = &system_allocator};
    buffer_printf(&out, "The attachment #%" PRIu64 " \"%s\" ", sheaf_id(attachment),
                  attachment->name ? attachment->name : "");
    if (bytes->state == ATTACHMENT_DIFFERENT)
        describe_difference(&out, bytes);
    else if (bytes->state == ATTACHMENT_ABSENT)
        describe_absence(&out, bytes);
    else if (bytes->state == ATTACHMENT_STUB)
        buffer_puts(&out, "is only a Git LFS pointer. Fetch the file with \"git lfs pull\"");
    else if (bytes->state == ATTACHMENT_DAMAGED)
        buffer_puts(&out, "is damaged: it does not match its checksum. Put the right file back, " ACCEPT_ADVICE);
    else
        buffer_printf(&out, "cannot be read: %s", strerror(bytes->read_errno));
    buffer_puts(&out, ".");
    return out;
}

void attachment_report(const sheaf_attachment *attachment, const attached_bytes *bytes, sheaf_findings *findings)
{
    static const sheaf_finding_kind kinds[] = {[ATTACHMENT_DIFFERENT] = SHEAF_FINDING_CAUTION,
                                               [ATTACHMENT_STUB] = SHEAF_FINDING_ABSENT,
                                               [ATTACHMENT_DAMAGED] = SHEAF_FINDING_DAMAGED,
                                               [ATTACHMENT_ABSENT] = SHEAF_FINDING_ABSENT,
                                               [ATTACHMENT_UNREADABLE] = SHEAF_FINDING_UNREADABLE};
    if (bytes->state == ATTACHMENT_WHOLE)
        return;
    buffer words = describe(attachment, bytes);
    findings_add_in_document(findings, kinds[bytes->state], attachment->name ? attachment->name : "",
                             sheaf_id(attachment), "%s", buffer_text(&words));
    findings->arena.failed |= words.failed;
    buffer_free(&words);
}

bool attachment_fail(const sheaf_attachment *attachment, const attached_bytes *bytes, sheaf_error **error)
{
    buffer words = describe(attachment, bytes);
    if (words.failed)
        fail_memory(error);
    else
        fail(error, SHEAF_ERROR_DAMAGED, "%s", words.bytes);
    buffer_free(&words);
    return false;
}
