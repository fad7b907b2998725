#include "object/stored/full_list.h"

#include "object/document/doc.h"
#include "object/stored/baseline.h"
#include "object/stored/carried_list.h"
#include "object/values/initial.h"
#include "object/values/list_gap.h"

bool full_list_is_in_step_at(const translated_field *field, const void *object, size_t index, size_t count)
{
    sheaf_doc *doc = layout_of(object)->doc;
    if (*full_list_step(field, object) & STEP_LOST)
        return false;
    if (field->known->type.form == SHEAF_FORM_FIXED)
        return member_is_in_step(doc, field->known, &field->full, object, object);
    const shape_match *match = field->full.items;
    value_list known = field_values(field->known, object), full = field_values(field->full.to, object);
    if (known.count != full.count)
        return false;
    for (size_t i = index; i < index + count; i++)
        if (!item_is_in_step(doc, match, known.items + i * match->from->size, full.items + i * match->to->size))
            return false;
    return true;
}

void full_list_note_difference(const translated_field *field, void *object)
{
    if (field_values(field->full.to, object).count > 1)
        *full_list_step(field, object) |= STEP_DIFFERS;
}

bool full_list_is_certain(const translated_field *field, const void *object)
{
    return !(*full_list_step(field, object) & STEP_DIFFERS) ||
           full_list_is_in_step_at(field, object, 0, field_values(field->known, object).count);
}

/* An address inside a large object leads nowhere, so each field that it might be is tried. */
static void find_owner(list_splice *splice, const sheaf_doc *doc, const void *array)
{
    EACH (layout, doc->layouts) {
        const translation *translated = layout_is_hidden(*layout) ? NULL : (*layout)->translation;
        for (size_t i = 0; translated && translated->has_full_lists && i < translated->field_count; i++) {
            const translated_field *field = &translated->fields[i];
            if (!has_placed_items(field))
                continue;
            void *object = (void *)((uintptr_t)array - field->known->offset);
            if (heap_has_object(&doc->heap, object) && layout_of(object) == *layout) {
                splice->object = object;
                splice->field = field;
                return;
            }
        }
    }
}

static bool has_lists_that_carry(const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (member_needs_full(&match->from->fields[i], &match->fields[i]))
            return true;
    return false;
}

/* Where all items carry the same, the lists can be brought into step again. Then an item that is inserted now is known
 * to be new, and does not get what the others carry. */
static bool catch_up(const translated_field *field, void *object)
{
    const shape_match *match = field->full.items;
    if ((*full_list_step(field, object) & STEP_DIFFERS) || has_lists_that_carry(match))
        return false;
    sheaf_doc *doc = layout_of(object)->doc;
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    if (repeat_first_item(overlay.store, field->full.to, object, field_values(field->known, object).count) &&
        overlay_member(&overlay, field->known, &field->full, object, object)) {
        *full_list_step(field, object) = 0;
        return true;
    }
    doc->ran_out_of_memory = true;
    return false;
}

void splice_begin(list_splice *splice, const sheaf_doc *doc, const void *array)
{
    find_owner(splice, doc, array);
    if (!splice->field || full_list_is_in_step_at(splice->field, splice->object, splice->index, splice->removed))
        return;
    if (splice->inserted > 0 && catch_up(splice->field, splice->object))
        return;
    *full_list_step(splice->field, splice->object) |= splice->inserted > 0 ? STEP_LOST | STEP_DIFFERS : STEP_LOST;
    splice->field = NULL;
}

static bool insert_items(const list_splice *splice, value_list *full)
{
    sheaf_doc *doc = layout_of(splice->object)->doc;
    const shape_match *match = splice->field->full.items;
    size_t size = match->to->size;
    if (!list_open_gap(doc, full, size, match->to->alignment, splice->index, splice->inserted))
        return false;
    char *first = memset(full->items + splice->index * size, 0, splice->inserted * size);
    if (!set_initial_values(store_in(doc), match->to, first, splice->inserted))
        return false;
    const char *known = field_values(splice->field->known, splice->object).items + splice->index * match->from->size;
    const char *other = splice->index > 0 ? full->items : full->items + (full->count - 1) * size;
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    for (size_t i = 0; i < splice->inserted; i++) {
        if (!overlay_item(&overlay, match, known + i * match->from->size, first + i * size))
            return false;
        if (!items_carry_the_same(match, first + i * size, other))
            *full_list_step(splice->field, splice->object) |= STEP_DIFFERS;
    }
    return true;
}

void splice_end(const list_splice *splice)
{
    const translated_field *field = splice->field;
    if (!field)
        return;
    field_note_edit(field, splice->object);
    value_list *full = field_list(field->full.to, splice->object);
    list_close_gap(full, field->full.items->to->size, splice->index, splice->removed);
    if (splice->inserted == 0 || insert_items(splice, full))
        return;
    *full_list_step(field, splice->object) |= STEP_LOST;
    layout_of(splice->object)->doc->ran_out_of_memory = true;
}
