/* Comparing one document as it was opened without modules and with them. */
#ifndef CLI_DOCUMENTS_MIGRATION_SIGNS_H
#define CLI_DOCUMENTS_MIGRATION_SIGNS_H

#include <sheaf/sheaf.h>

/* The field of that name and class, or NULL. */
const sheaf_field *namesake_in(const sheaf_shape *shape, const sheaf_field *wanted);

/* Whether a save would bring some class up to date. A module's new version alone does not count. */
bool find_if_migrated(const char *path, const sheaf_doc *stored, sheaf_doc *doc, bool *is_migrated,
                      sheaf_error **error);

#endif
