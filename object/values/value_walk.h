/* The walk over the values of a struct's fields, and of the structs in its lists. A visitor is told of each field's
 * values as one run; of a list of structs first, and then of the fields of each struct in turn.
 *
 * The outermost loop is inline, so that a visitor that is known where it is called is inlined with it. */
#ifndef OBJECT_VALUES_VALUE_WALK_H
#define OBJECT_VALUES_VALUE_WALK_H

#include "object/field_values.h"
#include "object/heap/layout.h"

/* The fields that a visitor is told of: a bit for each sheaf_type, and the lowest for lists of any type. */
enum {
    WALK_LISTS = 1,
    WALK_STRINGS = 1 << SHEAF_TYPE_STRING,
    WALK_REFERENCES = 1 << SHEAF_TYPE_REF,
    WALK_EVERYTHING = (2 << SHEAF_TYPE_STRUCT) - 1
};

/* The values of one field of one struct. */
typedef struct value_run {
    const sheaf_field *field;
    char *base;       /* the struct */
    char *other_base; /* its counterpart in walk_fields_in_step; otherwise NULL */
    union {
        char *items;
        void **targets;       /* of references */
        const char **strings; /* of strings */
    };
    size_t count; /* a visitor may set it to 0, to keep the walk out of a list's structs */

    const struct value_run *outer; /* the list that has the struct, or NULL for the outermost one */
    size_t current;                /* in such a list, the struct that the walk is in */
} value_run;

/* Returns false to stop the walk, which then returns false too. */
typedef bool value_fn(void *context, value_run *run);

typedef struct value_visitor {
    unsigned wanted; /* WALK_ */
    value_fn *visit;
    void *context;
} value_visitor;

#define ALWAYS_INLINE inline __attribute__((always_inline))

static inline bool field_is_among(const sheaf_field *field, unsigned wanted)
{
    return (wanted >> field->type.base & 1) || ((wanted & WALK_LISTS) && field->type.form == SHEAF_FORM_LIST);
}

static inline value_run value_run_of(const sheaf_field *field, const void *base, const void *other_base,
                                     const value_run *outer)
{
    value_list values = field_values(field, base);
    return (value_run){field, (char *)base, (char *)other_base, {values.items}, values.count, outer, 0};
}

/* One step of the walks below: a list of structs, and all that is in them. */
bool walk_structs(const sheaf_field *field, const void *base, const void *other_base, const value_run *outer,
                  const value_visitor *visitor);

/* One step of the walks below: any field. */
static ALWAYS_INLINE bool walk_field(const sheaf_field *field, const void *base, const void *other_base,
                                     const value_run *outer, unsigned wanted, value_fn *visit, void *context)
{
    if (field->type.items)
        return walk_structs(field, base, other_base, outer, &(value_visitor){wanted, visit, context});
    if (!field_is_among(field, wanted))
        return true;
    value_run run = value_run_of(field, base, other_base, outer);
    return visit(context, &run);
}

/* The `wanted` fields of an object, or of its saved values. */
static ALWAYS_INLINE bool walk_values(const object_layout *layout, const void *object, unsigned wanted, value_fn *visit,
                                      void *context)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (!walk_field(&layout->fields[i], object, NULL, NULL, wanted, visit, context))
            return false;
    return true;
}

/* The same as walk_values with WALK_REFERENCES, but it looks at no other field. */
static ALWAYS_INLINE bool walk_references(const object_layout *layout, const void *object, value_fn *visit,
                                          void *context)
{
    for (size_t i = 0; i < layout->reference_field_count; i++) {
        const sheaf_field *field = layout->reference_fields[i];
        /* What is no list of structs is a reference here, and need not be tested again. */
        if (!field->type.items) {
            value_run run = value_run_of(field, object, NULL, NULL);
            if (!visit(context, &run))
                return false;
        } else if (!walk_field(field, object, NULL, NULL, WALK_REFERENCES, visit, context)) {
            return false;
        }
    }
    return true;
}

/* Every field of two structs that have the same ones. When the visitor has been told of a list of structs and goes on,
 * the other struct's list must have as many. */
static ALWAYS_INLINE bool walk_fields_in_step(const sheaf_field *fields, size_t count, const void *base,
                                              const void *other_base, value_fn *visit, void *context)
{
    for (size_t i = 0; i < count; i++)
        if (!walk_field(&fields[i], base, other_base, NULL, WALK_EVERYTHING, visit, context))
            return false;
    return true;
}

/* For a run of references. A list closes its gaps, unless it is positional. Any other reference becomes NULL. */
static ALWAYS_INLINE void value_run_drop_targets(value_run *run, bool (*goes)(const void *context, const void *target),
                                                 const void *context)
{
    bool closes_gaps = run->field->type.form == SHEAF_FORM_LIST && !run->field->notes.positional;
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++) {
        if (goes(context, run->targets[i])) {
            if (!closes_gaps)
                run->targets[kept++] = NULL;
        } else if (kept++ != i) {
            run->targets[kept - 1] = run->targets[i];
        }
    }
    if (kept < run->count)
        ((value_list *)(void *)(run->base + run->field->offset))->count = kept;
}

/* The object's own field that leads to the run. */
static inline const sheaf_field *value_run_outermost(const value_run *run)
{
    while (run->outer)
        run = run->outer;
    return run->field;
}

#endif
