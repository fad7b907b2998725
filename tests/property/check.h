/* Holding a document against its model. */
#ifndef TESTS_PROPERTY_CHECK_H
#define TESTS_PROPERTY_CHECK_H

#include "tests/property/world.h"

/* Fails unless the document has the model's objects and values, and no others. */
void world_check(test_world *world);
void world_check_all_live(const test_world *world);

/* What the document holds beyond the model in a member, by the version of the object's class. */
uint64_t migration_offset(const void *object, const sheaf_field *field, const member *declared);

#endif
