/* What the tests of the authors' tools share. */
#ifndef TESTS_AUTHORS_DESK_H
#define TESTS_AUTHORS_DESK_H

#include "tests/cli/workshop.h"

/* A SCRATCH_TEST in which Sheaf compiles with the build's own compilers and flags. */
#define DESK_TEST(function) cmocka_unit_test_setup_teardown(function, enter_desk, leave_scratch)
int enter_desk(void **state);

/* The source of a module `name` with the class `name`Item, which has an int `value`. `code` comes before the
 * declarations, and the options go into them. */
const char *item_module(const char *name, const char *code, const char *class_options, const char *module_options);

/* The same, where `statement` runs on each new `item`. */
const char *item_module_doing(const char *name, const char *statement);

/* The value of a new object of a class that lies in the folder "modules", or -1 on failure. */
int new_item_value(const sheaf_options *options, const char *class_name, sheaf_error **error);

#endif
