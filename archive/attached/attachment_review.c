#include "archive/attached/attachment_review.h"

#include "base/text.h"
#include "object/doc_view.h"

/* Copies of an attachment share its blob, which is then read once. */
typedef struct known_result {
    attachment_checksum before;
    const attached_bytes *after;
} known_result;

typedef struct review_job {
    bool accept;
    const progress_reporter *reporter;
    memory_arena arena;
    hash_map results; /* by the blob that was read */
} review_job;

static void replace_bytes(attached_bytes *bytes, attached_bytes with)
{
    blob_ref(with.content);
    blob_unref(bytes->content);
    *bytes = with;
}

/* Damaged bytes cannot be streamed past their zip's checksum, so they are taken out from under it. That also shows
 * whether only the zip was damaged. */
static bool examine(attached_bytes *bytes, bool accept, const progress_reporter *reporter, sheaf_error **error)
{
    if (!attached_bytes_examine(bytes, accept, reporter, error))
        return false;
    if (bytes->state != ATTACHMENT_DAMAGED)
        return true;
    shared_blob *as_it_is = blob_as_it_is(bytes->content, error);
    if (!as_it_is)
        return false;
    bool is_same = as_it_is == bytes->content;
    blob_unref(bytes->content);
    bytes->content = as_it_is;
    return is_same || attached_bytes_examine(bytes, accept, reporter, error);
}

/* A save protects only the blobs that it knows a file to hold, and bytes that turn up later are not among those. */
static void keep_found(const attached_bytes *bytes)
{
    if (!attached_bytes_are_lacking(bytes))
        blob_outlive_name(bytes->content);
}

static bool checksums_equal(const attachment_checksum *a, const attachment_checksum *b)
{
    return a->is_known == b->is_known && a->was_damaged == b->was_damaged && a->size == b->size &&
           digests_equal(a->hash, b->hash);
}

static bool examine_once(review_job *job, attached_bytes *bytes, sheaf_error **error)
{
    uint64_t key = (uintptr_t)bytes->content;
    const known_result *known = hash_map_get(&job->results, key);
    if (known && checksums_equal(&known->before, &bytes->checksum)) {
        replace_bytes(bytes, *known->after);
        return true;
    }
    if (!known && blob_is_shared(bytes->content)) {
        known_result *result = arena_copy(&job->arena, &(known_result){bytes->checksum, bytes}, 1, sizeof *result);
        if (!result || !hash_map_add(&job->arena.allocator, &job->results, key, result))
            return fail_memory(error);
    }
    return examine(bytes, job->accept, job->reporter, error);
}

static bool review_one(review_job *job, attached_bytes *bytes, review_depth depth, sheaf_error **error)
{
    if (!bytes->content) /* made by sheaf_new */
        bytes->content = blob_copy_memory(&job->arena.allocator, "", 0, error);
    if (!bytes->content)
        return false;
    bool were_lacking = attached_bytes_are_lacking(bytes);
    if (depth == REVIEW_DOUBTFUL && bytes->checksum.is_known && !were_lacking && !blob_was_touched(bytes->content))
        return true;
    if (!examine_once(job, bytes, error))
        return false;
    if (were_lacking)
        keep_found(bytes);
    return true;
}

bool attachments_review(const attachment_list *attachments, review_depth depth, const progress_reporter *reporter,
                        sheaf_error **error)
{
    if (attachments->count == 0)
        return true;
    const sheaf_allocator *allocator = doc_allocator(sheaf_doc_of(attachments->items[0]));
    review_job job = {depth == REVIEW_AND_ACCEPT, reporter, .arena.allocator = *allocator};
    bool ok = true;
    for (size_t i = 0; ok && i < attachments->count; i++)
        ok = review_one(&job, &attachments->items[i]->bytes, depth, error);
    hash_map_free(allocator, &job.results);
    arena_free(&job.arena);
    return ok;
}

static bool wants_bytes(const attached_bytes *bytes)
{
    if (bytes->state == ATTACHMENT_DIFFERENT)
        return blob_was_touched(bytes->content);
    return bytes->state != ATTACHMENT_WHOLE;
}

bool attachments_want_bytes(const attachment_list *attachments)
{
    EACH (attachment, *attachments)
        if (wants_bytes(&(*attachment)->bytes))
            return true;
    return false;
}

/* ---- Mending ---- */

static int worth(const attached_bytes *bytes)
{
    if (attached_bytes_are_lacking(bytes))
        return 0;
    if (!attached_bytes_are_sound(bytes))
        return 1;
    return bytes->state == ATTACHMENT_DIFFERENT ? 2 : 3;
}

static bool is_same_attachment(const sheaf_attachment *ours, const sheaf_attachment *theirs, bool is_same_document)
{
    const attachment_checksum *a = &ours->bytes.checksum, *b = &theirs->bytes.checksum;
    if (a->is_known && b->is_known)
        return digests_equal(a->hash, b->hash);
    return is_same_document && nullable_text_equal(ours->name, theirs->name);
}

typedef struct mend_job {
    attachment_search *search;
    const progress_reporter *reporter;
    hash_map ours_by_id;
    hash_map theirs_by_hash; /* of those that seem whole */
} mend_job;

/* A file that was replaced by hand is meant, and an earlier copy must not take that back. */
static bool is_sought(const mend_job *job, const sheaf_attachment *ours)
{
    if (ours->bytes.state == ATTACHMENT_DIFFERENT)
        return job->search->is_own_path;
    return ours->bytes.state != ATTACHMENT_WHOLE;
}

static void note_unreadable(const mend_job *job, sheaf_attachment *ours, const sheaf_attachment *theirs)
{
    job->search->unreadable = ours;
    if (!hash_map_get(&job->ours_by_id, theirs->shares_with ? theirs->shares_with : sheaf_id(theirs)))
        job->search->unreadable_in_former_file = ours;
}

static bool mend(const mend_job *job, sheaf_attachment *ours, const sheaf_attachment *theirs, sheaf_error **error)
{
    attached_bytes candidate = {blob_ref(theirs->bytes.content), .checksum = ours->bytes.checksum};
    candidate.checksum.was_damaged |= theirs->bytes.checksum.was_damaged;
    bool ok = examine(&candidate, false, job->reporter, error);
    bool is_meant_for_it = sheaf_id(theirs) == sheaf_id(ours) || candidate.state == ATTACHMENT_WHOLE;
    if (ok && is_meant_for_it && worth(&candidate) > worth(&ours->bytes)) {
        keep_found(&candidate);
        replace_bytes(&ours->bytes, candidate);
    }
    if (ok && candidate.state == ATTACHMENT_UNREADABLE && attached_bytes_are_lacking(&ours->bytes)) {
        replace_bytes(&ours->bytes, candidate);
        note_unreadable(job, ours, theirs);
    }
    blob_unref(candidate.content);
    return ok;
}

static bool index_attachments(mend_job *job, const attachment_list *attachments)
{
    const sheaf_doc *other = job->search->other;
    EACH (ours, *attachments)
        if (!hash_map_add(doc_allocator(other), &job->ours_by_id, sheaf_id(*ours), *ours))
            return false;
    for (sheaf_attachment *theirs = NULL; (theirs = doc_next_attachment(other, theirs));) {
        uint64_t key = digest_number(theirs->bytes.checksum.hash);
        if (theirs->bytes.state != ATTACHMENT_WHOLE || !theirs->bytes.checksum.is_known)
            continue;
        if (!hash_map_get(&job->theirs_by_hash, key) &&
            !hash_map_add(doc_allocator(other), &job->theirs_by_hash, key, theirs))
            return false;
    }
    return true;
}

static bool mend_by_id(const mend_job *job, sheaf_error **error)
{
    for (const sheaf_attachment *theirs = NULL; (theirs = doc_next_attachment(job->search->other, theirs));) {
        sheaf_attachment *ours = hash_map_get(&job->ours_by_id, sheaf_id(theirs));
        if (!ours || !is_sought(job, ours) || !is_same_attachment(ours, theirs, job->search->is_same_document))
            continue;
        if (!mend(job, ours, theirs, error))
            return false;
    }
    return true;
}

/* The bytes of one that was copied or pasted lie there under another id. */
static bool mend_by_hash(const mend_job *job, const attachment_list *attachments, sheaf_error **error)
{
    EACH (slot, *attachments) {
        sheaf_attachment *ours = *slot;
        if (!attached_bytes_are_lacking(&ours->bytes) || !ours->bytes.checksum.is_known)
            continue;
        const sheaf_attachment *theirs = hash_map_get(&job->theirs_by_hash, digest_number(ours->bytes.checksum.hash));
        if (theirs && sheaf_id(theirs) != sheaf_id(ours) && !mend(job, ours, theirs, error))
            return false;
    }
    return true;
}

static bool mend_all(mend_job *job, const attachment_list *attachments, sheaf_error **error)
{
    if (!index_attachments(job, attachments))
        return fail_memory(error);
    return mend_by_id(job, error) && mend_by_hash(job, attachments, error);
}

bool attachments_mend(const attachment_list *attachments, attachment_search *search, const progress_reporter *reporter,
                      sheaf_error **error)
{
    mend_job job = {search, .reporter = reporter};
    bool ok = mend_all(&job, attachments, error);
    hash_map_free(doc_allocator(search->other), &job.ours_by_id);
    hash_map_free(doc_allocator(search->other), &job.theirs_by_hash);
    return ok;
}
