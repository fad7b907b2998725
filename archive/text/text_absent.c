#include "archive/text/text_absent.h"

#include "object/bulk_fill.h"

#include <assert.h>

typedef struct reduced_layout {
    const sheaf_shape *full;
    const uint64_t *given; /* the bits of a field_set */
    object_layout *layout;
    const sheaf_field **sources; /* for each of its fields, that of `full` */
} reduced_layout;

static bool is_reduced_alike(const void *known, const void *wanted)
{
    const reduced_layout *a = known, *b = wanted;
    return a->full == b->full && memcmp(a->given, b->given, field_set_size(a->full)) == 0;
}

static bool lay_out(absent_fields *absent, reduced_layout *reduced, const field_set *given)
{
    xml_in *in = absent->fields->in;
    sheaf_field *fields = memory_raw(in->allocator, given->count + 1, sizeof *fields);
    if (!fields)
        return fail_memory(&in->error);
    sheaf_shape shape = *reduced->full;
    shape.fields = fields;
    shape.field_count = 0;
    for (size_t i = 0; i < reduced->full->field_count; i++) {
        if (!field_set_has(given, i))
            continue;
        reduced->sources[shape.field_count] = &reduced->full->fields[i];
        fields[shape.field_count++] = reduced->full->fields[i];
    }
    reduced->layout = layout_bare(absent->fields->doc, &shape, &in->error);
    memory_free(in->allocator, fields);
    return reduced->layout != NULL;
}

static const reduced_layout *find_reduced(absent_fields *absent, const read_object *closed)
{
    xml_in *in = absent->fields->in;
    const field_set *given = field_reader_given(absent->fields);
    reduced_layout wanted = {layout_shape(closed->layout), .given = given->bits};
    uint64_t hash = hash_bytes((uintptr_t)wanted.full, given->bits, field_set_size(wanted.full));
    reduced_layout *reduced = hash_map_find(&absent->layouts, hash, is_reduced_alike, &wanted);
    if (reduced)
        return reduced;
    if (!shape_reader_count(absent->shapes, closed->expanded_size))
        return NULL;
    wanted.given = arena_copy(absent->arena, given->bits, field_set_size(wanted.full), 1);
    wanted.sources = arena_new(absent->arena, given->count, sizeof *wanted.sources);
    reduced = arena_copy(absent->arena, &wanted, 1, sizeof wanted);
    if (absent->arena->failed || !hash_map_add(in->allocator, &absent->layouts, hash, reduced)) {
        fail_memory(&in->error);
        return NULL;
    }
    return lay_out(absent, reduced, given) ? reduced : NULL;
}

/* Where the byte at `offset` in the full layout lies in the reduced one. Both have their fields in the same order. */
static size_t reduced_offset(const reduced_layout *reduced, size_t offset)
{
    const sheaf_shape *shape = layout_shape(reduced->layout);
    size_t low = 0, high = shape->field_count;
    assert(high > 0);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (reduced->sources[middle]->offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return shape->fields[low].offset + offset - reduced->sources[low]->offset;
}

bool absent_fields_drop(absent_fields *absent, read_object *closed)
{
    xml_in *in = absent->fields->in;
    const reduced_layout *reduced = find_reduced(absent, closed);
    if (!reduced)
        return false;
    const sheaf_shape *shape = layout_shape(reduced->layout);
    buffer_truncate(&absent->values, 0);
    char *values = buffer_extend(&absent->values, shape->size);
    if (!values)
        return fail_memory(&in->error);
    memset(values, 0, shape->size);
    for (size_t i = 0; i < shape->field_count; i++)
        memcpy(values + shape->fields[i].offset, (char *)closed->object + reduced->sources[i]->offset,
               field_size(&shape->fields[i]));

    /* No two objects may have one id, even for a moment. */
    uintptr_t former = (uintptr_t)closed->object;
    uint64_t id = sheaf_id(closed->object);
    object_discard(closed->object);
    closed->layout = reduced->layout;
    closed->object = object_create(reduced->layout, id, &in->error);
    if (!closed->object)
        return false;
    memcpy(closed->object, values, shape->size);
    for (size_t i = closed->first_link; i < absent->fields->links.count; i++) {
        text_link *link = &absent->fields->links.items[i];
        if (link->slot - former < reduced->full->size)
            link->slot = (uintptr_t)closed->object + reduced_offset(reduced, link->slot - former);
    }
    return true;
}

void absent_fields_free(absent_fields *absent)
{
    hash_map_free(&absent->arena->allocator, &absent->layouts);
    buffer_free(&absent->values);
}
