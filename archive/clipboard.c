/* A clipboard holds a zip document whose root is an array of the selected objects. */
#include "archive/reading.h"
#include "catalog/builtin_module.h"
#include "object/doc.h"
#include "object/edit/copy.h"

#include <sheaf/runtime.h>

static bool list_selected(sheaf_doc *doc, const sheaf_copies *copies, sheaf_error **error)
{
    uint64_t id = 1; /* not a random one, so that the same selection gives the same bytes */
    while (sheaf_copies_find(copies, id))
        id++;
    sheaf_array *root = doc->root = sheaf_new_for(builtin_entry(), doc, "sheaf_array", id, error);
    for (size_t i = 0; root && i < sheaf_copies_selected(copies); i++)
        if (!SHEAF_APPEND(doc, root->objects, sheaf_copies_object(copies, i)))
            return fail_memory(error);
    return root != NULL;
}

void *sheaf_copy_to_memory_sized(const sheaf_selection *selection, size_t selection_size, size_t *size,
                                 sheaf_error **error)
{
    sheaf_selection chosen;
    if (!read_selection(&chosen, selection, selection_size, error))
        return NULL;
    if (chosen.count == 0 || !chosen.objects[0]) {
        fail(error, SHEAF_ERROR_USAGE, "there is nothing to copy");
        return NULL;
    }
    sheaf_doc *doc = doc_new(sheaf_doc_of(chosen.objects[0])->runtime, NULL, error);
    sheaf_copies *copies = doc ? copy_for_clipboard(doc, &chosen, error) : NULL;
    void *bytes =
        copies && list_selected(doc, copies, error) ? sheaf_doc_save_memory(doc, size, SHEAF_SAVE_ZIP, error) : NULL;
    sheaf_copies_free(copies);
    sheaf_doc_close(doc);
    return bytes;
}

sheaf_copies *sheaf_paste(sheaf_doc *doc, const void *bytes, size_t size, sheaf_error **error)
{
    package *source = package_for(doc->runtime, &(sheaf_open_options){.bytes = bytes, .size = size}, error);
    sheaf_doc *clipping = source ? load_bare(doc->runtime, source, error) : NULL;
    package_close(source);
    if (!clipping)
        return NULL;
    const sheaf_array *root = sheaf_cast_for(builtin_entry(), clipping->root, "sheaf_array");
    sheaf_copies *copies = NULL;
    if (root)
        copies = sheaf_copy(
            doc, &(sheaf_selection){root->objects.items, root->objects.count, .outside = SHEAF_OUTSIDE_FOLLOW}, error);
    else
        fail(error, SHEAF_ERROR_TYPE, "the clipboard holds a whole document, and not what sheaf_copy_to_memory makes");
    sheaf_doc_close(clipping);
    return copies;
}
