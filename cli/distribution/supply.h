/* The modules that an installation can draw on: those installed, those on offer, and those that have been fetched,
 * checked and unpacked. The invocation's catalog sees the last as if they were installed. */
#ifndef CLI_DISTRIBUTION_SUPPLY_H
#define CLI_DISTRIBUTION_SUPPLY_H

#include "cli/distribution/facts.h"
#include "cli/distribution/staging.h"

/* The lists hold facts. Those of installed and staged modules have the member "path" too. */
typedef struct supply {
    invocation *call;
    staging *area;
    const char *const *keys;
    json_t *installed, *staged;
    json_t *offers; /* not fetched yet */
    int status;     /* of the last failure */
} supply;

/* Calls that fail have complained, and return false or NULL. Call supply_close whatever this returns. */
bool supply_open(supply *stock, invocation *call, staging *area);
void supply_close(supply *stock);

/* Both return what they have added to `staged`. `path` is a packed module, a package or a bare module. */
json_t *supply_take_file(supply *stock, const char *path);
json_t *supply_fetch(supply *stock, json_t *offer);

#endif
