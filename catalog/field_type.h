/* What a field holds: the one descriptor that modules, documents and objects in memory share. */
#ifndef CATALOG_FIELD_TYPE_H
#define CATALOG_FIELD_TYPE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "catalog/class_name.h"

#include <sheaf/shape.h>

enum {
    TYPE_MAX_RANK = 4,      /* dimensions of a C array */
    TYPE_MAX_CHOICES = 4096 /* names in one choice set */
};

/* The names of an enum's numbers. No two have one name; several may have one number, and then the first names it. */
typedef struct choice_set {
    const char *name;
    const sheaf_choice *choices; /* in the order of their declaration */
    size_t count;
    bool is_flags; /* each names one bit, and a value is any set of them */

    /* See choice_set_index. The positions of the first so many choices: by name, and then again by number. */
    size_t indexed_count;
    const uint16_t *index;
} choice_set;

typedef struct field_type {
    sheaf_type base; /* how one value lies in memory */
    sheaf_form form;
    uint32_t length;                 /* the values in a C array, all dimensions together; otherwise 1 */
    uint32_t rank;                   /* the dimensions of a C array; otherwise 0 */
    uint32_t extents[TYPE_MAX_RANK]; /* the outermost first; 0 past the rank */
    bool is_text;                    /* a C array of char, which has rank 1 and the base SHEAF_TYPE_INT8 */
    bool weak;                       /* a reference that keeps nothing alive */
    class_key target;                /* of a reference, as resolved; three empty texts for any, and for other types */
    const sheaf_shape *items;        /* of structs: one level, of which only `name` and `dropped` are not empty */
    const choice_set *choices;       /* of integers that are stored by name; otherwise NULL */
} field_type;

/* One value of `base`, with nothing more to say. */
field_type type_single(sheaf_type base);

/* Makes the type a C array. False if that would have no values, or more than an object can. */
bool type_set_extents(field_type *type, const uint32_t *extents, uint32_t rank);

/* ---- The base ---- */

size_t base_size(sheaf_type base);       /* not for SHEAF_TYPE_STRUCT */
sheaf_type base_named(const char *name); /* the reverse of sheaf_type_name, or 0 */
bool base_is_number(sheaf_type base);    /* bools too */
bool base_is_integer(sheaf_type base);
bool base_is_unsigned(sheaf_type base);
bool base_is_real(sheaf_type base);

/* Whether every number of one base is exactly one of the other. */
bool base_always_fits(sheaf_type from, sheaf_type to);

/* ---- The whole type ---- */

static inline bool type_is_one_string(const field_type *type)
{
    return type->base == SHEAF_TYPE_STRING && type->form == SHEAF_FORM_SINGLE;
}

/* A text, or what format 1 stored one as. */
static inline bool type_may_be_text(const field_type *type)
{
    return type->base == SHEAF_TYPE_INT8 && type->rank == 1 && !type->choices;
}

size_t type_value_size(const field_type *type);
size_t type_value_alignment(const field_type *type);

/* "double", "float[3][3]", "text[32]", "choice Wave", "list of ref to Part". */
void type_describe(const field_type *type, buffer *out);

/* ---- Choices. A value of any integer base counts as the int64_t that it converts to. ---- */

/* Makes the next two quick for a large set, and for its copies. Choices may still be appended. */
void choice_set_index(memory_arena *arena, choice_set *set);

const sheaf_choice *choice_named(const choice_set *set, const char *name, size_t length); /* NULL if none */
const sheaf_choice *choice_numbered(const choice_set *set, int64_t value);                /* likewise */

/* The choice of `set` that has the other's name, or that either was renamed from; or NULL. */
const sheaf_choice *choice_counterpart(const choice_set *set, const sheaf_choice *other);

/* For the `numbers` of a field's notes: the name that an old number stood for and its length, or NULL. */
const char *old_number_name(const char *numbers, int64_t number, size_t *length);

/* The reverse. False if the choice had no number. */
bool old_number_of(const char *numbers, const sheaf_choice *choice, int64_t *number);

#endif
