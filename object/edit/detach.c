/* Who refers to an object, and making them stop. */
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/values/fields.h"
#include "object/values/value_walk.h"

#include <sheaf/edit.h>

typedef struct referrer_search {
    const void *target;
    void *holder; /* the object that is being looked at */
    sheaf_holder_fn *found;
    void *context;
    size_t count;
} referrer_search;

static bool look_for_target(void *context, value_run *run)
{
    referrer_search *search = context;
    for (size_t i = 0; i < run->count; i++) {
        if (run->targets[i] != search->target || value_run_is_duplicate(run))
            continue;
        search->count++;
        if (!search->found)
            continue;
        if (!search->found(search->context, search->holder, value_run_outermost(run)))
            return false;
    }
    return true;
}

size_t sheaf_referrers(const void *object, sheaf_holder_fn *found, void *context)
{
    referrer_search search = {.target = object, .found = found, .context = context};
    const sheaf_doc *doc = sheaf_doc_of(object);
    EACH_DOC_OBJECT (holder, doc) {
        search.holder = holder;
        if (!walk_references(layout_of(holder), holder, look_for_target, &search))
            break;
    }
    return search.count;
}

/* The set is to be freed only after a success. */
static bool make_set(sheaf_doc *doc, void *const *objects, size_t count, object_set *set, sheaf_error **error)
{
    *set = (object_set){.heap = &doc->heap};
    if (!doc_check_has_objects(doc, objects, count, error))
        return false;
    if (!object_set_add_all(set, objects, count)) {
        object_set_free(set);
        return fail_memory(error);
    }
    return true;
}

static bool refers_to_none(void *targets, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (object_set_position(targets, run->targets[i]))
            return false;
    return true;
}

/* False when memory runs out. */
static bool list_holders(const sheaf_doc *doc, object_set *targets, object_vector *holders)
{
    EACH_DOC_OBJECT (holder, doc) {
        if (walk_references(layout_of(holder), holder, refers_to_none, targets))
            continue;
        if (!VECTOR_PUSH(doc_allocator(doc), *holders, holder))
            return false;
    }
    return true;
}

sheaf_state *sheaf_state_capture_referrers(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    object_set targets;
    if (!make_set(doc, objects, count, &targets, error))
        return NULL;
    object_vector holders = {0};
    sheaf_state *state = NULL;
    if (list_holders(doc, &targets, &holders))
        state = sheaf_state_capture(doc, holders.items, holders.count, error);
    else
        fail_memory(error);
    object_set_free(&targets);
    memory_free(doc_allocator(doc), holders.items);
    return state;
}

/* A list closes its gaps, and a single reference becomes NULL. */
static bool drop_references(void *detached, value_run *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++)
        if (!object_set_position(detached, run->targets[i]))
            run->targets[kept++] = run->targets[i];
    if (run->field->type.form == SHEAF_FORM_LIST)
        field_list(run->field, run->base)->count = kept;
    else if (kept == 0)
        run->targets[0] = NULL;
    return true;
}

static void detach_from(void *holder, object_set *detached)
{
    const object_layout *layout = layout_of(holder);
    if (layout->builtin && layout->builtin->detach)
        layout->builtin->detach(holder, detached);
    else
        walk_references(layout, holder, drop_references, detached);
}

bool sheaf_detach(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    object_set detached;
    if (!make_set(doc, objects, count, &detached, error))
        return false;
    EACH_DOC_OBJECT (holder, doc)
        if (!object_set_position(&detached, holder))
            detach_from(holder, &detached);
    if (object_set_position(&detached, doc->root))
        doc->root = NULL;
    object_set_free(&detached);
    return true;
}
