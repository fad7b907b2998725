/* Two branches of one text merge cleanly only if their new lines go to different places. So nothing old moves,
 * a new object follows the first old one that reaches it, and the new shape of an old object follows its former
 * shape, where no object is ever put. */
#include "archive/text/text_order.h"

#include "base/text.h"
#include "object/field_values.h"

#include <sheaf/document.h>

#include <inttypes.h>
#include <stdlib.h>

/* One of the original text's shapes, in a queue of those that are alike. */
typedef struct queued_shape {
    labelled_shape *labelled;
    struct queued_shape *next;
} queued_shape;

typedef struct shape_queue {
    const sheaf_shape *shape;
    queued_shape *first, *last;
} shape_queue;

typedef struct order_planner {
    text_order *order;
    const sheaf_allocator *allocator;
    const save_set *saved;
    const original_order *original;
    size_t end; /* the position after the last old object */

    hash_map labels;             /* labelled shapes by the hash of their label */
    hash_map queues[2];          /* by shape_key: without hints, and with them */
    labelled_shape **groups;     /* one for each group of the save set */
    hash_map objects;            /* steps by id */
    VECTOR(text_step *) pending; /* new objects whose own references are still to be followed */
    size_t anchor;               /* the position of the old object that new ones are now put after */
} order_planner;

static bool has_label(const void *labelled, const void *label)
{
    return text_equal(((const labelled_shape *)labelled)->label, label);
}

static labelled_shape *find_label(const order_planner *planner, const char *label)
{
    return hash_map_find(&planner->labels, hash_text(0, label), has_label, label);
}

static labelled_shape *add_label(order_planner *planner, const char *label, const sheaf_shape *shape)
{
    labelled_shape *labelled =
        arena_copy(&planner->order->arena, &(labelled_shape){.label = label, .shape = shape}, 1, sizeof *labelled);
    if (!labelled || !hash_map_add(planner->allocator, &planner->labels, hash_text(0, label), labelled))
        return NULL;
    return labelled;
}

/* There is room for every step, so none moves. */
static void add_step(order_planner *planner, text_step step)
{
    planner->order->steps.items[planner->order->steps.count++] = step;
}

/* `turn` is 0 for the declaration itself, and orders the new shapes that follow it. */
static void place_shape(order_planner *planner, labelled_shape *labelled, size_t declared, size_t turn)
{
    size_t position = planner->original ? planner->original->declarations.items[declared].position : 0;
    labelled->placed = true;
    add_step(planner, (text_step){position, STEP_SHAPE, (uint64_t)declared << 32 | turn, labelled, NULL});
}

static bool has_same_shape(const void *queue, const void *shape)
{
    return shape_same(((const shape_queue *)queue)->shape, shape);
}

static bool has_identical_shape(const void *queue, const void *shape)
{
    return shape_order(((const shape_queue *)queue)->shape, shape) == 0;
}

static shape_queue *find_queue(const order_planner *planner, const sheaf_shape *shape, bool with_hints)
{
    return hash_map_find(&planner->queues[with_hints], shape_key(shape, with_hints),
                         with_hints ? has_identical_shape : has_same_shape, shape);
}

static bool enqueue(order_planner *planner, labelled_shape *labelled, bool with_hints)
{
    memory_arena *arena = &planner->order->arena;
    queued_shape *queued = arena_copy(arena, &(queued_shape){labelled, NULL}, 1, sizeof *queued);
    if (!queued)
        return false;
    shape_queue *queue = find_queue(planner, labelled->shape, with_hints);
    if (queue) {
        queue->last->next = queued;
        queue->last = queued;
        return true;
    }
    queue = arena_copy(arena, &(shape_queue){labelled->shape, queued, queued}, 1, sizeof *queue);
    return queue &&
           hash_map_add(planner->allocator, &planner->queues[with_hints], shape_key(queue->shape, with_hints), queue);
}

/* A shape that no object has any more stays declared, since another branch may add such an object. */
static bool keep_declarations(order_planner *planner)
{
    for (size_t i = 0; i < planner->original->declarations.count; i++) {
        const shape_declaration *declared = &planner->original->declarations.items[i];
        labelled_shape *labelled = find_label(planner, declared->label);
        if (!labelled) {
            labelled = add_label(planner, declared->label, declared->shape);
            if (!labelled || !enqueue(planner, labelled, false) || !enqueue(planner, labelled, true))
                return false;
        }
        place_shape(planner, labelled, i, 0);
    }
    return true;
}

static void reuse_labels(order_planner *planner, bool with_hints)
{
    for (size_t i = 0; planner->original && i < planner->saved->group_count; i++) {
        const sheaf_shape *shape = planner->saved->groups[i].shape;
        shape_queue *queue = planner->groups[i] ? NULL : find_queue(planner, shape, with_hints);
        while (queue && queue->first && queue->first->labelled->in_use)
            queue->first = queue->first->next;
        if (!queue || !queue->first)
            continue;
        labelled_shape *labelled = planner->groups[i] = queue->first->labelled;
        labelled->in_use = true;
        labelled->shape = shape;
    }
}

static labelled_shape *new_label(order_planner *planner, const sheaf_shape *shape, size_t group)
{
    memory_arena *arena = &planner->order->arena;
    const char *label = arena_printf(arena, "%s-%08" PRIx32, sheaf_shape_name(shape), (uint32_t)shape_hash(shape));
    while (!arena->failed && find_label(planner, label))
        label = arena_printf(arena, "%s-%zu", label, group + 1);
    if (arena->failed)
        return NULL;
    return add_label(planner, label, shape);
}

static bool add_groups(order_planner *planner)
{
    reuse_labels(planner, true);
    reuse_labels(planner, false);
    for (size_t i = 0; i < planner->saved->group_count; i++) {
        const save_group *group = &planner->saved->groups[i];
        if (!planner->groups[i])
            planner->groups[i] = new_label(planner, group->shape, i);
        if (!planner->groups[i])
            return false;
        if (!planner->original)
            place_shape(planner, planner->groups[i], 0, i);
    }
    for (size_t i = 0; i < planner->saved->group_count; i++) {
        const save_group *group = &planner->saved->groups[i];
        for (void **object = group->objects; object < group->objects + group->count; object++)
            add_step(planner,
                     (text_step){planner->end, STEP_NEW_OBJECT, sheaf_id(*object), planner->groups[i], *object});
    }
    return true;
}

static bool anchor_if_new(void *context, void *target)
{
    order_planner *planner = context;
    if (!save_set_position(planner->saved, target))
        return true;
    text_step *step = hash_map_get(&planner->objects, sheaf_id(target));
    if (step->position != planner->end)
        return true;
    step->position = planner->anchor;
    return VECTOR_PUSH(planner->allocator, planner->pending, step);
}

/* Puts the new objects that an old one reaches, directly or through other new ones, at the anchor. */
static bool anchor_reached(order_planner *planner, const void *old_object)
{
    if (!object_each_target(old_object, anchor_if_new, planner))
        return false;
    while (planner->pending.count > 0) {
        const text_step *step = planner->pending.items[--planner->pending.count];
        if (!object_each_target(step->object, anchor_if_new, planner))
            return false;
    }
    return true;
}

static bool anchor_new_objects(order_planner *planner)
{
    for (planner->anchor = 0; planner->anchor < planner->end; planner->anchor++) {
        const text_step *step = hash_map_get(&planner->objects, planner->original->objects.items[planner->anchor].id);
        if (step && !anchor_reached(planner, step->object))
            return false;
    }
    return true;
}

static bool follow_original(order_planner *planner)
{
    if (!hash_map_reserve(planner->allocator, &planner->objects, planner->saved->count))
        return false;
    EACH (step, planner->order->steps)
        if (step->object)
            hash_map_add(planner->allocator, &planner->objects, step->rank, step);
    size_t old_count = 0, turn = 0;
    for (size_t i = 0; i < planner->end; i++) {
        const original_object *was = &planner->original->objects.items[i];
        text_step *step = hash_map_get(&planner->objects, was->id);
        if (!step)
            continue;
        step->position = i;
        step->category = STEP_OLD_OBJECT;
        old_count++;
        if (!step->labelled->placed)
            place_shape(planner, step->labelled, was->declaration, ++turn);
    }
    if (old_count == planner->saved->count)
        return true;
    return anchor_new_objects(planner);
}

static bool add_steps(order_planner *planner)
{
    const save_set *saved = planner->saved;
    const original_order *original = planner->original;
    planner->groups = arena_new(&planner->order->arena, saved->group_count, sizeof *planner->groups);
    size_t most = saved->count + saved->group_count + (original ? original->declarations.count : 0);
    if (!planner->groups || !VECTOR_RESERVE(planner->allocator, planner->order->steps, most))
        return false;
    if (!original)
        return add_groups(planner);
    if (!keep_declarations(planner))
        return false;
    if (!add_groups(planner))
        return false;
    return follow_original(planner);
}

static int step_order(const void *first, const void *second)
{
    const text_step *a = first, *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (a->category != b->category)
        return a->category < b->category ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

bool text_order_make(text_order *order, const save_set *saved, const original_order *original)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    *order = (text_order){.arena = {.allocator = *allocator}};
    order_planner planner = {.order = order, .allocator = allocator, .saved = saved, .original = original};
    planner.end = original ? original->objects.count : 0;
    bool ok = add_steps(&planner);
    hash_map_free(allocator, &planner.labels);
    hash_map_free(allocator, &planner.queues[false]);
    hash_map_free(allocator, &planner.queues[true]);
    hash_map_free(allocator, &planner.objects);
    memory_free(allocator, planner.pending.items);
    if (ok && order->steps.items)
        qsort(order->steps.items, order->steps.count, sizeof *order->steps.items, step_order);
    return ok;
}

void text_order_free(text_order *order)
{
    memory_free(&order->arena.allocator, order->steps.items);
    hash_map_free(&order->arena.allocator, &order->names);
    arena_free(&order->arena);
}
