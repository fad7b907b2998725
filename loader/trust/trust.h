/* For a host that loads only what certain keys have signed. */
#ifndef LOADER_TRUST_TRUST_H
#define LOADER_TRUST_TRUST_H

#include "loader/checksums.h"
#include "loader/trust/minisign.h"

#include <sheaf/catalog.h>

/* Checks the module's whole package, and gives the sum that the code to be loaded must have. */
bool trust_module(const keyring *signers, const sheaf_allocator *allocator, const sheaf_module_info *module,
                  checksum *code_sum, sheaf_error **error);

#endif
