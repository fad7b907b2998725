#include "object/merge/merge_values.h"

#include "base/stable_hash.h"
#include "object/values/convert.h"
#include "object/values/initial.h"

/* A weak reference to what is not saved is NULL. */
static bool is_named(void *context, void *target)
{
    doc_merger *merger = context;
    const merge_node *node = node_of(merger, target);
    merger->met_split_node |= node && node->is_split;
    return node != NULL;
}

void side_begin_encoding(doc_merger *merger, side_reading *side)
{
    side->encoder = (value_encoder){flaw_search_begin(side->doc), .names = is_named, .context = merger};
}

bool values_agree(doc_merger *merger, side_values a, side_values b)
{
    merger->met_split_node = false;
    if (a.count != b.count ||
        !fields_encode_equal((encoded_struct){&merger->sides[a.side].encoder, a.fields, a.base},
                             (encoded_struct){&merger->sides[b.side].encoder, b.fields, b.base}, a.count))
        return false;
    return !merger->met_split_node; /* only one side has such a node, whatever id the other's reference has */
}

uint64_t values_hash(doc_merger *merger, side_values values, uint64_t seed)
{
    buffer *encoded = &merger->encoded;
    buffer_truncate(encoded, 0);
    encode_fields(&merger->sides[values.side].encoder, encoded, values.fields, values.count, values.base);
    if (!merger_got_memory(merger, !encoded->failed) || encoded->size == 0)
        return seed;
    return stable_hash_bytes(seed, encoded->bytes, encoded->size);
}

static bool convert_if_fitting(doc_merger *merger, side_values values, const field_match *pair, void *to)
{
    const sheaf_shape from = {.fields = values.fields, .field_count = 1};
    const sheaf_shape target = {.fields = pair->to, .field_count = 1, .size = field_size(pair->to)};
    value_store store = {merger->result, &merger->values};
    if (!convert_fits(merger->result, &(shape_match){.from = &from, .fields = pair}, 0, values.base))
        return false;
    if (!merger_got_memory(merger, set_initial_values(store, &target, to, 1)))
        return false;
    return convert_values(store, values.fields, field_values(values.fields, values.base), pair, to);
}

bool values_convert_exactly(doc_merger *merger, side_values *values, const field_match *pair)
{
    if (pair->items && pair->items->carries)
        return false;
    void *converted = arena_new(&merger->values, 1, field_size(pair->to));
    bool fits = converted && convert_if_fitting(merger, *values, pair, converted);
    merger_got_memory(merger, !choices_lacked_memory(merger->result) && !merger->result->ran_out_of_memory);

    /* A choice that the other type lacks has got a spare number in the result, which is still empty. */
    spare_choices *spare = &merger->result->spare_choices;
    fits &= spare->sets.count == 0;
    spare->sets.count = 0;
    if (fits)
        *values = (side_values){values->side, pair->to, 1, converted};
    return fits;
}

typedef struct target_walk {
    const doc_merger *merger;
    node_fn *visit;
    void *context;
} target_walk;

static bool visit_targets(void *context, value_run *run)
{
    const target_walk *walk = context;
    for (size_t i = 0; i < run->count; i++) {
        merge_node *target = node_of(walk->merger, run->targets[i]);
        if (target)
            walk->visit(walk->context, run->field, target);
    }
    return true;
}

void values_each_target(const doc_merger *merger, side_values values, node_fn *visit, void *context)
{
    target_walk walk = {merger, visit, context};
    for (const sheaf_field *field = values.fields; field < values.fields + values.count; field++)
        if (field_holds_references(field))
            walk_field(field, values.base, NULL, NULL, WALK_REFERENCES, visit_targets, &walk);
}
