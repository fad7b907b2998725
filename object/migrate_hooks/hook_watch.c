#include "object/migrate_hooks/hook_watch.h"

#include "base/text.h"
#include "object/stored/baseline.h"
#include "object/values/convert.h"

static bool is_left_to_own_hook(const shape_match *match, const field_match *pair)
{
    return !pair->has_moved && level_runs_hook(match, shape_owner(match->to, pair->to));
}

/* Nobody changes a field's kind without knowing it, so its class's hook may be silent and discard the values. */
static bool may_be_discarded(const shape_match *match, size_t index)
{
    const field_match *pair = &match->fields[index];
    const field_type *from = &match->from->fields[index].type, *to = &pair->to->type;
    if (pair->fate != FIELD_INCOMPATIBLE || !is_left_to_own_hook(match, pair))
        return false;
    if ((from->form == SHEAF_FORM_SINGLE) != (to->form == SHEAF_FORM_SINGLE))
        return true;
    return from->base != to->base && !(base_is_number(from->base) && base_is_number(to->base));
}

/* The same where numbers become a string. But format 1 has a text as numbers, and that changes no kind. */
static bool are_numbers_to_discard(const shape_match *match, size_t index, const void *stored_values)
{
    const field_match *pair = &match->fields[index];
    const sheaf_field *field = &match->from->fields[index];
    return type_may_be_text(&field->type) && type_is_one_string(&pair->to->type) && is_left_to_own_hook(match, pair) &&
           !bytes_begin_as_text(field_values(field, stored_values));
}

/* In a refresh the old object may have the field under another name, or in another class, than it is stored with. */
static const sheaf_field *field_in_old(const object_layout *layout, const sheaf_field *stored)
{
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

static void add_watched(hook_watch *watch, memory_arena *arena, watched_field field)
{
    field_watch *fields = &watch->fields;
    watched_field *items =
        arena_make_room(arena, fields->watched.items, fields->watched.count, &fields->watched.capacity, sizeof field);
    if (!items)
        return;
    items[fields->watched.count++] = field;
    fields->watched.items = items;
}

/* For a stored field that has moved. In a refresh the old object also has defaults that it would not have saved. */
static void hide_idle_twins(hook_watch *watch, memory_arena *arena, const object_layout *layout,
                            const sheaf_field *moved)
{
    const sheaf_field *holder = field_in_old(layout, moved);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->shape->field_count; field++)
        if (field != holder && fields_correspond(field, moved) && !has_set_value(watch->match->from, field))
            add_watched(watch, arena, (watched_field){field, .instead = holder});
}

static bool has_corresponding(const sheaf_field *fields, size_t count, const sheaf_field *field)
{
    for (size_t i = 0; i < count; i++)
        if (fields_correspond(&fields[i], field))
            return true;
    return false;
}

static bool is_idle_beside_value(const shape_match *match, size_t index)
{
    const sheaf_field *fields = match->from->fields;
    for (size_t i = 0;
         fields[index].unset && match->fields[index].fate == FIELD_CARRIED && i < match->from->field_count; i++)
        if (!fields[i].unset && fields_correspond(&fields[i], &fields[index]))
            return true;
    return false;
}

hook_watch *hook_watch_new(memory_arena *arena, const shape_match *match, const object_layout *layout)
{
    hook_watch *watch = arena_new(arena, 1, sizeof *watch);
    if (!watch)
        return NULL;
    watch->match = match;
    watch->unfit.items = arena_new(arena, match->from->field_count, sizeof(watched_value));
    watch->moved.items = arena_new(arena, match->from->field_count, sizeof(watched_value));
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (pair->fate == FIELD_FITS || !pair->migrated || may_be_discarded(match, i))
            continue;
        watch->unfit.items[watch->unfit.count++].index = i;
        add_watched(watch, arena, (watched_field){.field = field_in_old(layout, &match->from->fields[i])});
    }
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        const sheaf_field *stored = &match->from->fields[i];
        if (pair_has_two_hooks(match, pair))
            watch->moved.items[watch->moved.count++].index = i;
        if (pair->has_moved)
            hide_idle_twins(watch, arena, layout, stored);
        if (pair->is_unserved ? has_corresponding(match->to->fields, match->to->field_count, stored)
                              : is_idle_beside_value(match, i))
            add_watched(watch, arena, (watched_field){field_in_old(layout, stored), .is_hidden = true});
    }
    for (size_t i = 0; i < layout->shape->field_count && !watch->has_like_names; i++)
        watch->has_like_names = has_corresponding(layout->fields, i, &layout->fields[i]);
    return arena->failed ? NULL : watch;
}

static uint64_t present_hash(const hook_watch *watch, const watched_value *value, const void *object)
{
    return field_hash(watch->match->fields[value->index].to, object);
}

void hook_watch_begin(hook_watch *watch, const void *old, const void *stored_values, const void *object)
{
    watch->fields.object = old;
    for (size_t i = 0; i < watch->unfit.count; i++) {
        watched_value *value = &watch->unfit.items[i];
        bool needs_hook = !convert_fits(layout_of(object)->doc, watch->match, value->index, stored_values) &&
                          !are_numbers_to_discard(watch->match, value->index, stored_values);
        watch->fields.watched.items[i].awaits_reading = needs_hook;
        if (needs_hook)
            value->hash = present_hash(watch, value, object);
    }
    EACH (value, watch->moved)
        *value = (watched_value){value->index, .hash = present_hash(watch, value, object)};
}

const field_match *hook_watch_changed_twice(hook_watch *watch, const void *object)
{
    EACH (value, watch->moved) {
        uint64_t hash = present_hash(watch, value, object);
        if (hash == value->hash)
            continue;
        if (value->is_changed)
            return &watch->match->fields[value->index];
        *value = (watched_value){value->index, hash, .is_changed = true};
    }
    return NULL;
}

size_t hook_watch_overlooked(const hook_watch *watch, const void *object)
{
    for (size_t i = 0; i < watch->unfit.count; i++) {
        const watched_value *value = &watch->unfit.items[i];
        if (watch->fields.watched.items[i].awaits_reading && present_hash(watch, value, object) == value->hash)
            return value->index;
    }
    return SIZE_MAX;
}
