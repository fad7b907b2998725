#include "cli/output/absent_attachments.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <inttypes.h>
#include <string.h>

static bool is_absent_attachment(void *object)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    if (strcmp(sheaf_shape_name(shape), "sheaf_attachment") != 0 ||
        strcmp(sheaf_shape_provider(shape, 0)->vendor, SHEAF_BUILTIN_VENDOR) != 0)
        return false;
    if (sheaf_attachment_size(object) > 0)
        return false;
    /* It differs from an empty file in that even a read of no bytes fails. */
    char nothing;
    return !sheaf_attachment_read(object, 0, &nothing, 0, NULL);
}

attachment_list warn_of_absent_attachments(const sheaf_doc *doc, const char *path)
{
    attachment_list found = {0};
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));) {
        if (!is_absent_attachment(object))
            continue;
        complain("warning: %s lacks the file of the attachment #%" PRIu64 " \"%s\"", path, sheaf_id(object),
                 sheaf_attachment_name(object));
        PUSH(found.attachments, found.count, object);
    }
    if (found.attachments)
        free_at_exit(found.attachments);
    return found;
}
