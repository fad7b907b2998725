#include "object/merge/merge_steps.h"

#include "object/attachment.h"
#include "object/builtin/builtin_operations.h"
#include "object/merge/bound_references.h"
#include "object/values/convert.h"

/* How the values of one shape get into the result. */
typedef struct result_layout {
    object_layout *layout;
    shape_match match;
} result_layout;

static const result_layout *layout_for(doc_merger *merger, hash_map *layouts, const sheaf_shape *shape)
{
    result_layout *found = hash_map_get(layouts, (uintptr_t)shape);
    if (found)
        return found;
    object_layout *layout = layout_bare(merger->result, shape, &merger->error);
    field_match *pairs = arena_new(&merger->arena, shape->field_count, sizeof *pairs);
    found = arena_new(&merger->arena, 1, sizeof *found);
    if (merger_has_failed(merger) ||
        !merger_got_memory(merger, hash_map_add(&merger->arena.allocator, layouts, (uintptr_t)shape, found)))
        return NULL;
    *found = (result_layout){layout, {shape, layout->shape, .fields = pairs}};
    for (size_t i = 0; i < shape->field_count; i++)
        pair_two_fields(&merger->arena, &shape->fields[i], &layout->shape->fields[i], &pairs[i]);
    return merger_has_failed(merger) ? NULL : found;
}

static const sheaf_attachment *attachment_in(const merge_node *node, merge_side side)
{
    const void *object = node->in[side].object;
    return object && object_is_attachment(object) ? object : NULL;
}

/* Of two that stand for the same bytes, one may lack them. */
static const sheaf_attachment *attachment_for_content(const doc_merger *merger, const merge_node *node)
{
    merge_side side = node->content.sides_agree ? OURS : three_way_choose(node->content, merger->winner);
    const sheaf_attachment *chosen = attachment_in(node, side), *other = attachment_in(node, other_side(side));
    if (!chosen || (other && node->content.sides_agree && !attached_bytes_are_sound(&chosen->bytes) &&
                    attached_bytes_are_sound(&other->bytes)))
        return other;
    return chosen;
}

static void make_object(doc_merger *merger, hash_map *layouts, merge_node *node)
{
    const result_layout *layout = layout_for(merger, layouts, node->merged.shape);
    node->result = layout ? object_create(layout->layout, node->id, &merger->error) : NULL;
    if (!node->result)
        return;
    merger_got_memory(merger,
                      convert_fields(store_in(merger->result), &layout->match, node->result, node->merged.values));
    if (object_is_attachment(node->result))
        attachment_operations.copy_content(node->result, attachment_for_content(merger, node));
}

typedef struct result_linker {
    const doc_merger *merger;
    const merge_node *holder;
} result_linker;

static bool is_cleared(const result_linker *linker, const sheaf_field *field, const merge_node *target)
{
    return target && reference_is_cleared(linker->merger, linker->holder, field, target);
}

/* What is cleared leaves a list, as after sheaf_detach. */
static bool link_targets(void *context, value_run *run)
{
    const result_linker *linker = context;
    bool closes_gaps = run->field->type.form == SHEAF_FORM_LIST && !run->field->notes.positional;
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++) {
        const merge_node *target = node_of(linker->merger, run->targets[i]);
        if (!is_cleared(linker, run->field, target))
            run->targets[kept++] = target ? target->result : NULL;
        else if (!closes_gaps)
            run->targets[kept++] = NULL;
    }
    if (closes_gaps)
        field_list(run->field, run->base)->count = kept;
    return true;
}

static void remove_cleared_entries(const result_linker *linker, sheaf_dictionary *dictionary)
{
    size_t kept = 0;
    EACH (entry, dictionary->entries) {
        const merge_node *target = node_of(linker->merger, entry->value);
        if (!target || target->result)
            dictionary->entries.items[kept++] = *entry;
    }
    dictionary->entries.count = kept;
}

static void link_object(const doc_merger *merger, const merge_node *node)
{
    result_linker linker = {merger, node};
    const object_layout *layout = layout_of(node->result);
    if (layout->builtin == &dictionary_operations)
        remove_cleared_entries(&linker, node->result);
    walk_references(layout, node->result, link_targets, &linker);
}

void result_build(doc_merger *merger)
{
    hash_map layouts = {0};
    EACH (node, merger->nodes)
        if ((*node)->is_reached && !merger_has_failed(merger))
            make_object(merger, &layouts, *node);
    hash_map_free(&merger->arena.allocator, &layouts);
    if (merger_has_failed(merger))
        return;
    EACH (node, merger->nodes)
        if ((*node)->result)
            link_object(merger, *node);
    merger->result->root = merger->root->result;
}
