/* What only the code of a module knows of its members: how to reach the managed ones, and what constructors give. */
#ifndef LOADER_LIVE_MANAGED_MEMBERS_H
#define LOADER_LIVE_MANAGED_MEMBERS_H

#include "loader/class.h"

/* Fails unless each managed member has the accessors that it needs. A host may have none at all, as one does that only
 * stands in for the application: the values of its managed members then stay in their mirrors. */
bool module_check_accessors(const sheaf_module *module, sheaf_error **error);

/* Whether class_bind_members writes into it. */
static inline bool field_needs_binding(const sheaf_field *field)
{
    return field->managed.key || field->type.items;
}

/* Puts all that into the shape of a new class, and makes room for the mirrors. False without memory, and if the
 * constructor of a struct throws. Under a host that `withholds_hooks`, the class loses those that read values. */
bool class_bind_members(sheaf_class *cls);

#endif
