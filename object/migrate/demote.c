/* Sinking objects until every value fits and every typed reference points at a struct of its type. */
#include "object/migrate/migration.h"

#include "base/error.h"
#include "base/text.h"
#include "catalog/report.h"
#include "object/migrate/convert.h"

#include <inttypes.h>

/* An object with more references than this waits for the others, or a long chain would have it checked anew
 * for each link. */
enum {
    FEW_REFERENCES = 64
};

bool migration_sink(migration *work, size_t index, sheaf_error **error)
{
    move *leader = &work->moves[work->moves[index].leader];
    work->sunk = leader->way->has_sunk = true;
    return leader->level == 0 || route_descend(work, leader->way, &leader->level, error);
}

static bool hook_sees_to(const sheaf_class *cls, const field_match *pair)
{
    for (size_t i = 0; pair->migrated && i < cls->shape->level_count; i++)
        if (text_equal(cls->shape->levels[i].name, pair->to->owner))
            return cls->ancestry[i]->record.migrate != NULL;
    return false;
}

/* The index of the first field whose values do not fit, or the number of fields. */
static size_t unfit_value(const rung *step, const void *object)
{
    const shape_match *match = step->known;
    for (size_t i = 0; match->narrows && i < match->from->field_count; i++)
        if (!convert_fits(match, i, object) && !hook_sees_to(step->cls, &match->fields[i]))
            return i;
    return match->from->field_count;
}

static bool will_be_fit(migration *work, const sheaf_field *field, const void *target)
{
    const object_layout *kind = locate(&work->finder, target).kind;
    if (!kind || kind->index >= work->route_count || !work->routes[kind->index].from)
        return !kind || target_accepts(&work->cache, field, struct_shape(kind->cls));
    /* Mostly all objects of a route share their rung, and the target's own move need not be fetched. */
    const route *way = &work->routes[kind->index];
    size_t position = way->has_sunk ? object_set_position(&work->sources, target) : 0;
    const rung *step = position ? move_rung(work, &work->moves[position - 1]) : &way->rungs[way->start];
    return target_accepts(&work->cache, field, struct_shape(step->cls));
}

static const void *unfit_target(migration *work, const shape_match *match, const void *base, const sheaf_field **holder)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *pair = &match->fields[i];
        if (field->type < SHEAF_TYPE_REF || !pair->to || pair->fate == FIELD_INCOMPATIBLE ||
            (!field->items && !pair->to->target.name[0]))
            continue;
        list values = field_values(field, base);
        for (size_t k = 0; k < values.count; k++) {
            const void *target = field->items
                                     ? unfit_target(work, pair->items, values.items + k * field->items->size, holder)
                                     : ((void **)(void *)values.items)[k];
            if (target && (field->items || !will_be_fit(work, pair->to, target))) {
                *holder = field->items ? *holder : pair->to;
                return target;
            }
        }
    }
    return NULL;
}

/* Whether the object fits its rung. If not, the report says why. */
static bool fits(migration *work, size_t index)
{
    const void *object = work->sources.objects.items[index];
    const move *each = &work->moves[index];
    const rung *step = move_rung(work, each);
    if (!step->cls)
        return true;
    sheaf_report *report = work->job->bound->report;
    size_t unfit = unfit_value(step, object);
    if (unfit < step->known->from->field_count) {
        report_unfit_value(report, each->way->index, step->known, unfit, object);
        return false;
    }
    const sheaf_field *field = NULL;
    const void *target = unfit_target(work, step->known, object, &field);
    if (target)
        report_set(report, each->way->index, SHEAF_STATUS_INCOMPATIBLE,
                   "field %s of object %" PRIu64
                   " needs class %s, and the %s that it refers to is not available as such",
                   field->name, sheaf_id(object), field->target.name, sheaf_shape_name(sheaf_shape_of(target)));
    return !target;
}

static bool settle_one(migration *work, size_t index, sheaf_error **error)
{
    work->sunk = false;
    while (!fits(work, index))
        if (!migration_sink(work, index, error))
            return false;
    return true;
}

/* For each object, those to check again when it sinks: its holders, and the records of it. */
typedef struct dependents {
    const migration *work;
    size_t *ends; /* while `holders` is NULL, their numbers */
    uint32_t *holders;
    uint32_t holder;
    size_t added;
} dependents;

static void depend(dependents *graph, size_t index)
{
    if (graph->holders)
        graph->holders[graph->ends[index]] = graph->holder;
    graph->ends[index]++;
    graph->added++;
}

static bool depend_on_targets(void *context, const reference_run *run)
{
    dependents *graph = context;
    for (size_t i = 0; i < run->count; i++) {
        size_t position = object_set_position(&graph->work->sources, run->targets[i]);
        if (position)
            depend(graph, position - 1);
    }
    return true;
}

static void add_dependents(dependents *graph, bool *heavy)
{
    const migration *work = graph->work;
    for (graph->holder = 0; graph->holder < work->sources.objects.count; graph->holder++) {
        const void *object = work->sources.objects.items[graph->holder];
        size_t before = graph->added;
        visit_references(layout_of(object), object, depend_on_targets, graph);
        depend(graph, work->moves[graph->holder].leader);
        heavy[graph->holder] = graph->added - before > FEW_REFERENCES;
    }
}

static bool find_dependents(memory_arena *arena, dependents *graph, bool *heavy)
{
    size_t count = graph->work->sources.objects.count;
    if (!heavy || !(graph->ends = arena_new(arena, count, sizeof *graph->ends)))
        return false;
    add_dependents(graph, heavy);
    if (!(graph->holders = arena_new(arena, graph->added, sizeof *graph->holders)))
        return false;
    for (size_t i = 0, start = 0; i < count; i++) {
        size_t number = graph->ends[i];
        graph->ends[i] = start;
        start += number;
    }
    add_dependents(graph, heavy);
    return true;
}

/* One array holds two stacks: the light objects from its start, the heavy ones from its end. */
static bool spread(migration *work, memory_arena *arena, sheaf_error **error)
{
    size_t count = work->sources.objects.count, light = 0, heavy_start = count;
    bool *heavy = arena_new(arena, count, sizeof *heavy);
    uint32_t *waiting = arena_new(arena, count, sizeof *waiting);
    dependents graph = {.work = work};
    if (!waiting || !find_dependents(arena, &graph, heavy))
        return fail_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        waiting[heavy[i] ? --heavy_start : light++] = i;
        work->moves[i].waiting = true;
    }
    while (light > 0 || heavy_start < count) {
        size_t index = waiting[light > 0 ? --light : heavy_start++], leader = work->moves[index].leader;
        work->moves[index].waiting = false;
        if (!settle_one(work, index, error))
            return false;
        for (size_t i = leader ? graph.ends[leader - 1] : 0; work->sunk && i < graph.ends[leader]; i++) {
            uint32_t holder = graph.holders[i];
            if (!work->moves[holder].waiting)
                waiting[heavy[holder] ? --heavy_start : light++] = holder;
            work->moves[holder].waiting = true;
        }
    }
    return true;
}

bool migration_settle(migration *work, sheaf_error **error)
{
    if (!locator_make(&work->finder, &work->doc->heap))
        return fail_memory(error);
    size_t index = 0;
    while (index < work->sources.objects.count && fits(work, index))
        index++;
    memory_arena arena = {.allocator = *doc_allocator(work->doc)};
    bool ok = index == work->sources.objects.count || spread(work, &arena, error);
    arena_free(&arena);
    memory_free(doc_allocator(work->doc), work->finder.entries);
    work->sunk = false;
    return ok;
}
