#include "object/migrate_hooks/hook_isolation.h"

#include "object/stored/baseline.h"
#include "object/values/fields.h"

#include <sheaf/array.h>

static const sheaf_shape *class_shape_of(const void *object)
{
    return layout_of(object)->cls->shape;
}

typedef struct field_digest {
    uint64_t hash;
    size_t count;
} field_digest;

void isolation_free(hook_isolation *isolation)
{
    memory_free(&isolation->arena.allocator, isolation->withheld.items);
    memory_free(&isolation->arena.allocator, isolation->pristine);
    arena_free(&isolation->arena);
}

size_t isolation_pristine_size(const void *object)
{
    return align_up(class_shape_of(object)->size, sizeof(uint64_t));
}

bool isolation_reserve(hook_isolation *isolation, size_t count, size_t size)
{
    isolation->pristine = memory_raw(&isolation->arena.allocator, size, 1);
    return isolation->pristine && VECTOR_RESERVE(&isolation->arena.allocator, isolation->withheld, count);
}

const void *isolation_keep_pristine(hook_isolation *isolation, const void *object)
{
    char *copy = isolation->pristine + isolation->pristine_used;
    isolation->pristine_used += isolation_pristine_size(object);
    return memcpy(copy, object, class_shape_of(object)->size);
}

static const void *result_of(const withheld_result *withheld, size_t size)
{
    return size <= sizeof withheld->result.word ? &withheld->result.word : withheld->result.bytes;
}

/* A list's earlier storage is still there, since nothing is collected while hooks run. */
static bool set_changes_aside(isolated_object *isolated, memory_arena *scratch)
{
    const char *pristine = isolated->pristine;
    char *object = isolated->object;
    const sheaf_shape *shape = class_shape_of(object);
    isolated->set_aside = arena_new(scratch, shape->size, 1);
    isolated->is_set_aside = arena_new(scratch, shape->field_count, sizeof *isolated->is_set_aside);
    if (!isolated->set_aside || !isolated->is_set_aside)
        return false;
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        if (memcmp(object + field->offset, pristine + field->offset, field_size(field)) == 0)
            continue;
        if (!fields_clone(store_in(layout_of(object)->doc), field, 1, isolated->set_aside, object))
            return false;
        memcpy(object + field->offset, pristine + field->offset, field_size(field));
        isolated->is_set_aside[i] = true;
    }
    return true;
}

bool isolation_begin(isolated_object *isolated, memory_arena *scratch)
{
    const object_layout *layout = layout_of(isolated->object);
    const sheaf_shape *shape = layout->cls->shape;
    if (memcmp(isolated->object, isolated->pristine, shape->size) != 0 && !set_changes_aside(isolated, scratch))
        return false;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field_is_flat(field))
            continue;
        if (!isolated->before)
            isolated->before = arena_new(scratch, shape->size, 1);
        if (!isolated->before ||
            !fields_clone((value_store){layout->doc, scratch}, field, 1, isolated->before, isolated->object))
            return false;
    }
    return true;
}

static bool flat_equal(const sheaf_field *field, const void *a, const void *b)
{
    return values_equal(&field->type, a, b, field->type.length);
}

/* The earlier values go into the document, since another hook may take them over. NULL when memory runs out. */
static const void *put_earlier_back(hook_isolation *isolation, const isolated_object *isolated,
                                    const sheaf_field *field)
{
    char *object = isolated->object;
    if (field_is_flat(field)) {
        memcpy(object + field->offset, isolated->pristine + field->offset, field_size(field));
        return isolated->pristine + field->offset;
    }
    if (!fields_clone(store_in(layout_of(object)->doc), field, 1, object, isolated->before))
        return NULL;
    field_digest digest = {field_hash(field, object), field_values(field, object).count};
    return arena_copy(&isolation->arena, &digest, 1, sizeof digest);
}

static bool withhold(hook_isolation *isolation, const isolated_object *isolated, const sheaf_field *field)
{
    char *member = isolated->object + field->offset;
    size_t size = field_size(field);
    withheld_result withheld = {(uint32_t)isolated->index, isolated->object, .field = field};
    if (size <= sizeof withheld.result.word)
        memcpy(&withheld.result.word, member, size);
    else
        withheld.result.bytes = arena_copy(&isolation->arena, member, size, 1);
    if (isolation->arena.failed ||
        !VECTOR_RESERVE(&isolation->arena.allocator, isolation->withheld, isolation->withheld.count + 1))
        return false;
    withheld.earlier = put_earlier_back(isolation, isolated, field);
    if (!withheld.earlier) {
        memcpy(member, result_of(&withheld, size), size);
        return false;
    }
    isolation->withheld.items[isolation->withheld.count++] = withheld;
    return true;
}

static inline bool is_unchanged(const isolated_object *isolated, const sheaf_field *field, size_t struct_size)
{
    if (!field_is_flat(field))
        return fields_equal(field, 1, isolated->object, isolated->before);
    const char *now = isolated->object + field->offset, *earlier = isolated->pristine + field->offset;
    /* No single value is larger than a word. And the same pointers are the same strings, which need not be fetched. */
    bool is_in_word = field->type.length == 1 && field->offset + sizeof(uint64_t) <= struct_size;
    return (is_in_word && memcmp(now, earlier, sizeof(uint64_t)) == 0) || flat_equal(field, now, earlier);
}

bool isolation_end(hook_isolation *isolation, const isolated_object *isolated)
{
    const sheaf_shape *shape = class_shape_of(isolated->object);
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        if (!is_unchanged(isolated, field, shape->size) && !withhold(isolation, isolated, field))
            return false;
        if (isolated->set_aside && isolated->is_set_aside[i])
            memcpy(isolated->object + field->offset, isolated->set_aside + field->offset, field_size(field));
    }
    return true;
}

/* Each cell of an array is a value of its own, and a text is one. */
static release_outcome release_flat(const withheld_result *withheld)
{
    const field_type *type = &withheld->field->type;
    char *member = (char *)withheld->object + withheld->field->offset;
    size_t size = field_size(withheld->field), count = type->is_text ? type->length : 1;
    size_t step = count * type_value_size(type);
    const char *result = result_of(withheld, size), *earlier = withheld->earlier;
    bool clashes = false;
    for (size_t at = 0; at < size; at += step) {
        if (values_equal(type, result + at, earlier + at, count))
            continue;
        clashes |= !values_equal(type, member + at, earlier + at, count) &&
                   !values_equal(type, member + at, result + at, count);
        memcpy(member + at, result + at, step);
    }
    return clashes ? RESULT_CLASHES : RESULT_RELEASED;
}

release_outcome isolation_release(const withheld_result *withheld)
{
    char *object = withheld->object;
    const sheaf_field *field = withheld->field;
    if (field_is_flat(field))
        return release_flat(withheld);
    const field_digest *earlier = withheld->earlier;
    value_list now = field_values(field, object);
    size_t appended = now.count - MIN(now.count, earlier->count), size = field_item_size(field);
    if (appended > 0)
        field_list(field, object)->count = earlier->count;
    uint64_t hash = field_hash(field, object);
    memcpy(object + field->offset, result_of(withheld, field_size(field)), field_size(field));
    if (hash != earlier->hash && (appended > 0 || hash != field_hash(field, object)))
        return RESULT_CLASHES;
    for (size_t i = earlier->count; i < earlier->count + appended; i++)
        if (!sheaf_items_insert(layout_of(object)->doc, field_list(field, object), size,
                                type_value_alignment(&field->type), field_list(field, object)->count,
                                now.items + i * size))
            return RESULT_NO_MEMORY;
    return RESULT_RELEASED;
}
