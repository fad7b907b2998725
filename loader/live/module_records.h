/* Taking from a module's records in memory what its description cannot hold: the addresses of its hooks and tables. */
#ifndef LOADER_LIVE_MODULE_RECORDS_H
#define LOADER_LIVE_MODULE_RECORDS_H

#include <sheaf/runtime.h>

/* Fills in its `record`, `classes`, `table_links` and `extensions`. Fails only without memory. */
bool module_read_records(sheaf_module *module, sheaf_error **error);

#endif
