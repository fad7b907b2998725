#include "object/merge/target_classes.h"

#include "catalog/match.h"

static const shape_level *level_with_key(const sheaf_shape *shape, class_key key)
{
    for (size_t i = 0; shape && i < shape->level_count; i++)
        if (class_key_equal(level_key(&shape->levels[i]), key))
            return &shape->levels[i];
    return NULL;
}

static bool descends_from(const sheaf_shape *shape, const shape_level *level)
{
    for (size_t i = 0; shape && level && i < shape->level_count; i++)
        if (levels_correspond(&shape->levels[i], level))
            return true;
    return false;
}

bool target_has_left_class(const merge_node *target, const sheaf_shape *shape, const sheaf_field *field)
{
    for (merge_side side = OURS; side < MERGE_SIDES; side++) {
        const shape_level *wanted = level_with_key(target->in[side].stored.shape, field->type.target);
        if (wanted && !descends_from(shape, wanted))
            return true;
    }
    return false;
}

/* With its earlier names, if some object is of that class. */
static shape_level class_with_key(const doc_merger *merger, class_key key)
{
    for (merge_side side = OURS; side < MERGE_SIDES; side++) {
        EACH (variant, merger->sides[side].views.variants) {
            const shape_level *level = level_with_key((*variant)->shape, key);
            if (level)
                return *level;
        }
    }
    return level_named(key.name, 1);
}

typedef struct target_check {
    const doc_merger *merger;
    const sheaf_field *field; /* the last that was met, which wants `wanted` */
    shape_level wanted;
    bool all_suit;
} target_check;

static void check_target(void *context, const sheaf_field *field, merge_node *target)
{
    target_check *check = context;
    if (!field->type.target.name[0])
        return;
    if (field != check->field)
        check->wanted = class_with_key(check->merger, field->type.target);
    check->field = field;
    check->all_suit &= descends_from(target->in[OURS].stored.shape, &check->wanted) ||
                       descends_from(target->in[THEIRS].stored.shape, &check->wanted);
}

bool targets_suit(const doc_merger *merger, side_values values)
{
    target_check check = {merger, .all_suit = true};
    values_each_target(merger, values, check_target, &check);
    return check.all_suit;
}
