/* The workshop of tests/cli, in which each test also finds:
 *
 *     author.key, author.pub    a pair of keys without a password
 *     repo/                     the four modules, packed, signed and indexed */
#ifndef TESTS_DIST_PUBLISHER_H
#define TESTS_DIST_PUBLISHER_H

#include "tests/cli/workshop.h"

int build_publisher(void **state);
#define RUN_AS_PUBLISHER(tests) cmocka_run_group_tests(tests, build_publisher, leave_scratch)

/* Compiles a module as by build_part_module, and adds it to repo/, signed. Call `sheaf index` afterwards. */
void publish(const char *source);

/* The same for other releases of two of the four. */
void publish_ignition(const char *version, const char *class_options, const char *sparks_type);
void publish_units(const char *version);

/* The names in a folder, hidden ones too, each followed by a space. */
const char *names_in(const char *folder);

#endif
