#include "object/apply/stored_write.h"

#include "base/error.h"
#include "object/changes/field_terms.h"
#include "object/migrate/arrival.h"
#include "object/stored/baseline.h"
#include "object/values/initial.h"

typedef struct stored_writer {
    change_applier *applier;
    void *object;
    stored_struct wanted;
    memory_arena arena;
    buffer encoded[SIDES];
    const char *why;
} stored_writer;

/* Whether `present` has one of the wanted fields just as it is wanted. */
static bool has_wanted_field(stored_writer *writer, stored_struct present, const sheaf_field *wanted)
{
    const sheaf_field *field = field_in_the_same_terms(writer->wanted.shape, wanted, present.shape);
    if (!field || field->type.weak != wanted->type.weak)
        return false;
    for (int side = 0; side < SIDES; side++)
        buffer_truncate(&writer->encoded[side], 0);
    encode_fields(&writer->applier->checker, &writer->encoded[OLD_SIDE], field, 1, present.values);
    encode_fields(&writer->applier->checker, &writer->encoded[NEW_SIDE], wanted, 1, writer->wanted.values);
    return cursors_equal(cursor_over(&writer->encoded[OLD_SIDE]), cursor_over(&writer->encoded[NEW_SIDE]));
}

static bool has_fitting_targets(void *doc, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i] && reference_flaw(doc, run->field, run->targets[i], false))
            return false;
    return true;
}

/* This and the next three give false when memory runs out. */
static bool fill_field(stored_writer *writer, const translated_field *field, const sheaf_field *wanted)
{
    bool fits;
    if (!arrival_fill_field(&writer->arena, field, writer->object, wanted, writer->wanted.values, &fits))
        return false;
    if (!fits)
        writer->why = OTHER_SHAPE;
    else if (!walk_field(field->known, writer->object, NULL, NULL, WALK_REFERENCES, has_fitting_targets,
                         writer->applier->doc))
        writer->why = ABSENT_TARGET;
    return true;
}

static bool write_field(stored_writer *writer, const translated_field *field, const sheaf_field *wanted)
{
    const sheaf_field *unedited = field->unedited;
    translated_field stored_copy = {unedited, .edited = unedited};
    if (!field->known)
        return fill_field(writer, &stored_copy, wanted);
    if (!fill_field(writer, field, wanted))
        return false;
    if (!unedited || unedited->unset != wanted->unset || !type_same(&unedited->type, &wanted->type)) {
        field_note_edit(field, writer->object);
        return true;
    }
    field_forget_edit(field, writer->object);
    return unedited->offset == field->known->offset || fill_field(writer, &stored_copy, wanted);
}

/* An empty kept list is not saved, nor is a default that is held back. What an init hook would make is not known. */
static bool leave_field_out(const stored_writer *writer, const translated_field *field)
{
    const object_layout *layout = layout_of(writer->object);
    const sheaf_field *place = field->known ? field->known : field->unedited;
    if (field->known && (!field->baseline || (layout->hooks & HOOK_INIT)))
        return true;
    memset((char *)writer->object + place->offset, 0, field_size(place));
    if (!field->known)
        return true;
    sheaf_shape only_that = *layout->cls->shape;
    only_that.fields = place;
    only_that.field_count = 1;
    if (!set_initial_values(store_in(layout->doc), &only_that, writer->object, 1))
        return false;
    field_forget_edit(field, writer->object);
    return true;
}

static bool write_differing_fields(stored_writer *writer, stored_struct present)
{
    const object_layout *layout = layout_of(writer->object);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
        if (!write_log_keep(&writer->applier->splicer.log, (char *)writer->object + field->offset, field_size(field)))
            return false;
    layout->doc->nested_lists.is_complete = false;
    for (size_t i = 0; i < translated_count(layout) && !writer->why; i++) {
        translated_field field = translated_field_of(layout, i);
        const sheaf_field *label = field.known ? field.edited : field.unedited;
        const sheaf_field *wanted = field_named_alike(writer->wanted.shape, label, i);
        if (wanted && !has_wanted_field(writer, present, wanted) && !write_field(writer, &field, wanted))
            return false;
        if (!wanted && field_named_alike(present.shape, label, i) && !leave_field_out(writer, &field))
            return false;
    }
    return true;
}

static bool is_as_wanted(stored_writer *writer, stored_view view)
{
    const sheaf_shape *shape = writer->wanted.shape;
    if (!shapes_encode_alike(shape, view.variant->shape))
        return false;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (!has_wanted_field(writer, (stored_struct){view.variant->shape, view.values}, field))
            return false;
    return true;
}

static bool compare_result(stored_writer *writer)
{
    view_set views = view_set_empty(writer->applier->doc);
    bool ok = view_set_add(&views, &writer->object, 1, writer->applier->error);
    if (ok && !is_as_wanted(writer, view_set_get(&views, writer->object)))
        writer->why = OTHER_SHAPE;
    view_set_clear(&views);
    return ok;
}

bool stored_write(change_applier *applier, void *object, stored_view view, stored_struct wanted, const char **why)
{
    const sheaf_allocator *allocator = doc_allocator(applier->doc);
    const struct logged_bytes *mark = applier->splicer.log.newest;
    stored_writer writer = {applier, object, wanted, .arena.allocator = *allocator,
                            .encoded = {{.allocator = allocator}, {.allocator = allocator}}};
    bool ok = write_differing_fields(&writer, (stored_struct){view.variant->shape, view.values}) ||
              fail_memory(applier->error);
    if (ok && !writer.why)
        ok = compare_result(&writer);
    if (choices_lacked_memory(applier->doc) || writer.encoded[OLD_SIDE].failed || writer.encoded[NEW_SIDE].failed)
        ok = fail_memory(applier->error);
    if (writer.why)
        write_log_take_back(&applier->splicer.log, mark);
    *why = writer.why;
    for (int side = 0; side < SIDES; side++)
        buffer_free(&writer.encoded[side]);
    arena_free(&writer.arena);
    return ok;
}
