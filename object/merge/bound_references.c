#include "object/merge/bound_references.h"

enum {
    REFERS = 1,
    REFERS_STRONGLY = 2,
    OWNS = 4,
    WANTS_LOST_CLASS = 8
};

typedef struct reference_survey {
    const doc_merger *merger;
    const merge_node *holder;
    merge_side side;
    bool is_barred;
} reference_survey;

static uint32_t manner_of(const doc_merger *merger, const sheaf_field *field, const merge_node *target)
{
    return REFERS | (field->type.weak ? 0U : REFERS_STRONGLY) | (field->notes.owns ? OWNS : 0U) |
           (reference_wants_lost_class(merger, field, target) ? WANTS_LOST_CLASS : 0U);
}

static void note_reference(void *context, const sheaf_field *field, merge_node *target)
{
    const reference_survey *survey = context;
    node_notes(survey->merger, target)[survey->side].note |= manner_of(survey->merger, field, target);
}

static void check_reference(void *context, const sheaf_field *field, merge_node *target)
{
    reference_survey *survey = context;
    const doc_merger *merger = survey->merger;
    if ((manner_of(merger, field, target) & ~node_notes(merger, target)[other_side(survey->side)].note) == 0)
        return;
    if (survey->side == merger->winner)
        survey->is_barred |= reference_is_kept(merger, survey->holder, field, target);
    else
        survey->is_barred |= reference_is_rejected(merger, field, target);
}

bool loser_is_barred(doc_merger *merger, const merge_node *holder, side_values of_winner, side_values of_loser)
{
    if (!merger->has_bound_references)
        return false;
    merger->noting++;
    reference_survey winner = {merger, holder, .side = merger->winner}, loser = {merger, holder, .side = merger->loser};
    values_each_target(merger, of_winner, note_reference, &winner);
    values_each_target(merger, of_loser, note_reference, &loser);
    values_each_target(merger, of_winner, check_reference, &winner);
    values_each_target(merger, of_loser, check_reference, &loser);
    return winner.is_barred || loser.is_barred;
}
