/* Reaching the values of fields, and above all the references among them. */
#ifndef OBJECT_VALUES_FIELDS_H
#define OBJECT_VALUES_FIELDS_H

#include "object/heap/layout.h"

/* The values of a field of the struct at `base`, whatever its form. */
static inline list field_values(const sheaf_field *field, const void *base)
{
    char *member = (char *)base + field->offset;
    return field->form == SHEAF_FORM_LIST ? *(list *)(void *)member : (list){member, field->length, field->length};
}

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

enum {
    TARGET_CACHE_BITS = 10
};

/* Remembers what was found fit to stand behind which field, since comparing names for each reference is slow. */
typedef struct target_cache {
    struct target_pair {
        const sheaf_field *field;
        const void *target;
    } accepted[1 << TARGET_CACHE_BITS];
    size_t count;
} target_cache;

/* The pair's place, or the empty one where it would be. */
static inline struct target_pair *target_place(target_cache *cache, const sheaf_field *field, const void *target)
{
    uint64_t hash = ((uint64_t)(uintptr_t)field * 0x9E3779B97F4A7C15U >> 16 ^ (uintptr_t)target) * 0xBF58476D1CE4E5B9U;
    size_t i = (size_t)(hash >> (64 - TARGET_CACHE_BITS));
    while ((cache->accepted[i].field != field || cache->accepted[i].target != target) && cache->accepted[i].field)
        i = (i + 1) % COUNT_OF(cache->accepted);
    return &cache->accepted[i];
}

void target_remember(target_cache *cache, const sheaf_field *field, const void *target);

__attribute__((nonnull)) static inline bool target_accepts(target_cache *cache, const sheaf_field *field,
                                                           const sheaf_shape *shape)
{
    if (target_place(cache, field, shape)->field)
        return true;
    if (!shape_is_a(shape, field->target))
        return false;
    target_remember(cache, field, shape);
    return true;
}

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
