/* What the catalog's tests share. The test program is the host example.org/Shop, with the classes Part and Shelf. */
#ifndef TESTS_CATALOG_FIXTURES_H
#define TESTS_CATALOG_FIXTURES_H

#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

/* What the host gives to module authors. */
#define PART                                            \
    "typedef struct Part { double mass, spare; } Part;" \
    "SHEAF_SHARED(Part, .from = \"example.org/Shop\", .layout = 1);"

/* Source for a class with one int, and for a subclass of Part. */
#define PLAIN(Name, ...) \
    SOURCE(typedef struct Name { int size; } Name; SHEAF_CLASS(Name, __VA_ARGS__); SHEAF_FIELD(Name, size);)
#define A_PART(Name, ...) \
    SOURCE(typedef struct Name { Part part; int size; } Name; SHEAF_CLASS(Name, .super = "Part", __VA_ARGS__); \
           SHEAF_FIELD(Name, size);)

/* A migrate hook named `hook`, which changes nothing. */
#define IDLE_HOOK \
    "static bool hook(void *self, const void *old, unsigned version, sheaf_error **error) { return true; }"

/* Builds a module from "vendor/Module VERSION OPTIONS" and its declarations. Its constructor leaves a file `ran`. */
void install(const char *path, const char *identity, const char *declarations);
bool some_module_ran(void);

/* `folders` are separated by spaces. */
sheaf_runtime *runtime_in(const char *folders);
sheaf_search *search_in(const char *folders);
sheaf_catalog *catalog_in(const char *folders); /* with the host */

/* Saves a Shelf with one object for each of the class names. */
void save_with(const char *path, const char *folders, const char *classes);

/* "Name:status" for each class but Shelf, then " | " and the paths to load. */
const char *summary_of(const sheaf_report *report);
const sheaf_report_class *entry_for(const sheaf_report *report, const char *name);

sheaf_report *report_on(sheaf_runtime *runtime, const char *document, unsigned flags);

/* The summary of checking `document`, once opening it has been seen to agree. Takes the runtime. */
const char *outcome_of(sheaf_runtime *runtime, const char *document, unsigned flags);

/* The report's words. */
const char *words_on(const char *folders, const char *document);

/* One line "kind: message" for each. Frees them. */
const char *findings_text(sheaf_findings *findings);

/* The names of the classes that pass the filter; and "path" or "path (fault)" for each file that was found. */
const char *classes_in(const char *folders, sheaf_class_filter filter);
const char *files_found(sheaf_search *search);

#endif
