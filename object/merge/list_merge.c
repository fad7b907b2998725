/* Of the items that a side has kept, as many as possible count as *staying*; it has *placed* the others, and those that
 * it added. The result has the items that stay on both sides, and each placed one after the staying item that it
 * follows in its own side. Where both place items at one spot, ours come first. */
#include "object/merge/list_merge.h"

#include "object/merge/bound_references.h"

typedef struct list_item {
    merge_node *node;
    void *object;
    uint32_t previous; /* in the longest rising run that ends here; like every place, counted from 1 */
    bool stays;
} list_item;

typedef struct list_merger {
    doc_merger *merger;
    const merge_node *holder;
    const field_row *row;
    list_item *items[MERGE_SIDES];
    size_t counts[MERGE_SIDES];
    size_t next[MERGE_SIDES];
    void **merged;
    size_t merged_count;
} list_merger;

static uint32_t place_in(const list_item *item, merge_side side)
{
    return item->node->in[side].note;
}

/* An item that is NULL, or there twice, has only its position to be known by. */
static bool read_items(list_merger *list, merge_side side)
{
    doc_merger *merger = list->merger;
    const sheaf_field *field = list->row->fields[side];
    if (!field || field->type.base != SHEAF_TYPE_REF || field->type.form != SHEAF_FORM_LIST || field->notes.positional)
        return false;
    value_list values = field_values(field, list->holder->in[side].stored.values);
    list->counts[side] = values.count;
    list->items[side] = arena_new(&merger->values, values.count, sizeof(list_item));
    if (!list->items[side])
        return false;
    for (size_t i = 0; i < values.count; i++) {
        void *object = ((void **)(void *)values.items)[i];
        merge_node *node = node_of(merger, object);
        if (!node || node_notes(merger, node)[side].note)
            return false;
        node->in[side].note = (uint32_t)i + 1;
        list->items[side][i] = (list_item){node, .object = object};
    }
    return true;
}

/* The longest run of items whose places in the base rise. */
static bool find_staying(const list_merger *list, merge_side side)
{
    list_item *items = list->items[side];
    uint32_t *ends = arena_new(&list->merger->values, list->counts[side] + 1, sizeof *ends); /* by the run's length */
    if (!ends)
        return false;
    size_t longest = 0;
    for (size_t i = 0; i < list->counts[side]; i++) {
        uint32_t place = place_in(&items[i], BASE);
        if (!place)
            continue;
        size_t low = 0, high = longest;
        for (size_t middle = high; low < high; middle = (low + high + 1) / 2) {
            if (place_in(&items[ends[middle] - 1], BASE) < place)
                low = middle;
            else
                high = middle - 1;
        }
        items[i].previous = ends[low];
        ends[low + 1] = (uint32_t)i + 1;
        longest = MAX(longest, low + 1);
    }
    for (uint32_t place = ends[longest]; place; place = items[place - 1].previous)
        items[place - 1].stays = true;
    return true;
}

static bool is_placed_by(const list_merger *list, const list_item *item, merge_side side)
{
    uint32_t place = place_in(item, side);
    return place && !list->items[side][place - 1].stays;
}

static bool is_in_result(const list_merger *list, const list_item *item)
{
    const doc_merger *merger = list->merger;
    bool is_old = place_in(item, BASE) != 0;
    if (!place_in(item, merger->winner))
        return !is_old && !reference_is_rejected(merger, &list->row->target, item->node);
    return !is_old || place_in(item, merger->loser) ||
           reference_is_kept(merger, list->holder, &list->row->target, item->node);
}

static void add_item(list_merger *list, const list_item *item)
{
    if (is_in_result(list, item))
        list->merged[list->merged_count++] = item->object;
}

/* Goes on through a side, up to the first staying item that the base has after `passed`. */
static void add_placed(list_merger *list, merge_side side, size_t passed)
{
    merge_side winner = list->merger->winner;
    for (; list->next[side] < list->counts[side]; list->next[side]++) {
        const list_item *item = &list->items[side][list->next[side]];
        if (item->stays && place_in(item, BASE) > passed)
            return;
        if (!item->stays && (side == winner || !is_placed_by(list, item, winner)))
            add_item(list, item);
    }
}

bool references_merge(doc_merger *merger, const merge_node *holder, const field_row *row, value_list *merged)
{
    list_merger list = {merger, holder, .row = row};
    merger->noting++;
    if (!read_items(&list, BASE) || !read_items(&list, OURS) || !read_items(&list, THEIRS))
        return false;
    list.merged = arena_new(&merger->values, list.counts[OURS] + list.counts[THEIRS], sizeof *list.merged);
    if (!list.merged || !find_staying(&list, OURS) || !find_staying(&list, THEIRS))
        return false;
    for (size_t passed = 0; passed <= list.counts[BASE]; passed++) {
        const list_item *old = passed > 0 ? &list.items[BASE][passed - 1] : NULL;
        if (old && !is_placed_by(&list, old, OURS) && !is_placed_by(&list, old, THEIRS))
            add_item(&list, old);
        add_placed(&list, OURS, passed);
        add_placed(&list, THEIRS, passed);
    }
    *merged = (value_list){(char *)list.merged, list.merged_count, list.merged_count};
    return true;
}
