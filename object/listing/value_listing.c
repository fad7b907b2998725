#include "object/listing/value_listing.h"

#include "base/text.h"
#include "catalog/match.h"
#include "object/builtin/builtin_operations.h"
#include "object/changes/list_diff.h"
#include "object/listing/item_pairing.h"

#include <assert.h>

/* One field on both sides. The teller's last step is for it. */
typedef struct field_listing {
    change_teller *teller;
    const sheaf_field *fields[SIDES]; /* NULL on a side that lacks it */
    spliced_items spliced[SIDES];
    size_t splice_count;
} field_listing;

static const sheaf_allocator *allocator_of(const change_teller *teller)
{
    return &teller->arena.allocator;
}

static told_step *last_step(const field_listing *listing)
{
    return &listing->teller->steps[listing->teller->depth - 1];
}

static field_listing enter_field(change_teller *teller, const sheaf_field *before, const sheaf_field *after)
{
    teller->steps[teller->depth++] = (told_step){after ? after : before, NO_INDEX};
    return (field_listing){teller, .fields = {before, after}};
}

static void leave_field(field_listing *listing)
{
    listing->teller->depth--;
    for (int side = 0; side < SIDES; side++)
        memory_free(allocator_of(listing->teller), listing->spliced[side].items);
}

static sheaf_change change_in(const field_listing *listing, sheaf_change_kind kind)
{
    return (sheaf_change){kind, .old_field = listing->fields[OLD_SIDE], .new_field = listing->fields[NEW_SIDE]};
}

/* ---- One item ---- */

static bool is_value(encoded_item item)
{
    return item.field && !item.field->type.items;
}

static encoded_struct struct_of(encoded_item item)
{
    return item.field ? (encoded_struct){item.field->type.items, item.bytes} : (encoded_struct){0};
}

static void point_at(const field_listing *listing, const encoded_item items[SIDES])
{
    last_step(listing)->index = items[items[NEW_SIDE].field ? NEW_SIDE : OLD_SIDE].index;
}

/* One of the two may be absent. */
static void list_item(const field_listing *listing, const encoded_item items[SIDES])
{
    change_teller *teller = listing->teller;
    encoded_item before = items[OLD_SIDE], after = items[NEW_SIDE];
    assert(before.field || after.field);
    point_at(listing, items);
    const sheaf_field *field = after.field ? after.field : before.field;
    bool comes_or_goes = !(before.field && after.field) && field->type.form == SHEAF_FORM_LIST;
    sheaf_change_kind kind = SHEAF_CHANGE_VALUE;
    if (comes_or_goes && !teller->goes_by_position)
        kind = after.field ? SHEAF_CHANGE_ITEM_INSERTED : SHEAF_CHANGE_ITEM_REMOVED;
    bool has_news =
        is_value(before) && is_value(after) ? !encoded_items_agree(before, after) : is_value(before) || is_value(after);
    if (has_news || kind != SHEAF_CHANGE_VALUE)
        tell_of_items(teller, change_in(listing, kind), items);
    if (struct_of(before).shape || struct_of(after).shape)
        list_struct_changes(teller, struct_of(before), struct_of(after));
}

static void list_move(const field_listing *listing, const encoded_item items[SIDES])
{
    point_at(listing, items);
    tell_of_items(listing->teller, change_in(listing, SHEAF_CHANGE_ITEM_MOVED), items);
}

/* An entry is told as its key and the object that it has for a value. */
static void list_entry(const field_listing *listing, sheaf_change_kind kind, const encoded_item entries[SIDES])
{
    encoded_item values[SIDES] = {0};
    sheaf_change change = {.kind = kind};
    for (int side = 0; side < SIDES; side++) {
        if (!entries[side].field)
            continue;
        const sheaf_field *members = entries[side].field->type.items->fields;
        cursor bytes = entries[side].bytes;
        encoded_item key = {&members[0], .bytes = encoded_field_take(&bytes, &members[0]).bytes};
        change.key = encoded_item_load(key, NULL).as.string;
        values[side] = (encoded_item){&members[1], entries[side].index, bytes};
    }
    change.old_field = values[OLD_SIDE].field;
    change.new_field = values[NEW_SIDE].field;
    point_at(listing, entries);
    change_teller *teller = listing->teller;
    size_t depth = teller->depth;
    if (kind == SHEAF_CHANGE_VALUE)
        teller->steps[teller->depth++] = (told_step){values[NEW_SIDE].field, NO_INDEX};
    tell_of_items(teller, change, values);
    teller->depth = depth;
}

/* ---- Texts ---- */

/* Fills `value` and gives it; or gives NULL unless this side is a string or a text. A text may lack its NUL, and so is
 * copied. */
static const sheaf_value *text_of(change_teller *teller, int side, encoded_values text, sheaf_value *value)
{
    if (text.field && type_is_one_string(&text.field->type)) {
        *value = encoded_item_load(encoded_item_take(&text, 0), NULL);
        return value;
    }
    if (!text.field || !text.field->type.is_text)
        return NULL;
    buffer *copy = &teller->texts[side];
    buffer_truncate(copy, 0);
    buffer_add(copy, text.bytes.next, text.bytes.left);
    teller_check_memory(teller, !copy->failed);
    *value = sheaf_string(buffer_text(copy));
    return value;
}

/* Gives false if they are no texts, or have to be compared byte by byte since they differ only after their ends. */
static bool list_as_text(const field_listing *listing, encoded_values before, encoded_values after)
{
    sheaf_value values[SIDES];
    sheaf_change change = change_in(listing, SHEAF_CHANGE_VALUE);
    change.old_value = text_of(listing->teller, OLD_SIDE, before, &values[OLD_SIDE]);
    change.new_value = text_of(listing->teller, NEW_SIDE, after, &values[NEW_SIDE]);
    if ((before.field && !change.old_value) || (after.field && !change.new_value))
        return false;
    if (before.field && after.field && nullable_text_equal(values[OLD_SIDE].as.string, values[NEW_SIDE].as.string))
        return !type_same(&before.field->type, &after.field->type);
    tell_change(listing->teller, change);
    return true;
}

/* ---- Items that keep their places ---- */

static void list_by_position(const field_listing *listing, size_t first, encoded_values before, encoded_values after)
{
    if (list_as_text(listing, before, after))
        return;
    for (size_t i = first; before.count + after.count > 0 && !listing->teller->is_stopped; i++)
        list_item(listing, (encoded_item[]){before.count > 0 ? encoded_item_take(&before, i) : (encoded_item){0},
                                            after.count > 0 ? encoded_item_take(&after, i) : (encoded_item){0}});
}

/* ---- Items that come, go and move ---- */

static bool may_shift(const field_listing *listing)
{
    const sheaf_field *before = listing->fields[OLD_SIDE], *after = listing->fields[NEW_SIDE];
    if (listing->teller->goes_by_position || !before || !after || after->type.form != SHEAF_FORM_LIST)
        return false;
    return before == after || type_same(&before->type, &after->type);
}

static bool is_dictionary(const change_teller *teller)
{
    return builtin_operations_of(teller->shapes[NEW_SIDE]) == &dictionary_operations;
}

static void add_items(field_listing *listing, spliced_items *items, size_t first, encoded_values values)
{
    size_t total = items->count + values.count;
    if (!teller_check_memory(listing->teller, VECTOR_RESERVE(allocator_of(listing->teller), *items, total)))
        return;
    for (size_t i = first; values.count > 0; i++)
        items->items[items->count++] = (spliced_item){encoded_item_take(&values, i), .splice = listing->splice_count};
}

static bool are_all_moves(const spliced_items sides[SIDES])
{
    EACH (item, sides[NEW_SIDE])
        if (!item->has_moved)
            return false;
    return sides[OLD_SIDE].count == sides[NEW_SIDE].count;
}

/* Removing a key moves the last entry too. So a dictionary's order is told only if nothing else differs. */
static void list_entries(const field_listing *listing)
{
    EACH (entry, listing->spliced[OLD_SIDE])
        if (!entry->partner)
            list_entry(listing, SHEAF_CHANGE_ITEM_REMOVED, (encoded_item[]){entry->item, {0}});
    bool tells_moves = are_all_moves(listing->spliced);
    EACH (entry, listing->spliced[NEW_SIDE]) {
        if (!entry->partner)
            list_entry(listing, SHEAF_CHANGE_ITEM_INSERTED, (encoded_item[]){{0}, entry->item});
        else if (!entry->has_moved || tells_moves)
            list_entry(listing, entry->has_moved ? SHEAF_CHANGE_ITEM_MOVED : SHEAF_CHANGE_VALUE,
                       (encoded_item[]){entry->partner->item, entry->item});
    }
}

/* Splice by splice: what goes, and then what stands in its place. */
static void list_paired_items(const field_listing *listing)
{
    const spliced_items *before = &listing->spliced[OLD_SIDE], *after = &listing->spliced[NEW_SIDE];
    for (size_t i = 0, k = 0; (i < before->count || k < after->count) && !listing->teller->is_stopped;) {
        if (i < before->count && (k == after->count || before->items[i].splice <= after->items[k].splice)) {
            if (!before->items[i].partner)
                list_item(listing, (encoded_item[]){before->items[i].item, {0}});
            i++;
            continue;
        }
        const spliced_item *item = &after->items[k++];
        encoded_item items[SIDES] = {item->partner ? item->partner->item : (encoded_item){0}, item->item};
        if (item->has_moved)
            list_move(listing, items);
        else
            list_item(listing, items);
    }
}

static void list_spliced_items(field_listing *listing)
{
    change_teller *teller = listing->teller;
    if (teller->is_stopped || !teller_check_memory(teller, pair_equal_items(allocator_of(teller), listing->spliced)))
        return;
    if (!is_dictionary(teller)) {
        pair_items_in_place(listing->spliced);
        list_paired_items(listing);
    } else if (teller_check_memory(teller, pair_entries_by_key(allocator_of(teller), listing->spliced))) {
        list_entries(listing);
    }
}

void list_splices(change_teller *teller, const sheaf_field *field, const change_record *record)
{
    field_listing listing = enter_field(teller, field, field);
    size_t indices[SIDES] = {0};
    change_splice splice;
    EACH_SPLICE (splice, *record) {
        encoded_values values[SIDES];
        for (int side = 0; side < SIDES; side++) {
            values[side] = (encoded_values){field, splice.counts[side], splice.values[side]};
            indices[side] += splice.gap;
            if (may_shift(&listing))
                add_items(&listing, &listing.spliced[side], indices[side], values[side]);
        }
        if (!may_shift(&listing))
            list_by_position(&listing, indices[NEW_SIDE], values[OLD_SIDE], values[NEW_SIDE]);
        for (int side = 0; side < SIDES; side++)
            indices[side] += splice.counts[side];
        listing.splice_count++;
    }
    if (may_shift(&listing))
        list_spliced_items(&listing);
    leave_field(&listing);
}

/* ---- Whole fields ---- */

static cursor item_bytes(const field_listing *listing, int side, size_t index)
{
    return listing->spliced[side].items[index].item.bytes;
}

static size_t count_equal_items(void *listing, size_t old_index, size_t new_index, size_t limit)
{
    size_t equal = 0;
    while (equal < limit && cursors_equal(item_bytes(listing, OLD_SIDE, old_index + equal),
                                          item_bytes(listing, NEW_SIDE, new_index + equal)))
        equal++;
    return equal;
}

static uint64_t hash_item(void *listing, int side, size_t index)
{
    cursor bytes = item_bytes(listing, side, index);
    return hash_bytes(0, bytes.next, bytes.left);
}

static void keep_spans(spliced_items *items, int side, const span_vector *spans)
{
    items->count = 0;
    EACH (span, *spans) {
        for (size_t i = 0; i < span->counts[side]; i++) {
            items->items[items->count] = items->items[span->starts[side] + i];
            items->items[items->count++].splice = (size_t)(span - spans->items);
        }
    }
}

/* No record has splices for these, so they are found here. */
static void list_whole_lists(field_listing *listing, encoded_values before, encoded_values after)
{
    change_teller *teller = listing->teller;
    add_items(listing, &listing->spliced[OLD_SIDE], 0, before);
    add_items(listing, &listing->spliced[NEW_SIDE], 0, after);
    list_pair pair = {{before.count, after.count}, count_equal_items, hash_item, listing};
    span_vector spans = {0};
    if (!teller->is_stopped && teller_check_memory(teller, list_diff(allocator_of(teller), &pair, &spans))) {
        for (int side = 0; side < SIDES; side++)
            keep_spans(&listing->spliced[side], side, &spans);
        list_spliced_items(listing);
    }
    memory_free(allocator_of(teller), spans.items);
}

static void list_field(change_teller *teller, encoded_values before, encoded_values after)
{
    if (teller->is_stopped || teller->depth == COUNT_OF(teller->steps))
        return;
    if (before.field && after.field && before.count == after.count && cursors_equal(before.bytes, after.bytes) &&
        type_same(&before.field->type, &after.field->type))
        return;
    field_listing listing = enter_field(teller, before.field, after.field);
    if (may_shift(&listing))
        list_whole_lists(&listing, before, after);
    else
        list_by_position(&listing, 0, before, after);
    leave_field(&listing);
}

/* ---- Structs ---- */

static encoded_values take_field(encoded_struct *side, size_t index)
{
    return side->shape ? encoded_field_take(&side->bytes, &side->shape->fields[index]) : (encoded_values){0};
}

static void list_matched_fields(change_teller *teller, encoded_struct before, encoded_struct after)
{
    const shape_match *match = shape_compare_cached(&teller->arena, &teller->matches, before.shape, after.shape);
    size_t count = after.shape->field_count;
    encoded_values *untold = match ? memory_new(allocator_of(teller), count, sizeof *untold) : NULL;
    if (!untold) {
        teller_check_memory(teller, false);
        return;
    }
    for (size_t i = 0; i < count; i++)
        untold[i] = take_field(&after, i);
    for (size_t i = 0; i < before.shape->field_count; i++) {
        const sheaf_field *field = match->fields[i].to;
        encoded_values *counterpart = field ? &untold[field - after.shape->fields] : &(encoded_values){0};
        list_field(teller, take_field(&before, i), *counterpart);
        *counterpart = (encoded_values){0};
    }
    for (size_t i = 0; i < count; i++)
        if (untold[i].field)
            list_field(teller, (encoded_values){0}, untold[i]);
    memory_free(allocator_of(teller), untold);
}

void list_struct_changes(change_teller *teller, encoded_struct before, encoded_struct after)
{
    if (before.shape && after.shape && before.shape != after.shape) {
        list_matched_fields(teller, before, after);
        return;
    }
    size_t count = (after.shape ? after.shape : before.shape)->field_count;
    for (size_t i = 0; i < count; i++)
        list_field(teller, take_field(&before, i), take_field(&after, i));
}
