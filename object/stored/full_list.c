#include "object/stored/full_list.h"

#include "object/document/doc.h"
#include "object/stored/baseline.h"

bool full_list_is_in_step_at(const translated_field *field, const void *object, size_t index, size_t count)
{
    sheaf_doc *doc = layout_of(object)->doc;
    if (*full_list_step(field, object) & STEP_LOST)
        return false;
    if (field->known->type.form == SHEAF_FORM_FIXED)
        return member_is_in_step(doc, field->known, &field->full, object, object);
    return span_is_in_step(doc, field->known, &field->full, object, object, index, count);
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
placed_list placed_list_at(const sheaf_doc *doc, const void *array)
{
    EACH (layout, doc->layouts) {
        const translation *translated = layout_is_hidden(*layout) ? NULL : (*layout)->translation;
        for (size_t i = 0; translated && translated->has_full_lists && i < translated->field_count; i++) {
            const translated_field *field = &translated->fields[i];
            if (!has_placed_items(field))
                continue;
            void *object = (void *)((uintptr_t)array - field->known->offset);
            if (heap_has_object(&doc->heap, object) && layout_of(object) == *layout)
                return (placed_list){object, field};
        }
    }
    return (placed_list){0};
}

/* Where all items carry the same, the lists are brought into step again. Then an item that is inserted now is known to
 * be new, and does not get what the others carry. */
bool splice_begin(placed_list list, list_splice splice)
{
    const translated_field *field = list.field;
    if (full_list_is_in_step_at(field, list.object, splice.index, splice.removed))
        return true;
    sheaf_doc *doc = layout_of(list.object)->doc;
    uint64_t *bits = full_list_step(field, list.object);
    if (splice.inserted > 0 && !(*bits & STEP_DIFFERS) && list_can_catch_up(field->full.items)) {
        if (list_catch_up(doc, field->known, &field->full, list.object, list.object)) {
            *bits = 0;
            return true;
        }
        doc->ran_out_of_memory = true;
    }
    *bits |= splice.inserted > 0 ? STEP_LOST | STEP_DIFFERS : STEP_LOST;
    return false;
}

void splice_end(placed_list list, list_splice splice)
{
    const translated_field *field = list.field;
    sheaf_doc *doc = layout_of(list.object)->doc;
    uint64_t *bits = full_list_step(field, list.object);
    field_note_edit(field, list.object);
    if (!splice_repeat(doc, field->known, &field->full, list.object, list.object, splice)) {
        *bits |= STEP_LOST;
        doc->ran_out_of_memory = true;
        return;
    }
    const shape_match *match = field->full.items;
    value_list full = field_values(field->full.to, list.object);
    size_t other = splice.index > 0 ? 0 : full.count - 1;
    for (size_t i = splice.index; i < splice.index + splice.inserted; i++)
        if (!items_carry_the_same(match, full.items + i * match->to->size, full.items + other * match->to->size))
            *bits |= STEP_DIFFERS;
}
