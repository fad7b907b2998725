#include "object/merge/merge_steps.h"

#include "base/error.h"
#include "base/stable_hash.h"
#include "object/builtin/builtin_operations.h"
#include "object/links.h"
#include "object/merge/merge_values.h"
#include "object/merge/shape_merge.h"

#include <inttypes.h>

/* ---- Reading one side ---- */

typedef struct side_walk {
    doc_merger *merger;
    merge_side side;
    merge_node *holder;
} side_walk;

static merge_node *add_node(doc_merger *merger, uint64_t id)
{
    const sheaf_allocator *allocator = &merger->arena.allocator;
    merge_node *node = arena_new(&merger->arena, 1, sizeof *node);
    if (!node || !merger_got_memory(merger, VECTOR_PUSH(allocator, merger->nodes, node) &&
                                                hash_map_add(allocator, &merger->nodes_by_id, id, node)))
        return NULL;
    node->id = id;
    return node;
}

static merge_node *reach(const side_walk *walk, const void *object)
{
    doc_merger *merger = walk->merger;
    side_reading *side = &merger->sides[walk->side];
    uint32_t position = object_map_get(&side->positions, &side->doc->heap, object);
    if (position)
        return side->nodes.items[position - 1];
    merge_node *node = hash_map_get(&merger->nodes_by_id, object_id(object));
    if (!node)
        node = add_node(merger, object_id(object));
    if (!node || !merger_got_memory(merger, VECTOR_PUSH(&merger->arena.allocator, side->nodes, node)) ||
        !merger_got_memory(merger, object_map_set(&side->positions, &side->doc->heap, object, side->nodes.count)))
        return NULL;
    node->in[walk->side] = (node_in_side){.object = object, .holder = walk->holder};
    return node;
}

static bool reach_targets(void *context, value_run *run)
{
    const side_walk *walk = context;
    for (size_t i = 0; !run->field->type.weak && i < run->count; i++) {
        if (!run->targets[i])
            continue;
        merge_node *target = reach(walk, run->targets[i]);
        if (!target)
            return false;
        if (run->field->notes.owns) {
            target->in[walk->side].owner = walk->holder;
            target->in[walk->side].owner_count++;
        }
    }
    return true;
}

static const char *side_name(merge_side side)
{
    static const char *const names[] = {"the base", "ours", "theirs"};
    return names[side];
}

static bool refuse_flaw(void *context, const value_run *run, size_t index, const char *flaw)
{
    (void)index;
    const side_walk *walk = context;
    const void *object = walk->holder->in[walk->side].object;
    return fail(&walk->merger->error, SHEAF_ERROR_USAGE, "in %s, %s.%s of object %" PRIu64 " %s", side_name(walk->side),
                sheaf_shape_name(sheaf_shape_of(object)), value_run_outermost(run)->name, object_id(object), flaw);
}

static void read_object(side_walk *walk, flaw_search *search)
{
    doc_merger *merger = walk->merger;
    view_set *views = &merger->sides[walk->side].views;
    node_in_side *in = &walk->holder->in[walk->side];
    void *object = (void *)in->object;
    if (!search_for_flaws(search, object) || !view_set_add(views, &object, 1, &merger->error)) {
        fail_memory(&merger->error); /* unless there is another cause */
        return;
    }
    stored_view view = view_set_get(views, object);
    const sheaf_shape *shape = view.variant->shape;
    in->stored = (stored_struct){shape, view.values};
    if (object_is_link(object)) /* the result's paths start where ours do */
        in->stored.values =
            link_seen_from(&merger->arena, object, merger->sides[walk->side].link_folder, merger->sides[OURS].doc);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field_holds_references(field))
            walk_field(field, view.values, NULL, NULL, WALK_REFERENCES, reach_targets, walk);
}

static void read_side(doc_merger *merger, merge_side which)
{
    side_reading *side = &merger->sides[which];
    side_walk walk = {merger, .side = which};
    if (!heap_has_object(&side->doc->heap, side->doc->root)) {
        fail(&merger->error, SHEAF_ERROR_USAGE, "%s has no root; give it one with sheaf_doc_set_root",
             side_name(which));
        return;
    }
    side->root = reach(&walk, side->doc->root);
    if (doc_second_root(side->doc))
        merger->lost_and_found = reach(&walk, doc_second_root(side->doc));
    flaw_search search = flaw_search_begin(side->doc);
    search.wanted |= WALK_REFERENCES;
    search.found = refuse_flaw;
    search.context = &walk;
    for (size_t i = 0; i < side->nodes.count && !merger_has_failed(merger); i++) {
        walk.holder = side->nodes.items[i];
        read_object(&walk, &search);
    }
    flaw_search_end(&search);
}

/* A document without a lost and found is one whose list is empty. */
static void complete_lost_and_found(merge_node *node)
{
    static const sheaf_array empty;
    const sheaf_shape *shape = NULL;
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (node_is_in(node, side))
            shape = node->in[side].stored.shape;
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        if (!node_is_in(node, side))
            node->in[side].stored = (stored_struct){shape, &empty};
}

/* ---- Comparing ---- */

static bool fields_agree(doc_merger *merger, const merge_node *node, merge_side a, merge_side b)
{
    if (!node_is_in(node, a) || !node_is_in(node, b))
        return node_is_in(node, a) == node_is_in(node, b);
    const shape_plan *plan = plan_of_node(merger, node);
    if (!plan || !plan->is_same[a][b])
        return false;
    return values_agree(merger, values_of_struct(a, node->in[a].stored), values_of_struct(b, node->in[b].stored));
}

static bool contents_agree(doc_merger *merger, const merge_node *node, merge_side a, merge_side b)
{
    const void *first = node->in[a].object, *second = node->in[b].object;
    const builtin_operations *builtin = first ? layout_of(first)->builtin : NULL;
    if (!second || builtin != layout_of(second)->builtin)
        return false;
    bool differs = false;
    if (builtin && builtin->compare_content)
        builtin->compare_content(first, second, &differs, &merger->error);
    return !differs;
}

typedef bool agreement_fn(doc_merger *merger, const merge_node *node, merge_side a, merge_side b);

static three_way compare_sides(doc_merger *merger, const merge_node *node, agreement_fn *agree)
{
    bool ours = !agree(merger, node, BASE, OURS), theirs = !agree(merger, node, BASE, THEIRS);
    return (three_way){{false, ours, theirs}, ours && theirs ? agree(merger, node, OURS, THEIRS) : ours == theirs};
}

static bool has_content(const merge_node *node)
{
    for (merge_side side = OURS; side < MERGE_SIDES; side++)
        if (node->in[side].object && layout_of(node->in[side].object)->builtin == &attachment_operations)
            return true;
    return false;
}

/* ---- New objects that have one id ---- */

/* Two sides come by one of the higher ids only from one source: the same migration, or the same edit. The lower ones
 * are counted up in each new document, or chosen by hand. */
static bool may_be_unrelated(const merge_node *node)
{
    return node->id < FIRST_RANDOM_ID && !node_is_in(node, BASE) && node_is_in(node, OURS) && node_is_in(node, THEIRS);
}

/* As when both sides have one commit. */
static bool are_the_same_additions(doc_merger *merger)
{
    EACH (each, merger->nodes) {
        const merge_node *node = *each;
        if (!may_be_unrelated(node))
            continue;
        if (node->in[OURS].holder != node->in[THEIRS].holder || !fields_agree(merger, node, OURS, THEIRS) ||
            !contents_agree(merger, node, OURS, THEIRS))
            return false;
    }
    return true;
}

/* It goes by the object's values, so that it is the same wherever and whichever way round the two are merged. */
static uint64_t unused_id(doc_merger *merger, const merge_node *node, merge_side side)
{
    uint64_t id, seed = values_hash(merger, values_of_struct(side, node->in[side].stored), node->id);
    do {
        seed = stable_hash_text(seed, "merged");
        id = FIRST_RANDOM_ID + seed % RANDOM_ID_RANGE;
    } while (hash_map_get(&merger->nodes_by_id, id));
    return id;
}

static merge_node *their_node(const doc_merger *merger, merge_node *node)
{
    return node && node->is_split ? merger->sides[THEIRS].nodes.items[node->in[THEIRS].note] : node;
}

static bool renumber(doc_merger *merger, merge_node *node, uint64_t id)
{
    node->id = id;
    return merger_got_memory(merger, hash_map_add(&merger->arena.allocator, &merger->nodes_by_id, id, node));
}

/* Neither keeps the id. If one did, a later merge with the other's branch would take it for the other, and give it
 * that one's edits. Without a base the loser's objects do not get into the result, so the winner's keep theirs. */
static void split_unrelated(doc_merger *merger)
{
    side_reading *theirs = &merger->sides[THEIRS];
    EACH (slot, theirs->nodes) {
        merge_node *shared = *slot;
        if (!may_be_unrelated(shared))
            continue;
        uint64_t old_id = shared->id;
        merge_node *own = add_node(merger, unused_id(merger, shared, THEIRS));
        if (!own || !renumber(merger, shared, unused_id(merger, shared, OURS)))
            return;
        if (!merger->sides[BASE].doc)
            (merger->winner == OURS ? shared : own)->id = old_id;
        own->in[THEIRS] = shared->in[THEIRS];
        own->is_split = shared->is_split = true;
        shared->in[THEIRS] = (node_in_side){.note = (uint32_t)(slot - theirs->nodes.items)};
        *slot = own;
    }
    theirs->root = their_node(merger, theirs->root);
    EACH (node, theirs->nodes) {
        node_in_side *in = &(*node)->in[THEIRS];
        in->holder = their_node(merger, in->holder);
        in->owner = their_node(merger, in->owner);
    }
}

void nodes_read(doc_merger *merger)
{
    for (merge_side side = BASE; side < MERGE_SIDES && !merger_has_failed(merger); side++)
        if (merger->sides[side].doc)
            read_side(merger, side);
    if (merger_has_failed(merger))
        return;
    if (merger->lost_and_found)
        complete_lost_and_found(merger->lost_and_found);
    if (!are_the_same_additions(merger))
        split_unrelated(merger);
    for (size_t i = 0; i < merger->nodes.count && !merger_has_failed(merger); i++) {
        merge_node *node = merger->nodes.items[i];
        node->fields = compare_sides(merger, node, fields_agree);
        if (has_content(node))
            node->content = compare_sides(merger, node, contents_agree);
    }
}
