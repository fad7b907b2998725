/* Random edits, each made to the document and to its model. */
#ifndef TESTS_PROPERTY_EDITS_H
#define TESTS_PROPERTY_EDITS_H

#include "tests/property/world.h"

void edit_add_object(test_world *world);
void edit_add_to_root(test_world *world, void *object);

/* Gives each of the object's fields a value. */
void edit_fill(test_world *world, model_object *object);

/* One edit of any sort: a change of values, an addition, a copy, a deletion or a collection. */
void edit_randomly(test_world *world);

#endif
