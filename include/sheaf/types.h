/* The types that the other headers share. */
#ifndef SHEAF_TYPES_H
#define SHEAF_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SHEAF_BEGIN_DECLS extern "C" {
#define SHEAF_END_DECLS }
#else
#define SHEAF_BEGIN_DECLS
#define SHEAF_END_DECLS
#endif

typedef struct sheaf_error sheaf_error;       /* why a call failed */
typedef struct sheaf_catalog sheaf_catalog;   /* what is installed, known without running it */
typedef struct sheaf_manifest sheaf_manifest; /* the classes that a document needs */
typedef struct sheaf_report sheaf_report;     /* how a manifest fares against a catalog */
typedef struct sheaf_shape sheaf_shape;       /* the description of a class */
typedef struct sheaf_field sheaf_field;       /* one field of a shape */
typedef struct sheaf_runtime sheaf_runtime;   /* the catalog and the code loaded from it */
typedef struct sheaf_module sheaf_module;     /* a loaded module */
typedef struct sheaf_class sheaf_class;       /* a class of a loaded module */
typedef struct sheaf_doc sheaf_doc;           /* a document in memory */

/* A member of a value struct by which Sheaf knows an item again, wherever the program copies or moves it. It is
 * Sheaf's to set, and is not saved. A new item has 0. See SHEAF_TAG. */
typedef uint64_t sheaf_tag;

/* What one value of a field is. The numbers are part of the module ABI. */
typedef enum sheaf_type {
    SHEAF_TYPE_BOOL = 1,
    SHEAF_TYPE_INT8,
    SHEAF_TYPE_INT16,
    SHEAF_TYPE_INT32,
    SHEAF_TYPE_INT64,
    SHEAF_TYPE_UINT8,
    SHEAF_TYPE_UINT16,
    SHEAF_TYPE_UINT32,
    SHEAF_TYPE_UINT64,
    SHEAF_TYPE_FLOAT,
    SHEAF_TYPE_DOUBLE,
    SHEAF_TYPE_STRING,
    SHEAF_TYPE_REF,
    SHEAF_TYPE_STRUCT
} sheaf_type;

/* How many values a field holds. The numbers are part of the module ABI. */
typedef enum sheaf_form {
    SHEAF_FORM_SINGLE,
    SHEAF_FORM_FIXED, /* a C array */
    SHEAF_FORM_LIST   /* a SHEAF_ARRAY */
} sheaf_form;

/* A host's own source of memory. Both functions are called from any thread, and stay usable until the last
 * thing made with them is freed. Errors, reports and the insides of the libraries below Sheaf use malloc. */
typedef struct sheaf_allocator {
    /* `size` is above 0; `alignment` is a power of two, up to 2 MiB or a class's own. NULL if there is none. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *memory); /* never given NULL */
    void *context;
} sheaf_allocator;

/* What a file may ask of the process that opens it. A member left 0 takes its default. It lies inside
 * sheaf_options, so further limits will be members of that. */
typedef struct sheaf_limits {
    uint64_t objects;  /* objects in a document: 200 million. At most 4 billion. */
    uint64_t memory;   /* bytes that a document's objects, strings and arrays take once open: 16 GiB */
    uint64_t manifest; /* bytes of the list of its classes and links: 64 MiB */
    uint64_t entries;  /* files in a package: 1 million */
    uint64_t inflated; /* bytes that all compressed entries of a zip expand to: 16 GiB */
} sheaf_limits;

/* Told, on the calling thread, how far a long call has come (0 to 1). Returning false cancels the call. */
typedef bool sheaf_progress_fn(void *context, double fraction);

SHEAF_BEGIN_DECLS

/* Releases a text, a list or bytes that Sheaf has handed over. It is the free() of the library's own C runtime. */
void sheaf_free(void *memory);

SHEAF_END_DECLS

#endif
