#include "object/changes/field_diff.h"

#include "object/changes/list_diff.h"
#include "object/document/doc.h"

enum {
    LARGE_STRUCT = 256 /* bytes; an edit of one that is larger is recorded by its members */
};

typedef struct compared_values {
    field_differ *differ;
    const field_type *types[SIDES];
    value_list values[SIDES];
    size_t sizes[SIDES];
    bool may_be_identical;     /* equal bytes mean equal values */
    bool is_exact;             /* and other bytes mean other values */
    const identity_plan *plan; /* then, for structs, which bytes */
} compared_values;

field_differ field_differ_begin(const sheaf_doc *old_doc, const sheaf_doc *new_doc, buffer *out)
{
    const sheaf_allocator *allocator = doc_allocator(new_doc);
    return (field_differ){{{.search = flaw_search_begin(old_doc)}, {.search = flaw_search_begin(new_doc)}},
                          .trusts_pointers = old_doc == new_doc,
                          .plans.arena.allocator = *allocator,
                          .scratch = {{.allocator = allocator}, {.allocator = allocator}},
                          .record.kind = RECORD_OF_FIELD,
                          .out = out};
}

void field_differ_release_scratch(field_differ *differ)
{
    for (int side = 0; side < SIDES; side++) {
        flaw_search_end(&differ->encoders[side].search);
        buffer_free(&differ->scratch[side]);
    }
}

void field_differ_end(field_differ *differ)
{
    field_differ_release_scratch(differ);
    identity_plans_clear(&differ->plans);
}

whole_object differ_encode_whole(field_differ *differ, int side, const sheaf_shape *shape, const void *values)
{
    buffer *scratch = &differ->scratch[side];
    buffer_truncate(scratch, 0);
    encode_fields(&differ->encoders[side], scratch, shape->fields, shape->field_count, values);
    differ->out->failed |= scratch->failed;
    return (whole_object){.values = cursor_over(scratch)};
}

static const char *value_at(const compared_values *compared, int side, size_t index)
{
    return compared->values[side].count > 0 ? compared->values[side].items + index * compared->sizes[side] : NULL;
}

/* It lasts until the next call for that side. */
static cursor encoded(const compared_values *compared, int side, size_t index, size_t count)
{
    field_differ *differ = compared->differ;
    buffer *scratch = &differ->scratch[side];
    buffer_truncate(scratch, 0);
    encode_values(&differ->encoders[side], scratch, compared->types[side], value_at(compared, side, index), count);
    differ->out->failed |= scratch->failed;
    return cursor_over(scratch);
}

static size_t identical_run(const compared_values *compared, size_t old_index, size_t new_index, size_t limit)
{
    const char *before = value_at(compared, OLD_SIDE, old_index), *after = value_at(compared, NEW_SIDE, new_index);
    if (!compared->plan)
        return count_equal_values(before, after, compared->sizes[NEW_SIDE], limit);
    return count_identical(&compared->differ->encoders[NEW_SIDE].search.doc->heap, compared->plan, before, after,
                           limit);
}

static encoded_side side_at(const compared_values *compared, int side, size_t index)
{
    return (encoded_side){&compared->differ->encoders[side], compared->types[side], value_at(compared, side, index)};
}

static size_t equal_run(void *context, size_t old_index, size_t new_index, size_t limit)
{
    const compared_values *compared = context;
    if (!compared->may_be_identical)
        return count_encoding_equal(side_at(compared, OLD_SIDE, old_index), side_at(compared, NEW_SIDE, new_index),
                                    limit);
    for (size_t equal = 0; equal < limit; equal++) {
        equal += identical_run(compared, old_index + equal, new_index + equal, limit - equal);
        if (equal == limit || compared->is_exact)
            return equal;
        if (count_encoding_equal(side_at(compared, OLD_SIDE, old_index + equal),
                                 side_at(compared, NEW_SIDE, new_index + equal), 1) == 0)
            return equal;
    }
    return limit;
}

static uint64_t hash_value(void *context, int side, size_t index)
{
    const compared_values *compared = context;
    if (compared->is_exact && (!compared->plan || compared->plan->is_dense))
        return hash_bytes(0, value_at(compared, side, index), compared->sizes[side]);
    cursor bytes = encoded(compared, side, index, 1);
    return hash_bytes(0, bytes.next, bytes.left);
}

static void choose_comparison(compared_values *compared)
{
    field_differ *differ = compared->differ;
    const field_type *type = compared->types[NEW_SIDE];
    if (!type->items) {
        compared->may_be_identical = differ->trusts_pointers || base_is_number(type->base);
        compared->is_exact = compared->may_be_identical && type->base != SHEAF_TYPE_STRING;
    } else if (differ->trusts_pointers && type->items == compared->types[OLD_SIDE]->items) {
        compared->plan = identity_plan_of_struct(&differ->plans, type->items);
        compared->may_be_identical = compared->plan != NULL;
        compared->is_exact = compared->plan && compared->plan->is_exact;
    }
}

static bool has_lists(const sheaf_shape *shape)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->type.form == SHEAF_FORM_LIST || (field->type.items && has_lists(field->type.items)))
            return true;
    return false;
}

/* Whether structs that may be large were edited where they stand. */
static bool goes_by_members(const compared_values *compared, const list_span *span)
{
    const sheaf_shape *shape = compared->types[NEW_SIDE]->items;
    if (!shape || span->counts[OLD_SIDE] != span->counts[NEW_SIDE])
        return false;
    if (compared->differ->style != STYLE_SHORTEST && span->starts[OLD_SIDE] != span->starts[NEW_SIDE])
        return false;
    if (shape->size <= LARGE_STRUCT && !has_lists(shape))
        return false;
    for (size_t i = 0; shape->has_tag && compared->differ->encoders[NEW_SIDE].has_tags && i < span->counts[OLD_SIDE];
         i++)
        if (*item_tag(shape, value_at(compared, OLD_SIDE, span->starts[OLD_SIDE] + i)) !=
            *item_tag(shape, value_at(compared, NEW_SIDE, span->starts[NEW_SIDE] + i)))
            return false;
    return true;
}

static void write_splices(const compared_values *compared, const span_vector *spans)
{
    field_differ *differ = compared->differ;
    size_t old_end = 0;
    bool has_head = false;
    EACH (span, *spans) {
        if (goes_by_members(compared, span))
            continue;
        if (!has_head)
            record_write_head(differ->out, &differ->record);
        has_head = true;
        change_splice splice = {.gap = span->starts[OLD_SIDE] - old_end};
        for (int side = 0; side < SIDES; side++) {
            splice.counts[side] = span->counts[side];
            splice.values[side] = encoded(compared, side, span->starts[side], span->counts[side]);
        }
        splice_write(differ->out, &splice);
        old_end = span->starts[OLD_SIDE] + span->counts[OLD_SIDE];
    }
    if (has_head)
        record_write_end(differ->out);
}

/* These records come after the list's own, and so go by the items' new places. */
static void write_members(const compared_values *compared, const list_span *span)
{
    const sheaf_shape *old_shape = compared->types[OLD_SIDE]->items, *new_shape = compared->types[NEW_SIDE]->items;
    field_route *route = &compared->differ->record.route;
    size_t level = route->depth++;
    for (size_t i = 0; i < span->counts[NEW_SIDE]; i++) {
        const char *before = value_at(compared, OLD_SIDE, span->starts[OLD_SIDE] + i);
        const char *after = value_at(compared, NEW_SIDE, span->starts[NEW_SIDE] + i);
        route->items[level] = span->starts[NEW_SIDE] + i;
        for (size_t k = 0; k < new_shape->field_count; k++)
            diff_field(compared->differ, k, (field_in_struct){&old_shape->fields[k], before},
                       (field_in_struct){&new_shape->fields[k], after});
    }
    route->depth--;
}

static void write_records(const compared_values *compared, size_t index, const span_vector *spans)
{
    change_record *record = &compared->differ->record;
    record->route.fields[record->route.depth] = (uint32_t)index;
    for (int side = 0; side < SIDES; side++)
        record->counts[side] = compared->values[side].count;
    write_splices(compared, spans);
    EACH (span, *spans)
        if (goes_by_members(compared, span))
            write_members(compared, span);
}

bool diff_field(field_differ *differ, size_t index, field_in_struct before, field_in_struct after)
{
    compared_values compared = {
        differ,
        {&before.field->type, &after.field->type},
        {field_values(before.field, before.base), sound_values(&differ->encoders[NEW_SIDE], after.field, after.base)},
        .sizes = {field_item_size(before.field), field_item_size(after.field)}};
    choose_comparison(&compared);
    const field_type *type = &after.field->type;
    if (type->form == SHEAF_FORM_SINGLE || (type->is_text && differ->style != STYLE_SHORTEST)) {
        if (equal_run(&compared, 0, 0, type->length) == type->length)
            return false;
        write_records(&compared, index,
                      &(span_vector){&(list_span){.counts = {type->length, type->length}}, .count = 1});
        return true;
    }
    list_pair pair = {{compared.values[OLD_SIDE].count, compared.values[NEW_SIDE].count},
                      equal_run,
                      type->form == SHEAF_FORM_LIST && differ->style != STYLE_BY_POSITION ? hash_value : NULL,
                      &compared};
    span_vector spans = {0};
    if (list_diff(differ->out->allocator, &pair, &spans))
        write_records(&compared, index, &spans);
    else
        differ->out->failed = true;
    memory_free(differ->out->allocator, spans.items);
    return spans.count > 0;
}

bool diff_fields(field_differ *differ, const sheaf_field *fields, size_t count, const void *before, const void *after)
{
    bool differs = false;
    for (size_t i = 0; i < count; i++)
        differs |= diff_field(differ, i, (field_in_struct){&fields[i], before}, (field_in_struct){&fields[i], after});
    return differs;
}
