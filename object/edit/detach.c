/* Who refers to an object, and making them stop. */
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/document/object_writer.h"
#include "object/edit/holders.h"
#include "object/edit/state.h"
#include "object/mirror/mirror.h"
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
        if (run->targets[i] != search->target || run->field->is_duplicate)
            continue;
        search->count++;
        if (!search->found)
            continue;
        if (!search->found(search->context, search->holder, value_run_outermost(run)))
            return false;
    }
    return true;
}

static bool tell_references(void *context, void *holder)
{
    referrer_search *search = context;
    search->holder = holder;
    return walk_held_references(layout_of(holder), holder, look_for_target, search);
}

size_t sheaf_referrers(const void *object, sheaf_holder_fn *found, void *context)
{
    referrer_search search = {.target = object, .found = found, .context = context};
    sheaf_doc *doc = sheaf_doc_of(object);
    if (!mirrors_fetch_all(doc, NULL, NULL))
        doc->ran_out_of_memory = true;
    target_set targets;
    target_set_of_one(&targets, object);
    each_holder(doc, &targets, tell_references, &search);
    return search.count;
}

/* Follows the owning references of a set's objects. */
typedef struct owned_search {
    object_set *found;
    const object_set *among, *except; /* both may be NULL */
} owned_search;

static bool add_owned(void *context, value_run *run)
{
    const owned_search *search = context;
    for (size_t i = 0; run->field->notes.owns && !run->field->is_duplicate && i < run->count; i++) {
        void *target = run->targets[i];
        if (search->among &&
            (!object_set_position(search->among, target) || object_set_position(search->except, target)))
            continue;
        if (!object_set_add(search->found, target))
            return false;
    }
    return true;
}

static bool add_all_owned(owned_search *search)
{
    for (size_t i = 0; i < search->found->objects.count; i++) {
        const void *holder = search->found->objects.items[i];
        if (!walk_held_references(layout_of(holder), holder, add_owned, search))
            return false;
    }
    return true;
}

static bool add_owned_from_outside(void *context, void *holder)
{
    owned_search *search = context;
    return object_set_position(search->among, holder) ||
           walk_held_references(layout_of(holder), holder, add_owned, search);
}

/* Adds what the chosen objects own, except what another object that stays owns too. */
static bool add_what_goes_along(const sheaf_doc *doc, object_set *chosen, object_set *owned, object_set *staying)
{
    if (!object_set_add_all(owned, chosen->objects.items, chosen->objects.count) ||
        !add_all_owned(&(owned_search){.found = owned}))
        return false;
    if (owned->objects.count == chosen->objects.count)
        return true;
    owned_search search = {staying, owned, chosen};
    target_set targets;
    target_set_of_many(&targets, owned);
    if (!each_holder(doc, &targets, add_owned_from_outside, &search))
        return false;
    if (object_set_position(owned, doc->root) && !object_set_position(chosen, doc->root) &&
        !object_set_add(staying, doc->root))
        return false;
    if (!add_all_owned(&search))
        return false;
    EACH (object, owned->objects)
        if (!object_set_position(staying, *object) && !object_set_add(chosen, *object))
            return false;
    return true;
}

static bool refers_to_none(void *targets, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (object_set_position(targets, run->targets[i]))
            return false;
    return true;
}

typedef struct detach_job {
    object_writer writer;
    object_set detached; /* the objects with those that they own */
    target_set targets;  /* the same */
    object_vector holders;
} detach_job;

static bool add_holder(void *context, void *holder)
{
    detach_job *job = context;
    return VECTOR_PUSH(doc_allocator(job->writer.doc), job->holders, holder);
}

/* False when memory runs out. */
static bool list_holders(detach_job *job)
{
    target_set_of_many(&job->targets, &job->detached);
    return each_holder(job->writer.doc, &job->targets, add_holder, job);
}

/* A class may hold a reference only in its private state, so all of that is fetched first. Call end_job in any case. */
static bool begin_job(detach_job *job, sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    object_set owned = {.heap = &doc->heap}, staying = owned;
    *job = (detach_job){object_writer_begin(doc), .detached = owned};
    job->writer.is_lenient = true;
    if (!doc_check_has_objects(doc, objects, count, error) || !object_writer_fetch_all(&job->writer, error))
        return false;
    bool ok = object_set_add_all(&job->detached, objects, count) &&
              add_what_goes_along(doc, &job->detached, &owned, &staying) && list_holders(job);
    object_set_free(&owned);
    object_set_free(&staying);
    return ok || fail_memory(error);
}

static void end_job(detach_job *job)
{
    object_writer_free(&job->writer);
    object_set_free(&job->detached);
    memory_free(doc_allocator(job->writer.doc), job->holders.items);
}

sheaf_state *sheaf_state_capture_referrers(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    detach_job job;
    sheaf_state *state = NULL;
    if (begin_job(&job, doc, objects, count, error))
        state = sheaf_state_capture(doc, job.holders.items, job.holders.count, error);
    if (state)
        state->may_have_keepers = true;
    end_job(&job);
    return state;
}

static bool is_detached(const void *targets, const void *target)
{
    return target_set_has(targets, target);
}

static bool drop_references(void *targets, value_run *run)
{
    value_run_drop_targets(run, is_detached, targets);
    return true;
}

/* Full items are shared with undo states, so a holder whose full items are to change gets its own. */
static bool unshare_full_items(const sheaf_doc *doc, object_set *detached)
{
    value_visitor search = {WALK_REFERENCES, refers_to_none, detached};
    EACH (layout, doc->layouts) {
        if (!(*layout)->has_tags || layout_is_hidden(*layout))
            continue;
        EACH_OBJECT (holder, *layout)
            if (!walk_full_item_values(*layout, holder, &search) && !full_items_unshare(holder))
                return false;
    }
    return true;
}

static void detach_from(void *holder, detach_job *job)
{
    const object_layout *layout = layout_of(holder);
    if (layout->builtin && layout->builtin->detach)
        layout->builtin->detach(holder, &job->detached);
    else
        walk_held_references(layout, holder, drop_references, &job->targets);
}

static bool detach(detach_job *job, sheaf_doc *doc, sheaf_error **error)
{
    const target_set *detached = &job->targets;
    EACH (holder, job->holders)
        if (!is_detached(detached, *holder) && !object_writer_open(&job->writer, *holder, error))
            return false;
    if (!unshare_full_items(doc, &job->detached))
        return fail_memory(error);
    EACH (holder, job->writer.objects.objects)
        detach_from(*holder, job);
    if (is_detached(detached, doc->root))
        doc->root = NULL;
    if (is_detached(detached, doc->lost_and_found))
        doc->lost_and_found = NULL;
    return object_writer_close_with_keepers(&job->writer, error);
}

bool sheaf_detach(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    detach_job job;
    bool ok = begin_job(&job, doc, objects, count, error) && detach(&job, doc, error);
    end_job(&job);
    return ok;
}
