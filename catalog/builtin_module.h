/* The structs of the classes that every runtime has. Their functions are on the object floor. */
#ifndef CATALOG_BUILTIN_MODULE_H
#define CATALOG_BUILTIN_MODULE_H

#include "base/blob.h"
#include "base/hash_map.h"

#include <sheaf/abi.h>
#include <sheaf/builtin.h>

typedef struct dictionary_entry {
    const char *key;
    void *value;
} dictionary_entry;

struct sheaf_dictionary {
    SHEAF_ARRAY(dictionary_entry) entries;
    hash_map index; /* from the hash of a key to its position, plus one */
    bool has_twins; /* a file may hold a key twice; the first hides the others */
};

struct sheaf_attachment {
    const char *name;
    shared_blob *content; /* NULL reads as empty */
};

/* The module that declares them. */
const sheaf_entry *builtin_entry(void);

/* The same name in static memory, or NULL if no built-in class has it. */
const char *builtin_class_named(const char *name);

#endif
