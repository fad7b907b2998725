/* The differences between two documents, value by value. The two sides may have different shapes, so their fields are
 * paired by shape_compare. */
#include "base/error.h"
#include "base/text.h"
#include "catalog/match.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/field_values.h"
#include "object/graph/sort.h"
#include "object/number.h"
#include "object/stored/stored_view.h"

enum {
    MAX_PATH_STEPS = SHAPE_MAX_NESTING + 1
};

#define WHOLE_TEXT SIZE_MAX

typedef struct path_step {
    const sheaf_field *field;
    size_t index;
} path_step;

typedef struct doc_diff {
    bool (*changed)(void *context, const sheaf_change *change);
    void *context;
    const void *before, *after;      /* the objects that are being compared; one may be NULL */
    path_step steps[MAX_PATH_STEPS]; /* from those to the values that are */
    size_t depth;
    buffer path; /* the same as a text, made for each change */
    buffer old_text, new_text;
    view_set old_views, new_views;
    memory_arena arena;
    hash_map matches; /* by a hash of the two shapes' addresses */
    bool is_stopped;  /* by `changed`, or by a lack of memory */
} doc_diff;

/* A struct on one side. It is zeroed if that side has none. */
typedef struct struct_side {
    const sheaf_shape *shape;
    const void *base;
} struct_side;

/* A field's values on one side. It is zeroed if that side lacks the field. */
typedef struct field_side {
    const sheaf_field *field;
    value_list values;
} field_side;

static void print_index(buffer *out, const field_type *type, size_t index)
{
    size_t row_length = type->length;
    for (uint32_t i = 0; i + 1 < type->rank; i++) {
        row_length /= type->extents[i];
        buffer_printf(out, "[%zu]", index / row_length);
        index %= row_length;
    }
    buffer_printf(out, "[%zu]", index);
}

static void tell_change(doc_diff *diff, sheaf_change change)
{
    if (diff->is_stopped)
        return;
    buffer_truncate(&diff->path, 0);
    for (size_t i = 0; i < diff->depth; i++) {
        buffer_printf(&diff->path, "%s%s", i ? "." : "", diff->steps[i].field->name);
        if (diff->steps[i].field->type.form != SHEAF_FORM_SINGLE && diff->steps[i].index != WHOLE_TEXT)
            print_index(&diff->path, &diff->steps[i].field->type, diff->steps[i].index);
    }
    if (diff->path.failed) {
        diff->is_stopped = true;
        return;
    }
    change.before = diff->before;
    change.after = diff->after;
    change.path = buffer_text(&diff->path);
    if (!diff->changed(diff->context, &change))
        diff->is_stopped = true;
}

/* When memory runs out, it stops the comparison and may give NULL. */
static const shape_match *match_of(doc_diff *diff, const sheaf_shape *from, const sheaf_shape *to)
{
    const shape_match *match = shape_compare_cached(&diff->arena, &diff->matches, from, to);
    if (!match)
        diff->is_stopped = true;
    return match;
}

static bool same_value(sheaf_value a, sheaf_value b)
{
    if (a.type == SHEAF_TYPE_STRING && b.type == a.type)
        return nullable_text_equal(a.as.string, b.as.string);
    if (a.type == SHEAF_TYPE_REF && b.type == a.type)
        return sheaf_id(a.as.object) == sheaf_id(b.as.object);
    if (!base_is_number(a.type) || !base_is_number(b.type))
        return false;
    sheaf_value converted = {.type = b.type};
    if (!number_store(a, b.type, &converted.as))
        return false;
    return memcmp(&converted.as, &b.as, base_size(b.type)) == 0;
}

static bool same_choice(const field_type *a, int64_t a_number, const field_type *b, int64_t b_number)
{
    const sheaf_choice *choice = choice_numbered(a->choices, a_number);
    if (!choice)
        return a_number == b_number && !choice_numbered(b->choices, b_number);
    const sheaf_choice *counterpart = choice_counterpart(b->choices, choice);
    return counterpart && counterpart->value == b_number;
}

/* By name, whatever numbers the names have. */
static bool same_choices(const field_type *a, const void *a_value, const field_type *b, const void *b_value)
{
    int64_t a_number = choice_load(a, a_value), b_number = choice_load(b, b_value);
    if (!a->choices->is_flags || !b->choices->is_flags)
        return same_choice(a, a_number, b, b_number);
    uint64_t others = (uint64_t)b_number;
    for (uint64_t left = (uint64_t)a_number; left; left &= left - 1) {
        uint64_t other = others;
        while (other && !same_choice(a, (int64_t)(left & -left), b, (int64_t)(other & -other)))
            other &= other - 1;
        if (!other)
            return false;
        others &= ~(other & -other);
    }
    return others == 0;
}

static bool same_item(field_side a, field_side b, size_t index, sheaf_value a_value, sheaf_value b_value)
{
    if (!a.field->type.choices || !b.field->type.choices)
        return same_value(a_value, b_value);
    return same_choices(&a.field->type, a.values.items + index * field_item_size(a.field), &b.field->type,
                        b.values.items + index * field_item_size(b.field));
}

static struct_side struct_at(field_side side, size_t index)
{
    if (!side.field || !side.field->type.items || index >= side.values.count)
        return (struct_side){0};
    return (struct_side){side.field->type.items, side.values.items + index * side.field->type.items->size};
}

/* Fills `value` and gives it; or gives NULL if this side has no such item, or has a struct there. */
static const sheaf_value *value_at(field_side side, size_t index, sheaf_value *value)
{
    if (!side.field || side.field->type.items || index >= side.values.count)
        return NULL;
    *value = value_load(side.field->type.base, side.values.items + index * field_item_size(side.field));
    return value;
}

static void compare_structs(doc_diff *diff, struct_side before, struct_side after);

static void compare_items(doc_diff *diff, field_side before, field_side after, size_t index)
{
    struct_side old_struct = struct_at(before, index), new_struct = struct_at(after, index);
    if (old_struct.shape || new_struct.shape)
        compare_structs(diff, old_struct, new_struct);
    sheaf_value values[2];
    const sheaf_value *old_value = value_at(before, index, &values[0]), *new_value = value_at(after, index, &values[1]);
    if (!old_value && !new_value)
        return;
    if (old_value && new_value && same_item(before, after, index, *old_value, *new_value))
        return;
    tell_change(diff, (sheaf_change){SHEAF_CHANGE_VALUE, .old_value = old_value, .new_value = new_value,
                                     .old_field = before.field, .new_field = after.field});
}

static bool are_identical_numbers(field_side a, field_side b)
{
    if (!a.field || !b.field || a.field->type.base != b.field->type.base || !base_is_number(a.field->type.base))
        return false;
    if (a.values.count != b.values.count || !choice_set_same(a.field->type.choices, b.field->type.choices))
        return false;
    return a.values.count == 0 ||
           memcmp(a.values.items, b.values.items, a.values.count * base_size(a.field->type.base)) == 0;
}

/* Fills `value` and gives it; or gives NULL unless this side is a string or a text. A text may lack its NUL, and so is
 * copied. */
static const sheaf_value *text_of(field_side side, buffer *copy, sheaf_value *value)
{
    if (side.field && type_is_one_string(&side.field->type))
        return value_at(side, 0, value);
    if (!side.field || !side.field->type.is_text)
        return NULL;
    buffer_truncate(copy, 0);
    buffer_add(copy, side.values.items, strnlen(side.values.items, side.values.count));
    if (copy->failed)
        return NULL;
    *value = sheaf_string(buffer_text(copy));
    return value;
}

/* Gives false if they are no texts, or have to be compared byte by byte since they differ only after their ends. */
static bool compare_texts(doc_diff *diff, field_side before, field_side after)
{
    sheaf_value values[2];
    const sheaf_value *old_value = text_of(before, &diff->old_text, &values[0]);
    const sheaf_value *new_value = text_of(after, &diff->new_text, &values[1]);
    if ((before.field && !old_value) || (after.field && !new_value))
        return false;
    if (old_value && new_value && same_value(*old_value, *new_value))
        return !type_same(&before.field->type, &after.field->type);
    diff->steps[diff->depth - 1].index = WHOLE_TEXT;
    tell_change(diff, (sheaf_change){SHEAF_CHANGE_VALUE, .old_value = old_value, .new_value = new_value,
                                     .old_field = before.field, .new_field = after.field});
    return true;
}

static void compare_fields(doc_diff *diff, field_side before, field_side after)
{
    if (are_identical_numbers(before, after) || diff->depth == MAX_PATH_STEPS)
        return;
    path_step *step = &diff->steps[diff->depth++];
    *step = (path_step){after.field ? after.field : before.field, 0};
    size_t count = compare_texts(diff, before, after) ? 0 : MAX(before.values.count, after.values.count);
    for (; step->index < count && !diff->is_stopped; step->index++)
        compare_items(diff, before, after, step->index);
    diff->depth--;
}

/* `field` may be NULL. */
static field_side field_of(struct_side side, const sheaf_field *field)
{
    return field ? (field_side){field, field_values(field, side.base)} : (field_side){0};
}

/* Whether some field of `match->from` goes to this one of `match->to`. Mostly the one at the same index does. */
static bool is_matched(const shape_match *match, size_t index)
{
    const sheaf_field *field = &match->to->fields[index];
    if (index < match->from->field_count && match->fields[index].to == field)
        return true;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == field)
            return true;
    return false;
}

static void compare_structs(doc_diff *diff, struct_side before, struct_side after)
{
    const shape_match *match = NULL;
    if (before.shape && after.shape)
        match = match_of(diff, before.shape, after.shape);
    size_t old_count = before.shape ? before.shape->field_count : 0;
    size_t new_count = after.shape ? after.shape->field_count : 0;
    for (size_t i = 0; i < old_count; i++) {
        const sheaf_field *counterpart = match ? match->fields[i].to : NULL;
        compare_fields(diff, field_of(before, &before.shape->fields[i]), field_of(after, counterpart));
    }
    for (size_t i = 0; i < new_count; i++)
        if (!match || !is_matched(match, i))
            compare_fields(diff, (field_side){0}, field_of(after, &after.shape->fields[i]));
}

static bool same_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    if (a->level_count != b->level_count)
        return false;
    for (size_t i = 0; i < a->level_count; i++)
        if (a->levels[i].version != b->levels[i].version ||
            !class_key_equal(level_key(&a->levels[i]), level_key(&b->levels[i])))
            return false;
    return true;
}

static bool compare_contents(doc_diff *diff, sheaf_error **error)
{
    const builtin_operations *builtin = layout_of(diff->before)->builtin;
    if (!builtin || !builtin->compare_content || builtin != layout_of(diff->after)->builtin)
        return true;
    bool differs;
    if (!builtin->compare_content(diff->before, diff->after, &differs, error))
        return false;
    if (differs)
        tell_change(diff, (sheaf_change){.kind = SHEAF_CHANGE_CONTENT});
    return true;
}

static struct_side stored_side(const view_set *views, const void *object)
{
    stored_view view = view_set_get(views, object);
    return (struct_side){view.variant->shape, view.values};
}

static bool compare_objects(doc_diff *diff, sheaf_error **error)
{
    if (!diff->before || !diff->after) {
        tell_change(diff, (sheaf_change){.kind = diff->after ? SHEAF_CHANGE_ADDED : SHEAF_CHANGE_REMOVED});
        return true;
    }
    struct_side before = stored_side(&diff->old_views, diff->before),
                after = stored_side(&diff->new_views, diff->after);
    if (!same_ancestry(before.shape, after.shape))
        tell_change(diff, (sheaf_change){.kind = SHEAF_CHANGE_CLASS});
    compare_structs(diff, before, after);
    return compare_contents(diff, error);
}

/* Ends in NULL. It is NULL when memory runs out. */
static void **sorted_objects(memory_arena *arena, const sheaf_doc *doc)
{
    void **objects = arena_new(arena, sheaf_doc_count(doc) + 1, sizeof *objects);
    if (!objects)
        return NULL;
    size_t count = 0;
    EACH_DOC_OBJECT (object, doc)
        objects[count++] = object;
    if (!objects_sort(&arena->allocator, objects, count))
        return NULL;
    return objects;
}

static bool compare_documents(doc_diff *diff, const sheaf_doc *before, const sheaf_doc *after, sheaf_error **error)
{
    void **old_objects = sorted_objects(&diff->arena, before), **new_objects = sorted_objects(&diff->arena, after);
    if (!old_objects || !new_objects)
        return fail_memory(error);
    if (!view_set_add_document(&diff->old_views, false, error) ||
        !view_set_add_document(&diff->new_views, false, error))
        return false;
    diff->before = before->root;
    diff->after = after->root;
    if (sheaf_id(before->root) != sheaf_id(after->root))
        tell_change(diff, (sheaf_change){.kind = SHEAF_CHANGE_ROOT});
    while (!diff->is_stopped && (*old_objects || *new_objects)) {
        /* Of the next object on each side, the one with the lower id is compared with nothing. */
        diff->before = *old_objects;
        diff->after = *new_objects;
        if (diff->before && diff->after) {
            if (sheaf_id(diff->before) < sheaf_id(diff->after))
                diff->after = NULL;
            else if (sheaf_id(diff->after) < sheaf_id(diff->before))
                diff->before = NULL;
        }
        if (diff->before)
            old_objects++;
        if (diff->after)
            new_objects++;
        if (!compare_objects(diff, error))
            return false;
    }
    if (diff->arena.failed || diff->path.failed || diff->old_text.failed || diff->new_text.failed)
        return fail_memory(error);
    return true;
}

bool sheaf_doc_diff(const sheaf_doc *before, const sheaf_doc *after,
                    bool (*changed)(void *context, const sheaf_change *change), void *context, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(before);
    doc_diff diff = {changed,
                     context,
                     .path.allocator = allocator,
                     .old_text.allocator = allocator,
                     .new_text.allocator = allocator,
                     .old_views = view_set_empty(before),
                     .new_views = view_set_empty(after),
                     .arena.allocator = *allocator};
    bool ok = compare_documents(&diff, before, after, error);
    hash_map_free(allocator, &diff.matches);
    buffer_free(&diff.path);
    buffer_free(&diff.old_text);
    buffer_free(&diff.new_text);
    view_set_clear(&diff.old_views);
    view_set_clear(&diff.new_views);
    arena_free(&diff.arena);
    return ok;
}
