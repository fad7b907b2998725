/* A migration in which each chosen object, with its saved values, has its rule's class for its only destination. */
#include "base/error.h"
#include "catalog/report.h"
#include "object/edit/state.h"
#include "object/migrate/move.h"
#include "object/replace/replace_job.h"

static bool check_match(const shape_match *match, const sheaf_shape *stored, sheaf_error **error)
{
    if (!match->obstacle.kind && !match->raises)
        return true;
    buffer reason = {.allocator = &system_allocator};
    if (match->obstacle.kind)
        match_explain(match, &reason);
    else
        buffer_puts(&reason, "a class that both have needs its migration first; open or refresh the document with it");
    fail(error, SHEAF_ERROR_TYPE, "%s cannot become %s: %s", shape_class(stored)->name, shape_class(match->to)->name,
         buffer_text(&reason));
    buffer_free(&reason);
    return false;
}

static bool find_destination(replace_job *job, const replace_rule *rule, const sheaf_shape *stored,
                             move_destination *destination, sheaf_error **error)
{
    memory_arena *arena = &job->migration.arena;
    relabelled_shape relabelled;
    if (!replace_relabel(job, rule, stored, &relabelled, error))
        return false;
    const shape_match *known = shape_compare(arena, relabelled.stored, rule->cls->shape);
    const shape_match *declared = shape_compare(arena, relabelled.declared, rule->cls->shape);
    if (!known || !declared)
        return fail_memory(error);
    object_layout *layout;
    if (!check_match(known, stored, error) || !check_match(declared, stored, error) ||
        !layout_for_match(job->doc, rule->cls, declared, false, &layout, error))
        return false;
    if (!layout)
        return fail(error, SHEAF_ERROR_TYPE, "%s cannot take the fields of %s", sheaf_class_name(rule->cls),
                    shape_class(stored)->name);
    *destination = (move_destination){rule->cls, layout, known, .is_examined = true,
                                      .arrival = arrival_plan_new(arena, relabelled.stored, known, layout)};
    return destination->arrival || fail_memory(error);
}

static bool plan_move(replace_job *job, const view_set *views, uint32_t index, uint32_t owner, sheaf_error **error)
{
    doc_migration *migration = &job->migration;
    size_t rule = object_map_get(&job->rule_numbers, &job->doc->heap, move_source(migration, owner)) - 1;
    stored_view view = view_set_get(views, move_source(migration, index));
    destination_list *list = &migration->destinations[rule * views->variants.count + view.variant->index];
    migration->moves[index] = (object_move){list, view.values, .owner = owner};
    if (list->by_level)
        return true;
    *list = (destination_list){view.variant, view.variant->layout, view.variant->shape,
                               .by_level = arena_new(&migration->arena, 1, sizeof(move_destination))};
    if (!list->by_level)
        return fail_memory(error);
    return find_destination(job, &job->rules[rule], list->stored, list->by_level, error);
}

/* False when memory runs out. */
static bool add_saved_values(doc_migration *migration)
{
    for (const sheaf_state *state = migration->doc->states; state; state = state->next)
        for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++)
            if (object_set_position(&migration->sources, entry->object) &&
                !object_set_add(&migration->sources, entry->saved_values))
                return false;
    return true;
}

static bool plan_moves(replace_job *job, view_set *views, sheaf_error **error)
{
    doc_migration *migration = &job->migration;
    if (!view_set_add_document(views, true, error))
        return false;
    if (!add_saved_values(migration))
        return fail_memory(error);
    migration->moves = arena_new(&migration->arena, move_count(migration), sizeof(object_move));
    migration->destinations =
        arena_new(&migration->arena, job->rule_count * views->variants.count, sizeof(destination_list));
    if (migration->arena.failed)
        return fail_memory(error);
    for (uint32_t i = 0; i < move_count(migration); i++) {
        const void *source = move_source(migration, i);
        const void *object = layout_is_hidden(layout_of(source)) ? sheaf_doc_find(job->doc, sheaf_id(source)) : source;
        if (!plan_move(job, views, i, (uint32_t)object_set_position(&migration->sources, object) - 1, error))
            return false;
    }
    return true;
}

static bool move_all(replace_job *job, const sheaf_report *report, sheaf_error **error)
{
    if (!migration_move(&job->migration, false, error))
        return false;
    if (job->migration.has_demoted)
        return fail(error, SHEAF_ERROR_HOOK, "%s", report->classes->reason);
    return true;
}

bool replace_move(replace_job *job, sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    class_binding bound = {.report = report_new(NULL, 1)}; /* where a hook's refusal is noted */
    if (!bound.report)
        return fail_memory(error);
    view_set views = view_set_empty(job->doc);
    migration_job moving = {&views, .bound = &bound, .moved = moved, .context = context};
    job->migration.job = &moving;
    bool ok = plan_moves(job, &views, error) && replace_check(job, error) && move_all(job, bound.report, error);
    job->migration.job = NULL;
    view_set_clear(&views);
    sheaf_report_free(bound.report);
    return ok;
}
