#include "object/migrate_hooks/migrate_hooks.h"

#include "base/error.h"
#include "base/stable_hash.h"
#include "catalog/report.h"
#include "object/document/class_hooks.h"
#include "object/migrate_hooks/hook_isolation.h"
#include "object/mirror/mirror.h"
#include "object/stored/baseline.h"
#include "object/values/convert.h"

#include <sheaf/value.h>

#include <inttypes.h>
#include <stdlib.h>

typedef struct hook_runner {
    migrate_run *run;
    doc_migration *migration;
    VECTOR(uint32_t) order;
    const void **pristine; /* by the place in `order`; NULL for what needs no isolation */
    hook_isolation isolation;
    size_t made_count; /* the document's made ids that have been seen to */
    memory_arena arena;
} hook_runner;

static uint64_t seed_of(const void *object, const char *hook)
{
    return stable_hash_text(object_id(object), hook);
}

void derive_ids_for_object(const void *object, const char *hook)
{
    ids_derive_from(layout_of(object)->doc, seed_of(object, hook) | 1);
}

void derive_ids_for(const doc_migration *migration, size_t index, const char *hook)
{
    uint64_t seed = seed_of(move_source(migration, index), hook);
    if (move_is_of_saved_values(migration, index))
        seed = stable_hash_bytes(seed, &index, sizeof index);
    ids_derive_from(migration->doc, seed | 1);
}

const void *sheaf_old_object(const void *object)
{
    const sheaf_doc *doc = sheaf_doc_of(object);
    if (!doc || !doc->old_objects)
        return NULL;
    return doc->old_objects->find(doc->old_objects->context, object);
}

/* ---- One object's hooks ---- */

static bool refuse_as_incompatible(const doc_migration *migration, size_t index, const char *reason,
                                   sheaf_error **cause)
{
    report_set(migration->job->bound->report, migration->moves[index].destinations->shape_index,
               SHEAF_STATUS_INCOMPATIBLE, "%s", reason);
    return fail(cause, SHEAF_ERROR_HOOK, "%s", reason);
}

static bool refuse_two_hooks(hook_runner *runner, size_t index, const field_match *pair, sheaf_error **cause)
{
    const char *reason =
        arena_printf(&runner->arena,
                     "field %s has moved from %s to %s, and the migrate hooks of both change it, in an order that is "
                     "not known; open and save the document with a release that lies between the two changes",
                     pair->to->name, pair->declarer->name, pair->to->owner);
    return refuse_as_incompatible(runner->migration, index, reason, cause);
}

static bool run_levels(hook_runner *runner, size_t index, hook_watch *watch, sheaf_error **cause)
{
    const doc_migration *migration = runner->migration;
    const shape_match *match = watch->match;
    void *object = migration->moves[index].replacement;
    for (size_t i = 0; i < match->to->level_count; i++) {
        if (!level_is_raised(match, i))
            continue;
        derive_ids_for(migration, index, match->to->levels[i].name);
        hook_watch_enter(watch, i);
        if (!hooks_migrate(object, i, move_source(migration, index), match->levels[i].old_version, cause))
            return false;
        const field_match *pair = hook_watch_changed_twice(watch, object);
        if (pair)
            return refuse_two_hooks(runner, index, pair, cause);
    }
    return true;
}

static bool run_hooks_of(hook_runner *runner, size_t index, sheaf_error **cause)
{
    const doc_migration *migration = runner->migration;
    const object_move *move = &migration->moves[index];
    hook_watch *watch = move_destination_of(migration, index)->watch;
    hook_watch_begin(watch, move_source(migration, index), move->stored_values, move->replacement);
    migration->doc->watch = &watch->fields;
    bool ok = run_levels(runner, index, watch, cause);
    migration->doc->watch = NULL;
    size_t overlooked = ok ? hook_watch_overlooked(watch, move->replacement) : SIZE_MAX;
    if (overlooked == SIZE_MAX)
        return ok;
    report_unfit_value(migration->job->bound->report, move->destinations->shape_index, watch->match, overlooked,
                       sheaf_id(move_source(migration, index)));
    return fail(cause, SHEAF_ERROR_HOOK, "no migrate hook sees to field %s",
                watch->match->from->fields[overlooked].name);
}

/* ---- Keeping results from the other hooks ---- */

static bool keep_pristine(hook_runner *runner)
{
    const doc_migration *migration = runner->migration;
    runner->pristine = arena_new(&runner->arena, runner->order.count, sizeof *runner->pristine);
    if (!runner->pristine)
        return false;
    if (runner->order.count < 2)
        return true;
    size_t count = 0, size = 0;
    for (; count < runner->order.count && !move_is_of_saved_values(migration, runner->order.items[count]); count++)
        size += isolation_pristine_size(migration->moves[runner->order.items[count]].replacement);
    if (!isolation_reserve(&runner->isolation, count, size))
        return false;
    for (size_t i = 0; i < count; i++)
        runner->pristine[i] =
            isolation_keep_pristine(&runner->isolation, migration->moves[runner->order.items[i]].replacement);
    return true;
}

static bool release_result(hook_runner *runner, const withheld_result *withheld, sheaf_error **cause)
{
    if (!mirrors_fetch(withheld->object, cause))
        return false;
    release_outcome outcome = isolation_release(withheld);
    if (!mirrors_deliver(withheld->object, cause))
        return false;
    if (outcome == RESULT_RELEASED)
        return true;
    if (outcome == RESULT_NO_MEMORY)
        return fail_memory(cause);
    const char *reason = arena_printf(&runner->arena,
                                      "field %s of object %" PRIu64 " is changed by its own migrate hook and by "
                                      "another object's, so the result would depend on their order; its module has "
                                      "to leave it to one of them",
                                      withheld->field->name, sheaf_id(withheld->object));
    return refuse_as_incompatible(runner->migration, withheld->index, reason, cause);
}

static bool release_results(hook_runner *runner, sheaf_error **error)
{
    bool ok = true;
    EACH (withheld, runner->isolation.withheld) {
        sheaf_error *cause = NULL;
        if (!release_result(runner, withheld, &cause))
            ok &= runner->run->refuse(runner->run->context, withheld->index, cause, error);
    }
    return ok;
}

/* ---- All of them ---- */

static bool migrate_isolated(hook_runner *runner, size_t index, const void *pristine, memory_arena *scratch,
                             sheaf_error **cause)
{
    isolated_object isolated = {index, runner->migration->moves[index].replacement, .pristine = pristine};
    if (!isolation_begin(&isolated, scratch))
        return fail_memory(cause);
    if (!run_hooks_of(runner, index, cause))
        return false;
    if (!isolation_end(&runner->isolation, &isolated))
        return fail_memory(cause);
    return mirrors_deliver(isolated.object, cause);
}

static bool migrate_one(hook_runner *runner, size_t place, memory_arena *scratch, sheaf_error **error)
{
    size_t index = runner->order.items[place];
    const void *pristine = runner->pristine[place];
    sheaf_error *cause = NULL;
    if (!mirrors_fetch(runner->migration->moves[index].replacement, error))
        return false;
    if (pristine ? migrate_isolated(runner, index, pristine, scratch, &cause) : run_hooks_of(runner, index, &cause))
        return true;
    return runner->run->refuse(runner->run->context, index, cause, error);
}

static bool note_made_objects(hook_runner *runner, size_t index)
{
    const id_vector *ids = runner->migration->doc->ids.made;
    while (runner->made_count < ids->count) {
        made_object made = {ids->items[runner->made_count++], index};
        if (!VECTOR_PUSH(&runner->arena.allocator, runner->run->made, made))
            return false;
    }
    return true;
}

static bool migrate_in_order(hook_runner *runner, sheaf_error **error)
{
    enum {
        SCRATCH_LIMIT = 1 << 16
    };
    memory_arena scratch = {.allocator = runner->arena.allocator};
    bool ok = true;
    for (size_t i = 0; ok && i < runner->order.count; i++) {
        ok = migrate_one(runner, i, &scratch, error);
        if (ok && !note_made_objects(runner, runner->order.items[i]))
            ok = fail_memory(error);
        if (scratch.total > SCRATCH_LIMIT)
            arena_free(&scratch);
    }
    arena_free(&scratch);
    return ok;
}

static const char *stored_class_name(const doc_migration *migration, uint32_t index)
{
    return shape_class(move_destination_of(migration, index)->known->from)->name;
}

/* The objects by what every form keeps, and so that neighbours in memory follow each other; then the stand-ins. */
static int by_class_and_id(const void *first, const void *second, void *context)
{
    const doc_migration *migration = context;
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    int order = move_is_of_saved_values(migration, a) - move_is_of_saved_values(migration, b);
    if (order == 0 && migration->moves[a].destinations != migration->moves[b].destinations)
        order = strcmp(stored_class_name(migration, a), stored_class_name(migration, b));
    if (order != 0)
        return order;
    uint64_t a_id = object_id(move_source(migration, a)), b_id = object_id(move_source(migration, b));
    return (a_id > b_id) - (a_id < b_id);
}

static bool list_in_order(hook_runner *runner)
{
    doc_migration *migration = runner->migration;
    bool is_sorted = true;
    for (uint32_t i = 0; i < move_count(migration); i++) {
        const shape_match *known = move_destination_of(migration, i)->known;
        if (!migration->moves[i].replacement || !known || !known->raises)
            continue;
        if (is_sorted && runner->order.count > 0)
            is_sorted = by_class_and_id(&runner->order.items[runner->order.count - 1], &i, migration) <= 0;
        if (!VECTOR_PUSH(&runner->arena.allocator, runner->order, i))
            return false;
    }
    if (!is_sorted)
        qsort_r(runner->order.items, runner->order.count, sizeof *runner->order.items, by_class_and_id, migration);
    return true;
}

bool migrate_hooks_run(migrate_run *run, sheaf_error **error)
{
    sheaf_doc *doc = run->migration->doc;
    hook_runner runner = {run, run->migration, .isolation.arena.allocator = *doc_allocator(doc),
                          .made_count = doc->ids.made->count, .arena.allocator = *doc_allocator(doc)};
    bool ok = list_in_order(&runner) && keep_pristine(&runner);
    ok = ok ? migrate_in_order(&runner, error) : fail_memory(error);
    if (ok)
        ok = release_results(&runner, error);
    for (size_t i = 0; ok && i < runner.order.count; i++)
        baselines_follow_hooks(run->migration->moves[runner.order.items[i]].replacement);
    memory_free(doc_allocator(doc), runner.order.items);
    isolation_free(&runner.isolation);
    arena_free(&runner.arena);
    return ok;
}

bool migrate_run_open_made(const migrate_run *run, sheaf_error **error)
{
    sheaf_doc *doc = run->migration->doc;
    EACH (made, run->made) {
        void *object = sheaf_doc_find(doc, made->id);
        ids_derive_from(doc, made->id);
        sheaf_error *cause = NULL;
        if (object && !hooks_did_open(object, &cause) && !run->refuse(run->context, made->maker, cause, error))
            return false;
    }
    return true;
}
