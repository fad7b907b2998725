/* An upgrade that adds a field adds a line to every object of the class. If that line touched an old value, git
 * would see a conflict with any branch that changed the value. So what a shape has gained over the one declared
 * just before it is a paragraph of its own, next to the label, which changes anyway. */
#include "archive/text/text_paragraphs.h"

#include "archive/text/text_names.h"
#include "catalog/class_name.h"

#include <stdlib.h>

static bool is_later_shape_of(const sheaf_shape *shape, const sheaf_shape *former)
{
    return answers_to(sheaf_shape_name(shape), shape_class(shape)->was, sheaf_shape_name(former));
}

static int newest_first(const void *first, const void *second, void *generations)
{
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    const size_t *generation = generations;
    if (generation[a] != generation[b])
        return generation[a] > generation[b] ? -1 : 1;
    return (a > b) - (a < b);
}

/* `former` is the shape that is declared just before, or NULL. */
static bool assign_generations(text_order *order, labelled_shape *labelled, const labelled_shape *former)
{
    const sheaf_shape *shape = labelled->shape;
    labelled->generations = arena_new(&order->arena, shape->field_count, sizeof(size_t));
    labelled->sequence = arena_new(&order->arena, shape->field_count, sizeof(size_t));
    if (order->arena.failed || !field_names_add(&order->arena.allocator, &order->names, shape))
        return false;
    if (former && !is_later_shape_of(shape, former->shape))
        former = NULL;
    labelled->generation = former ? former->generation + 1 : 0;
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *old =
            former ? field_names_find(&order->names, former->shape, shape->fields[i].name, NULL) : NULL;
        labelled->generations[i] = old ? former->generations[old - former->shape->fields] : labelled->generation;
        labelled->sequence[i] = i;
    }
    qsort_r(labelled->sequence, shape->field_count, sizeof(size_t), newest_first, labelled->generations);
    return text_marks_make(order, labelled, former);
}

bool text_order_paragraphs(text_order *order)
{
    const labelled_shape *previous = NULL;
    EACH (step, order->steps) {
        bool declares = !step->object || !step->labelled->placed;
        bool needs_generations = declares && !step->labelled->sequence;
        if (needs_generations && !assign_generations(order, step->labelled, previous))
            return false;
        previous = step->object ? NULL : step->labelled;
    }
    return true;
}
