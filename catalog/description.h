/* A module's description, as the library sees it. It never changes, is counted, and serves any thread. */
#ifndef CATALOG_DESCRIPTION_H
#define CATALOG_DESCRIPTION_H

#include "base/file.h"
#include "catalog/shape.h"

#include <sheaf/catalog.h>

#include <stdatomic.h>

/* Where a module was found. A text left NULL is empty. */
typedef struct module_location {
    const char *path, *file, *package, *parent, *kind; /* as in sheaf_module_info */
    const char *folder, *imports;                      /* its search folder, and that folder's policy */
    const char *signers;                               /* see search_set_signers */
    sheaf_origin origin;
    size_t rank; /* of the search folder, from 1; 0 for what is part of the executable */
    bool
        has_class_list; /* it was compiled from a source package, whose list decides whether its names may contradict */
} module_location;

/* What a fault is, as far as that decides its cure. */
typedef enum fault_kind {
    FAULT_OF_BUILD,  /* it is whole, and was built wrongly */
    FAULT_NO_MODULE, /* a sound library or program, or a linker's script */
    FAULT_UNREADABLE,
    FAULT_NO_CODE, /* a package without it */
    FAULT_DAMAGED,
    FAULT_MACHINE,
    FAULT_STRIPPED
} fault_kind;

/* What every sheaf_module_info is the start of. */
typedef struct module_description {
    sheaf_module_info info;
    atomic_uint references;
    memory_arena arena;
    const char *identity; /* "vendor/Module" */
    const char *folder, *imports, *signers;
    const class_key *declared_keys; /* for each declaration, its `from` and `name` taken apart */
    size_t rank;                    /* as in module_location, like the three texts above */
    file_stamp stamp;               /* of `info.file` when it was read */
    uint64_t digest;                /* see records_digest */
    uint64_t members_digest;        /* the part of that from member records */
    bool has_class_list;            /* as in module_location */
    fault_kind fault_kind;          /* if it has a fault */
    const sheaf_entry *entry;       /* of a module that was read from memory; otherwise NULL */
} module_description;

static inline const module_description *description_of(const sheaf_module_info *module)
{
    return (const module_description *)module;
}

/* Whether its code is part of the running program, and so is never loaded or unloaded. */
static inline bool description_is_resident(const sheaf_module_info *module)
{
    return module->origin == SHEAF_ORIGIN_HOST || module->origin == SHEAF_ORIGIN_LINKED;
}

static inline class_key key_of_class(const sheaf_class_info *cls)
{
    return (class_key){cls->module->vendor, cls->module->name, cls->name};
}

/* From any bytes: what is wrong with them becomes the fault. NULL only without memory. */
module_description *description_from_records(const sheaf_allocator *allocator, const module_location *place,
                                             const void *records, size_t size);

/* Reads the file of `place`: what is wrong with it becomes the fault. NULL only without memory. */
module_description *description_read(const sheaf_allocator *allocator, const module_location *place);

/* The class that a name in the module's declarations means, whatever is installed. The vendor and the module are empty
 * if SHEAF_SHARED does not say whose class it is. All three parts are empty if nothing declares the name. */
class_key description_key_named(const sheaf_module_info *module, const char *name);

/* The bytes at the start of a struct in which no subclass may have members. */
size_t class_data_size(const sheaf_class_info *cls);
size_t shared_data_size(const sheaf_declaration *shared);

/* A field of the class that lies within its first `size` bytes, or NULL. */
const sheaf_field *class_field_within(const sheaf_class_info *cls, size_t size);

/* NULL if there is none. `owner` is "" but for protocols. */
const sheaf_class_info *description_class(const sheaf_module_info *module, const char *name);
const sheaf_class_info *description_struct(const sheaf_module_info *module, const char *name);
const sheaf_declaration *description_declaration(const sheaf_module_info *module, sheaf_record_kind kind,
                                                 const char *name, const char *owner);

/* Whether `name` is its "Module" or "vendor/Module", perhaps with "@" and its version. */
bool description_is_named(const sheaf_module_info *module, const char *name);

/* Whether two descriptions, perhaps from two scans, are of the same code. */
bool description_same(const sheaf_module_info *a, const sheaf_module_info *b);

/* Whether its file is still as it was read: one stat. */
bool description_is_current(const sheaf_module_info *module);

/* Whether the code that was loaded, or compiled, declares what the description promised. A class list without member
 * records is from older headers, and promises nothing of those. */
bool description_matches_compiled(const sheaf_module_info *module, const sheaf_module_info *compiled);
bool description_matches_code(const sheaf_module_info *module, const sheaf_entry *loaded);

#endif
