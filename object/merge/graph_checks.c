#include "object/merge/merge_steps.h"

#include "object/merge/bound_references.h"
#include "object/merge/merge_conflicts.h"

/* Undoing one move or deletion can undo the next, in a chain as long as the document. After so many rounds all of the
 * loser's count as a part of it, which keeps the time linear. */
enum {
    PATIENT_ROUNDS = 16
};

typedef struct graph_walk {
    doc_merger *merger;
    node_vector pending;
    const merge_node *holder;
    bool has_bound_more;
} graph_walk;

static void bind(graph_walk *walk, bool *mark)
{
    *mark = walk->has_bound_more = walk->merger->has_bound_references = true;
}

static void list_conflict(const graph_walk *walk, const merge_node *node, sheaf_conflict_kind kind, const char *reason)
{
    conflicts_add(walk->merger->conflicts, conflict_over(walk->merger, node, kind, reason));
}

static void reach(graph_walk *walk, merge_node *node)
{
    if (node->is_reached || !node->merged.shape)
        return;
    node->is_reached = true;
    merger_got_memory(walk->merger, VECTOR_PUSH(&walk->merger->arena.allocator, walk->pending, node));
}

static bool is_deleted(const merge_node *node)
{
    return node_is_deleted_by(node, OURS) || node_is_deleted_by(node, THEIRS);
}

static void check_referred(graph_walk *walk, merge_node *target)
{
    if (!is_deleted(target) || target->is_contested)
        return;
    bind(walk, &target->is_contested);
    merge_side keeper = node_is_in(target, OURS) ? OURS : THEIRS;
    sheaf_conflict conflict = conflict_over(walk->merger, target, SHEAF_CONFLICT_REFERRED,
                                            keeper == OURS ? "theirs deleted it, and ours refers to it"
                                                           : "ours deleted it, and theirs refers to it");
    /* Not the holder that it always had: the user has to know whose reference is at stake. */
    (keeper == OURS ? &conflict.ours : &conflict.theirs)->holder =
        walk->holder ? walk->holder->in[keeper].object : NULL;
    conflicts_add(walk->merger->conflicts, conflict);
}

static void check_class(graph_walk *walk, const sheaf_field *field, merge_node *target)
{
    if (!target->has_two_shapes || target->has_winners_class ||
        !target_has_left_class(target, target->merged.shape, field))
        return;
    bind(walk, &target->has_winners_class);
    list_conflict(walk, target, SHEAF_CONFLICT_CLASS,
                  "one side gave it another class, and the other refers to it as what it was");
}

static void follow(void *context, const sheaf_field *field, merge_node *target)
{
    graph_walk *walk = context;
    /* What a deleted object refers to comes back with it, and is no conflict of its own. A weak reference brings
     * nothing back, and may be the very edit that is to be kept. */
    if (!is_deleted(walk->holder) || (field->type.weak && walk->holder->is_deleted_and_edited))
        check_referred(walk, target);
    check_class(walk, field, target);
    if (field->type.weak || reference_is_cleared(walk->merger, walk->holder, field, target))
        return;
    target->owner_count += field->notes.owns;
    reach(walk, target);
}

static void reach_all_from(graph_walk *walk, merge_node *start)
{
    reach(walk, start);
    while (walk->pending.count > 0) {
        walk->holder = walk->pending.items[--walk->pending.count];
        values_each_target(walk->merger, values_of_struct(OURS, walk->holder->merged), follow, walk);
    }
}

static void check_owners(graph_walk *walk, merge_node *node, bool is_patient)
{
    const node_in_side *ours = &node->in[OURS], *theirs = &node->in[THEIRS];
    if (node->has_winners_owners || !node_is_in(node, OURS) || !node_is_in(node, THEIRS))
        return;
    bool has_gained = node->owner_count > MAX(1, MAX(ours->owner_count, theirs->owner_count));
    if (!has_gained && (is_patient || ours->owner == theirs->owner))
        return;
    bind(walk, &node->has_winners_owners);
    list_conflict(walk, node, SHEAF_CONFLICT_OWNERS, "the sides give it different owners");
}

static void contest_deletions_of_loser(graph_walk *walk)
{
    EACH (node, walk->merger->sides[walk->merger->winner].nodes) {
        if ((*node)->is_contested || !node_is_deleted_by(*node, walk->merger->loser))
            continue;
        bind(walk, &(*node)->is_contested);
        list_conflict(walk, *node, SHEAF_CONFLICT_REFERRED, "its deletion may be part of a long chain of conflicts");
    }
}

/* Brings back the winner's way to it. */
static void pin(graph_walk *walk, merge_node *node)
{
    merge_side winner = walk->merger->winner;
    bind(walk, &node->is_pinned);
    for (merge_node *holder = node->in[winner].holder; holder && !holder->is_reached && !holder->is_pinned;
         holder = holder->in[winner].holder)
        holder->is_pinned = true;
}

static void check_reached(graph_walk *walk, merge_node *node, bool is_patient)
{
    const doc_merger *merger = walk->merger;
    bool is_on_both_sides = node_is_in(node, merger->loser);
    bool has_moved = is_on_both_sides && node->in[OURS].holder != node->in[THEIRS].holder;
    if (node->is_reached && (is_patient || !has_moved))
        return;
    if (!is_on_both_sides && !node->is_contested && !node->is_pinned)
        return;
    if (!node->is_pinned) {
        if (is_on_both_sides)
            list_conflict(walk, node, SHEAF_CONFLICT_UNREACHABLE,
                          "with the changes of both sides, nothing would lead to it");
        pin(walk, node);
    }
    /* Its holder was reached when it was pinned, and no longer is. */
    merge_node *holder = node->in[merger->winner].holder;
    if (holder && !holder->is_reached && !holder->is_pinned)
        pin(walk, holder);
    if (walk->has_bound_more)
        reach_all_from(walk, node); /* what it holds is no conflict of its own */
}

bool graph_check(doc_merger *merger, size_t round)
{
    graph_walk walk = {.merger = merger};
    bool is_patient = round < PATIENT_ROUNDS;
    EACH (node, merger->nodes) {
        (*node)->is_reached = false;
        (*node)->owner_count = 0;
    }
    check_referred(&walk, merger->root);
    reach_all_from(&walk, merger->root);
    if (merger->lost_and_found)
        reach_all_from(&walk, merger->lost_and_found);
    EACH (node, merger->nodes)
        check_owners(&walk, *node, is_patient);
    if (!is_patient)
        contest_deletions_of_loser(&walk);
    /* What those checks have bound may lead to more objects. */
    if (!walk.has_bound_more || !is_patient)
        EACH (node, merger->sides[merger->winner].nodes)
            check_reached(&walk, *node, is_patient);
    memory_free(&merger->arena.allocator, walk.pending.items);
    return walk.has_bound_more;
}
