/* Why a module is not installed, though it may lie in a search folder. */
#ifndef CATALOG_RESOLVE_ABSENT_MODULE_H
#define CATALOG_RESOLVE_ABSENT_MODULE_H

#include "catalog/resolve/resolver.h"

typedef struct absence_hint {
    const char *words; /* to follow the reason; "" if there is nothing to add */
    const char *cure;  /* NULL if it is the usual one */
    bool is_damaged;   /* its file is there */
} absence_hint;

/* `copies` may be NULL. `release` is as for cure_for_fault. */
absence_hint explain_absent_module(catalog_resolver *resolver, const module_copies *copies, const char *release);

#endif
