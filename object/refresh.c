/* Bringing a document up to the modules that are installed now. */
#include "base/error.h"
#include "object/document/doc.h"
#include "object/migrate/rebind.h"

bool doc_refresh_classes(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    if (!doc_check_not_in_hook(doc, "refreshed", error))
        return false;
    migration_job job = {.allows_placeholders = true, .moved = moved, .context = context};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (doc->open_flags & SHEAF_OPEN_EXACT), .rescan = true};
    sheaf_error *cause = NULL;
    bool ok = doc_rebind(doc, job, request, &cause);
    if (ok)
        doc->open_flags &= ~(unsigned)SHEAF_OPEN_NO_MODULES;
    else
        fail_because(error, cause, "nothing was refreshed, and the objects keep the code that they have");
    doc_release_unused(doc);
    return ok;
}
