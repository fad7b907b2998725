/* Reaching the values of fields, and above all the references among them. */
#ifndef OBJECT_VALUES_FIELDS_H
#define OBJECT_VALUES_FIELDS_H

#include "object/field_values.h"
#include "object/heap/layout.h"

/* Told of the references that one field holds. `field` is of type SHEAF_TYPE_REF, and `member` is the pointer or
 * the list itself. `outermost` is the object's own field that leads there. Returns false to stop. */
typedef struct reference_run {
    const sheaf_field *field, *outermost;
    void *member;
    void **targets;
    size_t count;
} reference_run;

typedef bool reference_fn(void *context, const reference_run *run);

bool visit_nested_references(const sheaf_field *field, const sheaf_field *outermost, const void *base,
                             reference_fn *visit, void *context);

static inline __attribute__((always_inline)) bool visit_field(const sheaf_field *field, const sheaf_field *outermost,
                                                              const void *base, reference_fn *visit, void *context)
{
    if (field->items)
        return visit_nested_references(field, outermost, base, visit, context);
    list values = field_values(field, base);
    return visit(context,
                 &(reference_run){field, outermost, (char *)base + field->offset, (void **)values.items, values.count});
}

/* Inline, so that a walk's own function is inlined with it. */
static inline __attribute__((always_inline)) bool visit_references(const object_layout *kind, const void *object,
                                                                   reference_fn *visit, void *context)
{
    for (size_t i = 0; i < kind->link_count; i++)
        if (!visit_field(kind->links[i], kind->links[i], object, visit, context))
            return false;
    return true;
}

/* The full side of a shadow repeats the known members, as they were when it was last brought up to date. */
static inline bool is_echo(const reference_run *run)
{
    return run->outermost->carried && !run->field->carried;
}

/* Gives `to` the values of `from`, with arrays of its own. Strings are shared. False when memory runs out. */
bool fields_clone(sheaf_doc *doc, const sheaf_field *fields, size_t count, void *to, const void *from);

/* Bit for bit, and strings by content. */
bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b);

/* A list of `count` zeroed items. False when memory runs out. */
bool list_make(sheaf_doc *doc, const sheaf_field *field, size_t count, list *made);

/* The shape of the struct that an object is in memory; one without levels if it has no class. */
static inline const sheaf_shape *struct_shape(const sheaf_class *cls)
{
    static const sheaf_shape none;
    return cls ? cls->shape : &none;
}

/* What a field's target is held against. No code reads a carried field, so there the recorded class counts. */
static inline const sheaf_shape *shape_seen_by(const sheaf_field *field, const object_layout *kind)
{
    return field->carried ? kind->shape : struct_shape(kind->cls);
}

#endif
