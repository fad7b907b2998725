/* Telling shapes apart: their order, their sameness and their hash.
 *
 * Hints are what a document records of a shape without its values' meaning depending on it: lists of names, modules'
 * versions and addresses, and the fields' notes. They count in the order, and not for sameness. */
#include "base/stable_hash.h"
#include "catalog/shape.h"

/* Each step leaves an earlier difference standing, so that a comparison reads as a list of what counts. */
static void by_text(int *order, const char *a, const char *b)
{
    if (*order == 0 && a != b)
        *order = strcmp(a, b);
}

static void by_number(int *order, uint64_t a, uint64_t b)
{
    if (*order == 0)
        *order = (a > b) - (a < b);
}

static void by_key(int *order, class_key a, class_key b)
{
    by_text(order, a.name, b.name);
    by_text(order, a.module, b.module);
    by_text(order, a.vendor, b.vendor);
}

/* By their bits, so that a NaN or a negative zero is told from every other number. */
static void by_real(int *order, double a, double b)
{
    uint64_t x, y;
    memcpy(&x, &a, sizeof x);
    memcpy(&y, &b, sizeof y);
    by_number(order, x, y);
}

static void by_choices(int *order, const choice_set *a, const choice_set *b, bool with_hints)
{
    by_number(order, a != NULL, b != NULL);
    if (*order != 0 || !a || !b || a == b)
        return;
    by_number(order, a->is_flags, b->is_flags);
    by_number(order, a->count, b->count);
    if (with_hints)
        by_text(order, a->name, b->name);
    for (size_t i = 0; *order == 0 && i < a->count; i++) {
        const sheaf_choice *x = &a->choices[i], *y = &b->choices[i];
        by_text(order, x->name, y->name);
        by_number(order, (uint64_t)x->value, (uint64_t)y->value);
        if (with_hints) {
            by_text(order, x->was, y->was);
            by_text(order, x->title, y->title);
        }
    }
}

static void by_shape(int *order, const sheaf_shape *a, const sheaf_shape *b, bool with_hints);

static void by_type(int *order, const field_type *a, const field_type *b, bool with_hints)
{
    by_number(order, a->base, b->base);
    by_number(order, a->form, b->form);
    by_number(order, a->rank, b->rank);
    for (uint32_t i = 0; i < a->rank; i++)
        by_number(order, a->extents[i], b->extents[i]);
    by_number(order, a->is_text, b->is_text);
    by_number(order, a->weak, b->weak);
    by_key(order, a->target, b->target);
    by_choices(order, a->choices, b->choices, with_hints);
    if (*order == 0 && a->items)
        by_shape(order, a->items, b->items, with_hints);
}

/* Not by `order`: a document numbers that afresh, and what was saved as one shape must stay one. */
static void by_notes(int *order, const field_notes *a, const field_notes *b)
{
    by_text(order, a->title, b->title);
    by_text(order, a->description, b->description);
    by_text(order, a->unit, b->unit);
    by_real(order, a->min, b->min);
    by_real(order, a->max, b->max);
    by_real(order, a->initial, b->initial);
    by_text(order, a->initial_text, b->initial_text);
    by_text(order, a->numbers, b->numbers);
    by_number(order, a->hidden, b->hidden);
    by_number(order, a->read_only, b->read_only);
    by_number(order, a->owns, b->owns);
    by_number(order, a->positional, b->positional);
}

static void by_all_but_names(int *order, const sheaf_field *a, const sheaf_field *b, bool with_hints)
{
    by_type(order, &a->type, &b->type, with_hints);
    by_number(order, a->version, b->version);
    by_text(order, a->behind, b->behind);
    by_number(order, a->unset, b->unset);
    if (with_hints) {
        by_text(order, a->was, b->was);
        by_number(order, a->is_removed, b->is_removed);
        by_notes(order, &a->notes, &b->notes);
    }
}

static void by_fields(int *order, const sheaf_field *a, const sheaf_field *b, size_t count, bool with_hints)
{
    for (size_t i = 0; *order == 0 && a != b && i < count; i++) {
        bool are_owners_compared = i > 0 && a[i].owner == a[i - 1].owner && b[i].owner == b[i - 1].owner;
        if (!are_owners_compared)
            by_text(order, a[i].owner, b[i].owner);
        by_text(order, a[i].name, b[i].name);
        by_all_but_names(order, &a[i], &b[i], with_hints);
    }
}

static void by_imports(int *order, const shape_level *a, const shape_level *b)
{
    by_number(order, a->import_count, b->import_count);
    for (size_t i = 0; *order == 0 && i < a->import_count; i++) {
        const sheaf_provider *x = &a->imports[i].exporter, *y = &b->imports[i].exporter;
        by_text(order, x->vendor, y->vendor);
        by_text(order, x->name, y->name);
        by_text(order, x->version, y->version);
        by_text(order, x->url, y->url);
        by_text(order, a->imports[i].tables, b->imports[i].tables);
    }
}

static void by_level(int *order, const shape_level *a, const shape_level *b, bool with_hints)
{
    by_key(order, level_key(a), level_key(b));
    by_number(order, a->version, b->version);
    if (with_hints) {
        by_text(order, a->was, b->was);
        by_text(order, a->unsaved, b->unsaved);
        if (a->provider.name[0]) /* a struct has none */
            by_text(order, a->dropped, b->dropped);
        by_text(order, a->provider.version, b->provider.version);
        by_text(order, a->provider.url, b->provider.url);
        by_number(order, a->provider.is_host, b->provider.is_host);
        by_imports(order, a, b);
    }
}

static void by_shape(int *order, const sheaf_shape *a, const sheaf_shape *b, bool with_hints)
{
    if (a == b)
        return;
    by_key(order, level_key(shape_class(a)), level_key(shape_class(b)));
    by_number(order, a->level_count, b->level_count);
    for (size_t i = 0; *order == 0 && i < a->level_count; i++)
        by_level(order, &a->levels[i], &b->levels[i], with_hints);
    by_number(order, a->field_count, b->field_count);
    by_fields(order, a->fields, b->fields, a->field_count, with_hints);
}

int shape_order(const sheaf_shape *a, const sheaf_shape *b)
{
    int order = 0;
    by_shape(&order, a, b, true);
    return order;
}

bool shape_same(const sheaf_shape *a, const sheaf_shape *b)
{
    int order = 0;
    by_shape(&order, a, b, false);
    return order == 0;
}

bool fields_differ_in_name_alone(const sheaf_field *a, const sheaf_field *b)
{
    int order = 0;
    by_text(&order, a->owner, b->owner);
    by_all_but_names(&order, a, b, true);
    return order == 0;
}

bool type_same(const field_type *a, const field_type *b)
{
    int order = 0;
    by_type(&order, a, b, false);
    return order == 0;
}

bool choice_set_same(const choice_set *a, const choice_set *b)
{
    int order = 0;
    by_choices(&order, a, b, false);
    return order == 0;
}

static uint64_t hash_key(uint64_t hash, class_key key)
{
    return stable_hash_text(stable_hash_text(stable_hash_text(hash, key.vendor), key.module), key.name);
}

/* Texts label their shapes with the hash. So what a field of format 1 cannot have counts only where it is there. */
static uint64_t hash_further(uint64_t hash, const sheaf_field *field)
{
    const field_type *type = &field->type;
    if (type->rank > 1)
        hash = stable_hash_bytes(hash, type->extents, sizeof type->extents);
    for (size_t i = 0; type->choices && i < type->choices->count; i++)
        hash = stable_hash_text(hash + (uint64_t)type->choices->choices[i].value, type->choices->choices[i].name);
    const uint32_t traits[] = {type->is_text, type->choices && type->choices->is_flags, field->version, field->unset};
    if (traits[0] || traits[1] || traits[2] || traits[3] || field->behind[0])
        hash = stable_hash_text(stable_hash_bytes(hash, traits, sizeof traits), field->behind);
    return hash;
}

uint64_t shape_hash(const sheaf_shape *shape)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < shape->level_count; i++)
        hash = hash_key(hash + shape->levels[i].version, level_key(&shape->levels[i]));
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        const field_type *type = &field->type;
        const uint32_t traits[] = {type->base, type->form, type->length, type->weak};
        hash = stable_hash_bytes(stable_hash_text(stable_hash_text(hash, field->owner), field->name), traits,
                                 sizeof traits);
        hash = hash_key(hash + (type->items ? shape_hash(type->items) : 0), type->target);
        hash = hash_further(hash, field);
    }
    return hash;
}
