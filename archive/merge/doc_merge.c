/* Merging: the objects as bare placeholders, then their classes as on opening a text, and then the files. */
#include "archive/file_checks.h"
#include "archive/links/need_survey.h"
#include "archive/merge/file_merge.h"
#include "archive/merge/link_merge.h"
#include "base/arguments.h"
#include "catalog/report.h"
#include "object/fill.h"
#include "object/links.h"
#include "object/lost_objects.h"

static bool merge_files(const merge_request *request, sheaf_doc *result, sheaf_conflicts *conflicts,
                        sheaf_error **error)
{
    static const doc_file no_file;
    file_merger merger = {.winner = request->winner,
                          .result = doc_file_of(result, error),
                          .conflicts = conflicts,
                          .findings = &doc_report(result)->findings};
    if (!merger.result)
        return false;
    for (merge_side side = BASE; side < MERGE_SIDES; side++) {
        const doc_file *file = request->docs[side] ? doc_client_data(request->docs[side]) : NULL;
        merger.files[side] = file ? file : &no_file;
    }
    merger.result->original = original_order_ref(merger.files[OURS]->original);
    if (!previews_merge(&merger, error) || !carried_entries_merge(&merger, error))
        return false;
    if (conflicts->arena.failed || merger.findings->arena.failed)
        return fail_memory(error);
    return true;
}

static bool complete(const merge_request *request, bool has_guessed_links, sheaf_doc *result,
                     sheaf_conflicts *conflicts, sheaf_error **error)
{
    if (!doc_set_link_folder(result, request->link_folders[OURS], error))
        return false;
    if (!doc_bind_and_migrate_filled(result, NULL, error))
        return false;
    if (sheaf_doc_has_error(result))
        return fail_memory(error); /* in a hook, which went on regardless */
    doc_find_lost_and_found(result);
    if (has_guessed_links)
        merge_warn_of_guess(request, result);
    return merge_files(request, result, conflicts, error) && report_files(result, error) && report_needs(result, error);
}

sheaf_doc *sheaf_doc_merge(const sheaf_doc *base, const sheaf_doc *ours, const sheaf_doc *theirs, unsigned flags,
                           sheaf_conflicts **conflicts, sheaf_error **error)
{
    *conflicts = NULL;
    if (!check_flags(flags, SHEAF_MERGE_THEIRS_WIN, "SHEAF_MERGE_", error))
        return NULL;
    merge_request request = {{base, ours, theirs}, .winner = flags & SHEAF_MERGE_THEIRS_WIN ? THEIRS : OURS};
    bool has_guessed_links;
    if (!merge_place_links(&request, &has_guessed_links, error))
        return NULL;
    sheaf_conflicts *found = conflicts_new(doc_allocator(ours), error);
    sheaf_doc *result = found ? merge_objects(&request, found, error) : NULL;
    if (result && complete(&request, has_guessed_links, result, found, error)) {
        *conflicts = found;
        return result;
    }
    sheaf_doc_close(result);
    sheaf_conflicts_free(found);
    return NULL;
}
