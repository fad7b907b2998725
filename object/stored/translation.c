#include "object/stored/translation.h"

#include "base/text.h"
#include "object/stored/carried_list.h"
#include "object/stored/carried_shape.h"
#include "object/stored/saved_terms.h"

#include <assert.h>

enum {
    MOST_HIDDEN = 4 /* for one field: its stored values, its baseline, its full list and that one's step */
};

typedef struct translator {
    saved_terms terms;
    translation *result;
    translated_field *fields;
    const sheaf_field **copies;
    sheaf_shape placed;  /* the size and the alignment so far */
    sheaf_field *shown;  /* the fields of the result's shape, not yet sorted */
    sheaf_field *hidden; /* they never move, and are copied into the storage in the end */
    size_t hidden_count;
} translator;

static sheaf_field *keep(const translator *builder, sheaf_field field)
{
    return arena_copy(builder->terms.arena, &field, 1, sizeof field);
}

static const sheaf_field *add_hidden(translator *builder, sheaf_field field)
{
    shape_place(&builder->placed, &field);
    builder->hidden[builder->hidden_count] = field;
    builder->result->needs_views = true;
    return &builder->hidden[builder->hidden_count++];
}

static const sheaf_field *add_word(translator *builder)
{
    return add_hidden(builder, field_named("", "", type_single(SHEAF_TYPE_UINT64)));
}

static void add_translated(translator *builder, translated_field field, sheaf_field shown)
{
    builder->shown[builder->result->field_count] = shown;
    builder->fields[builder->result->field_count++] = field;
}

static void add_carried(translator *builder, size_t index)
{
    sheaf_field field = field_carried(builder->terms.arena, &builder->terms.match->from->fields[index]);
    terms_label_as_stored(&builder->terms, index, &field);
    shape_place(&builder->placed, &field);
    builder->copies[index] = keep(builder, field);
    builder->result->needs_views |= field_is_kept_list(&field);
    add_translated(builder, (translated_field){.unedited = builder->copies[index]}, field);
}

/* Nothing tells when the field moved. So it is behind all the migrations of the class that has its twin. */
static void put_behind(memory_arena *arena, sheaf_field *field, const shape_level *other)
{
    if (other->version > 1)
        field->behind = arena_printf(arena, "%s%s%s@1", field->behind, field->behind[0] ? " " : "", other->name);
}

static const sheaf_field *as_unset(const translator *builder, const translated_field *field)
{
    sheaf_field flagged = *field->edited;
    flagged.offset = field->known->offset;
    flagged.unset = true;
    return keep(builder, flagged);
}

static void add_default(translator *builder, const sheaf_field *known)
{
    sheaf_field shown = *known;
    shown.owner = terms_owner_of(&builder->terms, known);
    shown.is_removed = terms_default_is_removed(&builder->terms, known);
    const sheaf_shape *to = builder->terms.match->to;
    for (const sheaf_field *other = to->fields; other < to->fields + to->field_count; other++)
        if (fields_are_twins(to, known, other))
            put_behind(builder->terms.arena, &shown, builder->terms.saved_levels[shape_owner(to, other) - to->levels]);
    /* A subclass that is missing may have a twin too. */
    const sheaf_shape *from = builder->terms.match->from;
    for (size_t i = builder->terms.match->served; i < from->level_count; i++)
        put_behind(builder->terms.arena, &shown, &from->levels[i]);
    translated_field field = {known, keep(builder, shown), .is_default = true};
    field.level_once_set = terms_level_once_set(&builder->terms, known);
    if (terms_hold_back_default(&builder->terms, known))
        field.baseline = add_word(builder);
    if (field.edited && terms_doubt_hook_result(&builder->terms, known))
        field.unedited = as_unset(builder, &field);
    add_translated(builder, field, shown);
}

static sheaf_field edited_field(const translator *builder, size_t index, bool keeps_terms)
{
    const shape_match *match = builder->terms.match;
    const field_match *pair = &match->fields[index];
    merge_rule rule = {keeps_terms, .keeps_dropped = builder->terms.is_placeholder};
    sheaf_field edited = field_merged(builder->terms.arena, &match->from->fields[index], pair, rule);
    if (keeps_terms)
        terms_label_as_stored(&builder->terms, index, &edited);
    else
        terms_label_as_installed(&builder->terms, index, &edited);
    if (type_same(&edited.type, &pair->to->type))
        edited.type = pair->to->type;
    return edited;
}

static bool add_full_list(translator *builder, translated_field *field)
{
    memory_arena *arena = builder->terms.arena;
    field_match pair;
    if (!pair_with_full(arena, field->known, field->edited, &pair))
        return false;
    if (!member_needs_full(field->known, &pair))
        return true;
    sheaf_field full = field_repacked(arena, field->edited);
    field_mark_duplicate(&full, false);
    builder->result->has_full_lists = true;
    field->step = add_word(builder);
    return !arena->failed && pair_with_full(arena, field->known, add_hidden(builder, full), &field->full);
}

/* Where the way back through `edited` would not give exactly what was stored, that is kept. A default that
 * nobody set stays one, or else is left out. */
static void add_unedited(translator *builder, size_t index, bool keeps_terms, translated_field *field)
{
    const sheaf_field *stored = &builder->terms.match->from->fields[index];
    const field_match *pair = &builder->terms.match->fields[index];
    bool is_exact = type_same(&stored->type, &field->edited->type) && !pair_weakens(stored, pair);
    bool is_in_place = type_same(&field->edited->type, &field->known->type);
    if (keeps_terms && (!is_exact || (stored->unset && !is_in_place))) {
        sheaf_field copy = field_carried(builder->terms.arena, stored);
        terms_label_as_stored(&builder->terms, index, &copy);
        field_mark_duplicate(&copy, true);
        copy.type.weak &= field->known->type.weak;
        field->unedited = builder->copies[index] = add_hidden(builder, copy);
    } else if (stored->unset && is_in_place) {
        field->unedited = as_unset(builder, field);
    } else if (!stored->unset) {
        return;
    }
    field->baseline = add_word(builder);
}

/* Copying and deleting obey the installed class, also where the document is from before it said so. */
static bool adds_a_rule(const sheaf_field *known, const sheaf_field *stored)
{
    return (known->notes.owns && !stored->notes.owns) || (known->notes.positional && !stored->notes.positional);
}

static bool add_matched(translator *builder, size_t index)
{
    const sheaf_field *known = builder->terms.match->fields[index].to;
    bool keeps_terms = terms_keep_stored(&builder->terms, index);
    translated_field field = {known, .edited = keep(builder, edited_field(builder, index, keeps_terms))};
    if (!field.edited || builder->terms.arena->failed)
        return false;
    bool is_same_type = type_same(&field.edited->type, &known->type);
    if (!is_same_type && !add_full_list(builder, &field))
        return false;
    add_unedited(builder, index, keeps_terms, &field);

    const char *owner = terms_owner_of(&builder->terms, known);
    bool is_alike = is_same_type && text_equal(field.edited->name, known->name) &&
                    text_equal(field.edited->owner, owner) && !adds_a_rule(known, field.edited);
    sheaf_field shown = is_alike ? *field.edited : *known;
    shown.owner = owner;
    shown.offset = known->offset;
    shown.managed = known->managed;
    builder->result->needs_views |= !is_alike;
    add_translated(builder, field, shown);
    return true;
}

static bool add_fields(translator *builder)
{
    const shape_match *match = builder->terms.match;
    bool *is_stored = arena_new(builder->terms.arena, match->to->field_count, sizeof *is_stored);
    if (!is_stored)
        return false;
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (pair->to) {
            is_stored[pair->to - match->to->fields] = true;
            if (!add_matched(builder, i))
                return false;
        } else if (pair->fate == FIELD_CARRIED || (builder->terms.is_placeholder && !match->from->fields[i].unset)) {
            add_carried(builder, i);
        }
    }
    for (size_t i = 0; i < match->to->field_count; i++)
        if (!is_stored[i])
            add_default(builder, &match->to->fields[i]);
    return !builder->terms.arena->failed;
}

static const sheaf_field *saved_label(const translated_field *field)
{
    return field->known ? field->edited : field->unedited;
}

/* Each list may come to be saved with a kept one beside it. */
static bool can_be_saved(const translator *builder)
{
    size_t count = builder->result->field_count, most = count;
    sheaf_field *labels = arena_new(builder->terms.arena, count, sizeof *labels);
    if (!labels)
        return false;
    for (size_t i = 0; i < count; i++) {
        labels[i] = *saved_label(&builder->fields[i]);
        most += builder->fields[i].full.to != NULL;
    }
    shape_sort_fields(&builder->terms.ancestry, labels, count);
    for (size_t i = 1; i < count; i++)
        if (text_equal(labels[i - 1].name, labels[i].name) && text_equal(labels[i - 1].owner, labels[i].owner))
            return false;
    return most <= SHAPE_MAX_FIELDS && builder->placed.size <= SHAPE_MAX_SIZE;
}

static bool finish(translator *builder)
{
    memory_arena *arena = builder->terms.arena;
    translation *result = builder->result;
    size_t count = result->field_count;
    sheaf_shape *shape = arena_copy(arena, &builder->terms.ancestry, 1, sizeof *shape);
    sheaf_field *storage = arena_new(arena, count + builder->hidden_count, sizeof *storage);
    if (!shape || !storage)
        return false;
    shape_sort_fields(shape, builder->shown, count);
    memcpy(storage, builder->shown, count * sizeof *storage);
    memcpy(storage + count, builder->hidden, builder->hidden_count * sizeof *storage);
    for (sheaf_field *shown = builder->shown; shown < builder->shown + count; shown++) {
        const translated_field *field =
            shown->type.items && !shown->carried ? translated_at(result, shown->offset) : NULL;
        if (field && field->edited->type.items != shown->type.items)
            *shown = field_with_carried_members(arena, shown, field->edited);
    }
    shape->fields = builder->shown;
    shape->field_count = count;
    shape->size = builder->placed.size;
    shape->alignment = builder->placed.alignment;
    result->shape = shape;
    result->storage = storage;
    result->storage_count = count + builder->hidden_count;
    return !arena->failed;
}

const translation *translate(memory_arena *arena, const shape_match *given, bool keeps_identities)
{
    /* Made again, so that nothing in the result points into the caller's. */
    const sheaf_shape *source = shape_copy(arena, given->from), *to = given->to;
    const shape_match *match = source ? shape_compare_ancestor(arena, source, given->served, to) : NULL;
    if (!match)
        return NULL;
    assert(!match->obstacle.kind);
    size_t most = source->field_count + to->field_count;
    translator builder = {
        .terms = {arena, match, match->served < source->level_count, .keeps_identities = keeps_identities},
        .result = arena_new(arena, 1, sizeof *builder.result),
        .fields = arena_new(arena, most, sizeof *builder.fields),
        .copies = arena_new(arena, source->field_count, sizeof *builder.copies),
        .placed = {.size = to->size, .alignment = to->alignment},
        .shown = arena_new(arena, most, sizeof *builder.shown),
        .hidden = arena_new(arena, MOST_HIDDEN * to->field_count, sizeof *builder.hidden)};
    if (arena->failed)
        return NULL;
    *builder.result = (translation){source, keeps_identities, .copies = builder.copies, .fields = builder.fields};
    if (!terms_find_ancestry(&builder.terms) || !add_fields(&builder))
        return NULL;
    return can_be_saved(&builder) && finish(&builder) ? builder.result : NULL;
}

bool translation_is_plain(const translation *translated, const sheaf_shape *class_shape)
{
    return !translated->needs_views && shape_order(translated->shape, class_shape) == 0;
}

const translated_field *translated_at(const translation *translated, size_t offset)
{
    for (const translated_field *field = translated->fields; field < translated->fields + translated->field_count;
         field++)
        if (field->known && field->known->offset == offset)
            return field;
    return NULL;
}

static void mark_as_twin(memory_arena *arena, sheaf_field *field, const shape_level *other)
{
    field->unset = true;
    put_behind(arena, field, other);
}

const sheaf_shape *shape_of_new_objects(memory_arena *arena, const sheaf_shape *class_shape)
{
    sheaf_shape *shape = NULL;
    for (size_t i = 0; class_shape->level_count > 1 && i < class_shape->field_count; i++) {
        for (size_t k = 0; k < i; k++) {
            const sheaf_field *a = &class_shape->fields[i], *b = &class_shape->fields[k];
            if (!fields_are_twins(class_shape, a, b))
                continue;
            shape = shape ? shape : shape_copy(arena, class_shape);
            if (!shape)
                return NULL;
            mark_as_twin(arena, (sheaf_field *)&shape->fields[i], shape_owner(class_shape, b));
            mark_as_twin(arena, (sheaf_field *)&shape->fields[k], shape_owner(class_shape, a));
        }
    }
    if (arena->failed)
        return NULL;
    return shape ? shape : class_shape;
}
