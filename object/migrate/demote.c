#include "object/migrate/demote.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/migrate/destination.h"
#include "object/values/choices.h"
#include "object/values/convert.h"
#include "object/values/unfit_reference.h"
#include "object/values/value_walk.h"

#include <assert.h>

/* An object with more references than this is checked only when no other waits. Otherwise, if it held a long chain, it
 * would be checked anew for each link that is demoted. */
enum {
    FEW_REFERENCES = 64
};

bool migration_demote(doc_migration *migration, size_t index, sheaf_error **error)
{
    object_move *owner = move_owner(migration, index);
    owner->destinations->has_demoted = true;
    migration->has_demoted = true;
    if (owner->level == 0)
        return true;
    return destinations_step_down(migration, owner->destinations, &owner->level, error);
}

/* ---- Whether one object fits its destination ---- */

size_t first_unfit_field(sheaf_doc *doc, const shape_match *match, const void *values)
{
    if (!match->narrows)
        return match->from->field_count;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!match->fields[i].migrated && !convert_fits(doc, match, i, values))
            return i;
    return match->from->field_count;
}

/* NULL for an object that is not part of the job. Most layouts have one variant, and it is looked up once. */
static const view_variant *variant_of(const doc_migration *migration, const object_layout *layout, const void *object)
{
    const view_variant **sole =
        layout->index < migration->layout_count ? &migration->sole_variants[layout->index] : NULL;
    if (sole && *sole)
        return *sole;
    const view_variant *variant = view_set_get(migration->job->views, object).variant;
    if (sole && variant && !variant->is_listed)
        *sole = variant;
    return variant;
}

/* The class that an object of that layout will have after the migration, as things stand; or NULL. */
static const sheaf_class *future_class(const doc_migration *migration, const object_layout *layout, const void *object)
{
    const view_variant *variant = variant_of(migration, layout, object);
    if (!variant)
        return layout->cls;
    /* Mostly all objects of a variant have the best destination, and the object's own move need not be fetched. */
    const destination_list *destinations = &migration->destinations[variant->index];
    size_t position = destinations->has_demoted ? object_set_position(&migration->sources, object) : 0;
    if (position)
        return move_destination_of(migration, position - 1)->cls;
    return destinations->by_level[destinations->best_level].cls;
}

static bool target_will_fit(void *context, const sheaf_field *field, const void *target)
{
    doc_migration *migration = context;
    if (!target)
        return true;
    const object_layout *layout = locate(&migration->locator, target).layout;
    if (!layout)
        return true; /* the program's mistake, which a save will name */
    return target_accepts(&migration->accepted, field, struct_shape(future_class(migration, layout, target)));
}

/* If it does not fit, the report says why. */
static bool check_fits(doc_migration *migration, size_t index)
{
    const move_destination *destination = move_destination_of(migration, index);
    if (!destination->cls)
        return true;
    const void *object = move_source(migration, index);
    sheaf_report *report = migration->job->bound->report;
    size_t shape_index = migration->moves[index].destinations->shape_index;
    const void *values = migration->moves[index].stored_values;
    size_t unfit_field = first_unfit_field(migration->doc, destination->known, values);
    if (unfit_field < destination->known->from->field_count) {
        report_unfit_value(report, shape_index, destination->known, unfit_field, sheaf_id(object));
        return false;
    }
    unfit_reference unfit = first_unfit_reference(destination->known, values, target_will_fit, migration);
    if (!unfit.target)
        return true;
    const view_variant *target = variant_of(migration, layout_of(unfit.target), unfit.target);
    report_unfit_reference(report, shape_index, unfit.field, sheaf_id(object),
                           sheaf_shape_name(sheaf_shape_of(unfit.target)),
                           target ? migration->destinations[target->index].shape_index : SIZE_MAX);
    return false;
}

/* Afterwards `has_demoted` tells whether it had to be. */
static bool demote_until_fit(doc_migration *migration, size_t index, sheaf_error **error)
{
    migration->has_demoted = false;
    while (!check_fits(migration, index)) {
        if (choices_lacked_memory(migration->doc))
            return fail_memory(error);
        if (!migration_demote(migration, index, error))
            return false;
    }
    return true;
}

/* ---- Who is affected by a demotion ---- */

/* For each move, those to check again when it is demoted: its own, its object's holders' and its saved values'. The
 * graph is made in two passes, of which the first only counts. */
typedef struct dependent_graph {
    const doc_migration *migration;
    uint32_t *dependents; /* those of each move, one move after the other; NULL in the first pass */
    size_t *ends;         /* where each move's end; in the first pass, how many they are */
    bool *has_many_references;
    uint32_t current; /* the move that is being added as a dependent */
    size_t added;     /* dependents so far, in both passes */
} dependent_graph;

static void add_dependent_of(dependent_graph *graph, size_t index)
{
    if (graph->dependents)
        graph->dependents[graph->ends[index]] = graph->current;
    graph->ends[index]++;
    graph->added++;
}

static bool add_dependent_of_targets(void *context, value_run *run)
{
    dependent_graph *graph = context;
    for (size_t i = 0; i < run->count; i++) {
        size_t position = object_set_position(&graph->migration->sources, run->targets[i]);
        if (position)
            add_dependent_of(graph, position - 1);
    }
    return true;
}

static void add_dependents(dependent_graph *graph)
{
    const doc_migration *migration = graph->migration;
    for (uint32_t i = 0; i < move_count(migration); i++) {
        const void *source = move_source(migration, i);
        size_t before = graph->added;
        graph->current = i;
        walk_held_references(layout_of(source), source, add_dependent_of_targets, graph);
        add_dependent_of(graph, migration->moves[i].owner);
        graph->has_many_references[i] = graph->added - before > FEW_REFERENCES;
    }
}

static bool make_graph(memory_arena *arena, const doc_migration *migration, dependent_graph *graph)
{
    size_t count = move_count(migration);
    *graph = (dependent_graph){.migration = migration};
    graph->ends = arena_new(arena, count, sizeof *graph->ends);
    graph->has_many_references = arena_new(arena, count, sizeof *graph->has_many_references);
    if (!graph->ends || !graph->has_many_references)
        return false;
    add_dependents(graph);
    graph->dependents = arena_new(arena, graph->added, sizeof *graph->dependents);
    if (!graph->dependents)
        return false;
    /* Each move's dependents are to start where those of the one before it will end. */
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        size_t dependent_count = graph->ends[i];
        graph->ends[i] = start;
        start += dependent_count;
    }
    add_dependents(graph);
    return true;
}

/* The moves that wait to be checked, as two stacks in one array: those with few references from its start, and the
 * others from its end. */
typedef struct pending_moves {
    uint32_t *indices;
    size_t capacity, few_count, many_count;
} pending_moves;

static void push_pending(pending_moves *pending, const dependent_graph *graph, uint32_t index)
{
    object_move *move = &graph->migration->moves[index];
    if (move->is_pending)
        return;
    assert(pending->few_count + pending->many_count < pending->capacity);
    move->is_pending = true;
    if (graph->has_many_references[index])
        pending->indices[pending->capacity - ++pending->many_count] = index;
    else
        pending->indices[pending->few_count++] = index;
}

static size_t pop_pending(pending_moves *pending, const doc_migration *migration)
{
    size_t index;
    if (pending->few_count > 0)
        index = pending->indices[--pending->few_count];
    else
        index = pending->indices[pending->capacity - pending->many_count--];
    migration->moves[index].is_pending = false;
    return index;
}

static bool demote_with_dependents(doc_migration *migration, memory_arena *arena, sheaf_error **error)
{
    size_t count = move_count(migration);
    pending_moves pending = {arena_new(arena, count, sizeof *pending.indices), .capacity = count};
    if (!pending.indices)
        return fail_memory(error);
    dependent_graph graph;
    if (!make_graph(arena, migration, &graph))
        return fail_memory(error);
    for (uint32_t i = 0; i < count; i++)
        push_pending(&pending, &graph, i);
    while (pending.few_count + pending.many_count > 0) {
        size_t index = pop_pending(&pending, migration);
        if (!demote_until_fit(migration, index, error))
            return false;
        if (!migration->has_demoted)
            continue;
        size_t owner = migration->moves[index].owner;
        for (size_t i = owner > 0 ? graph.ends[owner - 1] : 0; i < graph.ends[owner]; i++)
            push_pending(&pending, &graph, graph.dependents[i]);
    }
    return true;
}

static bool check_all_fit(doc_migration *migration)
{
    for (size_t i = 0; i < move_count(migration); i++) {
        move_look_ahead(migration, i);
        if (!check_fits(migration, i))
            return false;
    }
    return true;
}

bool migration_demote_unfit(doc_migration *migration, sheaf_error **error)
{
    if (!locator_make(&migration->locator, &migration->doc->heap))
        return fail_memory(error);
    bool ok = true;
    /* Mostly all do, and the graph is not needed. */
    if (!check_all_fit(migration)) {
        memory_arena arena = {.allocator = *doc_allocator(migration->doc)};
        ok = demote_with_dependents(migration, &arena, error);
        arena_free(&arena);
    }
    locator_free(&migration->locator);
    migration->has_demoted = false;
    return ok;
}
