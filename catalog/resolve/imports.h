/* Which module's table an import gets. The importer's search folder has a list of rules; the first rule under which
 * someone has the table decides. */
#ifndef CATALOG_RESOLVE_IMPORTS_H
#define CATALOG_RESOLVE_IMPORTS_H

#include "catalog/resolve/resolver.h"

/* `importer` may be NULL for the host. If there is no exporter, stores why. */
const sheaf_module_info *find_exporter(catalog_resolver *resolver, const sheaf_module_info *importer,
                                       const sheaf_declaration *import, const load_problem **why);

/* Whether only the release that the document recorded may supply the table. It is then not optional either. */
bool import_is_pinned(catalog_resolver *resolver, const sheaf_module_info *importer, const sheaf_declaration *import);

/* "Gauges imports Geometry 2.0.0 from example.org/Maths" */
const char *import_words(catalog_resolver *resolver, const char *importer, const sheaf_declaration *import);

/* Whether an import that found no exporter is taken to have one, such as the host that a tool has not read. */
bool import_is_presumed(catalog_resolver *resolver, const sheaf_declaration *import, const load_problem *why);

#endif
