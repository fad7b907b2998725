/* Collection: mark what the roots reach, finalize the rest, then sweep strings and arrays. */
#include "base/error.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/edit/state.h"
#include "object/heap/bytes.h"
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

/* Unlike an object_set, it has a bit for every object, and so stays in the cache. */
typedef struct alive_set {
    const doc_heap *heap;
    object_locator locator;
    uint64_t *marks;
    object_vector objects; /* the queue of the walk */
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

/* The functions that add to `alive` give false when memory runs out. */

/* Passes over NULL and whatever else is not an object. */
static ALWAYS_INLINE bool keep(alive_set *alive, void *address)
{
    if (!address)
        return true;
    object_location location = locate(&alive->locator, address);
    if (!location.layout || marks_have(alive->marks, location.number))
        return true;
    marks_add(alive->marks, location.number);
    return VECTOR_PUSH(&alive->heap->allocator, alive->objects, address);
}

static ALWAYS_INLINE bool keep_all(void *alive, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (!keep(alive, run->targets[i]))
            return false;
    return true;
}

static ALWAYS_INLINE bool keep_strong(void *alive, value_run *run)
{
    if (run->field->type.weak)
        return true;
    return keep_all(alive, run);
}

static bool mark_roots(const sheaf_doc *doc, alive_set *alive)
{
    if (!keep(alive, doc->root) || !keep(alive, doc->lost_and_found))
        return false;
    for (size_t i = 0; i < doc->registered_roots.capacity; i++) {
        void **variable = doc->registered_roots.slots[i].value;
        if (!variable)
            continue;
        if (!keep(alive, *variable))
            return false;
    }
    return true;
}

/* A state has to put back exactly what it saved, so even its weak references keep their targets. */
static bool mark_state(const sheaf_state *state, alive_set *alive)
{
    for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
        const object_layout *layout = layout_of(entry->saved_values);
        assert(layout->original == layout_of(entry->object));
        if (!keep(alive, entry->object))
            return false;
        if (!walk_held_references(layout, entry->saved_values, keep_all, alive))
            return false;
    }
    return true;
}

/* The same goes for the steps of a history. */
static bool keep_named(void *alive, void *slot)
{
    const object_layout *layout = layout_of(slot);
    return layout->is_for_full_items ? walk_held_references(layout, slot, keep_all, alive) : keep(alive, slot);
}

static bool mark_objects(const sheaf_doc *doc, alive_set *alive)
{
    alive->marks = marks_new(&doc->heap);
    if (!alive->marks || !locator_make(&alive->locator, &doc->heap) || !mark_roots(doc, alive))
        return false;
    for (const sheaf_state *state = doc->states; state; state = state->next)
        if (!mark_state(state, alive))
            return false;
    if (doc->history && !history_each_named(doc->history, keep_named, alive))
        return false;
    /* The queue grows meanwhile. */
    for (size_t i = 0; i < alive->objects.count; i++) {
        const void *object = alive->objects.items[i];
        if (!walk_held_references(layout_of(object), object, keep_strong, alive))
            return false;
        const void *committed = checkpoint_of(object);
        if (committed && !walk_held_references(layout_of(object), committed, keep_strong, alive))
            return false;
    }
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

static bool list_dead(const sheaf_doc *doc, const alive_set *alive, object_vector *dead)
{
    if (!VECTOR_RESERVE(doc_allocator(doc), *dead, sheaf_doc_count(doc) - alive->objects.count))
        return false;
    EACH_DOC_OBJECT (object, doc) {
        if (dead->count == dead->capacity)
            break;
        if (!is_alive(alive, object))
            dead->items[dead->count++] = object;
    }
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
static void clear_weak_references(const alive_set *alive)
{
    EACH (object, alive->objects) {
        const object_layout *layout = layout_of(*object);
        weak_clearing clearing = {.alive = alive};
        rewrite_held_references(layout, *object, clear_weak_to_dead, &clearing);
        const void *committed = checkpoint_of(*object);
        if (!committed)
            continue;
        walk_held_references(layout, committed, clear_weak_to_dead, &clearing);
        if (clearing.has_cleared && layout_needs_views(layout))
            history_record_everything_next(layout->doc->history); /* the field now counts as edited */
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
        clear_weak_references(&alive);
    alive_set_free(&alive);
    return ok;
}

static ALWAYS_INLINE bool mark_bytes(void *heap, value_run *run)
{
    const sheaf_field *field = run->field;
    if (field->type.form == SHEAF_FORM_LIST) {
        size_t capacity = MAX(field_list(field, run->base)->capacity, run->count);
        if (capacity > 0)
            bytes_mark_array(heap, run->items, capacity * field_item_size(field));
    }
    if (field->type.base != SHEAF_TYPE_STRING)
        return true;
    for (size_t i = 0; i < run->count; i++)
        if (run->strings[i])
            bytes_mark_string(heap, run->strings[i]);
    return true;
}

static void collect_bytes(sheaf_doc *doc)
{
    bytes_begin_marking(&doc->heap);
    EACH (layout, doc->layouts) {
        EACH_OBJECT (slot, *layout) {
            walk_values(*layout, slot, WALK_LISTS | WALK_STRINGS, mark_bytes, &doc->heap);
            const void *committed = checkpoint_of(slot);
            if (committed)
                walk_values(*layout, committed, WALK_LISTS | WALK_STRINGS, mark_bytes, &doc->heap);
        }
    }
    bytes_sweep(&doc->heap);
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
