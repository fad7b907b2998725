/* An application, its modules and a document, built once for a test program. Each test gets a copy of:
 *
 *     builder                   the host; `builder FILE [CLASS...]` saves an engine with parts of those classes
 *     modules/FuelSystem.so     FuelInjector; imports the table Units
 *     modules/Units.so          exports Units
 *     modules/Ignition.module   a package with a resource; SparkPlug
 *     modules/Cosworth.so       Piston, by another vendor
 *     v8.engine                 an injector, two spark plugs and an attachment
 *
 * Each module's constructor leaves a file named "ran". */
#ifndef TESTS_CLI_WORKSHOP_H
#define TESTS_CLI_WORKSHOP_H

#include "tests/support/support.h"

int build_workshop(void **state);
int enter_workshop(void **state);

#define WORKSHOP_TEST(function) cmocka_unit_test_setup(function, enter_workshop)
#define RUN_IN_WORKSHOP(tests) cmocka_run_group_tests(tests, build_workshop, leave_scratch)

/* A module that knows the host's Part. */
void build_part_module(const char *path, const char *source);

/* Runs a shell command, fails the test unless it ends with that status, and returns its output. */
#define expect(status, ...) expect_at(__FILE__, __LINE__, status, format(__VA_ARGS__))
const char *expect_at(const char *file, int line, int status, const char *command);

/* The same for a command that prints JSON, which the real jq then filters into compact lines. Their quotes are
 * single ones, which need no escapes in `wanted`. */
#define assert_json(status, command, filter, wanted) check_json(__FILE__, __LINE__, status, command, filter, wanted)
void check_json(const char *file, int line, int status, const char *command, const char *filter, const char *wanted);

#define assert_no_module_ran() expect(0, "test ! -e ran")

#endif
