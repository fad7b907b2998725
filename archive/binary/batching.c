#include "archive/binary/batching.h"

#include "archive/binary/frames/part_foot.h"
#include "base/text.h"
#include "object/field_values.h"

/* From MANY_OBJECTS on, a lost block costs at most the batches at its two ends and the share between them, and none of
 * the three is more than 1 / SHARES of the objects. */
enum {
    SHARES = 64,
    MANY_OBJECTS = SHARES * RUN_LENGTH / 2,
    HEAVY = 1 << 20, /* a nominal size that a batch should stay below */
    LARGE = 2048
};

static bool has_fixed_size(const sheaf_shape *shape)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->type.form == SHEAF_FORM_LIST || field->type.base == SHEAF_TYPE_STRING ||
            (field->type.items && !has_fixed_size(field->type.items)))
            return false;
    return true;
}

/* Adds the nominal size of a field's strings and lists, until the sum is HEAVY. */
static uint64_t add_contents(uint64_t sum, const sheaf_field *field, const void *base)
{
    const sheaf_shape *items = field->type.items;
    value_list values = field_values(field, base);
    if (field->type.form == SHEAF_FORM_LIST)
        sum += values.count * item_nominal_size(field);
    if (field->type.base == SHEAF_TYPE_STRING) {
        const char *const *strings = (const char *const *)(void *)values.items;
        for (size_t i = 0; i < values.count && sum < HEAVY; i++)
            sum += strings[i] ? strnlen(strings[i], HEAVY) + 1 : 0;
    } else if (items && !has_fixed_size(items)) {
        for (size_t i = 0; i < values.count && sum < HEAVY; i++)
            for (size_t k = 0; k < items->field_count; k++)
                sum = add_contents(sum, &items->fields[k], values.items + i * items->size);
    }
    return sum;
}

static saved_struct values_at(const save_set *saved, const save_group *group, size_t index)
{
    const void *object = group->objects[index];
    return group->is_mixed ? save_set_values(saved, object) : (saved_struct){group->shape, object};
}

static bool have_the_same_string(saved_struct one, saved_struct other, size_t field_index)
{
    const sheaf_field *field = &one.shape->fields[field_index];
    if (field->type.base != SHEAF_TYPE_STRING || field->type.form != SHEAF_FORM_SINGLE)
        return false;
    const char *text, *other_text;
    memcpy(&text, (const char *)one.base + field->offset, sizeof text);
    memcpy(&other_text, (const char *)other.base + other.shape->fields[field_index].offset, sizeof other_text);
    return nullable_text_equal(text, other_text);
}

/* By the object in the middle, since measuring all would cost a save a good part of its time. A string that it shares
 * with the first does not count, since it is likely to be stored only once. */
static uint64_t estimate_batch(const save_set *saved, const save_group *group, size_t first, size_t count)
{
    saved_struct middle = values_at(saved, group, first + count / 2), start = values_at(saved, group, first);
    uint64_t size = shape_nominal_size(group->shape);
    for (size_t i = 0; i < middle.shape->field_count; i++)
        if (count == 1 || !have_the_same_string(middle, start, i))
            size = add_contents(size, &middle.shape->fields[i], middle.base);
    return count * size;
}

static bool plan_group(const save_set *saved, const save_group *group, part_plan *parts)
{
    size_t longest = saved->count < (size_t)SHARES * RUN_LENGTH ? RUN_LENGTH / 2 : RUN_LENGTH;
    for (size_t first = 0, count = longest; first < group->count; first += count) {
        count = MIN(MIN(2 * count, longest), group->count - first);
        uint64_t size = estimate_batch(saved, group, first, count);
        while (size >= HEAVY && count > 1) {
            count /= 2;
            size = estimate_batch(saved, group, first, count);
        }
        planned_part part = {group, (uint32_t)(group->objects + first - saved->objects), (uint32_t)count,
                             .is_large = size >= LARGE};
        if (!VECTOR_PUSH(doc_allocator(saved->doc), *parts, part))
            return false;
    }
    return true;
}

bool plan_batches(const save_set *saved, part_plan *parts)
{
    for (size_t i = 0; i < saved->group_count; i++)
        if (!plan_group(saved, &saved->groups[i], parts))
            return false;
    return true;
}

bool plan_spare_parts(const save_set *saved, part_plan *parts)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    size_t batch_count = parts->count;
    for (size_t i = 0; i < batch_count && saved->count >= MANY_OBJECTS; i++) {
        planned_part part = parts->items[i];
        uint64_t objects_in_block = (uint64_t)DISK_BLOCK * part.count / part.size;
        if (objects_in_block < saved->count / SHARES)
            continue;
        if (parts->count == batch_count && !VECTOR_PUSH(allocator, *parts, (planned_part){.first = PART_OF_ZEROS}))
            return false;
        part.size = 0;
        if (!VECTOR_PUSH(allocator, *parts, part))
            return false;
    }
    return true;
}
