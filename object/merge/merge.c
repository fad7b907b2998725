#include "object/merge.h"

#include "base/error.h"
#include "object/merge/merge_conflicts.h"
#include "object/merge/merge_steps.h"
#include "object/merge/merge_values.h"
#include "object/mirror/mirror.h"

static void merge_round(doc_merger *merger)
{
    arena_free(&merger->values);
    sheaf_conflicts_free(merger->round_conflicts);
    merger->round_conflicts = conflicts_new(&merger->arena.allocator, &merger->error);
    for (size_t i = 0; i < merger->nodes.count && !merger_has_failed(merger); i++)
        node_merge(merger, merger->nodes.items[i]);
    if (!merger_has_failed(merger))
        root_merge(merger);
}

static void merge_all(doc_merger *merger)
{
    nodes_read(merger);
    for (size_t i = 0; i < merger->nodes.count && !merger_has_failed(merger); i++)
        node_check(merger, merger->nodes.items[i]);
    for (size_t round = 0; !merger_has_failed(merger); round++) {
        merge_round(merger);
        if (!merger_has_failed(merger) && !graph_check(merger, round))
            break;
    }
    if (merger_has_failed(merger))
        return;
    result_build(merger);
    EACH (conflict, merger->round_conflicts->all)
        conflicts_add(merger->conflicts, *conflict);
    conflicts_sort(merger->conflicts);
    merger_got_memory(merger, !merger->round_conflicts->arena.failed && !merger->conflicts->arena.failed);
}

static void side_free(side_reading *side, const sheaf_allocator *allocator)
{
    if (!side->doc)
        return;
    flaw_search_end(&side->encoder.search);
    view_set_clear(&side->views);
    object_map_free(&side->positions, &side->doc->heap);
    memory_free(allocator, side->nodes.items);
}

static void merger_free(doc_merger *merger)
{
    const sheaf_allocator *allocator = &merger->arena.allocator;
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        side_free(&merger->sides[side], allocator);
    sheaf_conflicts_free(merger->round_conflicts);
    memory_free(allocator, merger->nodes.items);
    hash_map_free(allocator, &merger->nodes_by_id);
    hash_map_free(allocator, &merger->plans);
    hash_map_free(allocator, &merger->merged_shapes);
    buffer_free(&merger->encoded);
    arena_free(&merger->values);
    arena_free(&merger->arena);
}

static sheaf_doc *new_result(const sheaf_doc *ours, sheaf_error **error)
{
    sheaf_doc *result = doc_new(ours->runtime, NULL, error);
    if (result)
        doc_set_open_options(result, &(sheaf_open_options){.flags = ours->open_flags | SHEAF_OPEN_PARTIAL,
                                                           .allow = ours->allow,
                                                           .context = ours->allow_context});
    return result;
}

sheaf_doc *merge_objects(const merge_request *request, sheaf_conflicts *conflicts, sheaf_error **error)
{

    const sheaf_allocator *allocator = doc_allocator(request->docs[OURS]);
    doc_merger merger = {request->winner,
                         other_side(request->winner),
                         .result = new_result(request->docs[OURS], error),
                         .arena.allocator = *allocator,
                         .encoded = {.allocator = allocator},
                         .conflicts = conflicts,
                         .values.allocator = *allocator};
    if (!merger.result)
        return NULL;
    for (merge_side side = BASE; side < MERGE_SIDES; side++) {
        const sheaf_doc *doc = request->docs[side];
        if (!doc)
            continue;
        merger.sides[side] = (side_reading){doc, request->link_folders[side], .views = view_set_empty(doc)};
        side_begin_encoding(&merger, &merger.sides[side]);
        mirrors_fetch_all(doc, NULL, &merger.error);
    }
    if (!merger.error)
        merge_all(&merger);
    if (merger_has_failed(&merger))
        fail_memory(&merger.error); /* unless there is another cause */
    merger_free(&merger);
    if (!merger.error)
        return merger.result;
    sheaf_doc_close(merger.result);
    fail_with(error, merger.error);
    return NULL;
}
