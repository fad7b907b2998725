/* Change sets as a program sees them, and comparing documents by means of one. apply/ has sheaf_changes_apply. */
#include "base/error.h"
#include "object/changes/doc_changes.h"
#include "object/document/doc.h"
#include "object/document/object_writer.h"
#include "object/listing/change_listing.h"

#include <sheaf/changes.h>

static sheaf_changes *new_changes(const sheaf_allocator *allocator, sheaf_error **error)
{
    sheaf_changes *changes = memory_new(allocator, 1, sizeof *changes);
    if (changes)
        changes_init(changes, allocator);
    else
        fail_memory(error);
    return changes;
}

void sheaf_changes_free(sheaf_changes *changes)
{
    if (!changes)
        return;
    sheaf_allocator allocator = changes->arena.allocator;
    changes_release(changes);
    memory_free(&allocator, changes);
}

static bool fetch_private_state(sheaf_doc *doc, sheaf_error **error)
{
    object_writer writer = object_writer_begin(doc);
    bool ok = doc_check_not_in_hook(doc, "compared", error) && object_writer_fetch_all(&writer, error);
    EACH (refuser, writer.refusers.objects)
        ok = ok && object_writer_open(&writer, *refuser, error);
    object_writer_free(&writer);
    return ok;
}

sheaf_changes *sheaf_changes_between(sheaf_doc *before, sheaf_doc *after, sheaf_error **error)
{
    if (!fetch_private_state(before, error) || !fetch_private_state(after, error))
        return NULL;
    sheaf_changes *changes = new_changes(doc_allocator(before), error);
    if (!changes || changes_between_in_style(changes, before, after, STYLE_GUARDED, error))
        return changes;
    sheaf_changes_free(changes);
    return NULL;
}

bool sheaf_changes_is_empty(const sheaf_changes *changes)
{
    return changes->records.size == 0;
}

/* The records of the next object, or of the next root. */
static cursor take_one_object(cursor *rest)
{
    cursor taken = *rest, ahead = *rest;
    change_record first, next;
    record_read(&ahead, &first);
    do
        *rest = ahead;
    while (record_read(&ahead, &next) && next.kind == first.kind && next.id == first.id);
    taken.left -= rest->left;
    return taken;
}

/* No object's records count on another's, so the objects stay in their order. */
static bool fill_inverse(sheaf_changes *inverse, const sheaf_changes *changes)
{
    EACH (shape, changes->shapes)
        if (!changes_add_shape(inverse, *shape))
            return false;
    EACH (bytes, changes->contents)
        if (!changes_add_content(inverse, bytes))
            return false;
    EACH (list, changes->lists) {
        changed_list swapped = {list->id, list->field, list->new_checksum, list->old_checksum};
        if (!VECTOR_PUSH(&inverse->arena.allocator, inverse->lists, swapped))
            return false;
    }
    for (cursor rest = cursor_over(&changes->records); rest.left > 0;)
        records_invert(&inverse->records, take_one_object(&rest));
    return !inverse->records.failed;
}

sheaf_changes *sheaf_changes_invert(const sheaf_changes *changes, sheaf_error **error)
{
    sheaf_changes *inverse = new_changes(&changes->arena.allocator, error);
    if (!inverse || fill_inverse(inverse, changes))
        return inverse;
    sheaf_changes_free(inverse);
    fail_memory(error);
    return NULL;
}

bool sheaf_changes_list(const sheaf_changes *changes, sheaf_change_fn *changed, void *context, sheaf_error **error)
{
    return changes_list(changes, (change_teller){changed, .context = context}, error);
}

bool sheaf_doc_diff_sized(const sheaf_doc *before, const sheaf_doc *after, sheaf_change_fn *changed, void *context,
                          size_t change_size, sheaf_error **error)
{
    if (change_size > sizeof(sheaf_change))
        return fail(error, SHEAF_ERROR_USAGE, "the program's sheaf_change has members that this library lacks");
    bool knows_items = change_size > offsetof(sheaf_change, new_index);
    change_teller teller = {changed, context, {before, after}, .goes_by_position = !knows_items};
    sheaf_changes changes;
    changes_init(&changes, doc_allocator(before));
    record_style style = knows_items ? STYLE_FOR_LISTING : STYLE_BY_POSITION;
    bool ok = changes_between_in_style(&changes, before, after, style, error) && changes_list(&changes, teller, error);
    changes_release(&changes);
    return ok;
}
