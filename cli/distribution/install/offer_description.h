/* Descriptions of the modules that an index offers, so that the library can say what they fit before any is fetched.
 * They have the names, versions and layouts of classes and exported tables, and nothing else. */
#ifndef CLI_DISTRIBUTION_INSTALL_OFFER_DESCRIPTION_H
#define CLI_DISTRIBUTION_INSTALL_OFFER_DESCRIPTION_H

#include "cli/distribution/index_entry.h"

/* For an entry of read_repositories, and its plug-ins. */
package_modules describe_offer(const json_t *entry);

#endif
