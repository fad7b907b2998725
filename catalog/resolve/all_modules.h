/* All the modules and classes of a catalog. */
#ifndef CATALOG_RESOLVE_ALL_MODULES_H
#define CATALOG_RESOLVE_ALL_MODULES_H

#include "catalog/resolve/resolver.h"

typedef VECTOR(const sheaf_class_info *) class_list;

/* Every copy, and every file that was passed over, in search order. */
module_list every_module(catalog_resolver *resolver);

/* Of each module the copy that is used: the first that can be loaded, or else the first. */
module_list modules_in_use(catalog_resolver *resolver);

/* By name. */
class_list classes_of(catalog_resolver *resolver, const module_list *modules);

#endif
