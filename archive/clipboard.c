/* A clipboard holds a zip document whose root is an array of the selected objects. */
#include "archive/reading.h"
#include "catalog/builtin_module.h"
#include "object/copy.h"
#include "object/doc_view.h"

#include <sheaf/runtime.h>

static bool list_selected(sheaf_doc *doc, const sheaf_copies *copies, sheaf_error **error)
{
    uint64_t id = 1; /* not a random one, so that the same selection gives the same bytes */
    while (sheaf_copies_find(copies, id))
        id++;
    sheaf_array *root = sheaf_new_for(builtin_entry(), doc, "sheaf_array", id, error);
    if (!root)
        return false;
    sheaf_doc_set_root(doc, root);
    for (size_t i = 0; i < sheaf_copies_selected(copies); i++)
        if (!SHEAF_APPEND(doc, root->objects, sheaf_copies_object(copies, i)))
            return fail_memory(error);
    return true;
}

/* `doc` is empty. */
static void *copy_and_save(sheaf_doc *doc, const sheaf_selection *selection, size_t *size, sheaf_error **error)
{
    sheaf_copies *copies = copy_for_clipboard(doc, selection, error);
    if (!copies)
        return NULL;
    void *bytes = NULL;
    if (list_selected(doc, copies, error))
        bytes = sheaf_doc_save_memory(doc, size, SHEAF_SAVE_ZIP, error);
    sheaf_copies_free(copies);
    return bytes;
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
    sheaf_doc *doc = doc_new(sheaf_doc_runtime(sheaf_doc_of(chosen.objects[0])), NULL, error);
    if (!doc)
        return NULL;
    void *bytes = copy_and_save(doc, &chosen, size, error);
    sheaf_doc_close(doc);
    return bytes;
}

sheaf_copies *sheaf_paste(sheaf_doc *doc, const void *bytes, size_t size, sheaf_error **error)
{
    container *source =
        container_open_for(sheaf_doc_runtime(doc), &(sheaf_open_options){.bytes = bytes, .size = size}, error);
    if (!source)
        return NULL;
    sheaf_doc *clipping = load_bare(sheaf_doc_runtime(doc), source, error);
    container_close(source);
    if (!clipping)
        return NULL;
    const sheaf_array *root = sheaf_cast_for(builtin_entry(), sheaf_doc_root(clipping), "sheaf_array");
    sheaf_copies *copies = NULL;
    if (root)
        copies = sheaf_copy(
            doc, &(sheaf_selection){root->objects.items, root->objects.count, .outside = SHEAF_OUTSIDE_FOLLOW}, error);
    else
        fail(error, SHEAF_ERROR_TYPE, "the clipboard holds a whole document, and not what sheaf_copy_to_memory makes");
    sheaf_doc_close(clipping);
    return copies;
}
