/* Versions of modules and tables: up to three numbers, then perhaps "-prerelease" or "+build". */
#ifndef CATALOG_RECORDS_VERSION_H
#define CATALOG_RECORDS_VERSION_H

#include "base/arena.h"

#include <sheaf/catalog.h>

bool version_is_valid(const char *version);

/* Whether `wanted`, which may be any text, is that version. Numbers that are left out are zero. */
bool version_is(const char *version, const char *wanted);

/* The earliest version that one stands in for unless it says otherwise. They agree up to the first number that is not
 * zero: "2.0.0" for "2.3.1", and "0.9.0" for "0.9.4". For a module that was built when zero was a major version like
 * any other, the latter is "0.0.0". */
const char *version_series(memory_arena *arena, const char *version, bool zero_is_a_major);

/* Whether `version`, which stands in for all since `compatible`, serves code written for `wanted`. */
bool version_serves(const char *version, const char *compatible, const char *wanted);

#endif
