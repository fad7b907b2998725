/* Whether the files of a package are the ones that were signed. */
#ifndef LOADER_TRUST_SIGNED_PACKAGE_H
#define LOADER_TRUST_SIGNED_PACKAGE_H

#include "loader/checksums.h"
#include "loader/trust/minisign.h"

/* See sheaf_package_verify. `listed` gets what was signed. An untrusted package is "it" in the error's words. */
bool package_verify(const char *folder, const keyring *ring, file_list *listed, char signer[SHEAF_KEY_ID_SIZE],
                    sheaf_error **error);

#endif
