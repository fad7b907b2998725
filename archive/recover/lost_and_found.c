#include "archive/recover/lost_and_found.h"

#include "archive/damage.h"
#include "object/field_values.h"
#include "object/lost_objects.h"

#include <inttypes.h>

typedef bool reference_fn(void *context, const sheaf_field *field, void **target);

/* Tells of each reference that is not NULL. False if `visit` is. */
static bool each_reference(const sheaf_field *field, const void *base, reference_fn *visit, void *context)
{
    const sheaf_shape *items = field->type.items;
    if (!items && field->type.base != SHEAF_TYPE_REF)
        return true;
    value_list values = field_values(field, base);
    for (size_t i = 0; i < values.count; i++) {
        void **target = items ? NULL : (void **)(void *)values.items + i;
        if (target && *target && !visit(context, field, target))
            return false;
        for (size_t member = 0; items && member < items->field_count; member++)
            if (!each_reference(&items->fields[member], values.items + i * items->size, visit, context))
                return false;
    }
    return true;
}

static bool each_reference_of(const void *object, reference_fn *visit, void *context)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    for (size_t i = 0; i < shape->field_count; i++)
        if (!each_reference(&shape->fields[i], object, visit, context))
            return false;
    return true;
}

/* ---- References to what is lost ---- */

static bool clear_if_lost(void *count, const sheaf_field *field, void **target)
{
    (void)field;
    if (*target == LOST_OBJECT) {
        *target = NULL;
        ++*(size_t *)count;
    }
    return true;
}

static void clear_lost_targets(doc_recovery *recovery, void *object)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    const char *name = sheaf_shape_name(shape);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        size_t count = 0;
        each_reference(field, object, clear_if_lost, &count);
        if (count > 0)
            NOTE_LOSS(recovery, name, sheaf_id(object), "In the field %s of %s #%" PRIu64 ", %zu %s now null.",
                      field->name, name, sheaf_id(object), count,
                      count == 1 ? "reference to a lost object is" : "references to lost objects are");
    }
}

/* ---- Objects that nothing reaches ---- */

typedef struct reach_walk {
    const sheaf_allocator *allocator;
    hash_map reached, held; /* objects by their addresses; the second has those that an unreached one refers to */
    VECTOR(void *) queue;
} reach_walk;

static bool reach(reach_walk *walk, void *object)
{
    if (!object || hash_map_get(&walk->reached, (uintptr_t)object))
        return true;
    return hash_map_add(walk->allocator, &walk->reached, (uintptr_t)object, object) &&
           VECTOR_PUSH(walk->allocator, walk->queue, object);
}

static bool reach_target(void *walk, const sheaf_field *field, void **target)
{
    return field->type.weak || reach(walk, *target);
}

static bool reach_all_from(reach_walk *walk, void *object)
{
    if (!reach(walk, object))
        return false;
    while (walk->queue.count > 0)
        if (!each_reference_of(walk->queue.items[--walk->queue.count], reach_target, walk))
            return false;
    return true;
}

static bool note_held(void *context, const sheaf_field *field, void **target)
{
    reach_walk *walk = context;
    if (field->type.weak || hash_map_get(&walk->held, (uintptr_t)*target))
        return true;
    return hash_map_add(walk->allocator, &walk->held, (uintptr_t)*target, *target);
}

/* Lists the fewest that it can tell: first those that nothing holds, and then one of each cycle that is left. */
static bool list_unreached(reach_walk *walk, sheaf_doc *doc, sheaf_array *list)
{
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        if (!hash_map_get(&walk->reached, (uintptr_t)object) && !each_reference_of(object, note_held, walk))
            return false;
    for (int pass = 0; pass < 2; pass++) {
        for (void *object = NULL; (object = sheaf_doc_next(doc, object));) {
            if (hash_map_get(&walk->reached, (uintptr_t)object) ||
                (pass == 0 && hash_map_get(&walk->held, (uintptr_t)object)))
                continue;
            if (!SHEAF_APPEND(doc, list->objects, object) || !reach_all_from(walk, object))
                return false;
        }
    }
    return true;
}

static bool keep_unreached(doc_recovery *recovery, reach_walk *walk, sheaf_error **error)
{
    sheaf_doc *doc = recovery->doc;
    doc_find_lost_and_found(doc);
    if (!reach_all_from(walk, sheaf_doc_root(doc)) || !reach_all_from(walk, sheaf_doc_lost_and_found(doc)))
        return fail_memory(error);
    size_t count = sheaf_doc_count(doc) - walk->reached.count;
    if (count == 0 && sheaf_doc_root(doc))
        return true;
    sheaf_array *list = doc_make_lost_and_found(doc, error);
    if (!list)
        return false;
    if (!reach_all_from(walk, list) || !list_unreached(walk, doc, list))
        return fail_memory(error);
    if (count > 0)
        findings_add_in_document(&recovery->findings, SHEAF_FINDING_CAUTION, "lost and found", sheaf_id(list),
                                 "The lost and found, the array #%" PRIu64
                                 ", keeps %zu %s that the root does not reach.",
                                 sheaf_id(list), count, count == 1 ? "object" : "objects");
    if (!sheaf_doc_root(doc))
        sheaf_doc_set_root(doc, list);
    return true;
}

bool mend_references(doc_recovery *recovery, sheaf_error **error)
{
    sheaf_doc *doc = recovery->doc;
    if (sheaf_doc_root(doc) == LOST_OBJECT) {
        sheaf_doc_set_root(doc, NULL);
        NOTE_LOSS(recovery, "root", 0, "The root is lost, or which object it is. The lost and found takes its place.");
    }
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        clear_lost_targets(recovery, object);
    reach_walk walk = {.allocator = recovery->allocator};
    bool ok = keep_unreached(recovery, &walk, error);
    hash_map_free(walk.allocator, &walk.reached);
    hash_map_free(walk.allocator, &walk.held);
    memory_free(walk.allocator, walk.queue.items);
    return ok;
}
