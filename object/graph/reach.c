/* Hooks may make objects and change references, so they run in a walk of their own, which takes nothing for granted. */
#include "object/graph/reach.h"

#include "base/error.h"
#include "object/graph/sort.h"
#include "object/graph/verify.h"
#include "object/values/class_hooks.h"
#include "object/values/fields.h"

typedef struct preparation {
    sheaf_doc *doc;
    unsigned flags;
    object_set prepared;
    buffer refusals;
} preparation;

static bool follow_strong(void *met, const reference_run *run)
{
    return run->field->weak || is_echo(run) || object_set_add_all(met, run->targets, run->count);
}

static bool prepare_object(preparation *work, void *object, sheaf_error **error)
{
    if (!(layout_of(object)->hooks & HOOK_WILL_SAVE) || object_set_position(&work->prepared, object))
        return true;
    sheaf_error *cause = NULL;
    if (!hooks_will_save(object, &cause)) {
        if (!(work->flags & SHEAF_SAVE_RESCUE) || sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
            return fail_with(error, cause);
        buffer_printf(&work->refusals, "%s%s", work->refusals.size ? "\n" : "", sheaf_error_message(cause));
        sheaf_error_free(cause);
    }
    return object_set_add(&work->prepared, object) || fail_memory(error);
}

static bool prepare_all(preparation *work, sheaf_error **error)
{
    sheaf_doc *doc = work->doc;
    object_set met = {.memory = &doc->heap};
    bool ok = object_set_add(&met, doc->root);
    for (void *object = NULL; ok && (work->flags & SHEAF_SAVE_UNREACHABLE) && (object = sheaf_doc_next(doc, object));)
        ok = object_set_add(&met, object);
    for (size_t i = 0; ok && i < met.objects.count; i++) {
        void *object = met.objects.items[i];
        if (object_is_saved(object))
            ok =
                prepare_object(work, object, error) && visit_references(layout_of(object), object, follow_strong, &met);
    }
    object_set_free(&met);
    return ok || fail_memory(error);
}

static bool all_are_prepared(const preparation *work, const reach *found)
{
    for (size_t i = 0; i < found->count; i++)
        if ((layout_of(found->objects[i])->hooks & HOOK_WILL_SAVE) &&
            !object_set_position(&work->prepared, found->objects[i]))
            return false;
    return true;
}

static bool is_fit_to_save(const sheaf_doc *doc, sheaf_error **error)
{
    if (doc->failed)
        return fail(error, SHEAF_ERROR_MEMORY,
                    "memory ran out while the document was edited, so it may hold less than was meant; "
                    "call sheaf_doc_clear_error to save it all the same");
    return doc->root || fail(error, SHEAF_ERROR_USAGE, "the document has no root; give it one with sheaf_doc_set_root");
}

bool reach_find(sheaf_doc *doc, unsigned flags, reach *found, sheaf_error **error)
{
    bool hooked = false, faulty = false;
    EACH (kind, doc->layouts)
        hooked |= ((*kind)->hooks & HOOK_WILL_SAVE) && (*kind)->slabs.count > 0;
    preparation work = {doc, flags, .prepared.memory = &doc->heap, .refusals.allocator = &system_allocator};
    *found = (reach){0};
    bool ok = doc_is_at_rest(doc, "saved", error) && is_fit_to_save(doc, error);
    for (bool again = ok; again; again = ok && hooked && !all_are_prepared(&work, found))
        ok = (!hooked || (prepare_all(&work, error) && is_fit_to_save(doc, error))) &&
             (mark_all(doc, flags, found, &faulty) || fail_memory(error));
    /* Sorted, if memory allows, so that the message does not depend on the threads' timing. */
    if (ok && faulty)
        objects_sort(doc_allocator(doc), found->objects, found->count);
    ok = ok && (!faulty || fail_unsavable(doc, found->objects, found->count, error));

    sheaf_error_free(doc->rescued);
    doc->rescued = NULL;
    if (ok && (work.refusals.size > 0 || work.refusals.failed))
        fail_lines(&doc->rescued, SHEAF_ERROR_HOOK, buffer_text(&work.refusals));
    buffer_free(&work.refusals);
    object_set_free(&work.prepared);
    return ok;
}
