/* The host that the loader's tests share, and short ways to build modules for it. */
#ifndef TESTS_LOADER_HOST_H
#define TESTS_LOADER_HOST_H

#include "tests/loader/kit.h"
#include "tests/support/support.h"

/* A runtime for this host that searches "modules". */
sheaf_runtime *start_with(sheaf_options options);
sheaf_runtime *start(void);

/* The source of a module of example.org at version 1.0.0, unless `options` say otherwise. `body` comes first. */
const char *module_source(const char *name, const char *options, const char *body);

/* Builds that as modules/NAME.so. */
void install(const char *name, const char *options, const char *body);

/* Options that make a module mark each of its hooks in the trail. */
#define TRACED ".will_load = trace_will_load, .did_load = trace_did_load, .will_unload = trace_will_unload"

/* Declares a subclass of Part, whose power is an expression that may use `mass`. */
const char *part_class(const char *name, const char *power);

/* What was marked since the last call. */
const char *take_trail(void);

/* A document with one object of each of these classes, in a chain from the root. */
sheaf_doc *chain_of(sheaf_runtime *runtime, const char *classes);

/* Saves such a document through a runtime of its own, and clears the trail. */
void save_chain(const char *path, const char *classes);

int power_of(const void *part);
int root_power(const sheaf_doc *doc);

/* Fails the test unless the error's report has this class. */
const sheaf_report_class *reported(const sheaf_error *error, const char *class_name);

#endif
