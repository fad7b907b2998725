#include "object/values/value_walk.h"
#include "object/stored/tagged_items.h"

#include <assert.h>

static_assert(SHEAF_TYPE_BOOL > 0, "no type has the bit of WALK_LISTS");

bool walk_structs(const sheaf_field *field, const void *base, const void *other_base, const value_run *outer,
                  const value_visitor *visitor)
{
    const unsigned wanted = visitor->wanted;
    value_run structs = value_run_of(field, base, other_base, outer);
    if (field_is_among(field, wanted)) {
        if (!visitor->visit(visitor->context, &structs))
            return false;
    }
    if (structs.count == 0)
        return true;

    /* Members that the visitor has no use for are trimmed from both ends once, and not passed over in each struct. */
    const unsigned relevant = wanted | 1 << SHEAF_TYPE_STRUCT;
    const sheaf_field *first = field->type.items->fields, *end = first + field->type.items->field_count;
    while (first < end && !field_is_among(first, relevant))
        first++;
    while (first < end && !field_is_among(end - 1, relevant))
        end--;
    if (first == end)
        return true;

    const size_t size = field->type.items->size;
    const char *other_items = other_base ? field_values(field, other_base).items : NULL;
    for (size_t i = 0; i < structs.count; i++) {
        const char *item = structs.items + i * size, *other_item = other_items ? other_items + i * size : NULL;
        structs.current = i;
        for (const sheaf_field *member = first; member < end; member++)
            if (!walk_field(member, item, other_item, &structs, wanted, visitor->visit, visitor->context))
                return false;
    }
    return true;
}

typedef struct target_visitor {
    target_fn *visit;
    void *context;
} target_visitor;

static bool visit_targets(void *context, value_run *run)
{
    const target_visitor *visitor = context;
    for (size_t i = 0; i < run->count; i++) {
        if (!run->targets[i])
            continue;
        if (!visitor->visit(visitor->context, run->targets[i]))
            return false;
    }
    return true;
}

bool object_each_target(const void *object, target_fn *visit, void *context)
{
    return walk_held_references(layout_of(object), object, visit_targets, &(target_visitor){visit, context});
}
