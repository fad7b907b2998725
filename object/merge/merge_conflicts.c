#include "object/merge/merge_conflicts.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

sheaf_conflicts *conflicts_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    sheaf_conflicts *conflicts = memory_new(allocator, 1, sizeof *conflicts);
    if (!conflicts) {
        fail_memory(error);
        return NULL;
    }
    conflicts->arena.allocator = *allocator;
    return conflicts;
}

void conflicts_add(sheaf_conflicts *conflicts, sheaf_conflict conflict)
{
    const char **texts[] = {&conflict.class_name, &conflict.name, &conflict.base.text, &conflict.ours.text,
                            &conflict.theirs.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (*texts[i])
            *texts[i] = arena_strdup(&conflicts->arena, *texts[i]);
    if (!VECTOR_PUSH(&conflicts->arena.allocator, conflicts->all, conflict))
        conflicts->arena.failed = true;
}

const char *conflicts_describe_bytes(sheaf_conflicts *conflicts, shared_blob *content, sheaf_error **error)
{
    content_digest digest;
    if (!digest_of_blob(content, &digest, NULL, error))
        return NULL;
    return arena_printf(&conflicts->arena, "%" PRIu64 " bytes, hash %02x%02x%02x%02x", blob_size(content),
                        digest.bytes[0], digest.bytes[1], digest.bytes[2], digest.bytes[3]);
}

static sheaf_conflict_side side_of(const merge_node *node, merge_side side)
{
    const node_in_side *in = &node->in[side];
    const merge_node *holder = in->owner ? in->owner : in->holder;
    return (sheaf_conflict_side){.object = in->object, .holder = holder ? holder->in[side].object : NULL};
}

sheaf_conflict conflict_over(const doc_merger *merger, const merge_node *node, sheaf_conflict_kind kind,
                             const char *reason)
{
    const sheaf_shape *shape = node->in[node_is_in(node, OURS) ? OURS : THEIRS].stored.shape;
    sheaf_conflict conflict = {kind,
                               node->id,
                               sheaf_shape_name(shape),
                               .reason = reason,
                               .base = side_of(node, BASE),
                               .ours = side_of(node, OURS),
                               .theirs = side_of(node, THEIRS),
                               .theirs_won = merger->winner == THEIRS};
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        conflict.modules_may_help |= node_is_in(node, side) && !shape_same(shape, node->in[side].stored.shape);
    return conflict;
}

/* The object may be in a class that has another name for the field than a save would write. */
static const sheaf_field *field_in_memory(const void *object, const sheaf_field *stored)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    const sheaf_field *found = NULL;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (text_equal(field->name, stored->name) && text_equal(field->owner, stored->owner))
            return field;
        if (fields_correspond(field, stored))
            found = field;
    }
    return found;
}

void conflict_set_fields(sheaf_conflict *conflict, const sheaf_field *const stored[MERGE_SIDES])
{
    sheaf_conflict_side *sides[] = {&conflict->base, &conflict->ours, &conflict->theirs};
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (stored[side] && sides[side]->object)
            sides[side]->field = field_in_memory(sides[side]->object, stored[side]);
}

static int conflict_order(const void *first, const void *second)
{
    const sheaf_conflict *a = first, *b = second;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

void conflicts_sort(sheaf_conflicts *conflicts)
{
    if (conflicts->all.count > 1)
        qsort(conflicts->all.items, conflicts->all.count, sizeof *conflicts->all.items, conflict_order);
}

const char *sheaf_conflict_kind_name(sheaf_conflict_kind kind)
{
    static const char *const names[] = {"value",       "version", "class",   "deleted", "referred", "owners",
                                        "unreachable", "root",    "content", "preview", "file"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "";
}

size_t sheaf_conflicts_count(const sheaf_conflicts *conflicts)
{
    return conflicts->all.count;
}

const sheaf_conflict *sheaf_conflicts_at(const sheaf_conflicts *conflicts, size_t index)
{
    return index < conflicts->all.count ? &conflicts->all.items[index] : NULL;
}

void sheaf_conflicts_free(sheaf_conflicts *conflicts)
{
    if (!conflicts)
        return;
    memory_arena arena = conflicts->arena;
    memory_free(&arena.allocator, conflicts->all.items);
    memory_free(&arena.allocator, conflicts);
    arena_free(&arena);
}
