/* Putting new objects in the place of old ones, all or none. The old are not changed until the end, except that
 * their references lead to the new for a while, for the sake of migrate hooks. */
#include "object/migrate/migration.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/edit/state.h"
#include "object/migrate/convert.h"
#include "object/values/class_hooks.h"

#include <string.h>

enum {
    PENDING = 256
};

typedef struct attempt {
    migration *work;
    object_map leaving;  /* old objects and stand-ins, with their move's index plus one */
    object_map arriving; /* new objects and stand-ins, likewise */
    VECTOR(uint32_t) refused;
    bool has_stand_ins;
    void **pending[PENDING]; /* references that are yet to be led forward */
    size_t pending_count;
} attempt;

static void *source(const attempt *trial, size_t index)
{
    return trial->work->sources.objects.items[index];
}

static bool is_record(const attempt *trial, size_t index)
{
    return trial->work->moves[index].leader != index;
}

/* Notes a hook's refusal, and passes any other failure on. */
static bool note_refusal(attempt *trial, size_t index, sheaf_error *cause, sheaf_error **error)
{
    if (sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
        return fail_with(error, cause);
    migration *work = trial->work;
    report_set(work->job->bound->report, work->moves[index].way->index, SHEAF_STATUS_FAILED, "%s",
               sheaf_error_message(cause));
    sheaf_error_free(cause);
    return VECTOR_PUSH(doc_allocator(work->doc), trial->refused, (uint32_t)index) || fail_memory(error);
}

static bool make_successor(attempt *trial, size_t index, sheaf_error **error)
{
    sheaf_doc *doc = trial->work->doc;
    move *each = &trial->work->moves[index];
    const rung *step = move_rung(trial->work, each);
    void *old = source(trial, index);
    void *made = slot_create(step->kind, sheaf_id(old), error);
    if (!made)
        return false;
    sheaf_error *cause = NULL;
    bool record = is_record(trial, index);
    if (!object_map_set(&trial->leaving, &doc->heap, record ? made : old, index + 1) ||
        !object_map_set(&trial->arriving, &doc->heap, made, index + 1))
        fail_memory(&cause);
    if (cause || !hooks_init(made, &cause)) {
        /* The slot may serve another object before this attempt is over. */
        object_map_set(&trial->leaving, &doc->heap, record ? made : old, 0);
        object_map_set(&trial->arriving, &doc->heap, made, 0);
        object_release(made);
        return note_refusal(trial, index, cause, error);
    }
    each->to = made;
    if (record) {
        object_layout *records = layout_for_records(step->kind, error);
        trial->has_stand_ins = true;
        if (!records || !(each->record = slot_create(records, sheaf_id(old), error)))
            return false;
    } else {
        ids_remove(doc, old);
        ids_add(doc, made);
    }
    return ((!step->known || convert_fields(doc, step->known, made, old)) &&
            (!step->moved_up || convert_fields(doc, step->moved_up, made, old)) &&
            convert_fields(doc, step->carried, made, old) && sheaf_set_user_data(made, sheaf_user_data(old), NULL)) ||
           fail_memory(error);
}

/* Each look-up misses the cache twice. In two short loops over many, the misses overlap. */
static void forward_pending(attempt *trial)
{
    const move *moves = trial->work->moves;
    uint32_t positions[PENDING];
    for (size_t i = 0; i < trial->pending_count; i++)
        positions[i] = object_map_get(&trial->leaving, &trial->work->doc->heap, *trial->pending[i]);
    for (size_t i = 0; i < trial->pending_count; i++)
        if (positions[i])
            *trial->pending[i] = moves[moves[positions[i] - 1].leader].to;
    trial->pending_count = 0;
}

static bool lead_forward(void *context, const reference_run *run)
{
    attempt *trial = context;
    for (size_t i = 0; i < run->count; i++) {
        trial->pending[trial->pending_count++] = &run->targets[i];
        if (trial->pending_count == PENDING)
            forward_pending(trial);
    }
    return true;
}

static bool lead_back(void *context, const reference_run *run)
{
    const attempt *trial = context;
    for (size_t i = 0; i < run->count; i++) {
        size_t position = object_map_get(&trial->arriving, &trial->work->doc->heap, run->targets[i]);
        if (!position)
            continue;
        /* Only a reference that a hook has just made can be of a type that the old object is not. */
        void *old = source(trial, trial->work->moves[position - 1].leader);
        bool fit = run->field->carried || shape_is_a(struct_shape(sheaf_class_of(old)), run->field->target);
        run->targets[i] = fit ? old : NULL;
    }
    return true;
}

static void redirect_roots(attempt *trial, reference_fn *lead)
{
    static const sheaf_field untyped = {.carried = true};
    sheaf_doc *doc = trial->work->doc;
    lead(trial, &(reference_run){.field = &untyped, .targets = &doc->root, .count = 1});
    for (size_t i = 0; i < doc->roots.capacity; i++)
        if (doc->roots.slots[i].value)
            lead(trial, &(reference_run){.field = &untyped, .targets = doc->roots.slots[i].value, .count = 1});
}

/* Nothing reads an old object again but a migrate hook. */
static bool is_done_with(const attempt *trial, const void *slot)
{
    size_t position = object_map_get(&trial->leaving, &trial->work->doc->heap, slot);
    const move *each = position ? &trial->work->moves[position - 1] : NULL;
    const shape_match *known = each ? move_rung(trial->work, each)->known : NULL;
    return each && each->to != slot && !(known && known->raises);
}

static void redirect_slot(attempt *trial, void *slot, reference_fn *lead)
{
    if (slot && !is_done_with(trial, slot))
        visit_references(layout_of(slot), slot, lead, trial);
}

static void redirect_everything(attempt *trial, reference_fn *lead)
{
    redirect_roots(trial, lead);
    EACH (kind, trial->work->doc->layouts)
        if ((*kind)->link_count > 0)
            EACH_OBJECT (slot, *kind)
                redirect_slot(trial, slot, lead);
}

static void redirect_forward(attempt *trial)
{
    const migration *work = trial->work;
    if (!work->job->objects)
        redirect_everything(trial, lead_forward);
    for (size_t i = 0; work->job->objects && i < work->sources.objects.count; i++) {
        redirect_slot(trial, source(trial, i), lead_forward);
        redirect_slot(trial, work->moves[i].to, lead_forward);
    }
    forward_pending(trial);
}

static bool run_hooks(attempt *trial, sheaf_error **error)
{
    const migration *work = trial->work;
    size_t count = work->sources.objects.count;
    for (size_t i = 0; work->job->fresh && i < count; i++)
        if (layout_of(source(trial, i))->operations)
            hooks_did_open(source(trial, i), NULL);
    for (size_t i = 0; i < count; i++) {
        const move *each = &work->moves[i];
        const shape_match *known = move_rung(work, each)->known;
        sheaf_error *cause = NULL;
        if (each->to && known && !hooks_migrate(each->to, source(trial, i), known->old_versions, &cause) &&
            !note_refusal(trial, i, cause, error))
            return false;
    }
    /* An object whose migration failed is not fit to be seen by any did_open. */
    for (size_t i = trial->refused.count ? count : 0; i < count; i++) {
        sheaf_error *cause = NULL;
        if (work->moves[i].to && !is_record(trial, i) && !hooks_did_open(work->moves[i].to, &cause) &&
            !note_refusal(trial, i, cause, error))
            return false;
    }
    return true;
}

static void turn_back(attempt *trial)
{
    const migration *work = trial->work;
    size_t count = work->sources.objects.count;
    for (size_t i = 0; i < count; i++)
        if (work->moves[i].to)
            hooks_finalize(work->moves[i].to);
    redirect_everything(trial, lead_back);
    for (size_t i = 0; i < count; i++) {
        move *each = &work->moves[i];
        if (each->record)
            object_release(each->record);
        if (each->to)
            object_release(each->to);
        if (each->to && !is_record(trial, i)) {
            ids_remove(work->doc, source(trial, i));
            ids_add(work->doc, source(trial, i));
        }
        each->to = each->record = NULL;
    }
}

static void renew_states(attempt *trial)
{
    const migration *work = trial->work;
    redirect_forward(trial); /* what a stand-in's hooks made may refer to it */
    for (sheaf_state *state = work->doc->states; state; state = state->next) {
        for (state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
            size_t position = object_set_position(&work->sources, entry->record);
            const move *each = position ? &work->moves[position - 1] : NULL;
            if (each && each->to)
                *entry = (state_entry){work->moves[each->leader].to,
                                       memcpy(each->record, each->to, layout_of(each->to)->slabs.stride)};
        }
    }
}

static void commit(attempt *trial)
{
    const migration *work = trial->work;
    const migration_job *job = work->job;
    size_t count = work->sources.objects.count;
    if (trial->has_stand_ins)
        renew_states(trial);
    for (size_t i = 0; i < count; i++) {
        void *old = source(trial, i), *made = work->moves[i].to;
        if (made && job->objects)
            job->objects[i] = made;
        if (made && job->moved && !is_record(trial, i))
            job->moved(job->context, old, made);
        /* Old code must not find new structs behind its pointers. */
        if (made && (layout_of(old)->hooks & HOOK_FINALIZE))
            visit_references(layout_of(old), old, lead_back, trial);
    }
    for (size_t i = 0; i < count; i++)
        if (work->moves[i].to)
            hooks_finalize(is_record(trial, i) ? work->moves[i].to : source(trial, i));
    for (size_t i = 0; i < count; i++) {
        if (work->moves[i].to && is_record(trial, i))
            object_release(work->moves[i].to);
        if (work->moves[i].to)
            object_release(source(trial, i));
    }
}

/* Sinks each object that was refused, once; or with `whole_routes`, all of its shape. */
static bool sink_refused(attempt *trial, bool whole_routes, sheaf_error **error)
{
    migration *work = trial->work;
    EACH (index, trial->refused) {
        work->moves[work->moves[*index].leader].waiting = true;
        work->moves[*index].way->refused |= whole_routes;
    }
    for (size_t i = 0; i < work->sources.objects.count; i++) {
        move *each = &work->moves[i];
        if ((each->waiting || (each->way->refused && !is_record(trial, i))) && !migration_sink(work, i, error))
            return false;
        each->waiting = false;
    }
    return true;
}

bool migration_move(migration *work, bool give_up_quickly, sheaf_error **error)
{
    sheaf_doc *doc = work->doc;
    attempt trial = {.work = work};
    doc->retiring = &trial.leaving;
    doc->hooks_running++;
    bool ok = true, any = false;
    for (size_t i = 0; ok && i < work->sources.objects.count; i++) {
        if (move_rung(work, &work->moves[i])->kind != work->moves[i].way->from) {
            ok = make_successor(&trial, i, error);
            any = true;
        }
    }
    if (ok && trial.refused.count == 0) {
        if (any)
            redirect_forward(&trial);
        ok = run_hooks(&trial, error);
    }
    if (ok && trial.refused.count == 0)
        commit(&trial);
    else
        turn_back(&trial);
    doc->hooks_running--;
    doc->retiring = NULL;
    ok = ok && (trial.refused.count == 0 || sink_refused(&trial, give_up_quickly, error));
    object_map_free(&trial.leaving, &doc->heap);
    object_map_free(&trial.arriving, &doc->heap);
    memory_free(doc_allocator(doc), trial.refused.items);
    return ok;
}
