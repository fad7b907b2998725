/* The differences between two documents, value by value. */
#include "base/error.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/match.h"
#include "object/doc.h"
#include "object/graph/sort.h"
#include "object/values/carried_list.h"
#include "object/values/fields.h"
#include "object/values/number.h"

enum {
    MAX_PATH_STEPS = SHAPE_MAX_NESTING + 1
};

/* One side of a comparison: some values, and their field, which is NULL if this side lacks it. */
typedef struct side {
    const sheaf_field *field;
    list values;
} side;

typedef struct comparison {
    bool (*changed)(void *context, const sheaf_change *change);
    void *context;
    const void *before, *after;
    struct step {
        const sheaf_field *field;
        size_t index;
    } steps[MAX_PATH_STEPS];
    size_t depth;
    buffer path;
    memory_arena arena;
    hash_map matches; /* by a hash of the two shapes' addresses */
    bool stopped;
} comparison;

static void tell(comparison *pair, sheaf_change change)
{
    buffer_truncate(&pair->path, 0);
    for (size_t i = 0; i < pair->depth; i++) {
        buffer_printf(&pair->path, "%s%s", i ? "." : "", pair->steps[i].field->name);
        if (pair->steps[i].field->form != SHEAF_FORM_SINGLE)
            buffer_printf(&pair->path, "[%zu]", pair->steps[i].index);
    }
    change.before = pair->before;
    change.after = pair->after;
    change.path = buffer_text(&pair->path);
    pair->stopped = pair->stopped || pair->path.failed || !pair->changed(pair->context, &change);
}

static bool same_value(sheaf_value a, sheaf_value b)
{
    if (a.type == SHEAF_TYPE_STRING && b.type == a.type)
        return nullable_text_equal(a.as.string, b.as.string);
    if (a.type == SHEAF_TYPE_REF && b.type == a.type)
        return sheaf_id(a.as.object) == sheaf_id(b.as.object);
    sheaf_value converted = {.type = b.type};
    return type_is_number(a.type) && type_is_number(b.type) && number_store(a, b.type, &converted.as) &&
           memcmp(&converted.as, &b.as, type_size(b.type)) == 0;
}

static bool is_for(const void *match, const void *shapes)
{
    const sheaf_shape *const *wanted = shapes;
    return ((const shape_match *)match)->from == wanted[0] && ((const shape_match *)match)->to == wanted[1];
}

static const shape_match *match_of(comparison *pair, const sheaf_shape *from, const sheaf_shape *to)
{
    const sheaf_shape *shapes[] = {from, to};
    uint64_t hash = hash_bytes(0, shapes, sizeof shapes);
    const shape_match *match = hash_map_find(&pair->matches, hash, is_for, shapes);
    if (!match && (match = shape_compare(&pair->arena, from, to)))
        pair->arena.failed |= !hash_map_add(&pair->arena.allocator, &pair->matches, hash, (void *)match);
    pair->stopped |= pair->arena.failed;
    return match;
}

static void compare_structs(comparison *pair, const sheaf_shape *from, const void *a, const sheaf_shape *to,
                            const void *b);

static const char *item_of(side one, size_t index)
{
    return index < one.values.count ? one.values.items + index * field_item_size(one.field) : NULL;
}

static void compare_items(comparison *pair, side a, side b, size_t index)
{
    const char *x = a.field ? item_of(a, index) : NULL, *y = b.field ? item_of(b, index) : NULL;
    const sheaf_shape *from = x ? a.field->items : NULL, *to = y ? b.field->items : NULL;
    if (from || to)
        compare_structs(pair, from, x, to, y);
    sheaf_value old_value = {0}, new_value = {0};
    if (x && !from)
        old_value = value_load(a.field->type, x);
    if (y && !to)
        new_value = value_load(b.field->type, y);
    if ((old_value.type || new_value.type) && !(old_value.type && new_value.type && same_value(old_value, new_value)))
        tell(pair, (sheaf_change){SHEAF_CHANGE_VALUE, .old_value = old_value.type ? &old_value : NULL,
                                  .new_value = new_value.type ? &new_value : NULL, .old_field = a.field,
                                  .new_field = b.field});
}

static void compare_field(comparison *pair, const sheaf_field *from, const void *a, const sheaf_field *to,
                          const void *b)
{
    side x = {from, from ? field_values(from, a) : (list){0}}, y = {to, to ? field_values(to, b) : (list){0}};
    if (from && to && from->type == to->type && type_is_number(from->type) && x.values.count == y.values.count &&
        (x.values.count == 0 || memcmp(x.values.items, y.values.items, x.values.count * type_size(from->type)) == 0))
        return;
    if (pair->depth == MAX_PATH_STEPS)
        return;
    struct step *step = &pair->steps[pair->depth++];
    *step = (struct step){to ? to : from, 0};
    for (; !pair->stopped && step->index < MAX(x.values.count, y.values.count); step->index++)
        compare_items(pair, x, y, step->index);
    pair->depth--;
}

static bool is_matched(const shape_match *match, size_t index)
{
    if (index < match->from->field_count && match->fields[index].to == &match->to->fields[index])
        return true;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == &match->to->fields[index])
            return true;
    return false;
}

/* Either shape may be NULL. */
static void compare_structs(comparison *pair, const sheaf_shape *from, const void *a, const sheaf_shape *to,
                            const void *b)
{
    const shape_match *match = from && to ? match_of(pair, from, to) : NULL;
    for (size_t i = 0; from && i < from->field_count; i++)
        compare_field(pair, &from->fields[i], a, match ? match->fields[i].to : NULL, b);
    for (size_t i = 0; to && i < to->field_count; i++)
        if (!match || !is_matched(match, i))
            compare_field(pair, NULL, NULL, &to->fields[i], b);
}

static bool same_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    bool same = a->level_count == b->level_count;
    for (size_t i = 0; same && i < a->level_count; i++)
        same = a->levels[i].version == b->levels[i].version &&
               class_key_equal(level_key(&a->levels[i]), level_key(&b->levels[i]));
    return same;
}

static bool compare_contents(comparison *pair, sheaf_error **error)
{
    const builtin_operations *builtin = layout_of(pair->before)->operations;
    if (!builtin || !builtin->compare_content || builtin != layout_of(pair->after)->operations)
        return true;
    bool differs;
    if (!builtin->compare_content(pair->before, pair->after, &differs, error))
        return false;
    if (differs)
        tell(pair, (sheaf_change){.kind = SHEAF_CHANGE_CONTENT});
    return true;
}

static bool compare_objects(comparison *pair, sheaf_error **error)
{
    if (!pair->before || !pair->after) {
        tell(pair, (sheaf_change){.kind = pair->after ? SHEAF_CHANGE_ADDED : SHEAF_CHANGE_REMOVED});
        return true;
    }
    if (!shadows_update(pair->before) || !shadows_update(pair->after))
        return fail_memory(error);
    const object_layout *from = layout_of(pair->before), *to = layout_of(pair->after);
    if (!same_ancestry(from->shape, to->shape))
        tell(pair, (sheaf_change){.kind = SHEAF_CHANGE_CLASS});
    compare_structs(pair, from->shape, pair->before, to->shape, pair->after);
    return compare_contents(pair, error);
}

/* Ends in NULL. */
static void **sorted_objects(memory_arena *arena, const sheaf_doc *doc)
{
    size_t count = 0;
    void **objects = arena_new(arena, sheaf_doc_count(doc) + 1, sizeof *objects);
    for (void *object = NULL; objects && (object = sheaf_doc_next(doc, object));)
        objects[count++] = object;
    return objects && objects_sort(&arena->allocator, objects, count) ? objects : NULL;
}

bool sheaf_doc_diff(const sheaf_doc *before, const sheaf_doc *after,
                    bool (*changed)(void *context, const sheaf_change *change), void *context, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(before);
    comparison pair = {
        changed, context, before->root, after->root, .path.allocator = allocator, .arena.allocator = *allocator};
    void **a = sorted_objects(&pair.arena, before), **b = sorted_objects(&pair.arena, after);
    bool ok = a && b;
    if (ok && sheaf_id(before->root) != sheaf_id(after->root))
        tell(&pair, (sheaf_change){.kind = SHEAF_CHANGE_ROOT});
    while (ok && !pair.stopped && (*a || *b)) {
        bool in_before = *a && (!*b || sheaf_id(*a) <= sheaf_id(*b));
        bool in_after = *b && (!*a || sheaf_id(*b) <= sheaf_id(*a));
        pair.before = in_before ? *a++ : NULL;
        pair.after = in_after ? *b++ : NULL;
        ok = compare_objects(&pair, error);
    }
    ok = (ok && !pair.arena.failed && !pair.path.failed) || fail_memory(error);
    hash_map_free(allocator, &pair.matches);
    buffer_free(&pair.path);
    arena_free(&pair.arena);
    return ok;
}
