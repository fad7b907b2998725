/* What a document needs: each shape in use, with the number of its objects; and its links and requirements. */
#ifndef CATALOG_MANIFEST_H
#define CATALOG_MANIFEST_H

#include "base/vector.h"
#include "catalog/shape.h"

#include <sheaf/needs.h>

#include <stdatomic.h>

enum {
    FORMAT_VERSION = 2 /* the one that is written; every earlier one is read too */
};

typedef struct shape_use {
    const sheaf_shape *shape;
    uint64_t count;
    bool is_live; /* its objects are those of the very class that it names, loaded and in use */
} shape_use;

struct sheaf_manifest {
    atomic_uint references;
    memory_arena arena; /* for the shapes that it owns; one that is made from a document in memory borrows them */
    VECTOR(shape_use) uses;
    VECTOR(sheaf_need) needs;
    unsigned format;
    uint64_t checksum; /* of the XML that it was parsed from */
    unsigned form;     /* the document's file form, as SHEAF_SAVE_ flags */
};

sheaf_manifest *manifest_new(const sheaf_allocator *allocator, sheaf_error **error);
bool manifest_add(sheaf_manifest *manifest, const sheaf_shape *shape, uint64_t count, sheaf_error **error);

/* An unchecked need whose other texts are empty. */
sheaf_need need_named(sheaf_need_kind kind, const char *name);
sheaf_need need_copy(memory_arena *arena, const sheaf_need *need);

/* Copies its texts. */
bool manifest_add_need(sheaf_manifest *manifest, const sheaf_need *need, sheaf_error **error);

/* Gives the needs an order that depends on nothing but themselves, and drops those that repeat. */
void manifest_sort_needs(sheaf_manifest *manifest);

/* Once shared it must not change. sheaf_manifest_free drops one reference. */
sheaf_manifest *manifest_ref(sheaf_manifest *manifest);

#endif
