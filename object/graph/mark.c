/* Breadth first, with the list of marked objects as the queue. While many are waiting, they are sorted into lanes by
 * their layouts, and a lane is marked field by field: such loops mispredict little, so their misses in the cache
 * overlap. Two threads may share that. */
#include "object/graph/mark.h"

#include "base/task_queue.h"
#include "base/text.h"
#include "object/graph/flaws.h"
#include "object/values/value_walk.h"

#include <assert.h>
#include <string.h>

enum {
    SHARE = 2048, /* objects that a thread takes at a time */
    LANES = 16,
    LANE_LENGTH = 64,
    CELLS = 4 * LANE_LENGTH,
    FIELD_SLOTS = 128,
    QUICK_LAYOUTS = 256,
    LOOK_AHEAD = 48,
    CACHE_LINE = 64,
    WORTH_LANES = 4 * LANE_LENGTH,
    WORTH_A_THREAD = 16 * SHARE
};

/* What the threads have in common. */
typedef struct graph_walk {
    task_queue tasks; /* each is one share */
    sheaf_doc *doc;
    marked_objects *marked;
    size_t object_count; /* of the document: once that many are marked, there is nothing left to find */
    size_t first, end;   /* the stretch of the queue that is being shared */
    atomic_size_t queue_length;
    atomic_bool has_flaws;
    pthread_mutex_t lock;   /* for the next member, and the mistyped fields */
    bool ran_out_of_memory; /* for those */
} graph_walk;

/* One thread's part. Alone it adds to the queue directly; otherwise to a list of its own, and that in one go. */
typedef struct thread_marker {
    graph_walk *walk;
    object_locator locator;
    uint64_t *marks;
    const view_set *views; /* NULL if every object is its own */
    void **added;
    size_t added_count;
    flaw_search search;
    uint64_t seal_factor;
    target_cache accepted; /* fields and layouts */
} thread_marker;

static void append_to_queue(thread_marker *marker)
{
    size_t start = atomic_fetch_add(&marker->walk->queue_length, marker->added_count);
    memcpy(marker->walk->marked->objects + start, marker->added, marker->added_count * sizeof *marker->added);
    marker->added_count = 0;
}

/* `is_shared` is always a constant, so the thread that is alone pays for no atomic operation. */
static ALWAYS_INLINE void mark(thread_marker *marker, void *object, size_t number, bool is_shared)
{
    uint64_t *word = &marker->marks[number / 64], bit = (uint64_t)1 << number % 64;
    if (__atomic_load_n(word, __ATOMIC_RELAXED) & bit)
        return;
    if (is_shared) {
        uint64_t before = __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
        if (before & bit)
            return; /* the other thread was first */
    } else {
        *word |= bit;
    }
    marker->added[marker->added_count++] = object;
    if (is_shared && marker->added_count == SHARE)
        append_to_queue(marker);
}

static uint64_t hash_of_field(const sheaf_field *field)
{
    class_key target = field->type.target;
    uint64_t hash = hash_text(hash_text(0, field->owner), field->name);
    return hash_text(hash_text(hash_text(hash, target.vendor), target.module), target.name);
}

static bool is_like_field(const void *value, const void *wanted)
{
    const sheaf_field *a = value, *b = wanted;
    return text_equal(a->name, b->name) && text_equal(a->owner, b->owner) &&
           class_key_equal(a->type.target, b->type.target);
}

bool field_is_mistyped(const marked_objects *marked, const sheaf_field *field)
{
    return hash_map_find(&marked->mistyped_fields, hash_of_field(field), is_like_field, field);
}

static void note_mistyped(graph_walk *walk, const sheaf_field *field)
{
    hash_map *fields = &walk->marked->mistyped_fields;
    pthread_mutex_lock(&walk->lock);
    if (!field_is_mistyped(walk->marked, field)) {
        if (!hash_map_add(doc_allocator(walk->doc), fields, hash_of_field(field), (void *)field))
            walk->ran_out_of_memory = true;
    }
    pthread_mutex_unlock(&walk->lock);
}

/* `layout` is the target's, or NULL if that is no object. Only the first of a field's targets with some layout costs
 * much. */
static __attribute__((noinline)) bool accept_target(thread_marker *marker, const sheaf_field *field, const void *target,
                                                    const object_layout *layout)
{
    assert(field);
    if (target_cache_find(&marker->accepted, field, layout)->field)
        return true;
    if (!layout || reference_flaw(marker->walk->doc, field, target, true)) {
        marker->walk->has_flaws = true;
        return false;
    }
    if (!shape_is_a(layout->shape, field->type.target))
        note_mistyped(marker->walk, field);
    target_cache_add(&marker->accepted, field, layout);
    return true;
}

static ALWAYS_INLINE void mark_target(thread_marker *marker, const sheaf_field *field, void *target, bool is_shared)
{
    object_location location = locate(&marker->locator, target);
    if (!target_cache_has_at_start(&marker->accepted, field, location.layout) &&
        !accept_target(marker, field, target, location.layout))
        return;
    if (!field->type.weak)
        mark(marker, target, location.number, is_shared);
}

static __attribute__((noinline)) void walk_view(const view_set *views, const void *object, value_fn *visit,
                                                void *context)
{
    stored_view view = view_set_get(views, object);
    const sheaf_shape *shape = view.variant->shape;
    for (size_t i = 0; i < shape->field_count; i++)
        walk_field(&shape->fields[i], view.values, NULL, NULL, WALK_REFERENCES, visit, context);
}

static ALWAYS_INLINE bool is_plainly_readable(const thread_marker *marker, flat_pointer pointer, const char *object)
{
    const void *member = object + pointer.offset;
    if (pointer.item_size == 0) {
        const char *text = *(const char *const *)member;
        return locator_has_bytes(&marker->locator, text) || !text;
    }
    /* Without a branch, since whether a list is empty is hard to predict. Any word will do as the seal of a stray. */
    const value_list *list = member;
    bool is_in_block = locator_has_bytes(&marker->locator, list->items);
    const void *const places[] = {&list->count, list->items};
    uint64_t size = bytes_sealed_size(places[is_in_block], marker->seal_factor);
    bool fits = ((size | list->count) < 2 * LARGEST_SMALL) & (list->count * pointer.item_size <= size);
    return (list->count == 0) | (is_in_block & fits);
}

/* Whether all its strings and lists can be read. Most objects need no search to tell. */
static ALWAYS_INLINE bool is_readable(thread_marker *marker, const object_layout *layout, const void *object)
{
    if (layout->has_deep_pointers)
        return search_for_flaws(&marker->search, object);
    const flat_pointer *pointer = layout->flat_pointers, *end = pointer + layout->flat_pointer_count;
    for (; pointer < end; pointer++)
        if (!is_plainly_readable(marker, *pointer, object))
            return search_for_flaws(&marker->search, object);
    return true;
}

static ALWAYS_INLINE void walk_saved_references(thread_marker *marker, const void *object, value_fn *visit,
                                                void *context)
{
    const object_layout *layout = locate_object(&marker->locator, object).layout;
    if (!is_readable(marker, layout, object))
        marker->walk->has_flaws = true;
    else if (marker->views && layout_needs_views(layout))
        walk_view(marker->views, object, visit, context);
    else
        walk_references(layout, object, visit, context);
}

static thread_marker start_marker(graph_walk *walk, void **added)
{
    const marked_objects *marked = walk->marked;
    return (thread_marker){walk,
                           marked->locator,
                           marked->marks,
                           marked->views->views.count > 0 ? marked->views : NULL,
                           .added = added,
                           .search = flaw_search_begin(walk->doc),
                           .seal_factor = walk->doc->heap.seal_factor};
}

static ALWAYS_INLINE bool mark_targets_alone(void *marker, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i])
            mark_target(marker, run->field, run->targets[i], false);
    return true;
}

static ALWAYS_INLINE bool mark_targets_shared(void *marker, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i])
            mark_target(marker, run->field, run->targets[i], true);
    return true;
}

/* ---- Lanes ---- */

typedef struct marking_lane {
    const object_layout *layout;
    size_t count;
    const char *objects[LANE_LENGTH];
} marking_lane;

/* A bit for each of the first layouts that accept_target has passed for a field. */
typedef struct accepted_layouts {
    const sheaf_field *field;
    uint64_t bits[QUICK_LAYOUTS / 64];
} accepted_layouts;

typedef struct lane_marker {
    thread_marker marker;
    marking_lane lanes[LANES];
    accepted_layouts accepted[FIELD_SLOTS];
} lane_marker;

static uint64_t *accepted_bits(lane_marker *lanes, const sheaf_field *field)
{
    accepted_layouts *accepted = &lanes->accepted[(uintptr_t)field / sizeof *field % FIELD_SLOTS];
    if (accepted->field != field)
        *accepted = (accepted_layouts){.field = field};
    return accepted->bits;
}

/* Each cell is the address of one of the field's references. */
static void mark_cells(lane_marker *lanes, const sheaf_field *field, char *const *cells, size_t count)
{
    thread_marker *marker = &lanes->marker;
    const object_locator locator = marker->locator; /* a copy, which the compiler can keep in registers */
    uint64_t *accepted = accepted_bits(lanes, field);
    bool only_checks = field->type.weak || marker->walk->end == marker->walk->object_count;
    for (size_t i = 0; i < count; i++) {
        void *target = *(void *const *)(const void *)cells[i];
        if (!target)
            continue;
        object_location location = locate(&locator, target);
        size_t index = location.layout ? location.layout->index : QUICK_LAYOUTS;
        if (index >= QUICK_LAYOUTS || !marks_have(accepted, index)) {
            if (!accept_target(marker, field, target, location.layout))
                continue;
            if (index < QUICK_LAYOUTS)
                marks_add(accepted, index);
        }
        if (!only_checks)
            mark(marker, target, location.number, true);
    }
}

static void mark_field(lane_marker *lanes, const marking_lane *lane, const sheaf_field *field)
{
    char *cells[CELLS + ITEMS_AT_ONCE];
    size_t count = 0;
    for (size_t i = 0; i < lane->count; i++) {
        value_list values = field_values(field, lane->objects[i]);
        uintptr_t next = (uintptr_t)values.items;
        while (count + values.count > CELLS) {
            size_t taken = CELLS - count;
            store_addresses(cells + count, next, sizeof(void *), taken);
            mark_cells(lanes, field, cells, CELLS);
            next += taken * sizeof(void *);
            values.count -= taken;
            count = 0;
        }
        store_addresses(cells + count, next, sizeof(void *), values.count);
        count += values.count;
    }
    mark_cells(lanes, field, cells, count);
}

/* Whether each object's references can be followed without a search for flaws or a view. */
static bool is_plain_lane(const thread_marker *marker, const marking_lane *lane)
{
    const object_layout *layout = lane->layout;
    if (layout->has_deep_pointers || (marker->views && layout_needs_views(layout)))
        return false;
    bool is_plain = true;
    for (size_t i = 0; i < layout->flat_pointer_count; i++) {
        const flat_pointer pointer = layout->flat_pointers[i];
        for (size_t row = 0; row < lane->count; row++)
            is_plain &= is_plainly_readable(marker, pointer, lane->objects[row]);
    }
    return is_plain;
}

static void empty_lane(lane_marker *lanes, marking_lane *lane)
{
    thread_marker *marker = &lanes->marker;
    if (lane->count == 0)
        return;
    if (!is_plain_lane(marker, lane)) {
        for (; lane->count > 0; lane->count--)
            walk_saved_references(marker, lane->objects[lane->count - 1], mark_targets_shared, marker);
        return;
    }
    for (size_t i = 0; i < lane->layout->reference_field_count; i++) {
        const sheaf_field *field = lane->layout->reference_fields[i];
        if (!field->type.items)
            mark_field(lanes, lane, field);
        for (size_t row = 0; field->type.items && row < lane->count; row++)
            walk_field(field, lane->objects[row], NULL, NULL, WALK_REFERENCES, mark_targets_shared, marker);
    }
    lane->count = 0;
}

static void add_to_lane(lane_marker *lanes, const char *object)
{
    const object_layout *layout = locate_object(&lanes->marker.locator, object).layout;
    /* Now, since the queue's order is often that of memory, and a lane's is not. */
    for (size_t i = 0; i < layout->flat_pointer_count; i++)
        __builtin_prefetch(*(const void *const *)(const void *)(object + layout->flat_pointers[i].offset));
    marking_lane *lane = &lanes->lanes[layout->index % LANES];
    if (lane->layout != layout || lane->count == LANE_LENGTH)
        empty_lane(lanes, lane);
    lane->layout = layout;
    lane->objects[lane->count++] = object;
}

static void mark_shares(task_queue *tasks, bool is_caller)
{
    graph_walk *walk = (graph_walk *)tasks;
    void *const *queue = walk->marked->objects;
    void *added[SHARE];
    lane_marker lanes = {.marker = start_marker(walk, added)};
    size_t share;
    while (task_queue_next(tasks, is_caller, &share)) {
        size_t first = walk->first + share * SHARE, end = MIN(first + SHARE, walk->end);
        for (size_t i = first; i < end; i++) {
            const char *ahead = queue[MIN(i + LOOK_AHEAD, end - 1)];
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + CACHE_LINE);
            add_to_lane(&lanes, queue[i]);
        }
    }
    for (size_t i = 0; i < LANES; i++)
        empty_lane(&lanes, &lanes.lanes[i]);
    append_to_queue(&lanes.marker);
    flaw_search_end(&lanes.marker.search);
}

/* Follows the references of the queue's objects from `first` to its `end`, and gives its new length. */
static size_t mark_in_lanes(graph_walk *walk, size_t first, size_t end)
{
    walk->tasks.task_count = (end - first + SHARE - 1) / SHARE;
    walk->tasks.next_task = 0;
    walk->first = first;
    walk->end = end;
    walk->queue_length = end;
    task_queue_run(&walk->tasks, end - first >= WORTH_A_THREAD && runtime_may_use_threads(walk->doc->runtime), NULL);
    return walk->queue_length;
}

static void mark_starting_points(thread_marker *marker, unsigned flags)
{
    const sheaf_doc *doc = marker->walk->doc;
    if (heap_has_object(&doc->heap, doc->root) && !object_is_transient(doc->root))
        mark(marker, doc->root, object_number(doc->root), false);
    else
        marker->walk->has_flaws = true;
    if (doc_second_root(doc))
        mark(marker, doc->lost_and_found, object_number(doc->lost_and_found), false);
    if (!(flags & SHEAF_SAVE_UNREACHABLE))
        return;
    EACH_DOC_OBJECT (object, doc)
        if (!object_is_transient(object))
            mark(marker, object, object_number(object), false);
}

/* Gives the number of marked objects. */
static size_t mark_graph(graph_walk *walk, unsigned flags)
{
    marked_objects *marked = walk->marked;
    thread_marker marker = start_marker(walk, marked->objects);
    mark_starting_points(&marker, flags);
    size_t next = 0;
    while (next < marker.added_count) {
        size_t end = marker.added_count;
        if (end - next >= WORTH_LANES) {
            marker.added_count = mark_in_lanes(walk, next, end);
            next = end;
        } else {
            const void *object = marker.added[next++];
            walk_saved_references(&marker, object, mark_targets_alone, &marker);
        }
    }
    flaw_search_end(&marker.search);
    return marker.added_count;
}

void marked_objects_free(const sheaf_doc *doc, marked_objects *marked)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    memory_free(allocator, marked->objects);
    memory_free(allocator, marked->marks);
    locator_free(&marked->locator);
    hash_map_free(allocator, &marked->mistyped_fields);
    *marked = (marked_objects){.views = marked->views};
}

bool mark_for_saving(sheaf_doc *doc, unsigned flags, marked_objects *marked)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    marked_objects_free(doc, marked);
    marked->objects = memory_raw(allocator, sheaf_doc_count(doc), sizeof *marked->objects);
    marked->marks = marks_new(&doc->heap);
    if (!marked->objects || !marked->marks)
        return false;
    if (!locator_make(&marked->locator, &doc->heap))
        return false;
    graph_walk walk = {.tasks = {.reporter = &(progress_reporter){0}, .work = mark_shares},
                       .doc = doc,
                       .marked = marked,
                       .object_count = sheaf_doc_count(doc),
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    marked->count = mark_graph(&walk, flags);
    assert(marked->count <= sheaf_doc_count(doc));
    marked->has_flaws = walk.has_flaws;
    return !walk.ran_out_of_memory;
}
