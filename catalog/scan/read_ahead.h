/* Reading the descriptions that a document is about to need, on two threads. */
#ifndef CATALOG_SCAN_READ_AHEAD_H
#define CATALOG_SCAN_READ_AHEAD_H

#include "catalog/manifest.h"
#include "catalog/scan/catalog.h"

/* Only makes catalog_describe quicker afterwards, so it cannot fail. It does nothing for a few modules. */
void catalog_read_ahead(const sheaf_catalog *catalog, const sheaf_manifest *manifest);

#endif
