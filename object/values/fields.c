#include "object/values/fields.h"

#include "base/text.h"
#include "object/values/value_walk.h"

bool list_make(sheaf_doc *doc, const sheaf_field *field, size_t count, value_list *made)
{
    if (count == 0) {
        *made = (value_list){0};
        return true;
    }
    size_t size;
    if (__builtin_mul_overflow(count, field_item_size(field), &size))
        return false;
    char *items = doc_bytes(doc, size, type_value_alignment(&field->type));
    if (!items)
        return false;
    memset(items, 0, size);
    *made = (value_list){items, count, count};
    return true;
}

/* The structs of a list stay zeroed until the walk comes to their fields, so what they do not declare is not copied. */
static bool clone_run(void *doc, value_run *run)
{
    const sheaf_field *field = run->field;
    if (field->type.form == SHEAF_FORM_LIST) {
        if (!list_make(doc, field, run->count, field_list(field, run->other_base)))
            return false;
    }
    if (!field->type.items && run->count > 0)
        memcpy(field_values(field, run->other_base).items, run->items, run->count * field_item_size(field));
    return true;
}

bool fields_clone(sheaf_doc *doc, const sheaf_field *fields, size_t count, void *to, const void *from)
{
    return walk_fields_in_step(fields, count, from, to, clone_run, doc);
}

static bool run_is_equal(void *context, value_run *run)
{
    (void)context;
    const sheaf_field *field = run->field;
    value_run other = value_run_of(field, run->other_base, NULL, NULL);
    if (run->count != other.count)
        return false;
    if (run->count == 0 || field->type.items)
        return true;
    if (field->type.base != SHEAF_TYPE_STRING)
        return memcmp(run->items, other.items, run->count * field_item_size(field)) == 0;
    for (size_t i = 0; i < run->count; i++)
        if (!nullable_text_equal(run->strings[i], other.strings[i]))
            return false;
    return true;
}

bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b)
{
    return walk_fields_in_step(fields, count, a, b, run_is_equal, NULL);
}
