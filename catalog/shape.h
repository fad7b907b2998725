/* The one description of a class, whether it came from a module's file, a manifest or loaded code.
 * No text in it is NULL. */
#ifndef CATALOG_SHAPE_H
#define CATALOG_SHAPE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "catalog/class_name.h"

#include <sheaf/shape.h>

enum {
    SHAPE_MAX_LEVELS = 256,  /* classes in one ancestry */
    SHAPE_MAX_FIELDS = 4096, /* in one shape */
    SHAPE_MAX_NESTING = 16,  /* value structs within value structs */
    SHAPE_MAX_SIZE = 1 << 30 /* bytes in one object */
};

/* One class of an ancestry. */
typedef struct shape_level {
    sheaf_provider provider;
    const char *name;
    const char *was;
    const char *dropped; /* field names, which cover their members too; "" in a shape from a document */
    unsigned version;    /* from 1 */
} shape_level;

/* A SHEAF_VALUE is flattened into its members: `name` is then dotted, and `was` lists whole dotted names.
 * So SHEAF_TYPE_STRUCT only comes as a list, and SHEAF_FORM_FIXED only with numbers. */
struct sheaf_field {
    const char *name, *was;
    const char *owner; /* the name of a level; for a carried field, perhaps of one that has left the ancestry */
    sheaf_type type;
    sheaf_form form;
    uint32_t length;          /* of a C array; otherwise 1 */
    uint32_t offset;          /* in the object; in a shape from a document, set by shape_arrange */
    bool weak;                /* a reference that keeps nothing alive */
    bool carried;             /* kept from a document, though no loaded class has it */
    class_key target;         /* of a reference, as resolved; three empty texts for any */
    const sheaf_shape *items; /* of a list of structs: one level, of which only `name` and `dropped` are not empty */
};

struct sheaf_shape {
    const shape_level *levels; /* the root of the ancestry first, the class itself last */
    const sheaf_field *fields; /* in the order that shape_sort_fields gives */
    size_t level_count, field_count;
    size_t size, alignment;
};

/* What a SHEAF_ARRAY is to the library. */
typedef struct value_list {
    char *items;
    size_t count, capacity;
} value_list;

static inline const shape_level *shape_class(const sheaf_shape *shape)
{
    return &shape->levels[shape->level_count - 1];
}

static inline class_key level_key(const shape_level *level)
{
    return (class_key){level->provider.vendor, level->provider.name, level->name};
}

static inline bool type_is_number(sheaf_type type)
{
    return type <= SHEAF_TYPE_DOUBLE;
}

/* Whether an object of this shape may be what a reference to `target` points at. */
bool shape_is_a(const sheaf_shape *shape, class_key target);

size_t type_size(sheaf_type type);       /* not for SHEAF_TYPE_STRUCT */
sheaf_type type_named(const char *name); /* the reverse of sheaf_type_name, or 0 */
size_t field_item_size(const sheaf_field *field);
size_t field_item_alignment(const sheaf_field *field);
size_t field_size(const sheaf_field *field); /* of the member */

/* "double", "float[3]", "list of ref to Part". */
void field_describe(const sheaf_field *field, buffer *out);

/* By the owner's place in the ancestry, then by name. Fields whose owner is not in it come last. */
void shape_sort_fields(const sheaf_shape *shape, sheaf_field *fields, size_t count);

/* The shape of the ancestor that `level_count` levels make. It borrows from `shape`. */
sheaf_shape shape_ancestor(const sheaf_shape *shape, size_t level_count);

/* Gives `field` the next place in a struct that has reached `shape->size`, and grows the shape. */
void shape_place(sheaf_shape *shape, sheaf_field *field);

/* Completes a shape that was read from a document: sorts `fields`, lays them out and hands them to `shape`.
 * Those of an `items` shape are arranged first. Fails on a field named twice, and past the limits above. */
bool shape_arrange(sheaf_shape *shape, sheaf_field *fields, size_t count, sheaf_error **error);

/* Deep copies. On failure `arena->failed` is set, and the copy is of no use. */
sheaf_shape *shape_copy(memory_arena *arena, const sheaf_shape *shape);
sheaf_field field_copy(memory_arena *arena, const sheaf_field *field);

/* A total order on all that a document records of a shape, so not on offsets or `dropped`. */
int shape_order(const sheaf_shape *a, const sheaf_shape *b);

/* Whether objects of one are objects of the other: the same classes, versions and fields. The providers'
 * versions and addresses, and earlier names, do not count. */
bool shape_same(const sheaf_shape *a, const sheaf_shape *b);

/* Equal for shapes that are the same, and on every machine. */
uint64_t shape_hash(const sheaf_shape *shape);

#endif
