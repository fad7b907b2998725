/* Documents whose root is an array, for the tests of links and requirements. */
#ifndef TESTS_NEEDS_PROJECT_H
#define TESTS_NEEDS_PROJECT_H

#include "tests/support/support.h"

/* Each has a runtime of its own, which looks for modules in "m". `options` may be NULL. */
sheaf_doc *new_project(const sheaf_options *options);
sheaf_doc *open_project(const char *path, unsigned flags, const sheaf_options *options);

/* Makes the folders above it. */
void save_project(sheaf_doc *doc, const char *path, unsigned flags);

/* The root's objects. hold fails the test for NULL, and gives its argument. */
void *hold(sheaf_doc *doc, void *object);
void *held(const sheaf_doc *doc, size_t index);

/* What the file that a link leads to says. */
const char *linked_text(const sheaf_link *link);

/* What its manifest lists as paths and names, with a space after each. */
const char *stored_needs(const char *path);

/* The words of the report from opening it. */
const char *report_of(const sheaf_doc *doc);

/* A module Parts with the classes Part and Bolt, whose first member is the int `size`. */
void build_parts(void);

/* Saves a document with an identity, whose root holds a Part of that size. */
void save_library(const char *path, int size, unsigned flags);

/* Saves a document whose root holds a link to the first object of the other's. */
void save_user_of(const char *path, const char *library, unsigned link_flags);

#endif
