/* 1. Each source that changes its layout gets a replacement, with init run and the values converted.
 * 2. References are redirected to the replacements. So are those of the old objects that a migrate hook will read.
 * 3. The migrate hooks run, and then did_open.
 * 4. If none refused, the old objects are finalized and freed. Otherwise the replacements are, and every reference is
 *    directed back.
 *
 * Hooks run only on objects. So saved values are replaced by a *stand-in*: an object that the program cannot find,
 * whose values are saved in the end, and which then goes. */
#include "object/migrate/move.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/document/class_hooks.h"
#include "object/document/lifetime.h"
#include "object/edit/state.h"
#include "object/migrate/demote.h"
#include "object/migrate/partly_set.h"
#include "object/migrate_hooks/migrate_hooks.h"
#include "object/mirror/managed_walk.h"
#include "object/mirror/mirror.h"
#include "object/stored/baseline.h"
#include "object/values/value_walk.h"

#include <assert.h>
#include <string.h>

enum {
    BACKLOG = 256
};

typedef struct move_attempt {
    doc_migration *migration;
    /* Both give the index of a slot's move, plus one. */
    object_map outgoing;      /* for what goes if the attempt succeeds: the old objects, and the stand-ins */
    object_map incoming;      /* for the replacements, stand-ins included */
    VECTOR(uint32_t) refused; /* the moves for which a hook has refused */
    id_vector made;           /* what the hooks have made */
    bool has_replacements, has_stand_ins;
    object_vector unfinished; /* replacements whose init has failed */
    void **successors;        /* for each move, its owner's replacement; denser than the moves, for redirecting */
} move_attempt;

/* Takes `cause`. Notes a hook's refusal, and fails for anything else. */
static bool note_refusal(void *context, size_t index, sheaf_error *cause, sheaf_error **error)
{
    move_attempt *attempt = context;
    if (sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
        return fail_with(error, cause);
    const doc_migration *migration = attempt->migration;
    report_set(migration->job->bound->report, migration->moves[index].destinations->shape_index, SHEAF_STATUS_FAILED,
               "%s", sheaf_error_message(cause));
    sheaf_error_free(cause);
    if (!VECTOR_PUSH(doc_allocator(migration->doc), attempt->refused, (uint32_t)index))
        return fail_memory(error);
    return true;
}

/* ---- Making the replacements ---- */

/* Enters a move into the attempt's maps, or with a `position` of 0 takes it out. False when memory runs out. */
static bool set_position(move_attempt *attempt, size_t index, const void *replacement, size_t position)
{
    const doc_migration *migration = attempt->migration;
    const doc_heap *heap = &migration->doc->heap;
    const void *outgoing = move_is_of_saved_values(migration, index) ? replacement : move_source(migration, index);
    if (!object_map_set(&attempt->outgoing, heap, outgoing, position))
        return false;
    return object_map_set(&attempt->incoming, heap, replacement, position);
}

static bool init_replacement(move_attempt *attempt, size_t index, void *replacement, sheaf_error **error)
{
    if (!set_position(attempt, index, replacement, index + 1))
        return fail_memory(error);
    if (layout_of(replacement)->hooks & HOOK_INIT)
        derive_ids_for(attempt->migration, index, ".init");
    return hooks_init(replacement, error);
}

/* The slot is taken now, since nothing may fail once the hooks have all agreed. */
static bool reserve_saved_values(object_move *move, sheaf_error **error)
{
    object_layout *layout = layout_for_saved_values(layout_of(move->replacement), error);
    if (!layout)
        return false;
    move->new_saved_values = slot_create(layout, sheaf_id(move->replacement), error);
    return move->new_saved_values != NULL;
}

/* Frees a replacement that is not to be, and gives its id back to the old object. */
static void release_replacement(const doc_migration *migration, size_t index, void *replacement)
{
    if (!move_is_of_saved_values(migration, index))
        ids_index_replace(migration->doc, replacement, move_source(migration, index));
    slot_release(replacement);
}

/* Its init may have linked it to others. So it stays, hidden, until the attempt is rolled back: one search of the
 * document then serves for all. */
static void put_aside(move_attempt *attempt, size_t index, void *replacement)
{
    const doc_migration *migration = attempt->migration;
    sheaf_doc *doc = migration->doc;
    set_position(attempt, index, replacement, 0);
    if (!move_is_of_saved_values(migration, index))
        ids_index_replace(doc, replacement, move_source(migration, index));
    if (object_map_set(&attempt->outgoing, &doc->heap, replacement, index + 1) &&
        VECTOR_PUSH(doc_allocator(doc), attempt->unfinished, replacement))
        return;
    object_map_set(&attempt->outgoing, &doc->heap, replacement, 0);
    slots_discard(doc, &replacement, 1);
}

/* After a refusal of init, it succeeds without a replacement. */
static bool make_replacement(move_attempt *attempt, size_t index, sheaf_error **error)
{
    const doc_migration *migration = attempt->migration;
    sheaf_doc *doc = migration->doc;
    const move_destination *destination = move_destination_of(migration, index);
    void *source = move_source(migration, index);
    void *replacement = slot_create(destination->layout, sheaf_id(source), error);
    if (!replacement)
        return false;
    sheaf_error *cause = NULL;
    if (!init_replacement(attempt, index, replacement, &cause)) {
        put_aside(attempt, index, replacement);
        return note_refusal(attempt, index, cause, error);
    }
    migration->moves[index].replacement = replacement;
    if (move_is_of_saved_values(migration, index)) {
        attempt->has_stand_ins = true;
        if (!reserve_saved_values(&migration->moves[index], error))
            return false;
    } else {
        ids_index_replace(doc, source, replacement);
    }
    if (!arrival_fill(destination->arrival, replacement, migration->moves[index].stored_values) ||
        !sheaf_set_user_data(replacement, sheaf_user_data(source), NULL))
        return fail_memory(error);
    return mirrors_deliver(replacement, error);
}

static bool make_replacements(move_attempt *attempt, sheaf_error **error)
{
    const doc_migration *migration = attempt->migration;
    for (size_t i = 0; i < move_count(migration); i++) {
        if (move_destination_of(migration, i)->layout == migration->moves[i].destinations->from)
            continue;
        attempt->has_replacements = true;
        move_look_ahead(migration, i);
        if (!make_replacement(attempt, i, error))
            return false;
    }
    return true;
}

/* Otherwise restoring an older state would swap what init made for the object, and with it any later edits. */
static bool share_defaults_with_stand_ins(const doc_migration *migration)
{
    for (size_t i = 0; i < move_count(migration); i++) {
        void *stand_in = migration->moves[i].replacement;
        if (!stand_in || !move_is_of_saved_values(migration, i))
            continue;
        const arrival_plan *arrival = move_destination_of(migration, i)->arrival;
        if (!arrival_share_defaults(arrival, stand_in, move_owner(migration, i)->replacement) ||
            !mirrors_deliver(stand_in, NULL))
            return false;
    }
    return true;
}

static void take_baselines(const doc_migration *migration)
{
    for (size_t i = 0; i < move_count(migration); i++)
        if (migration->moves[i].replacement && move_destination_of(migration, i)->layout->translation)
            baselines_take(migration->moves[i].replacement);
}

/* ---- Redirecting references ---- */

/* References that are yet to be redirected to replacements. Each thread has its own. */
typedef struct redirect_backlog {
    const move_attempt *attempt;
    size_t count;
    void **references[BACKLOG];
} redirect_backlog;

/* Each look-up misses the cache twice. In two short loops over many, the misses overlap. */
static void work_off(redirect_backlog *backlog)
{
    const move_attempt *attempt = backlog->attempt;
    uint32_t positions[BACKLOG];
    for (size_t i = 0; i < backlog->count; i++)
        positions[i] = object_map_get(&attempt->outgoing, &attempt->migration->doc->heap, *backlog->references[i]);
    for (size_t i = 0; i < backlog->count; i++)
        if (positions[i])
            *backlog->references[i] = attempt->successors[positions[i] - 1];
    backlog->count = 0;
}

/* It takes effect only with work_off. */
static bool point_at_replacements(void *context, value_run *run)
{
    redirect_backlog *backlog = context;
    for (size_t i = 0; i < run->count; i++) {
        backlog->references[backlog->count++] = &run->targets[i];
        if (backlog->count == BACKLOG)
            work_off(backlog);
    }
    return true;
}

static bool point_at_old_objects(void *context, value_run *run)
{
    const move_attempt *attempt = context;
    const doc_migration *migration = attempt->migration;
    for (size_t i = 0; i < run->count; i++) {
        size_t position = object_map_get(&attempt->incoming, &migration->doc->heap, run->targets[i]);
        if (!position)
            continue;
        /* Only a reference that a hook has just made can be of a type that the old object is not. */
        void *old = move_source(migration, migration->moves[position - 1].owner);
        bool fits = run->field->carried || shape_is_a(struct_shape(sheaf_class_of(old)), run->field->type.target);
        run->targets[i] = fits ? old : NULL;
    }
    return true;
}

static void redirect_roots(sheaf_doc *doc, value_fn *redirect, void *context)
{
    static const sheaf_field untyped = {.carried = true};
    redirect(context, &(value_run){.field = &untyped, .targets = &doc->root, .count = 1});
    redirect(context, &(value_run){.field = &untyped, .targets = &doc->lost_and_found, .count = 1});
    for (size_t i = 0; i < doc->registered_roots.capacity; i++) {
        void **variable = doc->registered_roots.slots[i].value;
        if (variable)
            redirect(context, &(value_run){.field = &untyped, .targets = variable, .count = 1});
    }
}

/* Only a migrate hook reads an old object once it has a replacement, and one runs only where a version has risen. */
static bool is_no_longer_read(const move_attempt *attempt, const void *slot)
{
    const doc_migration *migration = attempt->migration;
    size_t position = migration->raises ? 0 : object_map_get(&attempt->outgoing, &migration->doc->heap, slot);
    return position && migration->moves[position - 1].replacement != slot;
}

static bool redirect_slot(void *context, void *slot)
{
    redirect_backlog *backlog = context;
    if (!is_no_longer_read(backlog->attempt, slot))
        rewrite_references(layout_of(slot), slot, point_at_replacements, backlog);
    return true;
}

/* On either thread. It leaves the objects with managed members to the caller's, since their modules' code has to run.
 */
static size_t redirect_slab(void *context, const object_slab *slab, size_t slot)
{
    if (slab->layout->reference_field_count == 0)
        return slab->used;
    if (slab->layout->hooks & HOOK_MIRRORS) {
        while (slot < slab->used && !slab_has_object(slab, slot))
            slot++;
        return slot;
    }
    redirect_backlog backlog = {.attempt = ((const redirect_backlog *)context)->attempt};
    for (; slot < slab->used; slot++) {
        search_look_ahead_for_references(slab, slot);
        if (slab_has_object(slab, slot))
            redirect_slot(&backlog, slab_object(slab, slot));
    }
    work_off(&backlog);
    return slab->used;
}

/* Nothing else refers to the objects that a job lists. */
static void redirect_listed(redirect_backlog *backlog)
{
    const doc_migration *migration = backlog->attempt->migration;
    for (size_t i = 0; i < move_count(migration); i++) {
        redirect_slot(backlog, move_source(migration, i));
        void *replacement = migration->moves[i].replacement;
        if (replacement)
            rewrite_held_references(layout_of(replacement), replacement, point_at_replacements, backlog);
    }
}

static void redirect_to_replacements(const move_attempt *attempt)
{
    sheaf_doc *doc = attempt->migration->doc;
    redirect_backlog backlog = {.attempt = attempt};
    if (attempt->migration->job->objects) {
        redirect_listed(&backlog);
    } else {
        redirect_roots(doc, point_at_replacements, &backlog);
        objects_search(doc, &(object_search){redirect_slab, redirect_slot, &backlog});
    }
    work_off(&backlog);
}

static void redirect_to_old_objects(move_attempt *attempt)
{
    sheaf_doc *doc = attempt->migration->doc;
    redirect_roots(doc, point_at_old_objects, attempt);
    EACH (layout, doc->layouts)
        if ((*layout)->reference_field_count > 0)
            EACH_OBJECT (slot, *layout)
                if (!is_no_longer_read(attempt, slot))
                    rewrite_references(*layout, slot, point_at_old_objects, attempt);
}

/* False when memory runs out. */
static bool list_successors(move_attempt *attempt)
{
    const doc_migration *migration = attempt->migration;
    attempt->successors = memory_raw(doc_allocator(migration->doc), move_count(migration), sizeof(void *));
    for (size_t i = 0; attempt->successors && i < move_count(migration); i++)
        attempt->successors[i] = move_owner(migration, i)->replacement;
    return attempt->successors != NULL;
}

/* ---- Running the hooks ---- */

/* Objects of built-in classes never move, and the others' hooks are to find them in working order. */
static void open_builtin_objects(const doc_migration *migration)
{
    for (size_t i = 0; i < move_count(migration); i++)
        if (layout_of(move_source(migration, i))->builtin)
            hooks_did_open(move_source(migration, i), NULL);
}

static bool run_did_open_hooks(move_attempt *attempt, const migrate_run *run, sheaf_error **error)
{
    const doc_migration *migration = attempt->migration;
    if (!migrate_run_open_made(run, error))
        return false;
    for (size_t i = 0; !migration->job->leaves_unopened && i < move_count(migration); i++) {
        void *replacement = migration->moves[i].replacement;
        if (!replacement || move_is_of_saved_values(migration, i) || !(layout_of(replacement)->hooks & HOOK_DID_OPEN))
            continue;
        derive_ids_for(migration, i, ".did_open");
        sheaf_error *cause = NULL;
        if (!hooks_did_open(replacement, &cause) && !note_refusal(attempt, i, cause, error))
            return false;
    }
    return true;
}

static void note_partial_edits(const doc_migration *migration)
{
    for (size_t i = 0; migration->has_partly_set && i < move_count(migration); i++) {
        const object_move *move = &migration->moves[i];
        const shape_match *known = move_destination_of(migration, i)->known;
        if (move->replacement && known && move->destinations->variant->has_partly_set)
            partly_set_note_edits(move->destinations->variant, known, move->stored_values, move->replacement);
    }
}

static const void *find_old_object(void *context, const void *object)
{
    const move_attempt *attempt = context;
    size_t position = object_map_get(&attempt->incoming, &attempt->migration->doc->heap, object);
    return position ? move_source(attempt->migration, position - 1) : object;
}

static bool run_hooks(move_attempt *attempt, sheaf_error **error)
{
    sheaf_doc *doc = attempt->migration->doc;
    migrate_run run = {attempt->migration, note_refusal, .context = attempt};
    doc->old_objects = &(old_objects){find_old_object, attempt};
    bool ok = !attempt->migration->raises || migrate_hooks_run(&run, error);
    doc->old_objects = NULL;
    note_partial_edits(attempt->migration);
    if (ok && attempt->refused.count == 0)
        ok = run_did_open_hooks(attempt, &run, error);
    memory_free(doc_allocator(doc), run.made.items);
    return ok;
}

/* Steps 1 to 3. After a stage in which a hook has refused it stops, and succeeds: an object that is half made is not
 * fit to be seen by the hooks of the next. */
static bool try_replacements(move_attempt *attempt, sheaf_error **error)
{
    if (!make_replacements(attempt, error))
        return false;
    if (attempt->refused.count > 0)
        return true;
    if (attempt->has_stand_ins && !share_defaults_with_stand_ins(attempt->migration))
        return fail_memory(error);
    if (attempt->has_replacements) {
        if (!list_successors(attempt))
            return fail_memory(error);
        redirect_to_replacements(attempt);
        take_baselines(attempt->migration);
    }
    if (attempt->migration->job->objects_are_new)
        open_builtin_objects(attempt->migration);
    return run_hooks(attempt, error);
}

/* ---- Ending the attempt ---- */

static void discard_replacement(const doc_migration *migration, size_t index)
{
    object_move *move = &migration->moves[index];
    if (!move->replacement)
        return;
    if (move->new_saved_values)
        slot_release(move->new_saved_values);
    release_replacement(migration, index, move->replacement);
    move->replacement = NULL;
    move->new_saved_values = NULL;
}

static void roll_back(move_attempt *attempt)
{
    const doc_migration *migration = attempt->migration;
    for (size_t i = 0; i < move_count(migration); i++)
        if (migration->moves[i].replacement)
            hooks_finalize(migration->moves[i].replacement);
    redirect_to_old_objects(attempt);
    for (size_t i = 0; i < move_count(migration); i++)
        discard_replacement(migration, i);
    slots_discard(migration->doc, attempt->unfinished.items, attempt->unfinished.count);
    /* A hook may have put these anywhere, so they are left to a collection. The next attempt needs their ids. */
    EACH (id, attempt->made)
        ids_give_up(migration->doc, *id);
}

static void update_state_entry(const doc_migration *migration, state_entry *entry)
{
    size_t position = object_set_position(&migration->sources, entry->saved_values);
    if (!position)
        return;
    const object_move *move = &migration->moves[position - 1];
    if (!move->replacement)
        return;
    memcpy(move->new_saved_values, move->replacement, layout_of(move->replacement)->slabs.stride);
    *entry = (state_entry){move_owner(migration, position - 1)->replacement, move->new_saved_values};
    assert(layout_of(entry->saved_values)->original == layout_of(entry->object));
}

static void update_states(move_attempt *attempt)
{
    redirect_to_replacements(attempt); /* what a stand-in's hooks made may refer to the stand-in */
    for (sheaf_state *state = attempt->migration->doc->states; state; state = state->next)
        for (size_t i = 0; i < state->count; i++)
            update_state_entry(attempt->migration, &state->entries[i]);
}

/* Tells the job of a source that has a replacement, and makes the source ready to be finalized. */
static void hand_over(move_attempt *attempt, size_t index)
{
    const doc_migration *migration = attempt->migration;
    const migration_job *job = migration->job;
    void *old = move_source(migration, index), *replacement = migration->moves[index].replacement;
    if (job->objects)
        job->objects[index] = replacement;
    if (job->moved && !move_is_of_saved_values(migration, index))
        job->moved(job->context, old, replacement);
    /* Old code must not find new structs behind its pointers. */
    if (layout_of(old)->hooks & HOOK_FINALIZE)
        rewrite_references(layout_of(old), old, point_at_old_objects, attempt);
}

static void commit(move_attempt *attempt)
{
    const doc_migration *migration = attempt->migration;
    const object_move *moves = migration->moves;
    size_t count = move_count(migration);
    if (attempt->has_stand_ins)
        update_states(attempt);
    for (size_t i = 0; i < count; i++)
        if (moves[i].replacement)
            hand_over(attempt, i);
    for (size_t i = 0; i < count; i++)
        if (moves[i].replacement)
            hooks_finalize(move_is_of_saved_values(migration, i) ? moves[i].replacement : move_source(migration, i));
    for (size_t i = 0; i < count; i++) {
        if (!moves[i].replacement)
            continue;
        if (move_is_of_saved_values(migration, i))
            slot_release(moves[i].replacement);
        slot_release(move_source(migration, i));
    }
}

/* Each is demoted once, however many of its hooks and its stand-ins' have refused. */
static bool demote_refused(const move_attempt *attempt, bool demotes_whole_layouts, sheaf_error **error)
{
    doc_migration *migration = attempt->migration;
    EACH (index, attempt->refused) {
        move_owner(migration, *index)->is_pending = true;
        if (demotes_whole_layouts)
            migration->moves[*index].destinations->demotes_all = true;
    }
    for (size_t i = 0; i < move_count(migration); i++) {
        object_move *move = &migration->moves[i];
        bool goes_with_layout = move->destinations->demotes_all && !move_is_of_saved_values(migration, i);
        if (!move->is_pending && !goes_with_layout)
            continue;
        move->is_pending = false;
        if (!migration_demote(migration, i, error))
            return false;
    }
    return true;
}

bool migration_move(doc_migration *migration, bool demotes_whole_layouts, sheaf_error **error)
{
    sheaf_doc *doc = migration->doc;
    move_attempt attempt = {.migration = migration};
    assert(!doc->being_replaced);
    doc->being_replaced = &attempt.outgoing;
    doc->hooks_running++; /* the job's `moved` is held to the same rules as a hook */
    doc->ids.made = &attempt.made;
    bool ok = try_replacements(&attempt, error);
    doc->ids.made = NULL;
    ids_derive_from(doc, 0);
    if (ok && attempt.refused.count == 0)
        commit(&attempt);
    else
        roll_back(&attempt);
    doc->hooks_running--;
    doc->being_replaced = NULL;
    if (ok && attempt.refused.count > 0)
        ok = demote_refused(&attempt, demotes_whole_layouts, error);
    object_map_free(&attempt.outgoing, &doc->heap);
    object_map_free(&attempt.incoming, &doc->heap);
    memory_free(doc_allocator(doc), attempt.refused.items);
    memory_free(doc_allocator(doc), attempt.made.items);
    memory_free(doc_allocator(doc), attempt.successors);
    memory_free(doc_allocator(doc), attempt.unfinished.items);
    return ok;
}
