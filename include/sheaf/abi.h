/* The module ABI: the records that the macros of declare.h leave in a module's `sheaf_records` section.
 *
 * Each record starts on an 8-byte boundary with a sheaf_record. Their order is arbitrary, and zeros may lie
 * between them. Texts are inline and end in a NUL, so that they can be read from the file. Pointers
 * mean something only once the module is loaded. Records only grow at the end: a reader takes what
 * is absent as zero, and passes over kinds that it does not know. */
#ifndef SHEAF_ABI_H
#define SHEAF_ABI_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

#define SHEAF_RECORD_MAGIC 0x31666853u /* "Shf1"; the digit is the ABI's version */
#define SHEAF_NAME_SIZE 64
#define SHEAF_TEXT_SIZE 256
#define SHEAF_VERSION_SIZE 32
#define SHEAF_UNIT_SIZE 32
#define SHEAF_MAX_RANK 4       /* dimensions of a C array */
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
    SHEAF_RECORD_IMPORT,
    SHEAF_RECORD_MEMBER,
    SHEAF_RECORD_TAG,
    SHEAF_RECORD_ENUM,
    SHEAF_RECORD_ENUMERATOR,
    SHEAF_RECORD_CLASS_LIST, /* a bare sheaf_record, in a class list whose `migrate` pointers are zero only for none */
    SHEAF_RECORD_ACCESSORS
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
    char compatible[SHEAF_VERSION_SIZE]; /* the earliest version it can stand in for; by default 1.0.0 for 1.4.2 */
    char title[SHEAF_TEXT_SIZE];
    /* These run on the thread that loads or unloads. A failure unwinds the whole load. */
    bool (*will_load)(sheaf_module *module, sheaf_error **error); /* its imports are not yet filled */
    bool (*did_load)(sheaf_module *module, sheaf_error **error);  /* its imports and classes are in place */
    void (*will_unload)(sheaf_module *module);                    /* only if did_load did not fail */
    int (*run)(sheaf_module *module, int argc, char **argv);      /* what `sheaf run` starts */
    sheaf_guard_fn *guard;
    uint64_t revision; /* of the rules that it was built under, set by SHEAF_MODULE; from 1, 0.9 is not 0.1 */
} sheaf_module_record;

/* The `traits` of a struct. C has none of them. */
enum {
    SHEAF_TRAIT_POLYMORPHIC = 1 << 0,   /* it starts with a pointer to its virtual functions */
    SHEAF_TRAIT_NO_CONSTRUCTOR = 1 << 1 /* of a class: there can be no object of it alone, not even a placeholder */
};

typedef struct sheaf_shared_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;     /* as this includer saw them */
    char from[SHEAF_TEXT_SIZE];   /* "vendor/Module" */
    uint32_t layout;              /* raised when members move */
    uint8_t traits, tail_padding; /* as in sheaf_class_record */
    uint8_t reserved[2];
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
    uint8_t traits;                /* SHEAF_TRAIT_ */
    uint8_t tail_padding;          /* bytes at its end in which a subclass may have members */
    /* Sets defaults in an object that has only its `.initial` values, before any stored value is put in. */
    bool (*init)(void *self, sheaf_error **error);
    /* The object was stored under a lower version of this class. Matching fields are already converted;
     * `old` is the object as it was, to be read with sheaf_get during the call. */
    bool (*migrate)(void *self, const void *old, unsigned old_version, sheaf_error **error);
    /* The whole graph is in place: rebuild private state from the declared fields. It runs again on the same
     * object whenever Sheaf has written into that: after an undo, a sheaf_set or a sheaf_detach, say. */
    bool (*did_open)(void *self, sheaf_error **error);
    /* The declared fields are about to be read or written: put private state into them, the same for the same state.
     * What it allocates for a commit lasts only while a declared field holds it. */
    bool (*will_save)(void *self, sheaf_error **error);
    /* Releases private state, if this class's init succeeded. Other objects may be finalized already. */
    void (*finalize)(void *self);
    void (*construct)(void *self); /* the language's own constructor and destructor, for the whole struct */
    void (*destruct)(void *self);
    sheaf_guard_fn *guard;
    char reads[SHEAF_TEXT_SIZE];  /* the versions of other classes that `migrate` is written for: "Part@1 Part@2" */
    char joined[SHEAF_TEXT_SIZE]; /* the versions that ancestors had when they came into its ancestry; by default 1 */
} sheaf_class_record;

typedef struct sheaf_struct_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;
    char dropped[SHEAF_TEXT_SIZE];
    bool has_constructor; /* `construct` is not NULL once the module is loaded */
    uint8_t reserved[7];
    /* The language's own. They run once when a class that has a list of the struct is loaded, and the values that the
     * members get become the defaults of its items. */
    void (*construct)(void *self);
    void (*destruct)(void *self);
    sheaf_guard_fn *guard;
} sheaf_struct_record;

#define SHEAF_NO_INITIAL_ (-__DBL_DENORM_MIN__)

/* The member is not laid out as C would have it, and is never copied as bytes. It has a sheaf_accessors_record. */
#define SHEAF_FORM_MANAGED 0x80

typedef struct sheaf_field_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE]; /* a class or a value struct */
    char name[SHEAF_NAME_SIZE];
    char target[SHEAF_NAME_SIZE]; /* a reference's class ("void" for any), a value's struct or a choice's enum */
    uint32_t offset, size;        /* of the member */
    uint8_t type, form;           /* sheaf_type, and sheaf_form perhaps with SHEAF_FORM_MANAGED */
    char was[SHEAF_TEXT_SIZE];
    bool weak; /* keeps nothing alive, and reads as NULL once its object is gone */
    uint8_t reserved[5];
    char title[SHEAF_NAME_SIZE];
    char description[SHEAF_TEXT_SIZE];
    char unit[SHEAF_UNIT_SIZE];
    /* The macros put -DBL_MAX and DBL_MAX, which are no bounds, for one that is left out. Two zeros are no range. */
#ifdef __cplusplus
    double min = -__DBL_MAX__, max = __DBL_MAX__;
#else
    double min, max;
#endif
    /* Of each number or choice: in new objects, and where a document has none. The macros put SHEAF_NO_INITIAL_ for one
     * that is left out, which counts as 0. */
#ifdef __cplusplus
    double initial = SHEAF_NO_INITIAL_;
#else
    double initial;
#endif
    char initial_text[SHEAF_TEXT_SIZE]; /* likewise, of a string or a text */
    bool hidden, read_only;             /* advice to editors, as the range is */
    bool owns;                          /* the targets are copied and deleted with their holder */
    bool positional;                    /* deleting a target leaves NULL in its place in the list */
    uint8_t reserved_too[4];
    char numbers[SHEAF_TEXT_SIZE]; /* what a choice's numbers meant while it was a number: "SINE SAW 7=NOISE" */
} sheaf_field_record;

/* What the compiler knows of the field at `offset`. Without this record a C array is flat, and is no text. */
typedef struct sheaf_member_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE];
    uint32_t offset;
    uint32_t extents[SHEAF_MAX_RANK]; /* of a C array, the outermost first; then zeros */
    bool is_text;
    uint8_t reserved[3];
    uint64_t order; /* rises with each declaration in a source file */
} sheaf_member_record;

/* How to reach the managed member at `offset`: a string, a list, or a C array of structs that are no plain bytes. The
 * functions that do not apply are NULL. None may throw or call Sheaf; those that give false have changed nothing.
 * A `value_size` of 0 is for a stand-in for the host. Only paths then reach the member's values, so the modules'
 * did_open and will_save do not run, and their migrate hooks count as refusing. */
typedef struct sheaf_accessors_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE];
    uint32_t offset;
    uint32_t value_size; /* of the string, or of each item */
    /* Of a list, whose items lie one after the other. To shorten it never fails. */
    void *(*items)(void *list, size_t *count);
    bool (*resize)(void *list, size_t count);
    /* Of the string, or of each in the list. A NUL follows the text. */
    const char *(*text)(const void *string, size_t *length);
    bool (*assign)(void *string, const char *text, size_t length);
} sheaf_accessors_record;

typedef struct sheaf_tag_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE]; /* a value struct */
    char name[SHEAF_NAME_SIZE];
    uint32_t offset, reserved;
} sheaf_tag_record;

/* The record goes on at `tail`, with `count` values as int64_t, and then one text: their names, with commas between. */
typedef struct sheaf_enum_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint16_t tail, count;
    bool is_flags;
    uint8_t reserved[3];
} sheaf_enum_record;

/* The record goes on at `tail` with a text, which up to its first comma is the name. */
typedef struct sheaf_enumerator_record {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE]; /* an enum */
    uint16_t tail, reserved[3];
    int64_t value;
    char was[SHEAF_TEXT_SIZE];
    char title[SHEAF_NAME_SIZE];
} sheaf_enumerator_record;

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
