#include "object/merge/field_merge.h"

#include "object/merge/bound_references.h"
#include "object/merge/list_merge.h"
#include "object/merge/merge_conflicts.h"
#include "object/values/convert.h"
#include "object/values/initial.h"

/* ---- Comparing ---- */

typedef struct row_cell {
    side_values values; /* no fields, where the side lacks it */
    const field_match *pair;
} row_cell;

/* `column` is the side of the plan, and `side` that of the node. */
static row_cell cell_at(const merge_node *node, merge_side side, const field_row *row, merge_side column)
{
    const sheaf_field *field = row->fields[column];
    return (row_cell){{side, field, field ? 1 : 0, node->in[side].stored.values}, &row->pairs[column]};
}

static row_cell cell_of(const merge_node *node, const field_row *row, merge_side side)
{
    return cell_at(node, side, row, side);
}

static bool convert_cell_to_target(doc_merger *merger, row_cell *cell)
{
    return cell->pair->is_same_type || values_convert_exactly(merger, &cell->values, cell->pair);
}

static bool cells_agree(doc_merger *merger, row_cell a, row_cell b)
{
    const sheaf_field *first = a.values.fields, *second = b.values.fields;
    if (!first || !second)
        return first == second;
    if (first->unset != second->unset)
        return false;
    bool have_one_type = (a.pair->is_same_type && b.pair->is_same_type) || type_same(&first->type, &second->type);
    if (!have_one_type && (!convert_cell_to_target(merger, &a) || !convert_cell_to_target(merger, &b)))
        return false;
    return values_agree(merger, a.values, b.values);
}

static bool has_initial_values(doc_merger *merger, side_values values)
{
    sheaf_field field = *values.fields;
    field.offset = 0;
    const sheaf_shape shape = {.fields = &field, .field_count = 1, .size = field_size(&field)};
    void *initial = arena_new(&merger->values, 1, shape.size);
    if (!initial || !set_initial_values((value_store){merger->result, &merger->values}, &shape, initial, 1))
        return false;
    return values_agree(merger, values, (side_values){values.side, &field, 1, initial});
}

bool fields_are_edited(doc_merger *merger, const merge_node *node, merge_side side, const shape_plan *plan)
{
    for (const field_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        row_cell cell = cell_at(node, side, row, OURS);
        if (!cell.values.fields || cell.values.fields->unset)
            continue;
        if (row->fields[BASE] ? !cells_agree(merger, cell_of(node, row, BASE), cell)
                              : !has_initial_values(merger, cell.values))
            return true;
    }
    return false;
}

static bool is_set(const sheaf_field *field)
{
    return field && !field->unset;
}

static three_way compare_row(doc_merger *merger, const merge_node *node, const field_row *row)
{
    row_cell base = cell_of(node, row, BASE), ours = cell_of(node, row, OURS), theirs = cell_of(node, row, THEIRS);
    three_way changes = {{false, !cells_agree(merger, base, ours), !cells_agree(merger, base, theirs)},
                         cells_agree(merger, ours, theirs)};
    if (!three_way_conflicts(changes) || is_set(row->fields[BASE]))
        return changes;
    /* A default that nobody set gives way. */
    bool is_set_by[] = {false, is_set(row->fields[OURS]), is_set(row->fields[THEIRS])};
    if (!is_set_by[OURS] && !is_set_by[THEIRS])
        is_set_by[row->terms] = true;
    return (three_way){.is_changed = {false, is_set_by[OURS], is_set_by[THEIRS]}};
}

/* ---- Choosing ---- */

typedef struct row_outcome {
    three_way changes; /* of its whole group */
    bool is_barred;    /* likewise */
    merge_side side;
    bool keeps_type; /* the value does not fit the target */
    bool is_merged_list;
    value_list list;
    const char *conflict; /* the reason */
} row_outcome;

/* One side's release may be the first to say that a field owns, so both are read as the result will declare it. */
static side_values references_as_declared(doc_merger *merger, row_cell cell)
{
    if (cell.values.fields)
        values_convert_exactly(merger, &cell.values, cell.pair);
    return cell.values;
}

static bool row_is_barred(doc_merger *merger, const merge_node *node, const field_row *row)
{
    if (!merger->has_bound_references || !field_holds_references(&row->target))
        return false;
    return loser_is_barred(merger, node, references_as_declared(merger, cell_of(node, row, merger->winner)),
                           references_as_declared(merger, cell_of(node, row, merger->loser)));
}

/* A list and its kept lists mean something only together, so they are one value. */
static void compare_rows(doc_merger *merger, const merge_node *node, const shape_plan *plan, row_outcome *outcomes)
{
    for (size_t i = 0; i < plan->row_count; i++)
        outcomes[i].changes.sides_agree = true;
    for (const field_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        three_way changes = compare_row(merger, node, row);
        row_outcome *group = &outcomes[row->group];
        group->changes.is_changed[OURS] |= changes.is_changed[OURS];
        group->changes.is_changed[THEIRS] |= changes.is_changed[THEIRS];
        group->changes.sides_agree &= changes.sides_agree;
        group->is_barred |= row_is_barred(merger, node, row);
    }
    for (size_t i = 0; i < plan->row_count; i++) {
        outcomes[i].changes = outcomes[plan->rows[i].group].changes;
        outcomes[i].is_barred = outcomes[plan->rows[i].group].is_barred;
    }
}

static bool fits_target(doc_merger *merger, const merge_node *node, const field_row *row, merge_side side)
{
    row_cell cell = cell_of(node, row, side);
    if (!row->fields[side] || cell.pair->is_same_type)
        return true;
    return convert_cell_to_target(merger, &cell) && targets_suit(merger, cell.values);
}

static bool merge_by_id(doc_merger *merger, const merge_node *node, const field_row *row, value_list *list)
{
    if (!references_merge(merger, node, row, list))
        return false;
    bool has_one_type = row->pairs[OURS].is_same_type && row->pairs[THEIRS].is_same_type;
    return has_one_type || targets_suit(merger, (side_values){OURS, &row->target, 1, list});
}

static const char *reason_for_both(const shape_plan *plan, const field_row *row)
{
    if (plan->is_past_base)
        return "both sides upgraded the object, and only its module can tell which of them edited this";
    if (!row->fields[BASE])
        return "the sides differ, and the base does not have it";
    if (!row->fields[OURS] || !row->fields[THEIRS])
        return "one side changed it, and the other no longer has the field";
    return "both sides changed it";
}

static void decide_row(doc_merger *merger, const merge_node *node, const shape_plan *plan, const field_row *row,
                       row_outcome *outcome)
{
    outcome->side = three_way_choose(outcome->changes, merger->winner);
    if (outcome->changes.sides_agree && row->fields[row->terms])
        outcome->side = row->terms;
    else if (three_way_conflicts(outcome->changes))
        outcome->conflict = reason_for_both(plan, row);
    else if (outcome->side == merger->loser && outcome->is_barred)
        outcome->conflict = BARRED_REASON;
    else if (!fits_target(merger, node, row, outcome->side))
        outcome->conflict = "one side changed its type, and the other gave it a value that does not fit";
    if (!outcome->conflict)
        return;
    outcome->side = merger->winner;
    outcome->is_merged_list = merge_by_id(merger, node, row, &outcome->list);
    if (outcome->is_merged_list)
        outcome->conflict = NULL;
    else
        outcome->keeps_type = !fits_target(merger, node, row, outcome->side);
}

static void list_conflicts(doc_merger *merger, const merge_node *node, const shape_plan *plan,
                           const row_outcome *outcomes)
{
    for (size_t i = 0; i < plan->row_count; i++) {
        if (!outcomes[i].conflict || (plan->rows[i].group != i && outcomes[plan->rows[i].group].conflict))
            continue;
        sheaf_conflict_kind kind = plan->is_past_base ? SHEAF_CONFLICT_VERSION : SHEAF_CONFLICT_VALUE;
        sheaf_conflict conflict = conflict_over(merger, node, kind, outcomes[i].conflict);
        conflict.name = plan->rows[i].target.name;
        conflict_set_fields(&conflict, plan->rows[i].fields);
        conflicts_add(merger->round_conflicts, conflict);
    }
}

/* ---- Putting the object together ---- */

/* The shape that the objects of a plan get from outcomes that are alike. */
typedef struct merged_shape {
    const shape_plan *plan;
    const uint8_t *traits;      /* for each row */
    sheaf_shape shape;          /* without fields if two have one name */
    const sheaf_field **fields; /* likewise; NULL for one that is absent */
} merged_shape;

enum {
    TRAIT_PRESENT = 1,
    TRAIT_UNSET = 2,
    TRAIT_KEEPS_TYPE = 4 /* the winner's */
};

static uint8_t traits_of(const field_row *row, const row_outcome *outcome)
{
    const sheaf_field *field = row->fields[outcome->side];
    if (!field)
        return 0;
    bool is_unset = field->unset && !outcome->is_merged_list;
    return (uint8_t)(TRAIT_PRESENT | (is_unset ? TRAIT_UNSET : 0) | (outcome->keeps_type ? TRAIT_KEEPS_TYPE : 0));
}

static bool is_merged_alike(const void *known, const void *wanted)
{
    const merged_shape *a = known, *b = wanted;
    return a->plan == b->plan && memcmp(a->traits, b->traits, a->plan->row_count) == 0;
}

static void arrange(doc_merger *merger, merged_shape *merged, sheaf_field *fields)
{
    const shape_plan *plan = merged->plan;
    size_t count = 0;
    for (size_t i = 0; i < plan->row_count; i++) {
        if (!merged->traits[i])
            continue;
        sheaf_field *field = &fields[count++];
        *field = plan->rows[i].target;
        field->unset = merged->traits[i] & TRAIT_UNSET;
        if (merged->traits[i] & TRAIT_KEEPS_TYPE) {
            field->type = plan->rows[i].fields[merger->winner]->type;
            field->notes = plan->rows[i].fields[merger->winner]->notes;
        }
    }
    merged->shape = plan->ancestry;
    if (!shape_arrange(&merged->shape, fields, count, NULL))
        return;
    for (size_t i = 0; i < plan->row_count; i++) {
        const sheaf_field *target = &plan->rows[i].target;
        for (size_t k = 0; merged->traits[i] && k < count; k++)
            if (fields[k].name == target->name && fields[k].owner == target->owner)
                merged->fields[i] = &fields[k];
    }
}

static const merged_shape *shape_for(doc_merger *merger, const shape_plan *plan, const row_outcome *outcomes)
{
    uint8_t *traits = arena_new(&merger->values, plan->row_count, 1);
    if (!traits)
        return NULL;
    for (size_t i = 0; i < plan->row_count; i++)
        traits[i] = traits_of(&plan->rows[i], &outcomes[i]);
    merged_shape wanted = {plan, .traits = traits};
    uint64_t key = hash_bytes((uintptr_t)plan, traits, plan->row_count);
    merged_shape *merged = hash_map_find(&merger->merged_shapes, key, is_merged_alike, &wanted);
    if (merged)
        return merged;
    wanted.traits = arena_copy(&merger->arena, traits, plan->row_count, 1);
    wanted.fields = arena_new(&merger->arena, plan->row_count, sizeof *wanted.fields);
    sheaf_field *fields = arena_new(&merger->arena, plan->row_count, sizeof *fields);
    merged = arena_copy(&merger->arena, &wanted, 1, sizeof wanted);
    if (merger->arena.failed ||
        !merger_got_memory(merger, hash_map_add(&merger->arena.allocator, &merger->merged_shapes, key, merged)))
        return NULL;
    arrange(merger, merged, fields);
    return merged;
}

static void fill_field(doc_merger *merger, const merge_node *node, const field_row *row, const row_outcome *outcome,
                       const sheaf_field *field, char *values)
{
    if (outcome->is_merged_list) {
        *field_list(field, values) = outcome->list;
        return;
    }
    row_cell cell = cell_of(node, row, outcome->side);
    /* Structs of one type may still lie otherwise in memory. */
    bool is_as_it_lies = outcome->keeps_type || (cell.pair->is_same_type && !field->type.items);
    if (is_as_it_lies || merger_got_memory(merger, values_convert_exactly(merger, &cell.values, cell.pair)))
        memcpy(values + field->offset, (const char *)cell.values.base + cell.values.fields->offset, field_size(field));
}

static bool merge_rows(doc_merger *merger, merge_node *node, const shape_plan *plan, row_outcome *outcomes)
{
    compare_rows(merger, node, plan, outcomes);
    for (size_t i = 0; i < plan->row_count; i++)
        decide_row(merger, node, plan, &plan->rows[i], &outcomes[i]);
    const merged_shape *merged = shape_for(merger, plan, outcomes);
    char *values = merged && merged->shape.fields ? arena_new(&merger->values, 1, merged->shape.size) : NULL;
    if (!values)
        return false;
    for (size_t i = 0; i < plan->row_count; i++)
        if (merged->fields[i])
            fill_field(merger, node, &plan->rows[i], &outcomes[i], merged->fields[i], values);
    list_conflicts(merger, node, plan, outcomes);
    node->merged = (stored_struct){&merged->shape, values};
    return true;
}

bool fields_merge(doc_merger *merger, merge_node *node, const shape_plan *plan)
{
    row_outcome *outcomes = memory_new(&merger->arena.allocator, plan->row_count, sizeof *outcomes);
    bool ok = merger_got_memory(merger, outcomes != NULL) && merge_rows(merger, node, plan, outcomes);
    memory_free(&merger->arena.allocator, outcomes);
    return ok;
}
