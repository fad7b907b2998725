/* A history's life, its commits, and what it tells of its steps. */
#include "object/history.h"

#include "base/error.h"
#include "object/history/pass.h"

#define DEFAULT_MEMORY ((size_t)256 << 20)

static bool take_first_checkpoint(sheaf_history *history, sheaf_error **error)
{
    history_pass pass = pass_begin(history);
    bool ok = pass_run_hooks(&pass) ? pass_renew_checkpoint(&pass, error) : fail_memory(error);
    pass_end(&pass);
    return ok;
}

static void drop_checkpoint(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts) {
        for (object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next) {
            memory_free(doc_allocator(doc), slab->checkpoint);
            slab->checkpoint = NULL;
        }
    }
}

static bool check_can_start(const sheaf_doc *doc, sheaf_error **error)
{
    if (doc->history)
        return fail(error, SHEAF_ERROR_USAGE, "the document has a history already; sheaf_doc_history gives it");
    return doc_check_not_in_hook(doc, "given a history", error);
}

sheaf_history *history_start(sheaf_doc *doc, const sheaf_history_options *options, sheaf_error **error)
{
    if (!check_can_start(doc, error))
        return NULL;
    sheaf_history *history = memory_new(doc_allocator(doc), 1, sizeof *history);
    if (!history) {
        fail_memory(error);
        return NULL;
    }
    history->doc = doc;
    history->steps = (step_list){doc_allocator(doc), .most_steps = options->steps ? options->steps : SIZE_MAX,
                                 .most_memory = options->memory ? options->memory : DEFAULT_MEMORY};
    steps_take_new_position(&history->steps);
    history->differ = field_differ_begin(doc, doc, NULL);
    for (int side = 0; side < SIDES; side++)
        history->differ.encoders[side].has_tags = true;
    recording_init(&history->recording, history);
    if (!take_first_checkpoint(history, error)) {
        history_free(history);
        return NULL;
    }
    return doc->history = history;
}

void history_free(sheaf_history *history)
{
    if (!history)
        return;
    sheaf_doc *doc = history->doc;
    recording_release(&history->recording);
    drop_checkpoint(doc);
    steps_clear(&history->steps, SHEAF_HORIZON_START);
    field_differ_end(&history->differ);
    hash_map_free(doc_allocator(doc), &history->own_arrays);
    memory_free(doc_allocator(doc), history->observers.items);
    memory_free(doc_allocator(doc), history);
    doc->history = NULL;
}

sheaf_history *sheaf_doc_history(const sheaf_doc *doc)
{
    return doc->history;
}

sheaf_history *sheaf_history_of(const void *object)
{
    return object ? layout_of(object)->doc->history : NULL;
}

sheaf_doc *history_doc(const sheaf_history *history)
{
    return history->doc;
}

/* ---- Committing ---- */

static bool add_step(history_pass *pass, const char *label)
{
    sheaf_history *history = pass->history;
    bool is_partial = pass->problems.count > 0;
    bool joins = history->steps.done && (history->is_step_open || (history->is_step_partial && !is_partial));
    cursor records = cursor_over(&pass->records);
    if (records.left == 0) {
        history->is_step_partial &= is_partial;
        return true;
    }
    if (!(joins ? steps_add_to_last(&history->steps, records) : steps_add(&history->steps, label, records)))
        return false;
    history->is_step_open = history->group_depth > 0;
    history->is_step_partial = is_partial;
    return true;
}

/* Of the one that the pass has made or added to, if any. */
static const char *label_of_step(const history_pass *pass)
{
    return pass->records.size > 0 ? pass->history->steps.done->label : "";
}

/* `objects` is NULL for all. Refusals and flaws stay in the pass. */
static bool commit_quietly(history_pass *pass, const char *label, void *const *objects, size_t count,
                           sheaf_error **error)
{
    sheaf_history *history = pass->history;
    recording_begin(&history->recording);
    if (!(objects ? pass_over_objects(pass, objects, count, error) : pass_over_everything(pass, error)))
        return false;
    if (!add_step(pass, label)) {
        pass_take_back(pass);
        return fail_memory(error);
    }
    recording_end(&history->recording, label_of_step(pass), pass->records.size > 0);
    return true;
}

static bool commit(history_pass *pass, const char *label, void *const *objects, size_t count, sheaf_error **error)
{
    if (!commit_quietly(pass, label, objects, count, error))
        return false;
    observers_tell(pass->history,
                   (sheaf_event){SHEAF_EVENT_COMMIT, label_of_step(pass), .has_new_root = pass->has_new_root},
                   &pass->changed);
    return true;
}

static bool commit_and_report(sheaf_history *history, const char *label, void *const *objects, size_t count,
                              sheaf_error **error)
{
    if (!doc_check_not_in_hook(history->doc, "committed", error))
        return false;
    history_pass pass = pass_begin(history);
    bool ok = commit(&pass, label ? label : "", objects, count, error);
    if (ok)
        ok = flaw_list_end(&pass.problems, pass.has_refusal ? SHEAF_ERROR_HOOK : SHEAF_ERROR_USAGE,
                           "All else was committed.", error);
    pass_end(&pass);
    return ok;
}

bool sheaf_history_commit(sheaf_history *history, const char *label, sheaf_error **error)
{
    return commit_and_report(history, label, NULL, 0, error);
}

bool sheaf_history_commit_objects(sheaf_history *history, const char *label, void *const *objects, size_t count,
                                  sheaf_error **error)
{
    static void *const none[1];
    if (!doc_check_has_objects(history->doc, objects, count, error))
        return false;
    return commit_and_report(history, label, count > 0 ? objects : none, count, error);
}

bool history_commit_edits(sheaf_history *history, bool runs_hooks, sheaf_error **error)
{
    history_pass pass = pass_begin(history);
    pass.runs_hooks = runs_hooks;
    bool ok = commit(&pass, "", NULL, 0, error);
    pass_end(&pass);
    return ok;
}

/* What observers edit in answer joins the step that they heard of, so that one undo takes back both. They do not hear
 * of that, since they might answer for ever. */
bool history_commit_before_moving(sheaf_history *history, changed_fields *flawed, sheaf_error **error)
{
    history_pass pass = pass_begin(history);
    bool ok = commit(&pass, "", NULL, 0, error);
    if (ok && history->observers.count > 0 && (pass.changed.count > 0 || pass.has_new_root)) {
        history->is_step_open = pass.records.size > 0;
        pass_end(&pass);
        pass = pass_begin(history);
        ok = commit_quietly(&pass, "", NULL, 0, error);
    }
    history_close_step(history);
    *flawed = pass.flawed;
    pass.flawed = (changed_fields){0};
    pass_end(&pass);
    return ok;
}

bool history_has_edits(sheaf_history *history)
{
    if (history->doc->hooks_running > 0)
        return true;
    history_pass pass = pass_begin(history);
    pass.is_trial = true;
    bool has_edits = !pass_over_everything(&pass, NULL) || pass.records.size > 0 || pass.flawed.count > 0;
    pass_end(&pass);
    return has_edits;
}

bool history_is_busy(const sheaf_history *history)
{
    return !doc_check_not_in_hook(history->doc, "committed", NULL);
}

void history_close_step(sheaf_history *history)
{
    history->is_step_open = history->is_step_partial = false;
}

void sheaf_history_begin_group(sheaf_history *history)
{
    history->group_depth++;
}

void sheaf_history_end_group(sheaf_history *history)
{
    if (history->group_depth > 0 && --history->group_depth == 0)
        history->is_step_open = false;
}

/* ---- The steps ---- */

/* An observer's event has the label of a step, and a hook may be running in the middle of one. */
void sheaf_history_clear(sheaf_history *history)
{
    if (doc_check_not_in_hook(history->doc, "cleared", NULL))
        steps_clear(&history->steps, SHEAF_HORIZON_START);
}

uint64_t history_position(const sheaf_history *history)
{
    return history->steps.position;
}

size_t sheaf_history_undo_count(const sheaf_history *history)
{
    return history->steps.done_count;
}

size_t sheaf_history_redo_count(const sheaf_history *history)
{
    return history->steps.count - history->steps.done_count;
}

const char *sheaf_history_undo_label(const sheaf_history *history, size_t depth)
{
    const history_step *step = history->steps.done;
    for (; step && depth > 0; depth--)
        step = step->earlier;
    return step ? step->label : NULL;
}

const char *sheaf_history_redo_label(const sheaf_history *history, size_t depth)
{
    const history_step *step = step_to_redo(&history->steps);
    for (; step && depth > 0; depth--)
        step = step->later;
    return step ? step->label : NULL;
}

sheaf_horizon sheaf_history_horizon(const sheaf_history *history)
{
    return history->steps.horizon;
}

size_t sheaf_history_memory(const sheaf_history *history)
{
    return history->steps.memory;
}
