/* The one description of a class, whether it came from a module's file, a manifest or loaded code.
 * No text in it is NULL. */
#ifndef CATALOG_SHAPE_H
#define CATALOG_SHAPE_H

#include "catalog/field_type.h"

#include <string.h>

enum {
    SHAPE_MAX_LEVELS = 256,  /* classes in one ancestry */
    SHAPE_MAX_FIELDS = 4096, /* in one shape */
    SHAPE_MAX_NESTING = 16,  /* value structs within value structs */
    SHAPE_MAX_SIZE = 1 << 30 /* bytes in one object */
};

/* A kept list is named after the list that it was: "points~1". No declared name has this character. */
#define KEPT_LIST_MARK "~"

/* A module that another was linked to, directly or not, when a document was saved. */
typedef struct recorded_import {
    sheaf_provider exporter;
    const char *tables; /* the names of those that it supplied */
} recorded_import;

/* One class of an ancestry. Start from level_named. */
typedef struct shape_level {
    sheaf_provider provider;
    const char *name;
    const char *was;
    unsigned version; /* from 1 */

    const char *dropped; /* field names, which cover their members too; a document records only those of a class */
    const char *unsaved; /* only a document says this: fields of that release whose defaults may have been left out */

    /* Of its module, by vendor, name and version. A description has none, since only linking chooses them. */
    const recorded_import *imports;
    size_t import_count;

    /* Only a module says these. In a shape from a document they are empty. */
    const char *reads;      /* the versions of other classes that its migrate hook is written for, as "Part@2" */
    const char *joined;     /* the versions that ancestors had when they came into its ancestry, likewise */
    const char *module_was; /* the earlier identities of its module */
    bool has_migrate;
} shape_level;

/* The values that a struct's constructor gives one member. Only a live class knows them, and no document does. */
typedef struct constructed_values {
    const char *name; /* the member's */
    sheaf_type base;  /* any but a reference's */
    size_t count;
    const void *values;  /* for each struct, `member_count` constructed_values */
    size_t member_count; /* of structs: those members that have such values */
} constructed_values;

/* A member that only its module's functions may touch. See object/mirror/mirror.h. */
typedef struct managed_member {
    uint64_t key; /* see accessors_key; 0 for any other member */
    /* Only a live class has these two. */
    const struct sheaf_accessors_record *accessors;
    uint32_t offset; /* of the member itself; the field's is that of its mirror */
} managed_member;

/* What a declaration says of a field beyond its type. Documents record it, and no value's meaning depends on it. */
typedef struct field_notes {
    const char *title, *description, *unit;
    double min, max;          /* infinite where there is no bound */
    double initial;           /* of each number or choice; it fits the type */
    const char *initial_text; /* of a string or a text; empty for NULL */
    const char *numbers;      /* of a choice: what its numbers meant while it was a number; see old_number_name */
    unsigned order;           /* rises with the order of declaration, among the fields of one class or struct */
    bool has_initial;         /* only a module says this: `initial` is declared, if only as 0 */
    bool hidden, read_only;
    bool owns;       /* of references: the targets are copied and deleted with their holder */
    bool positional; /* of a list of references: deleting a target leaves NULL in its place */
} field_notes;

/* Start from field_named. A SHEAF_VALUE that is one struct is flattened into its members: `name` is then dotted, and
 * `was` lists whole dotted names. So SHEAF_TYPE_STRUCT only comes as a list or a C array. */
struct sheaf_field {
    field_type type;
    uint32_t offset;       /* in the object; in a shape from a document, set by shape_arrange */
    bool carried;          /* kept from a document, though no loaded class has it */
    bool is_duplicate;     /* in an object's memory only: it repeats a field of the class, as that was stored */
    uint16_t sorted_level; /* means something only while shape_sort_fields runs, and just after */
    const char *name, *was;
    const char *owner; /* the name of a level; for a carried field, perhaps of one that has left the ancestry */

    /* Only a document says these three. They count as part of the field, as its type does. */
    unsigned version;   /* of the owner, when the values were stored; 0 if that is the level's, or is not known */
    const char *behind; /* other classes that have a field of this name, and have had migrations that these values have
                         * not: each with the version that it had before them, as "Part@1" */
    bool unset;         /* the values are defaults that nobody set, and give way to a value that moves here */

    bool is_removed; /* a hint from a document: an earlier release stored it, and the recorded one lacks it */
    field_notes notes;
    const constructed_values *constructed; /* of a member of a list's items, in place of `initial`; or NULL */
    bool lacks_constructor;                /* it would have those, but the application is only stood in for */
    managed_member managed;
};

struct sheaf_shape {
    const shape_level *levels; /* the root of the ancestry first, the class itself last */
    const sheaf_field *fields; /* in the order that shape_sort_fields gives */
    size_t level_count, field_count;
    size_t size, alignment;
    bool has_tag; /* only a module's value struct can: a sheaf_tag lies at `tag_offset` */
    uint32_t tag_offset;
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

/* What field_named starts from: a single value that has no base yet. */
extern const sheaf_field blank_field;

/* With empty texts for all else. */
shape_level level_named(const char *name, unsigned version);
sheaf_field field_named(const char *owner, const char *name, field_type type);

/* The level that declares a field, or NULL if that has left the ancestry. */
const shape_level *shape_owner(const sheaf_shape *shape, const sheaf_field *field);

/* The version of its owner that a field's values were stored under; 0 if that is not known. */
unsigned shape_field_version(const sheaf_shape *shape, const sheaf_field *field);

static inline bool field_is_kept_list(const sheaf_field *field)
{
    return field->type.items && strstr(field->name, KEPT_LIST_MARK);
}

/* Whether an object of this shape may be what a reference to `target` points at. */
bool shape_is_a(const sheaf_shape *shape, class_key target);

static inline size_t field_item_size(const sheaf_field *field)
{
    return type_value_size(&field->type);
}

/* Whether the member is all of its values, and they are no structs. */
static inline bool field_is_flat(const sheaf_field *field)
{
    return field->type.form != SHEAF_FORM_LIST && !field->type.items;
}

size_t field_size(const sheaf_field *field); /* of the member */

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
choice_set *choice_set_copy(memory_arena *arena, const choice_set *set);
constructed_values *constructed_values_copy(memory_arena *arena, const constructed_values *given);

/* A total order on all that a document records of a shape, but for the order in which its fields were declared. */
int shape_order(const sheaf_shape *a, const sheaf_shape *b);

/* Whether objects of one are objects of the other: the same classes, versions and fields. The providers'
 * versions and addresses, earlier names and the fields' notes do not count. */
bool shape_same(const sheaf_shape *a, const sheaf_shape *b);

/* The same for the values of two types, and for the names and numbers of two choice sets. */
bool type_same(const field_type *a, const field_type *b);
bool choice_set_same(const choice_set *a, const choice_set *b);

/* Whether shape_order would find them equal if they had one name. */
bool fields_differ_in_name_alone(const sheaf_field *a, const sheaf_field *b);

/* Equal for shapes that are the same, and on every machine. It is for labels. */
uint64_t shape_hash(const sheaf_shape *shape);

/* For a hash_map. Equal for shapes that are the same; `with_hints`, only for those that shape_order cannot tell apart.
 */
uint64_t shape_key(const sheaf_shape *shape, bool with_hints);

#endif
