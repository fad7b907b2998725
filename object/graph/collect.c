/* Collection: mark what the roots reach, finalize the rest, then sweep strings and arrays. */
#include "base/error.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/document/object_search.h"
#include "object/edit/state.h"
#include "object/graph/collect_bytes.h"
#include "object/heap/locator.h"
#include "object/heap/marks.h"
#include "object/history.h"
#include "object/history/checkpoint.h"
#include "object/history/history_holdings.h"
#include "object/mirror/managed_walk.h"
#include "object/mirror/mirror.h"
#include "object/stored/stored_view.h"
#include "object/values/fields.h"
#include "object/values/value_walk.h"

#include <assert.h>

enum {
    LOOK_AHEAD = 16,
    WORTH_A_SEARCH = 4 /* one object in so many waits in the queue */
};

/* Unlike an object_set, it has a bit for every object, and so stays in the cache. */
typedef struct alive_set {
    const doc_heap *heap;
    object_locator locator;
    uint64_t *marks;
    object_vector objects; /* the queue of the walk, which has room for all */
} alive_set;

static void alive_set_free(alive_set *alive)
{
    locator_free(&alive->locator);
    memory_free(&alive->heap->allocator, alive->marks);
    memory_free(&alive->heap->allocator, alive->objects.items);
}

static bool is_alive(const alive_set *alive, const void *object)
{
    return marks_have(alive->marks, locate_object(&alive->locator, object).number);
}

/* Passes over NULL and whatever else is not an object. */
static ALWAYS_INLINE void keep(alive_set *alive, void *address)
{
    if (!address)
        return;
    object_location location = locate(&alive->locator, address);
    if (!location.layout || marks_have(alive->marks, location.number))
        return;
    marks_add(alive->marks, location.number);
    alive->objects.items[alive->objects.count++] = address;
}

static ALWAYS_INLINE bool keep_all(void *alive, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        keep(alive, run->targets[i]);
    return true;
}

static ALWAYS_INLINE bool keep_strong(void *alive, value_run *run)
{
    if (run->field->type.weak)
        return true;
    return keep_all(alive, run);
}

static void mark_roots(const sheaf_doc *doc, alive_set *alive)
{
    keep(alive, doc->root);
    keep(alive, doc->lost_and_found);
    for (size_t i = 0; i < doc->registered_roots.capacity; i++) {
        void **variable = doc->registered_roots.slots[i].value;
        if (variable)
            keep(alive, *variable);
    }
}

/* A state has to put back exactly what it saved, so even its weak references keep their targets. */
static void mark_state(const sheaf_state *state, alive_set *alive)
{
    for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
        const object_layout *layout = layout_of(entry->saved_values);
        assert(layout->original == layout_of(entry->object));
        keep(alive, entry->object);
        walk_held_references(layout, entry->saved_values, keep_all, alive);
    }
}

/* The same goes for the steps of a history. */
static bool keep_named(void *alive, void *slot)
{
    const object_layout *layout = layout_of(slot);
    if (layout->is_for_full_items)
        return walk_held_references(layout, slot, keep_all, alive);
    keep(alive, slot);
    return true;
}

/* The references that an object has, and those that it had at the last commit. */
static ALWAYS_INLINE bool walk_present_and_committed(const object_layout *layout, const void *object, value_fn *visit,
                                                     void *context)
{
    if (!walk_held_references(layout, object, visit, context))
        return false;
    const void *committed = layout->doc->history ? checkpoint_of(object) : NULL;
    return !committed || walk_held_references(layout, committed, visit, context);
}

static ALWAYS_INLINE bool keep_targets(void *context, void *object)
{
    alive_set *alive = context;
    return walk_present_and_committed(locate_object(&alive->locator, object).layout, object, keep_strong, alive);
}

static ALWAYS_INLINE bool keeps_nothing_new(void *context, value_run *run)
{
    const alive_set *alive = context;
    for (size_t i = 0; i < run->count && !run->field->type.weak; i++) {
        if (!run->targets[i])
            continue;
        object_location location = locate(&alive->locator, run->targets[i]);
        if (location.layout && !marks_have(alive->marks, location.number))
            return false;
    }
    return true;
}

static size_t next_that_keeps_more(void *context, const object_slab *slab, size_t slot)
{
    alive_set *alive = context;
    for (; slot < slab->used; slot++) {
        search_look_ahead_for_references(slab, slot);
        if (!marks_have(alive->marks, slab->first_number + slot))
            continue;
        if (!walk_present_and_committed(slab->layout, slab_object(slab, slot), keeps_nothing_new, alive))
            break;
    }
    return slot;
}

/* When much of the document waits in the queue, it is quicker to go through all of it in the order of memory. Once
 * all of it is in the queue, as when the root lists everything, nothing is left to find. */
static void mark_reached(const sheaf_doc *doc, alive_set *alive)
{
    const object_vector *queue = &alive->objects;
    for (size_t next = 0; next < queue->count && queue->count < queue->capacity;) {
        if (queue->count - next > queue->capacity / WORTH_A_SEARCH) {
            next = queue->count;
            objects_search(doc, &(object_search){next_that_keeps_more, keep_targets, alive});
            continue;
        }
        __builtin_prefetch(queue->items[MIN(next + LOOK_AHEAD, queue->count - 1)]);
        keep_targets(alive, queue->items[next++]);
    }
}

static size_t count_slots_in_use(const sheaf_doc *doc)
{
    size_t count = 0;
    EACH (layout, doc->layouts)
        count += (*layout)->slabs.count;
    return count;
}

/* False when memory runs out. */
static bool mark_objects(const sheaf_doc *doc, alive_set *alive)
{
    size_t most = count_slots_in_use(doc);
    alive->objects = (object_vector){memory_raw(doc_allocator(doc), most, sizeof(void *)), .capacity = most};
    alive->marks = marks_new(&doc->heap);
    if (!alive->objects.items || !alive->marks || !locator_make(&alive->locator, &doc->heap))
        return false;
    mark_roots(doc, alive);
    for (const sheaf_state *state = doc->states; state; state = state->next)
        mark_state(state, alive);
    if (doc->history && !history_each_named(doc->history, keep_named, alive))
        return false;
    mark_reached(doc, alive);
    return true;
}

void **sheaf_doc_reached(const sheaf_doc *doc, sheaf_error **error)
{
    alive_set alive = {.heap = &doc->heap};
    bool is_marked = mirrors_fetch_all(doc, NULL, NULL) && mark_objects(doc, &alive);
    void **reached = is_marked ? memory_new(&system_allocator, alive.objects.count + 1, sizeof *reached) : NULL;
    if (reached) {
        void **next = reached;
        EACH_DOC_OBJECT (object, doc)
            if (is_alive(&alive, object))
                *next++ = object;
        *next = NULL;
    } else {
        fail_memory(error);
    }
    alive_set_free(&alive);
    return reached;
}

static void list_dead_in(const object_slab *slab, const alive_set *alive, object_vector *dead)
{
    for (size_t slot = 0; slot < slab->used && dead->count < dead->capacity; slot++)
        if (!marks_have(alive->marks, slab->first_number + slot) && slab_has_object(slab, slot))
            dead->items[dead->count++] = slab_object(slab, slot);
}

static bool list_dead(const sheaf_doc *doc, const alive_set *alive, object_vector *dead)
{
    if (!VECTOR_RESERVE(doc_allocator(doc), *dead, sheaf_doc_count(doc) - alive->objects.count))
        return false;
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab && !layout_is_hidden(*layout); slab = slab->next)
            list_dead_in(slab, alive, dead);
    return true;
}

typedef struct weak_clearing {
    const alive_set *alive;
    bool has_cleared;
} weak_clearing;

static bool clear_weak_to_dead(void *context, value_run *run)
{
    weak_clearing *clearing = context;
    const alive_set *alive = clearing->alive;
    for (size_t i = 0; run->field->type.weak && i < run->count; i++) {
        if (!heap_has_object(alive->heap, run->targets[i]) || is_alive(alive, run->targets[i]))
            continue;
        run->targets[i] = NULL;
        clearing->has_cleared = true;
    }
    return true;
}

/* No file has such a reference, so this is no step of the history. */
static void clear_weak_references_of(const object_layout *layout, const void *object, const alive_set *alive)
{
    weak_clearing clearing = {.alive = alive};
    rewrite_held_references(layout, object, clear_weak_to_dead, &clearing);
    const void *committed = checkpoint_of(object);
    if (!committed)
        return;
    walk_held_references(layout, committed, clear_weak_to_dead, &clearing);
    if (clearing.has_cleared && layout_needs_views(layout))
        history_record_everything_next(layout->doc->history); /* the field now counts as edited */
}

static bool has_weak_fields(const sheaf_field *fields, size_t count)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        const sheaf_shape *items = field->type.items;
        if (field->type.weak || (items && has_weak_fields(items->fields, items->field_count)))
            return true;
    }
    return false;
}

static void clear_weak_references(const sheaf_doc *doc, const alive_set *alive)
{
    EACH (each, doc->layouts) {
        const object_layout *layout = *each;
        if (!layout->has_tags && !has_weak_fields(layout->fields, layout->field_count))
            continue;
        EACH_OBJECT (object, layout)
            if (is_alive(alive, object))
                clear_weak_references_of(layout, object, alive);
    }
}

/* Lists the objects that are to go, and clears the weak references to them. Changes nothing if memory runs out. */
static bool find_dead(const sheaf_doc *doc, object_vector *dead)
{
    alive_set alive = {.heap = &doc->heap};
    bool ok = mark_objects(doc, &alive);
    if (ok)
        ok = list_dead(doc, &alive, dead);
    if (ok && dead->count > 0)
        clear_weak_references(doc, &alive);
    alive_set_free(&alive);
    return ok;
}

bool sheaf_doc_collect(sheaf_doc *doc, sheaf_error **error)
{
    if (!doc_check_not_in_hook(doc, "collected", error))
        return false;
    assert(!doc->being_replaced);
    object_vector dead = {0};
    if (!mirrors_fetch_all(doc, NULL, NULL) || !find_dead(doc, &dead))
        return fail_memory(error);
    objects_destroy(dead.items, dead.count);
    memory_free(doc_allocator(doc), dead.items);
    assert(!doc->ids.is_indexed || doc->ids.index.count == sheaf_doc_count(doc));
    /* A finalize hook may have given a string or a tag to a managed member. */
    if (dead.count == 0 || mirrors_fetch_all(doc, NULL, NULL)) {
        full_items_collect(doc);
        collect_bytes(doc);
    }
    doc_release_unused(doc);
    return true;
}
