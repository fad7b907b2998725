#include "object/stored/carried_list.h"

#include "object/stored/tagged_items.h"
#include "object/values/initial.h"
#include "object/values/list_gap.h"

/* A known C array that stands for a stored list is padded with zeros, which only the list's count tells from values. */
static bool is_padded(const sheaf_field *known, const sheaf_field *full)
{
    return known->type.rank == 1 && full->type.form == SHEAF_FORM_LIST;
}

static bool has_tag(const sheaf_field *known)
{
    return known->type.items && known->type.items->has_tag;
}

static bool is_padding(const sheaf_field *known, const void *value)
{
    return value_is_zero(&known->type, value) && !(has_tag(known) && *item_tag(known->type.items, value));
}

bool member_needs_full(const sheaf_field *known, const field_match *pair)
{
    return is_padded(known, pair->to) || (pair->items && !has_tag(known) && items_need_full(pair->items));
}

bool items_need_full(const shape_match *match)
{
    for (size_t i = 0; i < match->to->field_count; i++)
        if (match->to->fields[i].carried)
            return true;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (member_needs_full(&match->from->fields[i], &match->fields[i]))
            return true;
    return false;
}

static bool takes_all(const field_match *pair)
{
    for (size_t i = 0; pair->items && i < pair->items->from->field_count; i++)
        if (!takes_all(&pair->items->fields[i]))
            return false;
    return pair->to && pair->fate == FIELD_FITS;
}

bool pair_with_full(memory_arena *arena, const sheaf_field *known, const sheaf_field *full, field_match *pair)
{
    return pair_two_fields(arena, known, full, pair) && takes_all(pair);
}

static value_list values_without_padding(const sheaf_field *known, const sheaf_field *full, const void *known_base,
                                         const void *full_base)
{
    value_list values = field_values(known, known_base);
    if (!is_padded(known, full))
        return values;
    size_t stored_count = field_values(full, full_base).count;
    while (values.count > stored_count && is_padding(known, values.items + (values.count - 1) * field_item_size(known)))
        values.count--;
    return values;
}

static char *known_item(const sheaf_field *known, value_list items, size_t index)
{
    return items.items + index * known->type.items->size;
}

static char *full_item(const sheaf_field *known, const sheaf_field *full, const void *full_base, size_t index)
{
    return field_values(full, full_base).items +
           convert_cell(&known->type, &full->type, index) * full->type.items->size;
}

bool member_is_in_step(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                       const void *full_base)
{
    value_list values = values_without_padding(known, pair->to, known_base, full_base);
    if (!pair->items)
        return convert_changes_nothing(doc, known, values, pair, full_base);
    if (pair->to->type.form == SHEAF_FORM_LIST && values.count != field_values(pair->to, full_base).count)
        return false;
    for (size_t i = 0; i < values.count; i++)
        if (!item_is_in_step(doc, pair->items, known_item(known, values, i), full_item(known, pair->to, full_base, i)))
            return false;
    return true;
}

bool item_is_in_step(sheaf_doc *doc, const shape_match *match, const void *known, const void *full)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!member_is_in_step(doc, &match->from->fields[i], &match->fields[i], known, full))
            return false;
    return true;
}

char *repetition_of(const sheaf_field *known, const field_match *pair, const void *known_base, const void *full_base,
                    size_t index)
{
    value_list full = field_values(pair->to, full_base);
    if (known->type.form != pair->to->type.form)
        return NULL;
    if (known->type.form == SHEAF_FORM_LIST && field_values(known, known_base).count != full.count)
        return NULL;
    return full.items + convert_cell(&known->type, &pair->to->type, index) * field_item_size(pair->to);
}

static bool members_carry_the_same(const sheaf_field *known, const field_match *pair, const void *a, const void *b)
{
    if (!member_needs_full(known, pair))
        return true;
    if (pair->items && !has_tag(known))
        return fields_equal(pair->to, 1, a, b);
    return field_values(pair->to, a).count == field_values(pair->to, b).count;
}

bool items_carry_the_same(const shape_match *match, const void *a, const void *b)
{
    for (size_t i = 0; i < match->to->field_count; i++)
        if (match->to->fields[i].carried && !fields_equal(&match->to->fields[i], 1, a, b))
            return false;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!members_carry_the_same(&match->from->fields[i], &match->fields[i], a, b))
            return false;
    return true;
}

bool list_carries_the_same(const shape_match *match, value_list full)
{
    for (size_t i = 1; i < full.count; i++)
        if (!items_carry_the_same(match, full.items, full.items + i * match->to->size))
            return false;
    return true;
}

/* ---- Overlaying ---- */

/* Gives the full field `count` items. The first `kept` stay, and the others start anew. */
static bool resize_full(value_store store, const sheaf_field *full, void *full_base, size_t count, size_t kept)
{
    const sheaf_shape *shape = full->type.items;
    value_list before = field_values(full, full_base), items = before;
    kept = MIN(kept, MIN(count, before.count));
    if (full->type.form == SHEAF_FORM_FIXED) {
        if (kept > 0)
            return true;
        memset(items.items, 0, field_size(full));
    } else if (count != before.count || kept != count) {
        if (!list_make(store, full, count, &items))
            return false;
        if (kept > 0)
            memcpy(items.items, before.items, kept * shape->size);
        *field_list(full, full_base) = items;
    }
    return items.count == kept ||
           set_initial_values(store, shape, items.items + kept * shape->size, items.count - kept);
}

static bool repeat_first_item(value_store store, const sheaf_field *full, void *full_base, size_t count)
{
    const sheaf_shape *shape = full->type.items;
    value_list before = field_values(full, full_base);
    if (full->type.form == SHEAF_FORM_FIXED)
        return true;
    if (!resize_full(store, full, full_base, count, 0))
        return false;
    for (size_t i = 0; before.count > 0 && i < count; i++) {
        char *item = field_values(full, full_base).items + i * shape->size;
        if (!fields_clone(store, shape->fields, shape->field_count, item, before.items))
            return false;
    }
    return true;
}

static bool follow_tags(const list_overlay *overlay, const sheaf_field *known, value_list items,
                        const sheaf_field *full, void *full_base)
{
    if (!resize_full(overlay->store, full, full_base, items.count, 0))
        return false;
    for (size_t i = 0; i < items.count; i++) {
        const void *stored = full_item_of(overlay->store.doc, known->type.items, known_item(known, items, i));
        if (!stored)
            continue;
        const shape_match *match =
            shape_compare_cached(overlay->store.scratch, overlay->matches, layout_of(stored)->shape, full->type.items);
        if (!match || !convert_fields(overlay->store, match, full_item(known, full, full_base, i), stored))
            return false;
    }
    return true;
}

/* Puts the right full item, or a new one, at the place of each known item. Or sets `*is_left` and does nothing. */
static bool line_up(list_overlay *overlay, const sheaf_field *known, const field_match *pair, const void *known_base,
                    void *full_base, bool *is_left)
{
    const sheaf_field *full = pair->to;
    value_list items = values_without_padding(known, full, known_base, full_base);
    bool is_out_of_step = overlay->is_out_of_step;
    overlay->is_out_of_step = false;
    if (has_tag(known) && overlay->matches)
        return follow_tags(overlay, known, items, full, full_base);
    if (overlay->mode == OVERLAY_IN_PLACE || !items_need_full(pair->items))
        return resize_full(overlay->store, full, full_base, items.count, SIZE_MAX);
    if (!is_out_of_step && member_is_in_step(overlay->store.doc, known, pair, known_base, full_base))
        return true;
    if (list_carries_the_same(pair->items, field_values(full, full_base)))
        return repeat_first_item(overlay->store, full, full_base, items.count);
    overlay->has_lost = true;
    *is_left = overlay->mode == OVERLAY_TO_KEEP;
    return *is_left || resize_full(overlay->store, full, full_base, items.count, 0);
}

bool overlay_member(list_overlay *overlay, const sheaf_field *known, const field_match *pair, const void *known_base,
                    void *full_base)
{
    value_list values = values_without_padding(known, pair->to, known_base, full_base);
    if (!pair->items)
        return convert_values(overlay->store, known, values, pair, full_base);
    list_overlay in_place = {overlay->store, .mode = OVERLAY_IN_PLACE};
    if (has_tag(known) && !overlay->matches)
        overlay = &in_place;
    bool is_left = false;
    if (!line_up(overlay, known, pair, known_base, full_base, &is_left))
        return false;
    for (size_t i = 0; !is_left && i < values.count; i++)
        if (!overlay_item(overlay, pair->items, known_item(known, values, i), full_item(known, pair->to, full_base, i)))
            return false;
    return true;
}

bool overlay_item(list_overlay *overlay, const shape_match *match, const void *known, void *full)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!overlay_member(overlay, &match->from->fields[i], &match->fields[i], known, full))
            return false;
    return true;
}

/* ---- Keeping in step ---- */

bool list_can_catch_up(const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (member_needs_full(&match->from->fields[i], &match->fields[i]))
            return false;
    return true;
}

bool list_catch_up(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                   void *full_base)
{
    list_overlay overlay = {store_in(doc), OVERLAY_TO_SAVE, .is_out_of_step = true};
    return overlay_member(&overlay, known, pair, known_base, full_base);
}

bool span_is_in_step(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                     const void *full_base, size_t index, size_t count)
{
    value_list values = field_values(known, known_base), full = field_values(pair->to, full_base);
    if (values.count != full.count)
        return false;
    for (size_t i = index; i < index + count; i++) {
        const char *value = values.items + i * field_item_size(known);
        const char *repeated = full.items + i * field_item_size(pair->to);
        if (pair->items ? !item_is_in_step(doc, pair->items, value, repeated)
                        : !convert_gives(doc, known, pair, value, repeated))
            return false;
    }
    return true;
}

bool splice_repeat(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                   void *full_base, list_splice splice)
{
    value_list *full = field_list(pair->to, full_base);
    size_t size = field_item_size(pair->to);
    list_close_gap(full, size, splice.index, splice.removed);
    if (splice.inserted == 0)
        return true;
    if (!list_open_gap(doc, full, size, type_value_alignment(&pair->to->type), splice.index, splice.inserted))
        return false;
    char *first = memset(full->items + splice.index * size, 0, splice.inserted * size);
    if (pair->items && !set_initial_values(store_in(doc), pair->items->to, first, splice.inserted))
        return false;
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    for (size_t i = 0; i < splice.inserted; i++) {
        const char *value = field_values(known, known_base).items + (splice.index + i) * field_item_size(known);
        if (pair->items ? !overlay_item(&overlay, pair->items, value, first + i * size)
                        : !convert_value(overlay.store, known, pair, value, first + i * size))
            return false;
    }
    return true;
}

/* ---- Tagging ---- */

static bool tag_members(sheaf_doc *doc, const shape_match *match, void *known, void *full)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!carried_list_tag_items(doc, &match->from->fields[i], &match->fields[i], known, full))
            return false;
    return true;
}

/* A tag needs no repetition to find its item, and one that went stale would keep objects alive. */
static bool repeat_needed_members(sheaf_doc *doc, const shape_match *match, const void *known, void *full)
{
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (!member_needs_full(&match->from->fields[i], pair))
            memset((char *)full + pair->to->offset, 0, field_size(pair->to));
        else if (!overlay_member(&overlay, &match->from->fields[i], pair, known, full))
            return false;
    }
    return true;
}

bool carried_list_tag_items(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, void *known_base,
                            void *full_base)
{
    if (!field_has_tags(known))
        return true;
    const sheaf_field *full = pair->to;
    const full_item_type *type = NULL;
    if (has_tag(known) && items_need_full(pair->items)) {
        type = full_item_type_for(doc, known->type.items, full->type.items);
        if (!type)
            return false;
    }
    value_list items = field_values(known, known_base);
    size_t count = MIN(items.count, field_values(full, full_base).count);
    for (size_t i = 0; i < count; i++) {
        char *item = known_item(known, items, i), *values = full_item(known, full, full_base, i);
        if (!tag_members(doc, pair->items, item, values))
            return false;
        if (!type)
            continue;
        if (!repeat_needed_members(doc, pair->items, item, values) ||
            !full_item_new(type, known->type.items, item, values))
            return false;
    }
    /* What tags lead to is kept nowhere else. Of a padded list, the count is still of use. */
    if (has_tag(known) && count > 0)
        memset(field_values(full, full_base).items, 0, field_values(full, full_base).count * full->type.items->size);
    return true;
}
