/* What a module's own records say of a name. Nothing here locks or allocates. */
#ifndef LOADER_DISPATCH_DECLARED_NAME_H
#define LOADER_DISPATCH_DECLARED_NAME_H

#include "catalog/records.h"

/* The records lie in the module's memory. */
typedef struct declared_name {
    const char *name;
    const sheaf_module_record *module; /* NULL for code that is part of no module */
    const sheaf_shared_record *shared; /* NULL if it has no SHEAF_SHARED for the name */
    bool is_own_class;                 /* it has a SHEAF_CLASS of that name */
} declared_name;

/* `entry` may be NULL. `name` is not copied. */
declared_name declared_name_in(const sheaf_entry *entry, const char *name);

/* For records_next. */
static inline cursor entry_records(const sheaf_entry *entry)
{
    return (cursor){.next = (const uint8_t *)entry->records, .left = (size_t)(entry->records_end - entry->records)};
}

#endif
