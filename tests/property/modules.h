/* The real modules that declare a schema's classes. */
#ifndef TESTS_PROPERTY_MODULES_H
#define TESTS_PROPERTY_MODULES_H

#include "tests/property/schema.h"

/* Compiles every module in both editions. */
void modules_build(const class_schema *schema);

/* Makes the folder "modules" hold one edition of those that are not hidden. */
void modules_install(edition version, unsigned hidden);

#endif
