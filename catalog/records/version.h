/* Versions of modules and tables: up to three numbers, then perhaps "-prerelease" or "+build". */
#ifndef CATALOG_RECORDS_VERSION_H
#define CATALOG_RECORDS_VERSION_H

#include <sheaf/catalog.h>

bool version_is_valid(const char *version);

/* Whether `version`, which stands in for all since `compatible`, serves code written for `wanted`. */
bool version_serves(const char *version, const char *compatible, const char *wanted);

#endif
