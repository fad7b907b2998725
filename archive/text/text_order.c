/* Two branches of one text merge cleanly only if their new lines go to different places. So nothing old moves,
 * a new object follows the first old one that reaches it, and the new shape of an old object follows its former
 * shape, where no object is ever put. */
#include "archive/text/text_order.h"

#include "base/text.h"
#include "object/values/fields.h"

#include <sheaf/document.h>

#include <inttypes.h>
#include <stdlib.h>

typedef struct planner {
    text_order *order;
    const sheaf_allocator *allocator;
    const save_set *saved;
    const outline *old;
    size_t end; /* the position after the last old object */

    hash_map labels;         /* labelled shapes by the hash of their label */
    hash_map former;         /* those of the outline, by shape_hash */
    labelled_shape **groups; /* one for each group of the census */
    hash_map objects;        /* steps by id */
    VECTOR(text_step *) pending;
    size_t anchor;
} planner;

static bool has_label(const void *named, const void *label)
{
    return text_equal(((const labelled_shape *)named)->label, label);
}

static labelled_shape *find_label(const planner *plan, const char *label)
{
    return hash_map_find(&plan->labels, hash_text(0, label), has_label, label);
}

static labelled_shape *add_label(planner *plan, const char *label, const sheaf_shape *shape)
{
    labelled_shape *named =
        arena_copy(&plan->order->arena, &(labelled_shape){.label = label, .shape = shape}, 1, sizeof *named);
    return named && hash_map_add(plan->allocator, &plan->labels, hash_text(0, label), named) ? named : NULL;
}

/* There is room for every step, so none moves. */
static void add_step(planner *plan, text_step step)
{
    plan->order->steps.items[plan->order->steps.count++] = step;
}

/* `turn` is 0 for the declaration itself, and orders the new shapes that follow it. */
static void place_shape(planner *plan, labelled_shape *named, size_t declared, size_t turn)
{
    size_t position = plan->old ? plan->old->declarations.items[declared].position : 0;
    named->placed = true;
    add_step(plan, (text_step){position, STEP_SHAPE, (uint64_t)declared << 32 | turn, named, NULL});
}

/* Those that no object has any more stay too: another branch may add one. */
static bool keep_declarations(planner *plan)
{
    for (size_t i = 0; i < plan->old->declarations.count; i++) {
        const declaration *declared = &plan->old->declarations.items[i];
        labelled_shape *named = find_label(plan, declared->label);
        if (!named) {
            named = add_label(plan, declared->label, declared->shape);
            if (!named || !hash_map_add(plan->allocator, &plan->former, shape_hash(declared->shape), named))
                return false;
        }
        place_shape(plan, named, i, 0);
    }
    return true;
}

static bool is_free_and_same(const void *named, const void *shape)
{
    const labelled_shape *candidate = named;
    return !candidate->in_use && shape_same(candidate->shape, shape);
}

static bool is_free_and_identical(const void *named, const void *shape)
{
    const labelled_shape *candidate = named;
    return !candidate->in_use && shape_order(candidate->shape, shape) == 0;
}

static void reuse_labels(planner *plan, hash_map_match_fn *fits)
{
    for (size_t i = 0; i < plan->saved->group_count; i++) {
        const sheaf_shape *shape = plan->saved->groups[i].shape;
        labelled_shape *named = plan->groups[i] ? NULL : hash_map_find(&plan->former, shape_hash(shape), fits, shape);
        if (named) {
            named->in_use = true;
            named->shape = shape;
            plan->groups[i] = named;
        }
    }
}

static labelled_shape *new_label(planner *plan, const sheaf_shape *shape, size_t group)
{
    memory_arena *arena = &plan->order->arena;
    const char *label = arena_printf(arena, "%s-%08" PRIx32, sheaf_shape_name(shape), (uint32_t)shape_hash(shape));
    while (!arena->failed && find_label(plan, label))
        label = arena_printf(arena, "%s-%zu", label, group + 1);
    return arena->failed ? NULL : add_label(plan, label, shape);
}

static bool add_groups(planner *plan)
{
    reuse_labels(plan, is_free_and_identical);
    reuse_labels(plan, is_free_and_same);
    for (size_t i = 0; i < plan->saved->group_count; i++) {
        const save_group *group = &plan->saved->groups[i];
        if (!plan->groups[i] && !(plan->groups[i] = new_label(plan, group->shape, i)))
            return false;
        if (!plan->old)
            place_shape(plan, plan->groups[i], 0, i);
    }
    for (size_t i = 0; i < plan->saved->group_count; i++) {
        const save_group *group = &plan->saved->groups[i];
        for (void **object = group->objects; object < group->objects + group->count; object++)
            add_step(plan, (text_step){plan->end, STEP_NEW_OBJECT, sheaf_id(*object), plan->groups[i], *object});
    }
    return true;
}

static bool adopt_new_targets(void *context, const reference_run *run)
{
    planner *plan = context;
    for (size_t i = 0; i < run->count; i++) {
        if (!save_set_position(plan->saved, run->targets[i]))
            continue;
        text_step *step = hash_map_get(&plan->objects, sheaf_id(run->targets[i]));
        if (step->position != plan->end)
            continue;
        step->position = plan->anchor;
        if (!VECTOR_PUSH(plan->allocator, plan->pending, step))
            return false;
    }
    return true;
}

static bool anchor_new_objects(planner *plan)
{
    for (plan->anchor = 0; plan->anchor < plan->end; plan->anchor++) {
        const text_step *step = hash_map_get(&plan->objects, plan->old->objects.items[plan->anchor].id);
        for (; step; step = plan->pending.count ? plan->pending.items[--plan->pending.count] : NULL)
            if (!visit_references(layout_of(step->object), step->object, adopt_new_targets, plan))
                return false;
    }
    return true;
}

static bool follow_outline(planner *plan)
{
    if (!hash_map_reserve(plan->allocator, &plan->objects, plan->saved->count))
        return false;
    EACH (step, plan->order->steps)
        if (step->object)
            hash_map_add(plan->allocator, &plan->objects, step->rank, step);
    size_t old_count = 0, turn = 0;
    for (size_t i = 0; i < plan->end; i++) {
        const outline_object *was = &plan->old->objects.items[i];
        text_step *step = hash_map_get(&plan->objects, was->id);
        if (!step)
            continue;
        step->position = i;
        step->kind = STEP_OLD_OBJECT;
        old_count++;
        if (!step->named->placed)
            place_shape(plan, step->named, was->declaration, ++turn);
    }
    return old_count == plan->saved->count || anchor_new_objects(plan);
}

static int step_order(const void *first, const void *second)
{
    const text_step *a = first, *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

bool text_order_make(text_order *order, const save_set *saved, const outline *old)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    *order = (text_order){.arena = {.allocator = *allocator}};
    planner plan = {.order = order, .allocator = allocator, .saved = saved, .old = old};
    plan.end = old ? old->objects.count : 0;
    plan.groups = arena_new(&order->arena, saved->group_count, sizeof *plan.groups);
    size_t most = saved->count + saved->group_count + (old ? old->declarations.count : 0);
    bool ok = plan.groups && VECTOR_RESERVE(allocator, order->steps, most) &&
              (old ? keep_declarations(&plan) && add_groups(&plan) && follow_outline(&plan) : add_groups(&plan));
    hash_map_free(allocator, &plan.labels);
    hash_map_free(allocator, &plan.former);
    hash_map_free(allocator, &plan.objects);
    memory_free(allocator, plan.pending.items);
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
