/* A shape as the key of a hash map. It takes in all that shape_order.c compares, since shapes that differ only in what
 * it left out would make one long chain. */
#include "base/hash_map.h"
#include "catalog/shape.h"

/* Most texts are empty, and then only their place counts. */
static uint64_t add_texts(uint64_t key, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (texts[i][0])
            key = hash_text(key + i, texts[i]);
    return key;
}

#define ADD_TEXTS(key, ...) \
    add_texts(key, (const char *const[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

static uint64_t add_choices(uint64_t key, const choice_set *set, bool with_hints)
{
    key = hash_text(key + set->is_flags, with_hints ? set->name : "");
    for (const sheaf_choice *choice = set->choices; choice < set->choices + set->count; choice++) {
        key = hash_text(key + (uint64_t)choice->value, choice->name);
        if (with_hints)
            key = ADD_TEXTS(key, choice->was, choice->title);
    }
    return key;
}

static uint64_t add_hints(uint64_t key, const sheaf_field *field)
{
    const field_notes *notes = &field->notes;
    const double reals[] = {notes->min, notes->max, notes->initial};
    key += (uint64_t)(notes->hidden | notes->read_only << 1 | notes->owns << 2 | notes->positional << 3 |
                      field->is_removed << 4);
    return ADD_TEXTS(hash_bytes(key, reals, sizeof reals), field->was, notes->title, notes->description, notes->unit,
                     notes->initial_text, notes->numbers);
}

static uint64_t add_field(uint64_t key, const sheaf_field *field, bool with_hints)
{
    const field_type *type = &field->type;
    uint32_t traits[3 + TYPE_MAX_RANK] = {type->base << 8 | type->form, field->version,
                                          (uint32_t)(type->is_text | type->weak << 1 | field->unset << 2)};
    memcpy(traits + 3, type->extents, type->rank * sizeof *traits);
    key = ADD_TEXTS(hash_bytes(key, traits, sizeof traits), field->owner, field->name, field->behind,
                    type->target.vendor, type->target.module, type->target.name);
    if (type->choices)
        key = add_choices(key, type->choices, with_hints);
    if (type->items)
        key += shape_key(type->items, with_hints);
    return with_hints ? add_hints(key, field) : key;
}

uint64_t shape_key(const sheaf_shape *shape, bool with_hints)
{
    uint64_t key = 0;
    for (const shape_level *level = shape->levels; level < shape->levels + shape->level_count; level++) {
        const sheaf_provider *provider = &level->provider;
        key = ADD_TEXTS(hash_text(key + level->version, level->name), provider->vendor, provider->name);
        if (with_hints)
            key = ADD_TEXTS(hash_text(key + provider->is_host, provider->version), level->was, provider->url,
                            level->unsaved, provider->name[0] ? level->dropped : "");
        for (size_t i = 0; with_hints && i < level->import_count; i++) {
            const sheaf_provider *from = &level->imports[i].exporter;
            key = ADD_TEXTS(key, from->vendor, from->name, from->version, from->url, level->imports[i].tables);
        }
    }
    for (size_t i = 0; i < shape->field_count; i++)
        key = add_field(key, &shape->fields[i], with_hints);
    return key;
}
