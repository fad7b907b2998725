#include "object/values/fields.h"

#include "base/text.h"
#include "object/document/doc.h"
#include "object/heap/bytes.h"
#include "object/values/value_walk.h"

static char *take_zeroed(value_store store, size_t size, size_t alignment)
{
    if (store.scratch) {
        char *memory = arena_new(store.scratch, size + alignment - 1, 1);
        return memory ? memory + (align_up((uintptr_t)memory, alignment) - (uintptr_t)memory) : NULL;
    }
    char *memory = doc_array_room(store.doc, size, alignment);
    return memory ? memset(memory, 0, size) : NULL;
}

bool list_make(value_store store, const sheaf_field *field, size_t count, value_list *made)
{
    if (count == 0) {
        *made = (value_list){0};
        return true;
    }
    size_t size;
    if (__builtin_mul_overflow(count, field_item_size(field), &size))
        return false;
    char *items = take_zeroed(store, size, type_value_alignment(&field->type));
    if (!items)
        return false;
    if (field->type.items && !store.scratch)
        store.doc->nested_lists.is_complete = false;
    *made = (value_list){items, count, count};
    return true;
}

/* A module's literal would not outlast the module, nor another document's string that document. */
bool string_adopt(value_store store, const char *text, const char **adopted)
{
    if (text && !store.scratch && !bytes_are_in_block(&store.doc->heap, text)) {
        size_t size = strlen(text) + 1;
        char *copy = doc_string_room(store.doc, size);
        if (!copy)
            return false;
        text = memcpy(copy, text, size);
    }
    *adopted = text;
    return true;
}

/* The structs of a list stay zeroed until the walk comes to their fields, so what they do not declare is not copied. */
static ALWAYS_INLINE bool clone_run(void *store, value_run *run)
{
    const sheaf_field *field = run->field;
    const sheaf_shape *items = field->type.items;
    char *to = run->other_base + field->offset;
    if (field->type.form == SHEAF_FORM_LIST) {
        if (!list_make(*(value_store *)store, field, run->count, (value_list *)(void *)to))
            return false;
        to = ((value_list *)(void *)to)->items;
    }
    if (!items && run->count > 0)
        memcpy(to, run->items, run->count * base_size(field->type.base));
    for (size_t i = 0; items && items->has_tag && i < run->count; i++)
        *item_tag(items, to + i * items->size) = *item_tag(items, run->items + i * items->size);
    return true;
}

bool fields_clone(value_store store, const sheaf_field *fields, size_t count, void *to, const void *from)
{
    bool was_complete = !store.scratch && store.doc->nested_lists.is_complete;
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        if (field_is_flat(field))
            memcpy((char *)to + field->offset, (const char *)from + field->offset, field_size(field));
        else if (!walk_fields_in_step(field, 1, from, to, clone_run, &store))
            return false;
    }
    if (was_complete && !store.doc->nested_lists.is_complete)
        nested_lists_note_clone(store.doc, to, from);
    return true;
}

bool values_equal(const field_type *type, const void *a, const void *b, size_t count)
{
    if (type->base != SHEAF_TYPE_STRING)
        return count == 0 || memcmp(a, b, count * base_size(type->base)) == 0;
    for (size_t i = 0; i < count; i++)
        if (!nullable_text_equal(((const char *const *)a)[i], ((const char *const *)b)[i]))
            return false;
    return true;
}

static bool run_is_equal(void *context, value_run *run)
{
    (void)context;
    const sheaf_shape *items = run->field->type.items;
    value_list other = field_values(run->field, run->other_base);
    if (run->count != other.count)
        return false;
    if (!items)
        return values_equal(&run->field->type, run->items, other.items, run->count);
    for (size_t i = 0; items->has_tag && i < run->count; i++)
        if (*item_tag(items, run->items + i * items->size) != *item_tag(items, other.items + i * items->size))
            return false;
    return true;
}

bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b)
{
    return walk_fields_in_step(fields, count, a, b, run_is_equal, NULL);
}

bool value_is_zero(const field_type *type, const void *value)
{
    static const uint64_t zero;
    if (!type->items)
        return memcmp(value, &zero, base_size(type->base)) == 0;
    for (size_t i = 0; i < type->items->field_count; i++) {
        const sheaf_field *member = &type->items->fields[i];
        value_list values = field_values(member, value);
        if (member->type.form == SHEAF_FORM_LIST && values.count > 0)
            return false;
        for (size_t k = 0; k < values.count; k++)
            if (!value_is_zero(&member->type, values.items + k * field_item_size(member)))
                return false;
    }
    return true;
}
