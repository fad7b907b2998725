/* An application with an engine of parts, for the tests of documents. Each test has a runtime that searches
 * `modules`, and a new document whose root is an empty Engine. */
#ifndef TESTS_OBJECT_WORKSHOP_H
#define TESTS_OBJECT_WORKSHOP_H

#include "tests/object/parts.h"
#include "tests/support/support.h"

extern sheaf_runtime *runtime;
extern sheaf_doc *doc;
extern sheaf_error *error;

#define WORKSHOP_TEST(function) cmocka_unit_test_setup_teardown(function, open_workshop, close_workshop)
int open_workshop(void **state);
int close_workshop(void **state);

/* Builds modules/NAME.so from `source`, after parts.h and the module's own declaration. */
void install_release(const char *name, const char *version, const char *source);
void install(const char *name, const char *source); /* as 1.0.0 */

/* Takes a module out of the folder, and puts it back. */
void hide(const char *name);
void unhide(const char *name);

Engine *engine(void);
Part *part_at(size_t index);
Part *add_part(const char *class_name, const char *name);

void save(void); /* as "engine.doc" */
/* Closes the document and the runtime, as a program that ends would, and tries to open "engine.doc". */
bool reopen(unsigned flags);
void assert_saves_the_same_bytes(void);

double number(const void *object, const char *path);
const char *string(const void *object, const char *path);
size_t count_of(const void *object, const char *path);
void *reference(const void *object, const char *path);
void set(void *object, const char *path, sheaf_value value);
sheaf_status status_of(const sheaf_report *report, const char *class_name);

#endif
