#include "object/migrate/hook_watch.h"

#include "base/text.h"
#include "object/stored/baseline.h"
#include "object/values/convert.h"

/* Nobody changes a field's kind without knowing it, so its class's hook may be silent and discard the values. */
static bool may_be_discarded(const shape_match *match, size_t index)
{
    const field_match *pair = &match->fields[index];
    const field_type *from = &match->from->fields[index].type, *to = &pair->to->type;
    const shape_level *owner = shape_owner(match->to, pair->to);
    if (pair->fate != FIELD_INCOMPATIBLE || pair->has_moved || !level_runs_hook(match, owner))
        return false;
    if ((from->form == SHEAF_FORM_SINGLE) != (to->form == SHEAF_FORM_SINGLE))
        return true;
    return from->base != to->base && !(base_is_number(from->base) && base_is_number(to->base));
}

/* In a refresh the old object may have the field under another name, or in another class, than it is stored with. */
static const sheaf_field *field_in_old(const void *old, const sheaf_field *stored)
{
    const object_layout *layout = layout_of(old);
    const sheaf_field *found = NULL;
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->shape->field_count; field++)
        if (fields_correspond(field, stored) && (!found || text_equal(field->owner, stored->owner)))
            found = field;
    return found;
}

static bool has_set_value(const sheaf_shape *stored, const sheaf_field *field)
{
    for (const sheaf_field *each = stored->fields; each < stored->fields + stored->field_count; each++)
        if (!each->unset && text_equal(each->owner, field->owner) && fields_correspond(each, field))
            return true;
    return false;
}

/* False if `scratch` runs out. */
static bool add_watched(hook_watch *watch, memory_arena *scratch, watched_field field, unfit_value unfit)
{
    size_t count = watch->fields.count, same_capacity = watch->capacity;
    watch->fields.items = arena_make_room(scratch, watch->fields.items, count, &same_capacity, sizeof field);
    watch->unfit = arena_make_room(scratch, watch->unfit, count, &watch->capacity, sizeof unfit);
    if (!watch->fields.items || !watch->unfit)
        return false;
    watch->fields.items[count] = field;
    watch->unfit[watch->fields.count++] = unfit;
    return true;
}

/* For a stored field that has moved. In a refresh the old object also has defaults that it would not have saved. */
static bool hide_idle_twins(hook_watch *watch, memory_arena *scratch, const shape_match *match,
                            const sheaf_field *moved)
{
    const object_layout *layout = layout_of(watch->fields.object);
    const sheaf_field *holder = field_in_old(watch->fields.object, moved);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->shape->field_count; field++)
        if (field != holder && fields_correspond(field, moved) && !has_set_value(match->from, field) &&
            !add_watched(watch, scratch, (watched_field){field, .instead = holder}, (unfit_value){0}))
            return false;
    return true;
}

bool hook_watch_begin(const doc_migration *migration, size_t index, memory_arena *scratch, hook_watch *watch)
{
    const shape_match *match = move_destination_of(migration, index)->known;
    const object_move *move = &migration->moves[index];
    *watch = (hook_watch){.fields.object = move_source(migration, index)};
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        const sheaf_field *stored = &match->from->fields[i];
        if (pair->has_moved && !hide_idle_twins(watch, scratch, match, stored))
            return false;
        if (pair->fate == FIELD_FITS || !pair->migrated || may_be_discarded(match, i) ||
            convert_fits(migration->doc, match, i, move->stored_values))
            continue;
        watched_field field = {.field = field_in_old(watch->fields.object, stored)};
        if (!add_watched(watch, scratch, field, (unfit_value){i, field_hash(pair->to, move->replacement)}))
            return false;
    }
    return true;
}

size_t hook_watch_overlooked(const doc_migration *migration, size_t index, const hook_watch *watch)
{
    const shape_match *match = move_destination_of(migration, index)->known;
    for (size_t i = 0; i < watch->fields.count; i++) {
        if (watch->fields.items[i].instead || watch->fields.items[i].was_read)
            continue;
        const unfit_value *unfit = &watch->unfit[i];
        if (field_hash(match->fields[unfit->index].to, migration->moves[index].replacement) == unfit->default_hash)
            return unfit->index;
    }
    return SIZE_MAX;
}
