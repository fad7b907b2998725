#include "object/migrate/arrival.h"

#include "object/document/doc.h"
#include "object/stored/carried_list.h"
#include "object/stored/full_list.h"

/* A stored field whose known counterpart has a full list, or items with tags. */
typedef struct full_arrival {
    size_t index; /* of the stored field */
    const translated_field *field;
    field_match from_stored, from_known; /* into the full list, or else into a loose one that lies at offset 0 */
} full_arrival;

static bool plan_copies(memory_arena *arena, arrival_plan *plan, const sheaf_shape *stored, const object_layout *layout)
{
    field_match *pairs = arena_new(arena, stored->field_count, sizeof *pairs);
    if (!pairs)
        return false;
    plan->copies = (shape_match){.from = stored, .to = layout->shape, .fields = pairs};
    for (size_t i = 0; i < stored->field_count; i++) {
        const sheaf_field *copy = layout->translation ? layout->translation->copies[i] : NULL;
        if (!plan->known)
            copy = &layout->fields[i];
        if (copy && !pair_two_fields(arena, &stored->fields[i], copy, &pairs[i]))
            return false;
    }
    return true;
}

static bool plan_full_list(memory_arena *arena, arrival_plan *plan, size_t index, const translated_field *field)
{
    const sheaf_field *full = field->full.to;
    if (!full) {
        if (!field_has_tags(field->known) || field->edited->type.items == field->known->type.items)
            return true;
        sheaf_field *loose = arena_copy(arena, field->edited, 1, sizeof *loose);
        if (!loose)
            return false;
        loose->offset = 0;
        full = loose;
    }
    full_arrival *arrival = &plan->full_lists[plan->full_list_count++];
    *arrival = (full_arrival){.index = index, .field = field};
    return pair_two_fields(arena, &plan->known->from->fields[index], full, &arrival->from_stored) &&
           pair_two_fields(arena, field->known, full, &arrival->from_known);
}

static bool plan_known(memory_arena *arena, arrival_plan *plan, const translation *translated)
{
    const shape_match *known = plan->known;
    bool *is_stored = arena_new(arena, known->to->field_count, sizeof *is_stored);
    plan->full_lists = arena_new(arena, known->from->field_count, sizeof *plan->full_lists);
    plan->defaults = arena_new(arena, known->to->field_count, sizeof *plan->defaults);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < known->from->field_count; i++) {
        const sheaf_field *field = known->fields[i].to;
        if (!field)
            continue;
        is_stored[field - known->to->fields] = true;
        if (translated && !plan_full_list(arena, plan, i, translated_at(translated, field->offset)))
            return false;
    }
    for (size_t i = 0; i < known->to->field_count; i++)
        if (!is_stored[i])
            plan->defaults[plan->default_count++] = &known->to->fields[i];
    return true;
}

const arrival_plan *arrival_plan_new(memory_arena *arena, const sheaf_shape *stored, const shape_match *known,
                                     const object_layout *layout)
{
    arrival_plan *plan = arena_new(arena, 1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->known = known;
    if (!plan_copies(arena, plan, stored, layout))
        return NULL;
    return !known || plan_known(arena, plan, layout->translation) ? plan : NULL;
}

static bool fill_full_list(value_store store, const full_arrival *arrival, const sheaf_field *stored, void *object,
                           void *full_base, const void *stored_values)
{
    if (!convert_values(store, stored, field_values(stored, stored_values), &arrival->from_stored, full_base))
        return false;
    return carried_list_tag_items(store.doc, arrival->field->known, &arrival->from_known, object, full_base);
}

static bool fill_loose_list(sheaf_doc *doc, const full_arrival *arrival, const sheaf_field *stored, void *object,
                            const void *stored_values)
{
    memory_arena scratch = {.allocator = *doc_allocator(doc)};
    void *loose = arena_new(&scratch, field_size(arrival->from_stored.to), 1);
    bool ok = loose && fill_full_list((value_store){doc, &scratch}, arrival, stored, object, loose, stored_values);
    arena_free(&scratch);
    return ok;
}

/* Members that only the class has got their values from it, and are repeated here. */
static bool bring_in_step(sheaf_doc *doc, const translated_field *field, void *object)
{
    if (!has_placed_items(field))
        return true;
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    if (!overlay_member(&overlay, field->known, &field->full, object, object))
        return false;
    if (!list_carries_the_same(field->full.items, field_values(field->full.to, object)))
        *full_list_step(field, object) = STEP_DIFFERS;
    return true;
}

static bool fill_full_lists(const arrival_plan *plan, void *object, const void *stored_values)
{
    sheaf_doc *doc = layout_of(object)->doc;
    for (const full_arrival *arrival = plan->full_lists; arrival < plan->full_lists + plan->full_list_count;
         arrival++) {
        const sheaf_field *stored = &plan->known->from->fields[arrival->index];
        if (!convert_fits(doc, plan->known, arrival->index, stored_values))
            continue; /* it is a migrate hook's to fill */
        if (!arrival->field->full.to) {
            if (!fill_loose_list(doc, arrival, stored, object, stored_values))
                return false;
        } else if (!fill_full_list(store_in(doc), arrival, stored, object, object, stored_values) ||
                   !bring_in_step(doc, arrival->field, object)) {
            return false;
        }
    }
    return true;
}

bool arrival_fill(const arrival_plan *plan, void *object, const void *stored_values)
{
    const object_layout *layout = layout_of(object);
    value_store store = store_in(layout->doc);
    if (!plan->known)
        return convert_fields(store, &plan->copies, object, stored_values);
    if (!convert_fields(store, plan->known, object, stored_values))
        return false;
    if (!layout->translation)
        return true;
    return convert_fields(store, &plan->copies, object, stored_values) && fill_full_lists(plan, object, stored_values);
}

bool arrival_fill_field(memory_arena *arena, const translated_field *field, void *object, const sheaf_field *stored,
                        const void *stored_values, bool *fits)
{
    sheaf_doc *doc = layout_of(object)->doc;
    field_match pair;
    shape_match match = {&(sheaf_shape){.fields = stored, .field_count = 1}, .fields = &pair};
    arrival_plan plan = {&match, .full_lists = &(full_arrival){0}};
    if (!pair_two_fields(arena, stored, field->known, &pair))
        return false;
    *fits = convert_fits(doc, &match, 0, stored_values);
    if (!*fits)
        return true;
    if (field->step)
        *full_list_step(field, object) = 0;
    return convert_values(store_in(doc), stored, field_values(stored, stored_values), &pair, object) &&
           plan_full_list(arena, &plan, 0, field) && fill_full_lists(&plan, object, stored_values);
}

bool arrival_share_defaults(const arrival_plan *plan, void *stand_in, const void *object)
{
    for (size_t i = 0; i < plan->default_count; i++)
        if (!fields_clone(store_in(layout_of(object)->doc), plan->defaults[i], 1, stand_in, object))
            return false;
    return true;
}
