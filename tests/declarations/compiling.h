/* Compiling modules against today's headers or the released ones, and reading what they declare. */
#ifndef TESTS_DECLARATIONS_COMPILING_H
#define TESTS_DECLARATIONS_COMPILING_H

#include "tests/support/support.h"

#define TODAY "-I'" SOURCE_DIR "/include'"
#define RELEASED "-I'" SOURCE_DIR "/tests/declarations/released'" /* those of 0.1, as far as declare.h needs them */

/* Builds the module M of example.org, after <sheaf/declare.h>. `compiler` is a command with TODAY or RELEASED. */
void compile(const char *path, const char *compiler, const char *source);

/* The description of a module, a package or a program, which is without a fault. It lasts until the next call. */
const sheaf_module_info *sound_module(const char *path);

/* The fault, or "". */
const char *fault_of(const char *path);

/* These fail the test if there is none. */
const sheaf_shape *shape_named(const sheaf_module_info *module, const char *name);
const sheaf_field *field_in(const sheaf_shape *shape, const char *name);

/* The names of the fields in the order of their declaration, with a space after each. */
const char *declared_names(const sheaf_shape *shape);

/* Whether the command can build a shared object here. */
bool can_link(const char *compiler);

#endif
