/* Bringing a document up to the modules that are installed now. */
#include "base/error.h"
#include "object/document/doc.h"
#include "object/history/history_refresh.h"
#include "object/migrate/rebind.h"

typedef struct doc_refresher {
    sheaf_doc *doc;
    sheaf_moved_fn *moved;
    void *context;
    history_refresh history; /* only if the document has one */
    bool has_migrated;
} doc_refresher;

static void tell_of_move(void *context, const void *old_object, void *new_object)
{
    doc_refresher *refresher = context;
    if (refresher->doc->history)
        history_refresh_note_move(&refresher->history, old_object);
    if (refresher->moved)
        refresher->moved(refresher->context, old_object, new_object);
}

static bool prepare_history(void *context, const view_set *views, const class_binding *bound, bool *has_new_states)
{
    doc_refresher *refresher = context;
    return history_refresh_prepare(&refresher->history, views, bound, has_new_states);
}

static bool rebind(doc_refresher *refresher, sheaf_error **error)
{
    sheaf_doc *doc = refresher->doc;
    migration_job job = {.allows_placeholders = true,
                         .moved = tell_of_move,
                         .will_move = doc->history ? prepare_history : NULL,
                         .context = refresher,
                         .has_migrated = &refresher->has_migrated};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (doc->open_flags & SHEAF_OPEN_EXACT), .rescan = true};
    if (!doc_rebind(doc, job, request, error))
        return false;
    doc->open_flags &= ~(unsigned)SHEAF_OPEN_NO_MODULES;
    return true;
}

static bool rebind_with_history(doc_refresher *refresher, sheaf_error **error)
{
    history_refresh *history = &refresher->history;
    if (!history_refresh_begin(history, refresher->doc->history, error))
        return false;
    sheaf_error *cause = NULL;
    bool ok = rebind(refresher, &cause);
    if (!ok && sheaf_error_code(cause) != SHEAF_ERROR_MEMORY && history_refresh_give_up_past(history)) {
        sheaf_error_free(cause);
        cause = NULL;
        ok = rebind(refresher, &cause);
    }
    if (!ok) {
        history_refresh_end(history, REFRESH_FAILED);
        return fail_with(error, cause);
    }
    history_refresh_end(history, refresher->has_migrated ? REFRESH_MIGRATED : REFRESH_DONE);
    return true;
}

bool doc_refresh_classes(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    if (!doc_check_not_in_hook(doc, "refreshed", error))
        return false;
    doc_refresher refresher = {doc, moved, .context = context};
    sheaf_error *cause = NULL;
    bool ok;
    if (doc->history) {
        ok = rebind_with_history(&refresher, &cause);
    } else {
        ok = rebind(&refresher, &cause);
        doc_release_unused(doc);
    }
    if (!ok)
        return fail_because(error, cause, "nothing was refreshed, and the objects keep the code that they have");
    return true;
}
