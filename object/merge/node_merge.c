#include "object/merge/merge_steps.h"

#include "object/attachment.h"
#include "object/builtin/builtin_operations.h"
#include "object/merge/bound_references.h"
#include "object/merge/field_merge.h"
#include "object/merge/list_merge.h"
#include "object/merge/merge_conflicts.h"

static void contest(doc_merger *merger, merge_node *node, sheaf_conflict_kind kind, const char *reason)
{
    node->is_deleted_and_edited = node->is_contested = merger->has_bound_references = true;
    conflicts_add(merger->conflicts, conflict_over(merger, node, kind, reason));
}

static void check_deletion(doc_merger *merger, merge_node *node)
{
    if (!node_is_in(node, BASE) || node_is_in(node, OURS) == node_is_in(node, THEIRS))
        return;
    merge_side keeper = node_is_in(node, OURS) ? OURS : THEIRS;
    if (!node->fields.is_changed[keeper] && !node->content.is_changed[keeper])
        return;
    const sheaf_shape *shape = node->in[keeper].stored.shape;
    shape_plan *plan = plan_of_shapes(merger, node->in[BASE].stored.shape, shape, shape);
    if (!plan || !plan_complete(merger, plan))
        return;
    if (!plan->can_merge || plan->is_past_base)
        contest(merger, node, SHEAF_CONFLICT_VERSION,
                keeper == OURS ? "theirs deleted it, and ours upgraded and may have edited it"
                               : "ours deleted it, and theirs upgraded and may have edited it");
    else if (node->content.is_changed[keeper] || fields_are_edited(merger, node, keeper, plan))
        contest(merger, node, SHEAF_CONFLICT_DELETED,
                keeper == OURS ? "theirs deleted it, and ours edited it" : "ours deleted it, and theirs edited it");
}

static const char *describe_content(doc_merger *merger, const void *object)
{
    if (!object || !object_is_attachment(object))
        return NULL;
    const attached_bytes *bytes = &((const sheaf_attachment *)object)->bytes;
    if (!attached_bytes_are_sound(bytes))
        return "bytes that are absent or damaged";
    return bytes->content ? conflicts_describe_bytes(merger->conflicts, bytes->content, &merger->error) : "0 bytes";
}

static void check_content(doc_merger *merger, const merge_node *node)
{
    if (!node_is_in(node, OURS) || !node_is_in(node, THEIRS) || !three_way_conflicts(node->content))
        return;
    sheaf_conflict conflict =
        conflict_over(merger, node, SHEAF_CONFLICT_CONTENT, "the sides have given it different bytes");
    conflict.base.text = describe_content(merger, conflict.base.object);
    conflict.ours.text = describe_content(merger, conflict.ours.object);
    conflict.theirs.text = describe_content(merger, conflict.theirs.object);
    conflicts_add(merger->conflicts, conflict);
}

void node_check(doc_merger *merger, merge_node *node)
{
    check_deletion(merger, node);
    check_content(merger, node);
}

static bool is_dictionary(const merge_node *node)
{
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (!node->in[side].object || layout_of(node->in[side].object)->builtin != &dictionary_operations)
            return false;
    return true;
}

static const char *reason_for_whole(const merge_node *node, const shape_plan *plan)
{
    if (!three_way_conflicts(node->fields))
        return BARRED_REASON;
    if (plan->trouble == SHEAF_CONFLICT_VERSION)
        return "both sides changed it, under different versions of its class";
    return "the sides give it classes that do not go together";
}

static void merge_changes(doc_merger *merger, merge_node *node, shape_plan *plan)
{
    if (is_dictionary(node) && dictionary_merge(merger, node))
        return;
    if (!plan_complete(merger, plan) || (plan->can_merge && fields_merge(merger, node, plan)))
        return;
    conflicts_add(merger->round_conflicts, conflict_over(merger, node, plan->trouble, reason_for_whole(node, plan)));
}

static void merge_on_both_sides(doc_merger *merger, merge_node *node)
{
    shape_plan *plan = plan_of_node(merger, node);
    if (!plan)
        return;
    node->has_two_shapes = !plan->is_same[OURS][THEIRS];
    if (node->fields.sides_agree) {
        node->merged = node->in[plan->newer].stored;
        return;
    }
    merge_side side = three_way_choose(node->fields, merger->winner);
    stored_struct of_winner = node->in[merger->winner].stored, chosen = node->in[side].stored;
    bool is_barred = side == merger->loser && loser_is_barred(merger, node, values_of_struct(merger->winner, of_winner),
                                                              values_of_struct(side, chosen));
    /* Otherwise a release that changed nothing but hints would go off the record for the edited objects alone. */
    bool lacks_hints = plan->is_same[OURS][THEIRS] && side != plan->newer && plan->hints_differ;
    if (is_barred || lacks_hints || three_way_conflicts(node->fields))
        merge_changes(merger, node, plan);
    else
        node->merged = chosen;
}

void node_merge(doc_merger *merger, merge_node *node)
{
    node->merged = node->in[merger->winner].stored;
    if (!node_is_in(node, merger->winner) && !node_is_in(node, BASE))
        node->merged = node->in[merger->loser].stored;
    if (node_is_in(node, OURS) && node_is_in(node, THEIRS) && !node->has_winners_class)
        merge_on_both_sides(merger, node);
}

static sheaf_conflict_side root_in(const doc_merger *merger, merge_side side)
{
    const sheaf_doc *doc = merger->sides[side].doc;
    return (sheaf_conflict_side){.object = doc ? doc->root : NULL};
}

void root_merge(doc_merger *merger)
{
    const merge_node *base = merger->sides[BASE].root;
    merge_node *of_winner = merger->sides[merger->winner].root, *of_loser = merger->sides[merger->loser].root;
    merger->root = of_winner;
    if (of_loser == of_winner || of_loser == base)
        return;
    if (of_winner == base && !of_winner->is_pinned && !node_is_deleted_by(of_loser, merger->winner)) {
        merger->root = of_loser;
        return;
    }
    const char *reason = base ? "both sides changed the root" : "the sides have no common past";
    conflicts_add(merger->round_conflicts,
                  (sheaf_conflict){SHEAF_CONFLICT_ROOT, .class_name = "",
                                   .reason = of_winner == base ? BARRED_REASON : reason, .base = root_in(merger, BASE),
                                   .ours = root_in(merger, OURS), .theirs = root_in(merger, THEIRS),
                                   .theirs_won = merger->winner == THEIRS});
}
