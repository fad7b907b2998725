#include "catalog/shape.h"

#include "base/error.h"
#include "base/hash_map.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>

static const struct {
    char name[8];
    size_t size;
} types[] = {
    [SHEAF_TYPE_BOOL] = {"bool", 1},
    [SHEAF_TYPE_INT8] = {"int8", 1},
    [SHEAF_TYPE_INT16] = {"int16", 2},
    [SHEAF_TYPE_INT32] = {"int32", 4},
    [SHEAF_TYPE_INT64] = {"int64", 8},
    [SHEAF_TYPE_UINT8] = {"uint8", 1},
    [SHEAF_TYPE_UINT16] = {"uint16", 2},
    [SHEAF_TYPE_UINT32] = {"uint32", 4},
    [SHEAF_TYPE_UINT64] = {"uint64", 8},
    [SHEAF_TYPE_FLOAT] = {"float", 4},
    [SHEAF_TYPE_DOUBLE] = {"double", 8},
    [SHEAF_TYPE_STRING] = {"string", sizeof(char *)},
    [SHEAF_TYPE_REF] = {"ref", sizeof(void *)},
    [SHEAF_TYPE_STRUCT] = {"struct", 0},
};

const char *sheaf_type_name(sheaf_type type)
{
    return types[type < COUNT_OF(types) ? type : 0].name;
}

sheaf_type type_named(const char *name)
{
    for (sheaf_type type = SHEAF_TYPE_BOOL; type < COUNT_OF(types); type++)
        if (text_equal(types[type].name, name))
            return type;
    return 0;
}

size_t type_size(sheaf_type type)
{
    assert(type < COUNT_OF(types));
    return types[type].size;
}

size_t field_item_size(const sheaf_field *field)
{
    return field->items ? field->items->size : type_size(field->type);
}

size_t field_item_alignment(const sheaf_field *field)
{
    return field->items ? field->items->alignment : type_size(field->type);
}

size_t field_size(const sheaf_field *field)
{
    return field->form == SHEAF_FORM_LIST ? sizeof(value_list) : field_item_size(field) * field->length;
}

void field_describe(const sheaf_field *field, buffer *out)
{
    buffer_puts(out, field->form == SHEAF_FORM_LIST ? "list of " : "");
    buffer_puts(out, field->items ? sheaf_shape_name(field->items) : sheaf_type_name(field->type));
    if (field->form == SHEAF_FORM_FIXED)
        buffer_printf(out, "[%u]", field->length);
    if (field->target.name[0])
        buffer_printf(out, " to %s", field->target.name);
}

bool shape_is_a(const sheaf_shape *shape, class_key target)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (class_key_equal(level_key(&shape->levels[i]), target))
            return true;
    return target.name[0] == '\0';
}

static size_t owner_level(const sheaf_shape *shape, const sheaf_field *field)
{
    size_t level = 0;
    while (level < shape->level_count && !text_equal(shape->levels[level].name, field->owner))
        level++;
    return level;
}

static int field_order(const void *first, const void *second, void *shape)
{
    const sheaf_field *a = first, *b = second;
    int owners = strcmp(a->owner, b->owner);
    if (owners == 0)
        return strcmp(a->name, b->name);
    int levels = (int)owner_level(shape, a) - (int)owner_level(shape, b);
    return levels ? levels : owners;
}

void shape_sort_fields(const sheaf_shape *shape, sheaf_field *fields, size_t count)
{
    if (count > 1)
        qsort_r(fields, count, sizeof *fields, field_order, (void *)shape);
}

sheaf_shape shape_ancestor(const sheaf_shape *shape, size_t level_count)
{
    assert(level_count > 0 && level_count <= shape->level_count);
    sheaf_shape ancestor = *shape;
    ancestor.level_count = level_count;
    while (level_count < shape->level_count && ancestor.field_count > 0 &&
           owner_level(shape, &shape->fields[ancestor.field_count - 1]) >= level_count)
        ancestor.field_count--;
    return ancestor;
}

void shape_place(sheaf_shape *shape, sheaf_field *field)
{
    size_t alignment = field->form == SHEAF_FORM_LIST ? _Alignof(value_list) : field_item_alignment(field);
    assert(__builtin_popcountll(alignment) == 1);
    size_t offset = align_up(shape->size, alignment);
    field->offset = (uint32_t)offset;
    shape->size = offset + field_size(field);
    shape->alignment = MAX(shape->alignment, alignment);
}

bool shape_arrange(sheaf_shape *shape, sheaf_field *fields, size_t count, sheaf_error **error)
{
    const char *name = sheaf_shape_name(shape);
    if (shape->level_count > SHAPE_MAX_LEVELS || count > SHAPE_MAX_FIELDS)
        return fail(error, SHEAF_ERROR_LIMIT, "%s has more than %d ancestors or %d fields", name, SHAPE_MAX_LEVELS,
                    SHAPE_MAX_FIELDS);
    shape_sort_fields(shape, fields, count);
    shape->size = 0;
    shape->alignment = 1;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && field_order(&fields[i - 1], &fields[i], shape) == 0)
            return fail(error, SHEAF_ERROR_DAMAGED, "%s has two fields named %s", name, fields[i].name);
        shape_place(shape, &fields[i]);
        if (fields[i].length > SHAPE_MAX_SIZE / sizeof(double) || shape->size > SHAPE_MAX_SIZE)
            return fail(error, SHEAF_ERROR_LIMIT, "an object of %s would take more than 1 GiB", name);
    }
    shape->size = align_up(MAX(shape->size, 1), shape->alignment);
    shape->fields = fields;
    shape->field_count = count;
    return true;
}

static void copy_texts(memory_arena *arena, const char **const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *texts[i] = arena_strdup(arena, *texts[i]);
}

sheaf_field field_copy(memory_arena *arena, const sheaf_field *field)
{
    assert(!field->items || (field->type == SHEAF_TYPE_STRUCT && field->form == SHEAF_FORM_LIST));
    sheaf_field copy = *field;
    const char **texts[] = {&copy.name,          &copy.was,           &copy.owner,
                            &copy.target.vendor, &copy.target.module, &copy.target.name};
    copy_texts(arena, texts, COUNT_OF(texts));
    if (field->items)
        copy.items = shape_copy(arena, field->items);
    return copy;
}

sheaf_shape *shape_copy(memory_arena *arena, const sheaf_shape *shape)
{
    sheaf_shape *copy = arena_copy(arena, shape, 1, sizeof *shape);
    shape_level *levels = arena_copy(arena, shape->levels, shape->level_count, sizeof *levels);
    sheaf_field *fields = arena_new(arena, shape->field_count, sizeof *fields);
    if (!copy || !levels || !fields)
        return NULL;
    for (shape_level *level = levels; level < levels + shape->level_count; level++) {
        sheaf_provider *from = &level->provider;
        const char **texts[] = {&level->name, &level->was,    &level->dropped, &from->vendor,
                                &from->name,  &from->version, &from->url};
        copy_texts(arena, texts, COUNT_OF(texts));
    }
    for (size_t i = 0; i < shape->field_count; i++)
        fields[i] = field_copy(arena, &shape->fields[i]);
    copy->levels = levels;
    copy->fields = fields;
    return arena->failed ? NULL : copy;
}

/* Each step leaves an earlier difference standing, so that a comparison reads as a list of what counts. */
static void by_text(int *order, const char *a, const char *b)
{
    if (*order == 0 && a != b)
        *order = strcmp(a, b);
}

static void by_number(int *order, size_t a, size_t b)
{
    if (*order == 0)
        *order = (a > b) - (a < b);
}

static void by_key(int *order, class_key a, class_key b)
{
    by_text(order, a.name, b.name);
    by_text(order, a.module, b.module);
    by_text(order, a.vendor, b.vendor);
}

/* Hints are what a document records only to help find a class: earlier names, and modules' versions and addresses. */
static int compare(const sheaf_shape *a, const sheaf_shape *b, bool with_hints)
{
    int order = 0;
    by_key(&order, level_key(shape_class(a)), level_key(shape_class(b)));
    by_number(&order, a->level_count, b->level_count);
    for (size_t i = 0; order == 0 && i < a->level_count; i++) {
        const shape_level *x = &a->levels[i], *y = &b->levels[i];
        by_key(&order, level_key(x), level_key(y));
        by_number(&order, x->version, y->version);
        if (with_hints) {
            by_text(&order, x->was, y->was);
            by_text(&order, x->provider.version, y->provider.version);
            by_text(&order, x->provider.url, y->provider.url);
            by_number(&order, x->provider.is_host, y->provider.is_host);
        }
    }
    by_number(&order, a->field_count, b->field_count);
    for (size_t i = 0; order == 0 && i < a->field_count; i++) {
        const sheaf_field *x = &a->fields[i], *y = &b->fields[i];
        by_text(&order, x->owner, y->owner);
        by_text(&order, x->name, y->name);
        by_number(&order, x->type, y->type);
        by_number(&order, x->form, y->form);
        by_number(&order, x->length, y->length);
        by_number(&order, x->weak, y->weak);
        by_key(&order, x->target, y->target);
        if (with_hints)
            by_text(&order, x->was, y->was);
        if (order == 0 && x->items)
            order = compare(x->items, y->items, with_hints);
    }
    return order;
}

int shape_order(const sheaf_shape *a, const sheaf_shape *b)
{
    return a == b ? 0 : compare(a, b, true);
}

bool shape_same(const sheaf_shape *a, const sheaf_shape *b)
{
    return a == b || compare(a, b, false) == 0;
}

static uint64_t hash_key(uint64_t hash, class_key key)
{
    return hash_text(hash_text(hash_text(hash, key.vendor), key.module), key.name);
}

uint64_t shape_hash(const sheaf_shape *shape)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < shape->level_count; i++)
        hash = hash_key(hash + shape->levels[i].version, level_key(&shape->levels[i]));
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        const uint32_t traits[] = {field->type, field->form, field->length, field->weak};
        hash = hash_bytes(hash_text(hash_text(hash, field->owner), field->name), traits, sizeof traits);
        hash = hash_key(hash + (field->items ? shape_hash(field->items) : 0), field->target);
    }
    return hash;
}
