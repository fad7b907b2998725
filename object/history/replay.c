#include "object/replay.h"

#include "base/error.h"
#include "object/changes/change_record.h"
#include "object/document/doc.h"
#include "object/history/list_guard.h"

enum {
    WHOLE_OBJECT /* in the place of a field's name; with the id 0, it is the root */
};

struct step_replay {
    sheaf_doc *doc;
    apply_options options;
    change_applier *applier;
    hash_map strayed; /* by field_key: what is not as the steps have it */
    buffer scratch;
    bool lacks_memory;
};

static bool has_strayed(const step_replay *replay, uint64_t id, uint64_t name)
{
    return hash_map_get(&replay->strayed, field_key(id, name)) != NULL;
}

static void note_strayed(step_replay *replay, uint64_t id, uint64_t name)
{
    if (!has_strayed(replay, id, name))
        replay->lacks_memory |=
            !hash_map_add(doc_allocator(replay->doc), &replay->strayed, field_key(id, name), replay);
}

static void pass_over(void *context, const change_misfit *misfit)
{
    step_replay *replay = context;
    note_strayed(replay, misfit->id, misfit->field ? field_name_number(misfit->field) : WHOLE_OBJECT);
    replay->options.pass_over(replay->options.context, misfit);
}

step_replay *replay_new(sheaf_doc *doc, const apply_options *options, sheaf_error **error)
{
    step_replay *replay = memory_new(doc_allocator(doc), 1, sizeof *replay);
    if (!replay) {
        fail_memory(error);
        return NULL;
    }
    *replay = (step_replay){doc, *options, .scratch.allocator = doc_allocator(doc)};
    apply_options own = *options;
    own.pass_over = pass_over;
    own.context = replay;
    replay->applier = applier_new(doc, &own, error);
    if (replay->applier)
        return replay;
    memory_free(doc_allocator(doc), replay);
    return NULL;
}

/* The applier finds out by itself if the object or the field is not there. */
static void check_guard(step_replay *replay, value_encoder *encoder, list_guard guard)
{
    const void *object = sheaf_doc_find(replay->doc, guard.id);
    const object_layout *layout = object ? layout_of(object) : NULL;
    bool is_there = false;
    for (size_t i = 0; layout && i < layout->shape->field_count; i++) {
        if (field_name_number(&layout->shape->fields[i]) != guard.name)
            continue;
        if (field_checksum(encoder, &replay->scratch, &layout->fields[i], object) == guard.checksum)
            return;
        is_there = true;
    }
    if (is_there)
        note_strayed(replay, guard.id, guard.name);
}

static void check_guards(step_replay *replay, cursor guards)
{
    value_encoder encoder = {.search = flaw_search_begin(replay->doc)};
    list_guard guard;
    while (guards.left >= sizeof guard) {
        memcpy(&guard, cursor_take(&guards, sizeof guard), sizeof guard);
        check_guard(replay, &encoder, guard);
    }
    flaw_search_end(&encoder.search);
}

/* A damaged record is left for the applier to refuse. */
static bool holds_back(step_replay *replay, const sheaf_changes *changes, const change_record *record)
{
    change_misfit misfit = {.why = "has other values than the change is for"};
    if (record->kind == RECORD_OF_OBJECT)
        return false; /* it has all the old values */
    if (record->kind == RECORD_OF_FIELD) {
        if (record->shape == 0 || record->shape > changes->shapes.count)
            return false;
        misfit.id = record->id;
        misfit.shape = changes->shapes.items[record->shape - 1];
        if (record->route.fields[0] >= misfit.shape->field_count)
            return false;
        misfit.field = &misfit.shape->fields[record->route.fields[0]];
    }
    if (!has_strayed(replay, misfit.id, WHOLE_OBJECT) &&
        !(misfit.field && has_strayed(replay, misfit.id, field_name_number(misfit.field))))
        return false;
    replay->options.pass_over(replay->options.context, &misfit);
    return true;
}

static bool apply_warily(step_replay *replay, const sheaf_changes *changes, cursor guards, sheaf_error **error)
{
    check_guards(replay, guards);
    buffer *kept = &replay->scratch;
    buffer_truncate(kept, 0);
    cursor records = cursor_over(&changes->records);
    change_record record;
    while (record_read(&records, &record))
        if (!holds_back(replay, changes, &record))
            buffer_add(kept, record.bytes.next, record.bytes.left);
    if (records.failed)
        return fail(error, SHEAF_ERROR_DAMAGED, "the changes are damaged");
    if (kept->failed || replay->lacks_memory)
        return fail_memory(error);
    sheaf_changes fitting = *changes;
    fitting.records = *kept;
    return applier_apply(replay->applier, &fitting, error);
}

bool replay_step(step_replay *replay, const sheaf_changes *changes, cursor guards, sheaf_error **error)
{
    if (replay->options.trusts_history && replay->strayed.count == 0)
        return applier_apply(replay->applier, changes, error);
    return apply_warily(replay, changes, guards, error);
}

bool replay_finish(step_replay *replay, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(replay->doc);
    bool ok = applier_finish(replay->applier, error);
    hash_map_free(allocator, &replay->strayed);
    buffer_free(&replay->scratch);
    memory_free(allocator, replay);
    return ok;
}
