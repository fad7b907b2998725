/* Remembers which layout a class's name means to each caller, so that sheaf_new need not ask the loader. */
#ifndef OBJECT_DOCUMENT_NAME_CACHE_H
#define OBJECT_DOCUMENT_NAME_CACHE_H

#include "base/hash_map.h"
#include "object/fill.h"

typedef struct name_cache {
    hash_map entries;
    struct name_entry *last_found; /* or NULL */
    uint64_t load_count;           /* the runtime_load_count for which they hold */
} name_cache;

/* Takes the names that sheaf_new takes, and loads the class if need be. */
object_layout *layout_of_class_named(sheaf_doc *doc, const sheaf_entry *caller, const char *name, sheaf_error **error);

/* For whenever a layout may have been freed. */
void name_cache_clear(sheaf_doc *doc);

#endif
