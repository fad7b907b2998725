#include "object/apply/apply_fields.h"

#include "base/error.h"
#include "object/apply/stored_write.h"
#include "object/changes/field_terms.h"
#include "object/history/list_guard.h"

#include <stdlib.h>

/* Without its `why`. It has no field if the record names none of the set's. */
static change_misfit misfit_of(const change_applier *applier, const change_record *record)
{
    const sheaf_shape *shape = applier_shape(applier, record->shape);
    size_t index = record->route.fields[0];
    return (change_misfit){record->id, shape,
                           .field = shape && index < shape->field_count ? &shape->fields[index] : NULL};
}

/* The record's field among those of `shape`, or NULL. */
static const sheaf_field *find_field(change_applier *applier, const change_misfit *named, const sheaf_shape *shape)
{
    if (named->shape != applier->last_shape || shape != applier->last_other) {
        if (!shapes_have_one_ancestry(named->shape, shape))
            return NULL;
        applier->last_shape = named->shape;
        applier->last_other = shape;
    }
    return field_in_the_same_terms(named->shape, named->field, shape);
}

static int by_id_and_field(const void *first, const void *second)
{
    const changed_list *a = first, *b = second;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return (a->field > b->field) - (a->field < b->field);
}

static splice_outcome check_whole_list(change_applier *applier, const change_record *record, const sheaf_field *field,
                                       const void *base)
{
    const sheaf_changes *changes = applier->changes;
    if (changes->lists.count == 0)
        return SPLICE_DONE;
    changed_list wanted = {record->id, .field = record->route.fields[0]};
    const changed_list *list =
        bsearch(&wanted, changes->lists.items, changes->lists.count, sizeof wanted, by_id_and_field);
    if (!list || list == applier->checked_list)
        return SPLICE_DONE;
    applier->checked_list = list;
    uint64_t checksum = field_checksum(&applier->checker, &applier->splicer.scratch, field, base);
    if (applier->splicer.scratch.failed)
        return SPLICE_NO_MEMORY;
    return checksum == list->old_checksum ? SPLICE_DONE : SPLICE_MISFIT;
}

static bool splice_record(change_applier *applier, const change_record *record, const sheaf_field *field, void *base)
{
    const struct logged_bytes *mark = applier->splicer.log.newest;
    applier->lacks_target = false;
    splice_outcome outcome = check_whole_list(applier, record, field, base);
    if (outcome == SPLICE_DONE)
        outcome = splice_field(&applier->splicer, record, field, base);
    if (outcome == SPLICE_DONE && !applier->lacks_target)
        return true;
    if (outcome != SPLICE_DONE && outcome != SPLICE_MISFIT)
        return applier_fail(applier, outcome);
    write_log_take_back(&applier->splicer.log, mark);
    change_misfit misfit = misfit_of(applier, record);
    misfit.why = outcome == SPLICE_MISFIT ? OTHER_VALUES : ABSENT_TARGET;
    return applier_note_misfit(applier, misfit);
}

static bool splice_stored(change_applier *applier, const change_record *record, const sheaf_shape *shape, void *values)
{
    change_misfit misfit = misfit_of(applier, record);
    if (!misfit.field)
        return applier_fail(applier, SPLICE_DAMAGED);
    const sheaf_field *field = find_field(applier, &misfit, shape);
    misfit.why = OTHER_TERMS;
    return field ? splice_record(applier, record, field, values) : applier_note_misfit(applier, misfit);
}

static bool take_next_of_object(cursor *rest, change_record *record)
{
    cursor after = *rest;
    change_record next;
    if (!record_read(&after, &next) || next.kind != RECORD_OF_FIELD || next.id != record->id)
        return false;
    *record = next;
    *rest = after;
    return true;
}

/* For an object that is not saved as it lies in memory: the records go into a copy of its view, and that into it. */
static bool apply_to_view(change_applier *applier, change_record record, cursor *rest, void *object, stored_view view)
{
    const sheaf_shape *shape = view.variant->shape;
    char *values = arena_new(&applier->splicer.log.arena, shape->size, 1); /* the log will point into them */
    if (!values)
        return fail_memory(applier->error);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        memcpy(values + field->offset, (const char *)view.values + field->offset, field_size(field));
    change_misfit misfit = {record.id, .shape = applier_shape(applier, record.shape)};
    applier->takes_any_target = true;
    bool ok = splice_stored(applier, &record, shape, values);
    while (ok && take_next_of_object(rest, &record))
        ok = splice_stored(applier, &record, shape, values);
    applier->takes_any_target = false;
    applier->last_other = NULL; /* the view's shape is about to go */
    if (!ok || !stored_write(applier, object, view, (stored_struct){shape, values}, &misfit.why))
        return false;
    return !misfit.why || applier_note_misfit(applier, misfit);
}

bool apply_field_record(change_applier *applier, const change_record *record, cursor *rest)
{
    change_misfit misfit = misfit_of(applier, record);
    if (!misfit.field)
        return applier_fail(applier, SPLICE_DAMAGED);
    void *object = sheaf_doc_find(applier->doc, record->id);
    misfit.why = ABSENT;
    if (!object)
        return applier_note_misfit(applier, misfit);
    if (!object_writer_open(&applier->writer, object, applier->error))
        return false;
    const object_layout *layout = layout_of(object);
    const sheaf_field *shown = layout_needs_views(layout) ? NULL : find_field(applier, &misfit, layout->shape);
    if (shown)
        return splice_record(applier, record, &layout->fields[shown - layout->shape->fields], object);
    view_set views = view_set_empty(applier->doc);
    bool ok = view_set_add(&views, &object, 1, applier->error) &&
              apply_to_view(applier, *record, rest, object, view_set_get(&views, object));
    view_set_clear(&views);
    return ok;
}
