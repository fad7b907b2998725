#include "archive/text/text_names.h"

#include "base/text.h"

enum {
    LONGEST_ELEMENT_NAME = 1000
};

typedef struct wanted_field {
    const sheaf_shape *shape;
    const char *name, *owner;
} wanted_field;

static uint64_t hash_of(const wanted_field *wanted)
{
    uint64_t hash = hash_text((uintptr_t)wanted->shape, wanted->name);
    return wanted->owner ? hash_text(hash, wanted->owner) : hash;
}

static bool is_wanted(const void *value, const void *key)
{
    const sheaf_field *field = value;
    const wanted_field *wanted = key;
    bool is_in_shape = (uintptr_t)field - (uintptr_t)wanted->shape->fields < wanted->shape->field_count * sizeof *field;
    return is_in_shape && text_equal(field->name, wanted->name) &&
           (!wanted->owner || text_equal(field->owner, wanted->owner));
}

const sheaf_field *field_names_find(const hash_map *names, const sheaf_shape *shape, const char *name,
                                    const char *owner)
{
    wanted_field wanted = {shape, name, owner};
    return hash_map_find(names, hash_of(&wanted), is_wanted, &wanted);
}

static bool add_unless_there(const sheaf_allocator *allocator, hash_map *names, wanted_field key,
                             const sheaf_field *field)
{
    if (field_names_find(names, key.shape, key.name, key.owner))
        return true;
    return hash_map_add(allocator, names, hash_of(&key), (void *)field);
}

bool field_names_add(const sheaf_allocator *allocator, hash_map *names, const sheaf_shape *shape)
{
    if (shape->field_count > 0 && field_names_find(names, shape, shape->fields[0].name, NULL))
        return true; /* the shape was added before */
    /* Backwards, so that a name without an owner goes to the subclass's field. */
    for (size_t i = shape->field_count; i-- > 0;) {
        const sheaf_field *field = &shape->fields[i];
        if (!add_unless_there(allocator, names, (wanted_field){shape, field->name, NULL}, field))
            return false;
        if (!add_unless_there(allocator, names, (wanted_field){shape, field->name, field->owner}, field))
            return false;
        if (field->type.items && !field_names_add(allocator, names, field->type.items))
            return false;
    }
    return true;
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool field_name_suits_element(const char *name)
{
    size_t length = 0;
    while (is_letter(name[length]) || (name[length] >= '0' && name[length] <= '9') || name[length] == '.')
        length++;
    return is_letter(name[0]) && !name[length] && length <= LONGEST_ELEMENT_NAME && !text_equal(name, TEXT_ANY_FIELD);
}
