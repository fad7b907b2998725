/* A conflict over an object binds some references to it: they are as the winner has them, whatever the loser did. */
#ifndef OBJECT_MERGE_BOUND_REFERENCES_H
#define OBJECT_MERGE_BOUND_REFERENCES_H

#include "object/merge/target_classes.h"

/* Whether one of the winner's references stays, though the loser has taken it away. */
static inline bool reference_is_kept(const doc_merger *merger, const merge_node *holder, const sheaf_field *field,
                                     const merge_node *target)
{
    return target->is_contested || (target->has_winners_owners && field->notes.owns) ||
           (target->is_pinned && target->in[merger->winner].holder == holder && !field->type.weak);
}

static inline bool reference_wants_lost_class(const doc_merger *merger, const sheaf_field *field,
                                              const merge_node *target)
{
    return target->has_winners_class && target_has_left_class(target, target->in[merger->winner].stored.shape, field);
}

/* Whether one that only the loser has is left out. */
static inline bool reference_is_rejected(const doc_merger *merger, const sheaf_field *field, const merge_node *target)
{
    return (target->is_contested && !node_is_in(target, merger->winner)) ||
           (target->has_winners_owners && field->notes.owns) || reference_wants_lost_class(merger, field, target);
}

/* Values that the loser has added are not merged with any, so there a rejected reference is cleared. */
static inline bool reference_is_cleared(const doc_merger *merger, const merge_node *holder, const sheaf_field *field,
                                        const merge_node *target)
{
    return !node_is_in(holder, merger->winner) && reference_is_rejected(merger, field, target);
}

/* Whether those rules keep the loser's values from taking the place of the winner's. */
bool loser_is_barred(doc_merger *merger, const merge_node *holder, side_values of_winner, side_values of_loser);

#define BARRED_REASON "the change goes against how a conflict over an object that it refers to was decided"

#endif
