#include "archive/file_checks.h"

#include "archive/carried/carried_walk.h"
#include "archive/doc_file.h"
#include "base/text.h"
#include "catalog/report.h"
#include "object/attachment.h"
#include "object/fill.h"

static void report_thumbnail(const sheaf_doc *doc, sheaf_findings *findings)
{
    const doc_file *file = doc_client_data(doc);
    if (file && file->preview.thumbnail_is_damaged)
        findings_add_in_document(findings, SHEAF_FINDING_DAMAGED, ENTRY_THUMBNAIL, 0,
                                 "The thumbnail is damaged, or is no PNG file of at most 1 MiB. A save leaves it out.");
}

/* Hosts that open in part know an absent file by this status. */
static void report_class_as_failed(sheaf_report *report, const sheaf_attachment *absent)
{
    class_key key = level_key(shape_class(sheaf_shape_of(absent)));
    sheaf_error *cause = NULL;
    blob_check(absent->bytes.content, &cause); /* fails with the words that name the file */
    for (size_t i = 0; i < report->class_count; i++) {
        const sheaf_report_class *entry = &report->classes[i];
        if (text_equal(entry->name, key.name) && text_equal(entry->vendor, key.vendor))
            report_set(report, i, SHEAF_STATUS_FAILED, "%s", sheaf_error_message(cause));
    }
    sheaf_error_free(cause);
}

bool report_files(sheaf_doc *doc, sheaf_error **error)
{
    sheaf_report *report = doc_report(doc);
    const sheaf_attachment *absent = NULL;
    for (const sheaf_attachment *each = NULL; (each = doc_next_attachment(doc, each));) {
        attachment_report(each, &each->bytes, &report->findings);
        if (!absent && blob_is_absent(each->bytes.content))
            absent = each;
    }
    const doc_file *file = doc_client_data(doc);
    if (absent && (doc_open_flags(doc) & SHEAF_OPEN_PARTIAL || (file && file->has_lost_attachment)))
        report_class_as_failed(report, absent);
    report_thumbnail(doc, &report->findings);
    if (report->findings.arena.failed)
        return fail_memory(error);
    return true;
}

static bool pass_by(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    (void)context, (void)name, (void)mode, (void)content, (void)error;
    return true;
}

static bool read_to_end(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    (void)context, (void)name, (void)mode;
    return !content || blob_check(content, error);
}

static bool walk_carried(const sheaf_doc *doc, carried_walk walk, entry_fn *visit, sheaf_error **error)
{
    const doc_file *file = doc_client_data(doc);
    if (!file || !file->disk)
        return true;
    walk.disk = file->disk;
    bool ok = carried_walk_run(&walk, visit, NULL, error);
    carried_set_unref(walk.visited);
    return ok;
}

/* The document may have other readers, so the results go into copies. */
static bool examine_files(const sheaf_doc *doc, sheaf_findings *findings, sheaf_error **error)
{
    for (const sheaf_attachment *each = NULL; (each = doc_next_attachment(doc, each));) {
        attached_bytes bytes = each->bytes;
        if (bytes.content && !attached_bytes_examine(&bytes, false, NULL, error))
            return false;
        attachment_report(each, &bytes, findings);
    }
    report_thumbnail(doc, findings);
    return walk_carried(doc, (carried_walk){.care = CARRIED_CHECKED, .findings = findings}, pass_by, error);
}

sheaf_findings *sheaf_doc_examine_files(const sheaf_doc *doc, sheaf_error **error)
{
    sheaf_findings findings = {0};
    if (examine_files(doc, &findings, error))
        return findings_finish(&findings, error);
    findings_clear(&findings);
    return NULL;
}

bool sheaf_doc_check_files(const sheaf_doc *doc, sheaf_error **error)
{
    for (const sheaf_attachment *each = NULL; (each = doc_next_attachment(doc, each));) {
        const attached_bytes *bytes = &each->bytes;
        if (blob_is_absent(bytes->content) || attached_bytes_are_withheld(bytes))
            return attachment_fail(each, bytes, error);
        if (bytes->content && !blob_check(bytes->content, error))
            return false;
    }
    return walk_carried(doc, (carried_walk){.care = CARRIED_TRUSTED}, read_to_end, error);
}
