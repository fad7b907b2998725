#include "object/listing/change_teller.h"

bool teller_check_memory(change_teller *teller, bool has_memory)
{
    if (!has_memory)
        teller->is_stopped = teller->arena.failed = true;
    return has_memory;
}

void teller_release(change_teller *teller)
{
    hash_map_free(&teller->arena.allocator, &teller->matches);
    buffer_free(&teller->path);
    for (int side = 0; side < SIDES; side++)
        buffer_free(&teller->texts[side]);
    arena_free(&teller->arena);
}

static void print_index(buffer *out, const field_type *type, size_t index)
{
    size_t row_length = type->length;
    for (uint32_t i = 0; i + 1 < type->rank; i++) {
        row_length /= type->extents[i];
        buffer_printf(out, "[%zu]", index / row_length);
        index %= row_length;
    }
    buffer_printf(out, "[%zu]", index);
}

static void print_path(change_teller *teller)
{
    buffer_truncate(&teller->path, 0);
    for (const told_step *step = teller->steps; step < teller->steps + teller->depth; step++) {
        if (step > teller->steps)
            buffer_puts(&teller->path, ".");
        buffer_puts(&teller->path, step->field->name);
        if (step->field->type.form != SHEAF_FORM_SINGLE && step->index != NO_INDEX)
            print_index(&teller->path, &step->field->type, step->index);
    }
}

static void *find_object(const change_teller *teller, int side, uint64_t id)
{
    return id && teller->docs[side] ? sheaf_doc_find(teller->docs[side], id) : NULL;
}

void tell_change(change_teller *teller, sheaf_change change)
{
    print_path(teller);
    if (teller->is_stopped || !teller_check_memory(teller, !teller->path.failed))
        return;
    bool is_root = change.kind == SHEAF_CHANGE_ROOT;
    change.before = find_object(teller, OLD_SIDE, is_root ? change.old_target : teller->id);
    change.after = find_object(teller, NEW_SIDE, is_root ? change.new_target : teller->id);
    change.path = buffer_text(&teller->path);
    change.id = teller->id;
    change.old_shape = teller->shapes[OLD_SIDE];
    change.new_shape = teller->shapes[NEW_SIDE];
    teller->is_stopped = !teller->changed(teller->context, &change);
}

static const sheaf_value *load_item(const change_teller *teller, int side, encoded_item item, sheaf_value *value,
                                    uint64_t *target)
{
    if (!item.field || item.field->type.items)
        return NULL;
    *value = encoded_item_load(item, target);
    if (value->type == SHEAF_TYPE_REF)
        value->as.object = find_object(teller, side, *target);
    return value;
}

void tell_of_items(change_teller *teller, sheaf_change change, const encoded_item items[SIDES])
{
    sheaf_value values[SIDES];
    change.old_value = load_item(teller, OLD_SIDE, items[OLD_SIDE], &values[OLD_SIDE], &change.old_target);
    change.new_value = load_item(teller, NEW_SIDE, items[NEW_SIDE], &values[NEW_SIDE], &change.new_target);
    change.old_index = items[OLD_SIDE].index;
    change.new_index = items[NEW_SIDE].index;
    tell_change(teller, change);
}
