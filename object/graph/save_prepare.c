/* A will_save hook may make objects and change references, which the walk of mark.c could not bear. So the hooks run
 * in a slower walk before it, and the two are repeated until every marked object has had its hooks run. */
#include "object/graph/save_prepare.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/graph/sort.h"
#include "object/graph/verify.h"
#include "object/values/value_walk.h"

typedef struct save_preparation {
    sheaf_doc *doc;
    unsigned flags;
    object_set prepared; /* those whose hooks have run */
    buffer refusals;     /* the messages, one a line, of those that SHEAF_SAVE_RESCUE passes over */
} save_preparation;

static bool needs_preparing(const save_preparation *preparation, const void *object)
{
    return (layout_of(object)->hooks & HOOK_WILL_SAVE) && !object_set_position(&preparation->prepared, object);
}

static bool prepare_object(save_preparation *preparation, void *object, sheaf_error **error)
{
    if (!needs_preparing(preparation, object))
        return true;
    sheaf_error *cause = NULL;
    if (!hooks_will_save(object, &cause)) {
        if (!(preparation->flags & SHEAF_SAVE_RESCUE) || sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
            return fail_with(error, cause);
        buffer *refusals = &preparation->refusals;
        buffer_printf(refusals, "%s%s", refusals->size ? "\n" : "", sheaf_error_message(cause));
        sheaf_error_free(cause);
    }
    if (!object_set_add(&preparation->prepared, object))
        return fail_memory(error);
    return true;
}

static bool enqueue_strong_targets(void *queue, value_run *run)
{
    if (run->field->type.weak)
        return true;
    return object_set_add_all(queue, run->targets, run->count);
}

static bool enqueue_starting_points(const save_preparation *preparation, object_set *queue)
{
    if (!object_set_add(queue, preparation->doc->root))
        return false;
    if (!(preparation->flags & SHEAF_SAVE_UNREACHABLE))
        return true;
    EACH_DOC_OBJECT (object, preparation->doc)
        if (!object_set_add(queue, object))
            return false;
    return true;
}

static bool prepare_queue(save_preparation *preparation, object_set *queue, sheaf_error **error)
{
    if (!enqueue_starting_points(preparation, queue))
        return fail_memory(error);
    for (size_t i = 0; i < queue->objects.count; i++) {
        void *object = queue->objects.items[i];
        if (object_is_transient(object))
            continue;
        if (!prepare_object(preparation, object, error))
            return false;
        if (!walk_held_references(layout_of(object), object, enqueue_strong_targets, queue))
            return fail_memory(error);
    }
    return true;
}

static bool prepare_reachable(save_preparation *preparation, sheaf_error **error)
{
    object_set queue = {.heap = &preparation->doc->heap};
    bool ok = prepare_queue(preparation, &queue, error);
    object_set_free(&queue);
    return ok;
}

static bool any_needs_preparing(const save_preparation *preparation, const marked_objects *marked)
{
    for (size_t i = 0; i < marked->count; i++)
        if (needs_preparing(preparation, marked->objects[i]))
            return true;
    return false;
}

static bool has_will_save_hooks(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts)
        if (((*layout)->hooks & HOOK_WILL_SAVE) && layout_has_objects(*layout))
            return true;
    return false;
}

static bool check_can_be_saved(const sheaf_doc *doc, sheaf_error **error)
{
    if (doc->ran_out_of_memory)
        return fail(error, SHEAF_ERROR_MEMORY,
                    "memory ran out while the document was edited, so it may hold less than was meant; "
                    "call sheaf_doc_clear_error to save it all the same");
    if (!doc->root)
        return fail(error, SHEAF_ERROR_USAGE, "the document has no root; give it one with sheaf_doc_set_root");
    return true;
}

static bool prepare_and_mark(save_preparation *preparation, marked_objects *marked, sheaf_error **error)
{
    sheaf_doc *doc = preparation->doc;
    bool has_hooks = has_will_save_hooks(doc);
    do {
        if (has_hooks) {
            if (!prepare_reachable(preparation, error))
                return false;
            if (!check_can_be_saved(doc, error))
                return false;
        }
        view_set_clear(marked->views);
        if (!view_set_add_document(marked->views, false, error))
            return false;
        if (!mark_for_saving(doc, preparation->flags, marked))
            return fail_memory(error);
    } while (has_hooks && any_needs_preparing(preparation, marked));
    return true;
}

static bool find_objects(save_preparation *preparation, marked_objects *marked, sheaf_error **error)
{
    sheaf_doc *doc = preparation->doc;
    if (!doc_check_not_in_hook(doc, "saved", error))
        return false;
    if (!check_can_be_saved(doc, error))
        return false;
    if (!prepare_and_mark(preparation, marked, error))
        return false;
    if (!marked->has_faults)
        return true;
    /* Sorted, if memory allows, so that the message does not depend on the threads' timing. */
    objects_sort(doc_allocator(doc), marked->objects, marked->count);
    return fail_unsavable(doc, marked->objects, marked->count, error);
}

bool save_prepare(sheaf_doc *doc, unsigned flags, marked_objects *marked, sheaf_error **error)
{
    save_preparation preparation = {doc, flags, .prepared.heap = &doc->heap, .refusals.allocator = &system_allocator};
    bool ok = find_objects(&preparation, marked, error);
    sheaf_error_free(doc->save_refusals);
    doc->save_refusals = NULL;
    if (ok && (preparation.refusals.size > 0 || preparation.refusals.failed))
        fail_lines(&doc->save_refusals, SHEAF_ERROR_HOOK, buffer_text(&preparation.refusals));
    buffer_free(&preparation.refusals);
    object_set_free(&preparation.prepared);
    return ok;
}
