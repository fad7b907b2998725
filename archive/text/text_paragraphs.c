/* An upgrade that adds a field adds a line to every object of the class. If that line touched an old value, git
 * would see a conflict with any branch that changed the value. So what a shape has gained over the one declared
 * just before it is a paragraph of its own, next to the label, which changes anyway. */
#include "archive/text/text_names.h"
#include "archive/text/text_order.h"
#include "base/text.h"

#include <stdlib.h>

static bool succeeds(const sheaf_shape *shape, const sheaf_shape *former)
{
    const char *name = sheaf_shape_name(former);
    return text_equal(sheaf_shape_name(shape), name) || words_contain(shape_class(shape)->was, name);
}

static int newest_first(const void *first, const void *second, void *generations)
{
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    const size_t *generation = generations;
    if (generation[a] != generation[b])
        return generation[a] > generation[b] ? -1 : 1;
    return (a > b) - (a < b);
}

static bool divide(text_order *order, labelled_shape *named, const labelled_shape *former)
{
    const sheaf_shape *shape = named->shape;
    named->generations = arena_new(&order->arena, shape->field_count, sizeof(size_t));
    named->sequence = arena_new(&order->arena, shape->field_count, sizeof(size_t));
    if (order->arena.failed || !field_names_add(&order->arena.allocator, &order->names, shape))
        return false;
    former = former && succeeds(shape, former->shape) ? former : NULL;
    named->generation = former ? former->generation + 1 : 0;
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *old =
            former ? field_names_find(&order->names, former->shape, shape->fields[i].name, NULL) : NULL;
        named->generations[i] = old ? former->generations[old - former->shape->fields] : named->generation;
        named->sequence[i] = i;
    }
    qsort_r(named->sequence, shape->field_count, sizeof(size_t), newest_first, named->generations);
    return true;
}

bool text_order_paragraphs(text_order *order)
{
    const labelled_shape *previous = NULL;
    EACH (step, order->steps) {
        bool declares = !step->object || !step->named->placed;
        if (declares && !step->named->sequence && !divide(order, step->named, previous))
            return false;
        previous = step->object ? NULL : step->named;
    }
    return true;
}
