/* Bringing a document up to what is there now: the installed modules, and the files that its attachments lacked. */
#include "archive/attached/attachment_review.h"
#include "archive/doc_file.h"
#include "archive/file_checks.h"
#include "archive/links/need_survey.h"
#include "archive/reading.h"

static bool list_not_whole(const sheaf_doc *doc, attachment_list *attachments)
{
    for (sheaf_attachment *each = NULL; (each = doc_next_attachment(doc, each));)
        if (each->bytes.state != ATTACHMENT_WHOLE && !VECTOR_PUSH(doc_allocator(doc), *attachments, each))
            return false;
    return true;
}

/* Whatever goes wrong here leaves the attachments as they were, which the report then tells. */
static void mend_attachments(sheaf_doc *doc)
{
    const char *own_path = doc_own_path(doc);
    attachment_list attachments = {0};
    sheaf_doc *saved = NULL;
    if (own_path && list_not_whole(doc, &attachments) && attachments.count > 0)
        load_saved_state(sheaf_doc_runtime(doc), own_path, &saved, NULL);
    if (saved)
        attachments_mend(&attachments, &(attachment_search){saved, .is_same_document = true, .is_own_path = true}, NULL,
                         NULL);
    sheaf_doc_close(saved);
    memory_free(doc_allocator(doc), attachments.items);
}

bool sheaf_doc_refresh(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    if (!doc_refresh_classes(doc, moved, context, error))
        return false;
    mend_attachments(doc);
    report_files(doc, NULL); /* a report that runs out of memory loses only words */
    report_needs(doc, NULL);
    return true;
}
