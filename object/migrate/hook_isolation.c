#include "object/migrate/hook_isolation.h"

#include "object/stored/baseline.h"
#include "object/values/fields.h"

#include <sheaf/array.h>

static const sheaf_shape *class_shape_of(const void *object)
{
    return layout_of(object)->cls->shape;
}

void isolation_free(hook_isolation *isolation)
{
    memory_free(&isolation->arena.allocator, isolation->withheld.items);
    arena_free(&isolation->arena);
}

const void *isolation_keep_pristine(hook_isolation *isolation, const void *object)
{
    return arena_copy(&isolation->arena, object, class_shape_of(object)->size, 1);
}

/* A list's earlier storage is still there, since nothing is collected while hooks run. */
static bool set_changes_aside(isolated_object *isolated, const char *pristine, memory_arena *scratch)
{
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

bool isolation_begin(isolated_object *isolated, const void *pristine, memory_arena *scratch)
{
    const sheaf_shape *shape = class_shape_of(isolated->object);
    if (memcmp(isolated->object, pristine, shape->size) != 0 && !set_changes_aside(isolated, pristine, scratch))
        return false;
    isolated->before = arena_new(scratch, shape->size, 1);
    if (!isolated->before)
        return false;
    value_store store = {layout_of(isolated->object)->doc, scratch};
    return fields_clone(store, shape->fields, shape->field_count, isolated->before, isolated->object);
}

/* The earlier values go into the document, since another hook may take them over. */
static bool withhold(hook_isolation *isolation, const isolated_object *isolated, const sheaf_field *field)
{
    char *object = isolated->object;
    void *result = arena_copy(&isolation->arena, object + field->offset, field_size(field), 1);
    if (!result || !VECTOR_RESERVE(&isolation->arena.allocator, isolation->withheld, isolation->withheld.count + 1))
        return false;
    if (!fields_clone(store_in(layout_of(object)->doc), field, 1, object, isolated->before)) {
        memcpy(object + field->offset, result, field_size(field));
        return false;
    }
    isolation->withheld.items[isolation->withheld.count++] = (withheld_result){
        isolated->index, object, field, result, field_hash(field, object), field_values(field, object).count};
    return true;
}

bool isolation_end(hook_isolation *isolation, const isolated_object *isolated)
{
    const sheaf_shape *shape = class_shape_of(isolated->object);
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        if (!fields_equal(field, 1, isolated->object, isolated->before) && !withhold(isolation, isolated, field))
            return false;
        if (isolated->set_aside && isolated->is_set_aside[i])
            memcpy(isolated->object + field->offset, isolated->set_aside + field->offset, field_size(field));
    }
    return true;
}

release_outcome isolation_release(const withheld_result *withheld)
{
    char *object = withheld->object;
    const sheaf_field *field = withheld->field;
    value_list now = field_values(field, object);
    size_t appended = now.count - MIN(now.count, withheld->count), size = field_item_size(field);
    if (appended > 0)
        field_list(field, object)->count = withheld->count;
    uint64_t hash = field_hash(field, object);
    memcpy(object + field->offset, withheld->result, field_size(field));
    if (hash != withheld->hash && (appended > 0 || hash != field_hash(field, object)))
        return RESULT_CONTESTED;
    for (size_t i = withheld->count; i < withheld->count + appended; i++)
        if (!sheaf_items_insert(layout_of(object)->doc, field_list(field, object), size,
                                type_value_alignment(&field->type), field_list(field, object)->count,
                                now.items + i * size))
            return RESULT_NO_MEMORY;
    return RESULT_RELEASED;
}
