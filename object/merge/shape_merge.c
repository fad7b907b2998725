/* Fields pair up as they would when a document is opened (catalog/match.h), with the later shape in the place of the
 * class. No hook is at hand, so a value is only ever compared with one that has had the same migrations. */
#include "object/merge/shape_merge.h"

#include "base/text.h"

#include <sheaf/catalog.h>

/* ---- Which shapes can be compared ---- */

static bool has_same_meaning(const sheaf_field *field, const field_match *pair)
{
    if (pair->is_ambiguous)
        return false;
    if (!pair->to)
        return true;
    if (pair->has_moved && (field->version || field->behind[0]))
        return false;
    return field->version == pair->to->version && text_equal(field->behind, pair->to->behind);
}

/* A class that has come into the ancestry may have brought migrations along. */
static bool is_without_migration(const shape_match *match)
{
    for (size_t i = 0; i < match->to->level_count; i++) {
        const shape_level *from = match->levels[i].from;
        if (match->to->levels[i].version != (from ? from->version : 1))
            return false;
    }
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!has_same_meaning(&match->from->fields[i], &match->fields[i]))
            return false;
    return true;
}

static bool are_of_one_class(const sheaf_shape *a, const sheaf_shape *b)
{
    return levels_correspond(shape_class(a), shape_class(b));
}

static bool have_one_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    if (!a || a->level_count != b->level_count)
        return false;
    for (size_t i = 0; i < a->level_count; i++)
        if (!class_key_equal(level_key(&a->levels[i]), level_key(&b->levels[i])))
            return false;
    return true;
}

static int release_order(const shape_level *a, const shape_level *b)
{
    return sheaf_version_compare(a->provider.version, b->provider.version);
}

static merge_side newer_side(const shape_plan *plan)
{
    const sheaf_shape *base = plan->shapes[BASE], *ours = plan->shapes[OURS], *theirs = plan->shapes[THEIRS];
    if (!ours || !theirs)
        return ours ? OURS : THEIRS;
    int order = release_order(shape_class(ours), shape_class(theirs));
    for (size_t i = 0; order == 0 && i < MIN(ours->level_count, theirs->level_count); i++)
        order = release_order(&ours->levels[i], &theirs->levels[i]);
    if (order != 0)
        return order > 0 ? OURS : THEIRS;
    return base && shape_order(base, ours) == 0 ? THEIRS : OURS;
}

static bool has_shapes(const void *plan, const void *shapes)
{
    return memcmp(((const shape_plan *)plan)->shapes, shapes, sizeof((const shape_plan *)plan)->shapes) == 0;
}

shape_plan *plan_of_shapes(doc_merger *merger, const sheaf_shape *base, const sheaf_shape *ours,
                           const sheaf_shape *theirs)
{
    const sheaf_shape *shapes[MERGE_SIDES] = {base, ours, theirs};
    if (merger->last_plan && has_shapes(merger->last_plan, shapes))
        return merger->last_plan;
    uint64_t key = hash_bytes(0, shapes, sizeof shapes);
    shape_plan *plan = hash_map_find(&merger->plans, key, has_shapes, shapes);
    if (plan)
        return merger->last_plan = plan;
    plan = arena_copy(&merger->arena, &(shape_plan){.shapes = {base, ours, theirs}}, 1, sizeof *plan);
    if (!plan || !merger_got_memory(merger, hash_map_add(&merger->arena.allocator, &merger->plans, key, plan)))
        return NULL;
    for (merge_side a = BASE; a < MERGE_SIDES; a++)
        for (merge_side b = BASE; b < MERGE_SIDES; b++)
            plan->is_same[a][b] = shapes[a] && shapes[b] && shape_same(shapes[a], shapes[b]);
    plan->newer = newer_side(plan);
    plan->hints_differ = ours && theirs && shape_order(ours, theirs) != 0;
    return plan;
}

/* ---- Rows ---- */

typedef struct row_planner {
    memory_arena *arena;
    shape_plan *plan;
    merge_side lead, follower;        /* the result has the lead's ancestry */
    const shape_match *to_lead;       /* from the follower */
    field_row **rows_of[MERGE_SIDES]; /* by the index of each field */
} row_planner;

static field_row **row_of(const row_planner *planner, merge_side side, const sheaf_field *field)
{
    return &planner->rows_of[side][field - planner->plan->shapes[side]->fields];
}

static void put_in_row(const row_planner *planner, field_row *row, merge_side side, const sheaf_field *field)
{
    row->fields[side] = field;
    if (field)
        *row_of(planner, side, field) = row;
}

static field_row *next_row(shape_plan *plan)
{
    return &plan->rows[plan->row_count++];
}

static void add_rows_of_base(const row_planner *planner)
{
    shape_plan *plan = planner->plan;
    const sheaf_shape *base = plan->shapes[BASE];
    const shape_match *ours = shape_compare(planner->arena, base, plan->shapes[OURS]);
    const shape_match *theirs = shape_compare(planner->arena, base, plan->shapes[THEIRS]);
    if (!ours || !theirs)
        return;
    plan->is_past_base = !are_of_one_class(base, ours->to) || !are_of_one_class(base, theirs->to) ||
                         !is_without_migration(ours) || !is_without_migration(theirs);
    for (size_t i = 0; !plan->is_past_base && i < base->field_count; i++) {
        if (!ours->fields[i].to && !theirs->fields[i].to)
            continue;
        field_row *row = next_row(plan);
        row->fields[BASE] = &base->fields[i];
        put_in_row(planner, row, OURS, ours->fields[i].to);
        put_in_row(planner, row, THEIRS, theirs->fields[i].to);
    }
}

/* False if the sides pair their fields otherwise with each other than by way of the base. */
static bool add_other_rows(const row_planner *planner)
{
    const shape_match *match = planner->to_lead;
    for (const sheaf_field *field = match->to->fields; field < match->to->fields + match->to->field_count; field++)
        if (!*row_of(planner, planner->lead, field))
            put_in_row(planner, next_row(planner->plan), planner->lead, field);
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i], *partner = match->fields[i].to;
        field_row *own = *row_of(planner, planner->follower, field);
        field_row *shared = partner ? *row_of(planner, planner->lead, partner) : NULL;
        if (shared && shared != own && (own || shared->fields[planner->follower]))
            return false;
        if (!own)
            put_in_row(planner, shared ? shared : next_row(planner->plan), planner->follower, field);
    }
    return true;
}

static bool follower_has_later_release(const row_planner *planner, const shape_level *of_lead)
{
    const shape_level *other = planner->to_lead->levels[level_index_in(planner->to_lead, of_lead)].from;
    return other && class_key_equal(level_key(other), level_key(of_lead)) && release_order(other, of_lead) > 0;
}

static bool are_in_same_terms(const sheaf_field *a, const sheaf_field *b)
{
    return a && text_equal(a->name, b->name) && text_equal(a->owner, b->owner) && type_same(&a->type, &b->type);
}

/* The side that has changed them, or else the one with the later release. */
static merge_side side_for_terms(const row_planner *planner, const field_row *row)
{
    const sheaf_field *of_lead = row->fields[planner->lead], *of_follower = row->fields[planner->follower];
    if (!of_lead || !of_follower)
        return of_lead ? planner->lead : planner->follower;
    bool lead_keeps = are_in_same_terms(row->fields[BASE], of_lead);
    if (lead_keeps != are_in_same_terms(row->fields[BASE], of_follower))
        return lead_keeps ? planner->follower : planner->lead;
    const shape_level *owner = shape_owner(planner->to_lead->to, of_lead);
    return owner && follower_has_later_release(planner, owner) ? planner->follower : planner->lead;
}

static void choose_target(const row_planner *planner, field_row *row)
{
    row->terms = side_for_terms(planner, row);
    row->target = *row->fields[row->terms];
    row->target.offset = 0;
    if (row->terms == planner->follower) {
        const shape_match *match = planner->to_lead;
        const shape_level *declarer = match->fields[row->fields[row->terms] - match->from->fields].declarer;
        if (declarer)
            row->target.owner = declarer->name;
    }
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (row->fields[side])
            pair_two_fields(planner->arena, row->fields[side], &row->target, &row->pairs[side]);
}

static size_t group_of(const shape_plan *plan, size_t index)
{
    const field_row *kept = &plan->rows[index];
    const sheaf_field *field = kept->fields[kept->terms];
    size_t length = strcspn(field->name, KEPT_LIST_MARK);
    for (size_t i = 0; field_is_kept_list(field) && i < plan->row_count; i++) {
        const sheaf_field *list = plan->rows[i].fields[kept->terms];
        if (list && text_equal(list->owner, field->owner) && word_equal(field->name, length, list->name))
            return i;
    }
    return index;
}

static void merge_levels(const row_planner *planner)
{
    const sheaf_shape *lead = planner->to_lead->to;
    shape_level *levels = arena_copy(planner->arena, lead->levels, lead->level_count, sizeof *levels);
    for (size_t i = 0; levels && i < lead->level_count; i++)
        if (follower_has_later_release(planner, &lead->levels[i]))
            levels[i] = *planner->to_lead->levels[i].from;
    planner->plan->ancestry = (sheaf_shape){.levels = levels, .level_count = lead->level_count};
}

static void plan_rows(row_planner *planner)
{
    shape_plan *plan = planner->plan;
    for (merge_side side = OURS; side < MERGE_SIDES; side++)
        planner->rows_of[side] = arena_new(planner->arena, plan->shapes[side]->field_count, sizeof(field_row *));
    plan->rows = arena_new(planner->arena, plan->shapes[OURS]->field_count + plan->shapes[THEIRS]->field_count,
                           sizeof *plan->rows);
    if (plan->shapes[BASE] && !planner->arena->failed)
        add_rows_of_base(planner);
    if (planner->arena->failed || !add_other_rows(planner))
        return;
    merge_levels(planner);
    for (size_t i = 0; i < plan->row_count; i++) {
        choose_target(planner, &plan->rows[i]);
        plan->rows[i].group = group_of(plan, i);
    }
    plan->can_merge = true;
}

bool plan_complete(doc_merger *merger, shape_plan *plan)
{
    if (plan->is_complete)
        return !merger->arena.failed;
    plan->is_complete = true;
    plan->trouble = SHEAF_CONFLICT_CLASS;
    const sheaf_shape *base = plan->shapes[BASE], *ours = plan->shapes[OURS], *theirs = plan->shapes[THEIRS];
    if (!are_of_one_class(ours, theirs))
        return true;
    row_planner planner = {&merger->arena, plan, .lead = plan->newer};
    if (!have_one_ancestry(ours, theirs))
        planner.lead = have_one_ancestry(base, ours) ? THEIRS : OURS;
    planner.follower = other_side(planner.lead);
    planner.to_lead = shape_compare(&merger->arena, plan->shapes[planner.follower], plan->shapes[planner.lead]);
    if (!planner.to_lead)
        return false;
    if (!is_without_migration(planner.to_lead))
        plan->trouble = SHEAF_CONFLICT_VERSION;
    else if (have_one_ancestry(ours, theirs) || have_one_ancestry(base, plan->shapes[planner.follower]))
        plan_rows(&planner);
    return !merger->arena.failed;
}
