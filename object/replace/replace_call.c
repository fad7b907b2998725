/* sheaf_replace, around the steps of replace_job.h: its arguments, the holders' hooks and the history. */
#include "base/arguments.h"
#include "base/text.h"
#include "object/document/object_writer.h"
#include "object/history/history_refresh.h"
#include "object/mirror/mirror.h"
#include "object/replace/replace_job.h"
#include "object/values/value_walk.h"

typedef struct replace_call {
    replace_job job;
    sheaf_moved_fn *moved;
    void *context;
    object_writer holders;
    id_vector reached_before;
    history_refresh history;
    bool has_history; /* that is to follow objects to another class */
} replace_call;

/* ---- The rules ---- */

static bool check_renamings(const char *words, sheaf_error **error)
{
    size_t length;
    for (const char *word; (word = words_next(&words, &length));) {
        const char *equals = memchr(word, '=', length);
        if (!equals || equals == word || equals == word + length - 1)
            return fail(error, SHEAF_ERROR_USAGE, "a renaming is old=new, and \"%.*s\" is not", (int)length, word);
    }
    return true;
}

static bool find_class(sheaf_doc *doc, const sheaf_entry *caller, replace_rule *rule, sheaf_error **error)
{
    const object_layout *layout = layout_of_class_named(doc, caller, rule->given.to, error);
    if (!layout)
        return false;
    rule->cls = layout->cls;
    const char *kind = NULL;
    if (layout->builtin)
        kind = "built in";
    else if (rule->cls->record.abstract)
        kind = "abstract";
    else if (rule->cls->transient)
        kind = "never saved";
    if (kind)
        return fail(error, SHEAF_ERROR_USAGE, "%s is %s, and so can replace nothing", sheaf_class_name(rule->cls),
                    kind);
    return true;
}

static bool complete_rule(sheaf_doc *doc, const sheaf_entry *caller, replace_rule *rule, sheaf_error **error)
{
    sheaf_replacement *given = &rule->given;
    given->renamed = given->renamed ? given->renamed : "";
    given->dropped = given->dropped ? given->dropped : "";
    if (!given->from && !given->objects)
        return fail(error, SHEAF_ERROR_USAGE, "a replacement needs `from` or `objects`");
    if (!given->to && (given->renamed[0] || given->dropped[0]))
        return fail(error, SHEAF_ERROR_USAGE, "fields are renamed or dropped, but no class is named to replace with");
    return check_renamings(given->renamed, error) && (!given->to || find_class(doc, caller, rule, error));
}

static bool read_rules(replace_job *job, const sheaf_entry *caller, const char *replacements, size_t size,
                       sheaf_error **error)
{
    job->rules = arena_new(&job->migration.arena, job->rule_count, sizeof *job->rules);
    if (!job->rules)
        return fail_memory(error);
    for (size_t i = 0; i < job->rule_count; i++) {
        replace_rule *rule = &job->rules[i];
        if (!read_sized_struct(&rule->given, sizeof rule->given, replacements + i * size, size, "sheaf_replacement",
                               error) ||
            !complete_rule(job->doc, caller, rule, error))
            return false;
    }
    return true;
}

/* ---- What the root reaches. These give false when memory runs out. ---- */

static bool add_strong_targets(void *reached, value_run *run)
{
    return run->field->type.weak || object_set_add_all(reached, run->targets, run->count);
}

static bool find_reached(replace_job *job)
{
    object_set *reached = &job->reached;
    object_set_free(reached);
    *reached = (object_set){.heap = &job->doc->heap};
    if (!object_set_add(reached, job->doc->root) || !object_set_add(reached, job->doc->lost_and_found))
        return false;
    for (size_t i = 0; i < reached->objects.count; i++) {
        const void *holder = reached->objects.items[i];
        if (!walk_held_references(layout_of(holder), holder, add_strong_targets, reached))
            return false;
    }
    return true;
}

static bool remember_reached(replace_call *call)
{
    if (!find_reached(&call->job))
        return false;
    EACH (object, call->job.reached.objects)
        if (!object_set_position(&call->job.removed, *object) &&
            !VECTOR_PUSH(doc_allocator(call->job.doc), call->reached_before, sheaf_id(*object)))
            return false;
    return true;
}

static bool note_unreached(replace_call *call)
{
    replace_job *job = &call->job;
    size_t *counts = arena_new(&job->migration.arena, job->doc->layouts.count, sizeof *counts);
    if (!counts || !find_reached(job))
        return false;
    EACH (id, call->reached_before) {
        const void *object = sheaf_doc_find(job->doc, *id);
        if (object && !object_set_position(&job->reached, object))
            counts[layout_of(object)->index]++;
    }
    for (size_t i = 0; i < job->doc->layouts.count; i++) {
        const char *name = shape_class(job->doc->layouts.items[i]->shape)->name;
        if (counts[i] > 0)
            findings_add_in_document(&job->findings, SHEAF_FINDING_LOST, name, 0,
                                     "the root no longer reaches %zu object%s of %s", counts[i],
                                     counts[i] == 1 ? "" : "s", name);
    }
    return true;
}

/* ---- Replacing ---- */

static bool refers_to_none(void *sources, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (object_set_position(sources, run->targets[i]))
            return false;
    return true;
}

/* A holder may keep the old addresses in its private state. The objects that move have theirs fetched likewise. */
static bool open_holders(replace_call *call, sheaf_error **error)
{
    object_set *sources = &call->job.migration.sources;
    EACH_DOC_OBJECT (object, call->job.doc) {
        bool moves = object_set_position(sources, object);
        if (!moves && walk_held_references(layout_of(object), object, refers_to_none, sources))
            continue;
        if (!object_writer_open(&call->holders, object, error))
            return false;
        if (moves)
            object_writer_forget(&call->holders, object);
    }
    return true;
}

static void tell_of_move(void *context, const void *old_object, void *new_object)
{
    replace_call *call = context;
    if (call->has_history)
        history_refresh_note_move(&call->history, old_object);
    if (call->moved)
        call->moved(call->context, old_object, new_object);
}

static bool replace_chosen(replace_call *call, sheaf_error **error)
{
    if (move_count(&call->job.migration) == 0)
        return true;
    /* The move has redirected the holders' members too, and its hooks may have changed them. */
    return open_holders(call, error) && replace_move(&call->job, tell_of_move, call, error) &&
           mirrors_fetch_all(call->job.doc, NULL, error) && object_writer_close_with_keepers(&call->holders, error);
}

static bool remove_chosen(const replace_call *call, sheaf_error **error)
{
    sheaf_doc *doc = call->job.doc;
    const object_vector *removed = &call->job.removed.objects;
    if (removed->count > 0 && !sheaf_detach(doc, removed->items, removed->count, error))
        return false;
    doc->hooks_running++; /* `moved` is held to the same rules as a hook */
    for (size_t i = 0; call->moved && i < removed->count; i++)
        call->moved(call->context, removed->items[i], NULL);
    doc->hooks_running--;
    return true;
}

static bool replace_and_remove(replace_call *call, sheaf_error **error)
{
    replace_job *job = &call->job;
    if (!object_writer_fetch_all(&call->holders, error) || !replace_choose(job, error))
        return false;
    if (move_count(&job->migration) == 0 && job->removed.objects.count == 0)
        return true;
    if (!remember_reached(call))
        return fail_memory(error);
    if (!replace_chosen(call, error) || !remove_chosen(call, error))
        return false;
    return note_unreached(call) || fail_memory(error);
}

/* No step can tell of an object's change of class. So undo ends, and the journal starts over at once. */
static bool replace_with_history(replace_call *call, sheaf_error **error)
{
    sheaf_history *history = call->job.doc->history;
    for (size_t i = 0; history && i < call->job.rule_count; i++)
        call->has_history |= call->job.rules[i].cls != NULL;
    if (!call->has_history)
        return replace_and_remove(call, error);
    if (!history_refresh_begin(&call->history, history, error))
        return false;
    bool ok = replace_and_remove(call, error), has_moved = call->history.has_moved;
    history_refresh_end(&call->history, REFRESH_MIGRATED);
    if (has_moved)
        history_record_everything(history);
    return ok;
}

static void end_call(replace_call *call)
{
    replace_job *job = &call->job;
    object_writer_free(&call->holders);
    memory_free(doc_allocator(job->doc), call->reached_before.items);
    object_set_free(&job->migration.sources);
    object_set_free(&job->removed);
    object_set_free(&job->reached);
    object_map_free(&job->rule_numbers, &job->doc->heap);
    arena_free(&job->migration.arena);
    findings_clear(&job->findings);
    doc_release_unused(job->doc);
}

sheaf_findings *sheaf_replace_for(const sheaf_entry *caller, sheaf_doc *doc, const sheaf_replacement *replacements,
                                  size_t count, size_t replacement_size, sheaf_moved_fn *moved, void *context,
                                  sheaf_error **error)
{
    if (!doc_check_not_in_hook(doc, "given replacements", error))
        return NULL;
    object_set empty = {.heap = &doc->heap};
    replace_call call = {.job = {doc, .rule_count = count, .removed = empty, .reached = empty,
                                 .migration = {doc, .arena.allocator = *doc_allocator(doc), .sources = empty}},
                         .moved = moved,
                         .context = context,
                         .holders = object_writer_begin(doc)};
    call.holders.is_lenient = true;
    bool ok = read_rules(&call.job, caller, (const char *)replacements, replacement_size, error) &&
              replace_with_history(&call, error);
    sheaf_findings *findings = ok ? findings_finish(&call.job.findings, error) : NULL;
    end_call(&call);
    return findings;
}
