#include "object/values/fields.h"

#include "base/text.h"

bool visit_nested_references(const sheaf_field *field, const sheaf_field *outermost, const void *base,
                             reference_fn *visit, void *context)
{
    const sheaf_shape *shape = field->items;
    list structs = field_values(field, base);
    for (size_t i = 0; i < structs.count; i++)
        for (const sheaf_field *member = shape->fields; member < shape->fields + shape->field_count; member++)
            if (member->type >= SHEAF_TYPE_REF &&
                !visit_field(member, outermost, structs.items + i * shape->size, visit, context))
                return false;
    return true;
}

void target_remember(target_cache *cache, const sheaf_field *field, const void *target)
{
    if (cache->count == COUNT_OF(cache->accepted) / 2)
        memset(cache, 0, sizeof *cache);
    *target_place(cache, field, target) = (struct target_pair){field, target};
    cache->count++;
}

bool list_make(sheaf_doc *doc, const sheaf_field *field, size_t count, list *made)
{
    size_t size;
    char *items = NULL;
    if (count > 0) {
        if (__builtin_mul_overflow(count, field_item_size(field), &size) ||
            !(items = doc_bytes(doc, size, field_item_alignment(field))))
            return false;
        memset(items, 0, size);
    }
    *made = (list){items, count, count};
    return true;
}

static bool clone_list(sheaf_doc *doc, const sheaf_field *field, list *to, list from)
{
    if (!list_make(doc, field, from.count, to))
        return false;
    const sheaf_shape *shape = field->items;
    if (!shape && from.count > 0)
        memcpy(to->items, from.items, from.count * field_item_size(field));
    for (size_t at = 0; shape && at < from.count * shape->size; at += shape->size)
        if (!fields_clone(doc, shape->fields, shape->field_count, to->items + at, from.items + at))
            return false;
    return true;
}

bool fields_clone(sheaf_doc *doc, const sheaf_field *fields, size_t count, void *to, const void *from)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        void *member = (char *)to + field->offset;
        list values = field_values(field, from);
        if (field->form != SHEAF_FORM_LIST)
            memcpy(member, values.items, field_size(field));
        else if (!clone_list(doc, field, member, values))
            return false;
    }
    return true;
}

static bool values_equal(const sheaf_field *field, list a, list b)
{
    size_t size = field_item_size(field);
    if (a.count != b.count)
        return false;
    if (!field->items && field->type != SHEAF_TYPE_STRING)
        return a.count == 0 || memcmp(a.items, b.items, a.count * size) == 0;
    for (size_t at = 0; at < a.count * size; at += size) {
        const void *x = a.items + at, *y = b.items + at;
        if (field->items ? !fields_equal(field->items->fields, field->items->field_count, x, y)
                         : !nullable_text_equal(*(const char *const *)x, *(const char *const *)y))
            return false;
    }
    return true;
}

bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b)
{
    for (const sheaf_field *field = fields; field < fields + count; field++)
        if (!values_equal(field, field_values(field, a), field_values(field, b)))
            return false;
    return true;
}

typedef struct target_visitor {
    target_fn *visit;
    void *context;
} target_visitor;

static bool visit_targets(void *context, const reference_run *run)
{
    const target_visitor *visitor = context;
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i] && !visitor->visit(visitor->context, run->targets[i]))
            return false;
    return true;
}

bool object_each_target(const void *object, target_fn *visit, void *context)
{
    return visit_references(layout_of(object), object, visit_targets, &(target_visitor){visit, context});
}
