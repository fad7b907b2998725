/* Who refers to an object, and making them stop. */
#include "base/error.h"
#include "object/doc.h"
#include "object/values/fields.h"

typedef struct search {
    const void *target;
    void *holder;
    sheaf_holder_fn *found;
    void *context;
    size_t count;
} search;

static bool look_for_target(void *context, const reference_run *run)
{
    search *goal = context;
    for (size_t i = 0; i < run->count; i++) {
        if (run->targets[i] != goal->target || is_echo(run))
            continue;
        goal->count++;
        if (goal->found && !goal->found(goal->context, goal->holder, run->outermost))
            return false;
    }
    return true;
}

size_t sheaf_referrers(const void *object, sheaf_holder_fn *found, void *context)
{
    search goal = {.target = object, .found = found, .context = context};
    const sheaf_doc *doc = sheaf_doc_of(object);
    while ((goal.holder = sheaf_doc_next(doc, goal.holder)) &&
           visit_references(layout_of(goal.holder), goal.holder, look_for_target, &goal))
        continue;
    return goal.count;
}

static bool gather(sheaf_doc *doc, void *const *objects, size_t count, object_set *set, sheaf_error **error)
{
    *set = (object_set){.memory = &doc->heap};
    return doc_has_objects(doc, objects, count, error) &&
           (object_set_add_all(set, objects, count) || fail_memory(error));
}

static bool refers_to_none(void *targets, const reference_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (object_set_position(targets, run->targets[i]))
            return false;
    return true;
}

sheaf_state *sheaf_state_capture_referrers(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    object_set targets;
    object_vector holders = {0};
    bool ok = gather(doc, objects, count, &targets, error);
    for (void *holder = NULL; ok && (holder = sheaf_doc_next(doc, holder));)
        if (!visit_references(layout_of(holder), holder, refers_to_none, &targets))
            ok = VECTOR_PUSH(doc_allocator(doc), holders, holder) || fail_memory(error);
    object_set_free(&targets);
    sheaf_state *state = ok ? sheaf_state_capture(doc, holders.items, holders.count, error) : NULL;
    memory_free(doc_allocator(doc), holders.items);
    return state;
}

static bool drop_references(void *leaving, const reference_run *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++)
        if (!object_set_position(leaving, run->targets[i]))
            run->targets[kept++] = run->targets[i];
    if (run->field->form == SHEAF_FORM_LIST)
        ((list *)run->member)->count = kept;
    else if (kept == 0)
        *(void **)run->member = NULL;
    return true;
}

bool sheaf_detach(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    object_set leaving;
    bool ok = gather(doc, objects, count, &leaving, error);
    for (void *holder = NULL; ok && (holder = sheaf_doc_next(doc, holder));) {
        if (object_set_position(&leaving, holder))
            continue;
        const builtin_operations *builtin = layout_of(holder)->operations;
        if (builtin && builtin->detach)
            builtin->detach(holder, &leaving);
        else
            visit_references(layout_of(holder), holder, drop_references, &leaving);
    }
    if (ok && object_set_position(&leaving, doc->root))
        doc->root = NULL;
    object_set_free(&leaving);
    return ok;
}
