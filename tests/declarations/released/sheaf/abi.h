/* The module ABI: the records that the macros of declare.h leave in a module's `sheaf_records` section.
 *
 * Each record starts on an 8-byte boundary with a sheaf_record. Their order is arbitrary, and zeros may lie
 * between them. Texts are inline and end in a NUL, so that they can be read from the file. Pointers come
 * last and mean something only once the module is loaded. Records only grow at the end: a reader takes what
 * is absent as zero, and passes over kinds that it does not know. */
#ifndef SHEAF_ABI_H
#define SHEAF_ABI_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

#define SHEAF_RECORD_MAGIC 0x31666853u /* "Shf1"; the digit is the ABI's version */
#define SHEAF_NAME_SIZE 64
#define SHEAF_TEXT_SIZE 256
#define SHEAF_VERSION_SIZE 32
#define SHEAF_TABLE_LIMIT 2048 /* bytes in a protocol */

typedef enum sheaf_record_kind {
    SHEAF_RECORD_MODULE = 1,
    SHEAF_RECORD_SHARED,
    SHEAF_RECORD_CLASS,
    SHEAF_RECORD_STRUCT,
    SHEAF_RECORD_FIELD,
    SHEAF_RECORD_IMPLEMENTS,
    SHEAF_RECORD_EXTENDS,
    SHEAF_RECORD_EXPORT,
    SHEAF_RECORD_IMPORT
} sheaf_record_kind;

typedef struct sheaf_record {
    uint32_t magic;
    uint16_t kind;
    uint16_t size; /* of the whole record */
} sheaf_record;

/* Runs `call(context)`, and turns an exception of the module's language into an error. */
typedef bool sheaf_guard_fn(bool (*call)(void *context), void *context, sheaf_error **error);

typedef struct sheaf_module_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    char version[SHEAF_VERSION_SIZE];    /* "1.2.0" */
    char vendor[SHEAF_TEXT_SIZE];        /* with the name, the module's identity */
    char url[SHEAF_TEXT_SIZE];           /* where people can get it; shown, never visited */
    char principal[SHEAF_NAME_SIZE];     /* the class that stands for the module */
    char was[SHEAF_TEXT_SIZE];           /* earlier identities, each "vendor/Module" */
    char compatible[SHEAF_VERSION_SIZE]; /* the earliest version it can stand in for; by default MAJOR.0.0 */
    char title[SHEAF_TEXT_SIZE];
    /* These run on the thread that loads or unloads. A failure unwinds the whole load. */
    bool (*will_load)(sheaf_module *module, sheaf_error **error); /* its imports are not yet filled */
    bool (*did_load)(sheaf_module *module, sheaf_error **error);  /* its imports and classes are in place */
    void (*will_unload)(sheaf_module *module);                    /* only if did_load did not fail */
    int (*run)(sheaf_module *module, int argc, char **argv);      /* what `sheaf run` starts */
    sheaf_guard_fn *guard;
} sheaf_module_record;

typedef struct sheaf_shared_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;   /* as this includer saw them */
    char from[SHEAF_TEXT_SIZE]; /* "vendor/Module" */
    uint32_t layout;            /* raised when members move */
    uint32_t reserved;
} sheaf_shared_record;

/* Hooks run on the thread that works on the document. `self` is the object; sheaf_doc_of finds its document.
 * Each class in the ancestry has its own run: superclass first, except for will_save and finalize. */
typedef struct sheaf_class_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;
    char super[SHEAF_NAME_SIZE];
    uint32_t version; /* from 1; raised only when a field's meaning changes */
    char was[SHEAF_TEXT_SIZE];
    char title[SHEAF_TEXT_SIZE];
    char tags[SHEAF_TEXT_SIZE];
    char dropped[SHEAF_TEXT_SIZE]; /* fields of earlier versions that are not to be carried along */
    bool abstract;                 /* only its subclasses have objects */
    bool transient;                /* neither it nor a subclass is ever saved */
    uint8_t reserved[2];
    /* Sets defaults in a zeroed object, before any stored value is put in. */
    bool (*init)(void *self, sheaf_error **error);
    /* The object was stored under a lower version of this class. Matching fields are already converted;
     * `old` is the object as it was, to be read with sheaf_get during the call. */
    bool (*migrate)(void *self, const void *old, unsigned old_version, sheaf_error **error);
    /* The whole graph is in place: rebuild private state from the declared fields. It runs again on the same
     * object when an undo state is restored. */
    bool (*did_open)(void *self, sheaf_error **error);
    /* The declared fields are about to be read: put private state into them. */
    bool (*will_save)(void *self, sheaf_error **error);
    /* Releases private state, if this class's init succeeded. Other objects may be finalized already. */
    void (*finalize)(void *self);
    void (*construct)(void *self); /* the language's own constructor and destructor, for the whole struct */
    void (*destruct)(void *self);
    sheaf_guard_fn *guard;
} sheaf_class_record;

typedef struct sheaf_struct_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;
    char dropped[SHEAF_TEXT_SIZE];
} sheaf_struct_record;

typedef struct sheaf_field_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE]; /* a class or a value struct */
    char name[SHEAF_NAME_SIZE];
    char target[SHEAF_NAME_SIZE]; /* a reference's class ("void" for any), or a value's struct */
    uint32_t offset, size;        /* of the member */
    uint8_t type, form;           /* sheaf_type and sheaf_form */
    char was[SHEAF_TEXT_SIZE];
    bool weak; /* keeps nothing alive, and reads as NULL once its object is gone */
    uint8_t reserved[5];
} sheaf_field_record;

/* SHEAF_RECORD_IMPLEMENTS and SHEAF_RECORD_EXTENDS */
typedef struct sheaf_protocol_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE];
    char name[SHEAF_NAME_SIZE];
    uint32_t size, reserved;
    const void *table;
} sheaf_protocol_record;

typedef struct sheaf_export_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, reserved;
    char version[SHEAF_VERSION_SIZE];    /* by default the module's */
    char compatible[SHEAF_VERSION_SIZE]; /* likewise */
    const void *table;
} sheaf_export_record;

typedef struct sheaf_import_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size;
    char from[SHEAF_TEXT_SIZE];       /* "vendor/Module"; by default what SHEAF_SHARED says, else anyone */
    char version[SHEAF_VERSION_SIZE]; /* the one it was written for; by default any */
    bool exact;                       /* no other version will do */
    bool optional;                    /* the pointer stays NULL if nobody has the table */
    uint8_t reserved[2];
    void *pointer; /* the address of the pointer to fill */
} sheaf_import_record;

/* One per module. A shared object exports its address as `sheaf_module_abi1`. */
typedef struct sheaf_entry {
    uint32_t magic, size;
    const char *records, *records_end;
    const struct sheaf_entry *const *linked, *const *linked_end; /* modules linked into the same file */
    void *owner; /* zero; a runtime claims the module's variables by writing here */
} sheaf_entry;

SHEAF_END_DECLS

#endif
