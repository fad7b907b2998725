#include "object/mirror/managed_walk.h"

#include "object/mirror/mirror.h"

static bool walk_member(const sheaf_field *field, char *member, const value_run *outer, const value_visitor *visitor)
{
    if (!field_holds_references(field))
        return true;
    value_list values = {member, .count = field->type.length};
    if (field->type.form == SHEAF_FORM_LIST)
        values.items = field->managed.accessors->items(member, &values.count);
    /* A visitor shortens the list that lies at the field's offset from `base`. */
    value_run run = {field, (char *)((uintptr_t)&values - field->offset), .items = values.items, values.count, outer};

    const sheaf_shape *items = field->type.items;
    for (; items && run.current < run.count; run.current++) {
        char *item = run.items + run.current * items->size;
        for (const sheaf_field *each = items->fields; each < items->fields + items->field_count; each++)
            if (!walk_member(each, item + each->offset, &run, visitor))
                return false;
    }
    bool goes_on = items || visitor->visit(visitor->context, &run);
    if (values.count < run.count)
        field->managed.accessors->resize(member, values.count);
    return goes_on;
}

bool walk_managed_references(const void *object, value_fn *visit, void *context)
{
    if (!object_has_mirrors(object))
        return true;
    const sheaf_class *cls = layout_of(object)->cls;
    for (size_t i = 0; i < cls->managed_count; i++) {
        const sheaf_field *field = cls->managed_fields[i];
        if (!walk_member(field, (char *)object + field->managed.offset, NULL,
                         &(value_visitor){WALK_REFERENCES, visit, context}))
            return false;
    }
    return true;
}
