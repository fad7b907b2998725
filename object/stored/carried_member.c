#include "object/stored/carried_member.h"

#include "base/error.h"
#include "object/document/doc.h"
#include "object/stored/baseline.h"
#include "object/stored/carried_list.h"
#include "object/stored/full_list.h"
#include "object/values/initial.h"

#define NO_STEP SIZE_MAX

static sheaf_doc *doc_of_path(const value_path *path)
{
    return layout_of(path->object)->doc;
}

/* The innermost of the first `count` steps that leads to an item with a tag. */
static size_t last_tagged_step(const value_path *path, size_t count)
{
    while (count-- > 0)
        if (path->steps[count].field->type.items->has_tag)
            return count;
    return NO_STEP;
}

static const translated_field *outermost_field(const value_path *path)
{
    const translation *translated = layout_of(path->object)->translation;
    const sheaf_field *field = path->steps[0].field;
    return translated && !field->carried ? translated_at(translated, field->offset) : NULL;
}

/* `pair->to` stays NULL if memory runs out, or the full struct is not for this one. */
static field_match pair_of_member(value_path *path, size_t step, const sheaf_shape *full)
{
    const sheaf_shape *known = path->steps[step - 1].field->type.items;
    const shape_match *match = shape_compare(&path->scratch, known, full);
    return match ? match->fields[path->steps[step].field - known->fields] : (field_match){0};
}

/* ---- Reaching a carried member ---- */

/* Whether the full items of a list at `step` have the member, as far in as the path goes. */
static bool has_member(value_path *path, size_t step, const sheaf_shape *full, const member_search *search)
{
    while (full && ++step < path->step_count) {
        field_match pair = pair_of_member(path, step, full);
        full = pair.to ? pair.to->type.items : NULL;
    }
    const sheaf_field *member = full ? search->find(full, search->name) : NULL;
    return member && member->carried;
}

typedef struct full_struct {
    const sheaf_shape *shape;
    char *base; /* NULL on failure */
} full_struct;

static full_struct fail_out_of_step(const value_path *path, sheaf_error **error)
{
    fail(
        error, SHEAF_ERROR_NOT_FOUND,
        "%s.%s is not known any more: the installed module lacks that member and has edited the list, whose items have "
        "no tag",
        sheaf_shape_name(sheaf_shape_of(path->object)), path->text);
    return (full_struct){0};
}

static full_struct fail_without_memory(sheaf_error **error)
{
    fail_memory(error);
    return (full_struct){0};
}

static full_struct new_item(value_path *path, const sheaf_shape *shape, sheaf_error **error)
{
    char *item = arena_new(&path->scratch, shape->size, 1);
    if (!item || !set_initial_values((value_store){doc_of_path(path), &path->scratch}, shape, item, 1))
        return fail_without_memory(error);
    return (full_struct){shape, item};
}

/* For a list that is in step; or, if not, whose full items all carry the same. */
static full_struct item_of_list(value_path *path, const path_step *step, const field_match *pair, char *full_base,
                                bool is_in_step, bool is_for_writing, sheaf_error **error)
{
    const sheaf_shape *shape = pair->to->type.items;
    if (is_for_writing && !is_in_step) {
        if (!list_can_catch_up(pair->items))
            return fail_out_of_step(path, error);
        if (!list_catch_up(doc_of_path(path), step->field, pair, step->base, full_base))
            return fail_without_memory(error);
    }
    value_list items = field_values(pair->to, full_base);
    size_t index = is_in_step || is_for_writing ? convert_cell(&step->field->type, &pair->to->type, step->index) : 0;
    if (index < items.count)
        return (full_struct){shape, items.items + index * shape->size};
    return is_for_writing ? fail_out_of_step(path, error) : new_item(path, shape, error);
}

/* Whether the item at `step` is as its repetition. Of a list that the path goes into, one item is enough. */
static bool is_in_step_along(const value_path *path, const path_step *step, const field_match *pair,
                             const char *full_base)
{
    sheaf_doc *doc = doc_of_path(path);
    const char *full = repetition_of(step->field, pair, step->base, full_base, step->index);
    if (!full)
        return member_is_in_step(doc, step->field, pair, step->base, full_base);
    const shape_match *match = pair->items;
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *member = &match->from->fields[i];
        bool is_on_path = step != path_end(path) && member == step[1].field;
        if (is_on_path ? !is_in_step_along(path, step + 1, &match->fields[i], full)
                       : !member_is_in_step(doc, member, &match->fields[i], step_value(step), full))
            return false;
    }
    return true;
}

static full_struct placed_item(value_path *path, const member_search *search, sheaf_error **error)
{
    const translated_field *field = outermost_field(path);
    if (!field || !has_placed_items(field) || !has_member(path, 0, field->full.items->to, search))
        return (full_struct){0};
    const path_step *step = &path->steps[0];
    uint64_t *bits = full_list_step(field, path->object);
    /* A write ends the sameness that edits elsewhere in the list may have relied on. */
    bool is_first_write = search->is_for_writing && !(*bits & STEP_DIFFERS);
    bool is_in_step = is_first_write
                          ? full_list_is_in_step_at(field, path->object, 0, field_values(step->field, step->base).count)
                          : !(*bits & STEP_LOST) && is_in_step_along(path, step, &field->full, path->object);
    if (!is_in_step && (*bits & STEP_DIFFERS))
        return fail_out_of_step(path, error);
    full_struct item = item_of_list(path, step, &field->full, path->object, is_in_step, search->is_for_writing, error);
    if (item.base && search->is_for_writing) {
        *bits &= ~(uint64_t)STEP_LOST;
        full_list_note_difference(field, path->object);
    }
    return item;
}

static const full_item_type *type_with_member(value_path *path, size_t step, const member_search *search)
{
    EACH (type, doc_of_path(path)->tagged_items.types)
        if (full_item_type_suits(*type, path->steps[step].field->type.items) &&
            has_member(path, step, (*type)->layout->shape, search))
            return *type;
    return NULL;
}

static full_struct tagged_item(value_path *path, size_t step, const member_search *search, sheaf_error **error)
{
    const sheaf_shape *known = path->steps[step].field->type.items;
    char *item = step_value(&path->steps[step]);
    void *full = full_item_of(doc_of_path(path), known, item);
    const full_item_type *type = full ? layout_of(full)->full_item_type : type_with_member(path, step, search);
    if (!type || !has_member(path, step, type->layout->shape, search))
        return (full_struct){0};
    const void *values = full ? full : type->blank;
    if (!search->is_for_writing)
        return (full_struct){type->layout->shape, (char *)values};
    full = full_item_new(type, known, item, values);
    return full ? (full_struct){type->layout->shape, full} : fail_without_memory(error);
}

static full_struct inner_item(value_path *path, size_t index, full_struct outer, bool is_for_writing,
                              sheaf_error **error)
{
    const path_step *step = &path->steps[index];
    field_match pair = pair_of_member(path, index, outer.shape);
    if (!pair.items)
        return fail_without_memory(error);
    bool is_in_step = is_for_writing ? member_is_in_step(doc_of_path(path), step->field, &pair, step->base, outer.base)
                                     : is_in_step_along(path, step, &pair, outer.base);
    if (!is_in_step && !list_carries_the_same(pair.items, field_values(pair.to, outer.base)))
        return fail_out_of_step(path, error);
    return item_of_list(path, step, &pair, outer.base, is_in_step, is_for_writing, error);
}

bool carried_member_find(value_path *path, const member_search *search, path_step *step, sheaf_error **error)
{
    size_t tagged = last_tagged_step(path, path->step_count);
    full_struct item = tagged == NO_STEP ? placed_item(path, search, error) : tagged_item(path, tagged, search, error);
    for (size_t i = tagged == NO_STEP ? 1 : tagged + 1; item.base && i < path->step_count; i++)
        item = inner_item(path, i, item, search->is_for_writing, error);
    if (!item.base)
        return path->scratch.failed ? fail_memory(error) : false;
    step->base = item.base;
    step->field = search->find(item.shape, search->name);
    return true;
}

/* ---- Editing a known member ---- */

/* Follows the path from `step` into a full member, as far as each value has a repetition of its own. */
static repetition find_repetition(const value_path *path, const path_step *step, field_match pair, char *full_base)
{
    for (;; step++) {
        bool is_last = step == path_end(path), is_whole = step->index == WHOLE_FIELD || (is_last && pair.items);
        char *value = is_whole ? NULL : repetition_of(step->field, &pair, step->base, full_base, step->index);
        if (!value || is_last)
            return (repetition){step, pair, full_base, value};
        pair = pair.items->fields[step[1].field - pair.items->from->fields];
        full_base = value;
    }
}

/* What is about to be overwritten is all that matters: any other difference will still be there afterwards. */
static bool is_faithful(const member_edit *edit, const value_path *path, const repetition *repeated)
{
    const path_step *step = repeated->step;
    const list_splice *splice = edit->splice;
    sheaf_doc *doc = doc_of_path(path);
    if (splice && step == path_end(path))
        return span_is_in_step(doc, step->field, &repeated->pair, step->base, repeated->full_base, splice->index,
                               splice->removed);
    /* A member that is repeated as a whole keeps its items in their places, so only the end of a list may change. */
    if (splice && splice->index + splice->removed != field_values(path_end(path)->field, path_end(path)->base).count)
        return false;
    if (!repeated->value)
        return member_is_in_step(doc, step->field, &repeated->pair, step->base, repeated->full_base);
    return convert_gives(doc, step->field, &repeated->pair, step_value(step), repeated->value);
}

/* Within a tagged item, only a list without tags depends on being in step. */
static bool begin_in_tagged(member_edit *edit, value_path *path, size_t tagged)
{
    const path_step *member = &path->steps[tagged + 1];
    const sheaf_shape *known = path->steps[tagged].field->type.items;
    void *full = full_item_of(doc_of_path(path), known, member->base);
    if (!full)
        return true;
    field_match pair = pair_of_member(path, tagged + 1, layout_of(full)->shape);
    if (!pair.to || !member_needs_full(member->field, &pair))
        return !path->scratch.failed;
    repetition shared = find_repetition(path, member, pair, full);
    if (!is_faithful(edit, path, &shared))
        return true;
    tagged_items *items = &doc_of_path(path)->tagged_items;
    if (object_id(full) != items->last_edited)
        full = full_item_new(layout_of(full)->full_item_type, known, member->base, full);
    if (!full)
        return false;
    items->last_edited = object_id(full);
    edit->repetitions[edit->count++] = find_repetition(path, member, pair, full);
    return true;
}

static void begin_in_placed(member_edit *edit, value_path *path, const translated_field *field)
{
    uint64_t *bits = full_list_step(field, path->object);
    repetition repeated = find_repetition(path, path->steps, field->full, path->object);
    if ((*bits & STEP_LOST) || !is_faithful(edit, path, &repeated)) {
        *bits |= STEP_LOST;
        return;
    }
    const shape_match *match = field->full.items;
    const sheaf_field *member = path->steps[1].field;
    if (member_needs_full(member, &match->fields[member - match->from->fields]))
        full_list_note_difference(field, path->object);
    edit->repetitions[edit->count++] = repeated;
}

bool member_edit_begin(member_edit *edit, value_path *path, const list_splice *splice)
{
    edit->count = 0;
    edit->splice = splice;
    if (path->step_count < 2 || path->is_carried_member)
        return true;
    const translated_field *field = outermost_field(path);
    if (field && has_placed_items(field))
        begin_in_placed(edit, path, field);
    for (size_t i = 0; i + 1 < path->step_count; i++)
        if (path->steps[i].field->type.items->has_tag && path->steps[i + 1].field->type.form != SHEAF_FORM_SINGLE &&
            !begin_in_tagged(edit, path, i))
            return false;
    return true;
}

static bool repeat(const member_edit *edit, const value_path *path, const repetition *repeated)
{
    const path_step *step = repeated->step;
    sheaf_doc *doc = doc_of_path(path);
    if (edit->splice && step == path_end(path))
        return splice_repeat(doc, step->field, &repeated->pair, step->base, repeated->full_base, *edit->splice);
    if (repeated->value)
        return convert_value(store_in(doc), step->field, &repeated->pair, step_value(step), repeated->value);
    list_overlay overlay = {store_in(doc), .mode = OVERLAY_IN_PLACE};
    return overlay_member(&overlay, step->field, &repeated->pair, step->base, repeated->full_base);
}

bool member_edit_end(const member_edit *edit, const value_path *path)
{
    const translated_field *field = outermost_field(path);
    if (field)
        field_note_edit(field, path->object);
    for (size_t i = 0; i < edit->count; i++)
        if (!repeat(edit, path, &edit->repetitions[i]))
            return false;
    return true;
}
