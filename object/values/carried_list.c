#include "object/values/carried_list.h"

#include "object/document/doc.h"
#include "object/values/fields.h"

#include <stdlib.h>
#include <string.h>

#define NO_OLD_ITEM SIZE_MAX

typedef struct item_hash {
    uint64_t hash;
    size_t index;
} item_hash;

/* Finds, for each item of the known list, the item of the old full list that it most likely is. */
typedef struct item_pairing {
    item_hash *known, *old;
    size_t known_count, old_count;
    size_t *old_index;  /* for each known item; or NO_OLD_ITEM */
    bool *old_is_taken; /* for each old item */
} item_pairing;

/* The known struct and the full one have their common members in the same order, so these hash alike. */
static uint64_t hash_known_members(uint64_t hash, const sheaf_shape *shape, const char *item)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field->carried)
            continue;
        value_list values = field_values(field, item);
        hash = hash_bytes(hash, &values.count, sizeof values.count);
        if (field->type.items) {
            for (size_t i = 0; i < values.count; i++)
                hash = hash_known_members(hash, field->type.items, values.items + i * field->type.items->size);
        } else if (field->type.base == SHEAF_TYPE_STRING) {
            const char **strings = (const char **)(void *)values.items;
            for (size_t i = 0; i < values.count; i++)
                hash = strings[i] ? hash_text(hash, strings[i]) : hash + 1;
        } else if (values.count > 0) {
            hash = hash_bytes(hash, values.items, values.count * field_item_size(field));
        }
    }
    return hash;
}

static int by_hash(const void *first, const void *second)
{
    const item_hash *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void pair_up(item_pairing *pairing, size_t known_index, size_t old_index)
{
    pairing->old_index[known_index] = old_index;
    pairing->old_is_taken[old_index] = true;
}

static void pair_by_hash(item_pairing *pairing, item_hash *known, size_t known_count, item_hash *old, size_t old_count)
{
    qsort(known, known_count, sizeof *known, by_hash);
    qsort(old, old_count, sizeof *old, by_hash);
    size_t i = 0, k = 0;
    while (i < known_count && k < old_count) {
        if (pairing->old_index[known[i].index] != NO_OLD_ITEM || known[i].hash < old[k].hash)
            i++;
        else if (pairing->old_is_taken[old[k].index] || known[i].hash > old[k].hash)
            k++;
        else
            pair_up(pairing, known[i++].index, old[k++].index);
    }
}

/* Pairs the lists' common start, then their common end, then the equal items between. */
static void pair_equal_items(item_pairing *pairing)
{
    item_hash *known = pairing->known, *old = pairing->old;
    size_t start = 0, known_end = pairing->known_count, old_end = pairing->old_count;
    for (; start < known_end && start < old_end && known[start].hash == old[start].hash; start++)
        pair_up(pairing, start, start);
    while (start < known_end && start < old_end && known[known_end - 1].hash == old[old_end - 1].hash)
        pair_up(pairing, --known_end, --old_end);
    /* An item that was left where it was is not to be taken for an equal one elsewhere. */
    if (known_end == old_end)
        for (size_t i = start; i < known_end; i++)
            if (known[i].hash == old[i].hash)
                pair_up(pairing, i, i);
    pair_by_hash(pairing, known + start, known_end - start, old + start, old_end - start);
}

/* An item that has no equal is taken to be an edit of the old item after its predecessor's, if that is free. */
static void pair_edited_items(item_pairing *pairing)
{
    size_t next = 0;
    for (size_t i = 0; i < pairing->known_count; i++) {
        if (pairing->old_index[i] == NO_OLD_ITEM && next < pairing->old_count && !pairing->old_is_taken[next])
            pair_up(pairing, i, next);
        if (pairing->old_index[i] != NO_OLD_ITEM)
            next = pairing->old_index[i] + 1;
    }
}

static item_hash *hash_items(memory_arena *arena, const sheaf_shape *shape, value_list items)
{
    item_hash *hashes = arena_new(arena, items.count, sizeof *hashes);
    if (!hashes)
        return NULL;
    for (size_t i = 0; i < items.count; i++)
        hashes[i] = (item_hash){hash_known_members(0, shape, items.items + i * shape->size), i};
    return hashes;
}

/* For each known item, the index of its old one or NO_OLD_ITEM. NULL if the arena runs out. */
static const size_t *pair_items(memory_arena *arena, carried_list fields, value_list known, value_list old)
{
    item_pairing pairing = {.known_count = known.count, .old_count = old.count};
    pairing.known = hash_items(arena, fields.known->type.items, known);
    pairing.old = hash_items(arena, fields.full->type.items, old);
    pairing.old_index = arena_new(arena, known.count, sizeof *pairing.old_index);
    pairing.old_is_taken = arena_new(arena, old.count, sizeof *pairing.old_is_taken);
    if (!pairing.known || !pairing.old || !pairing.old_index || !pairing.old_is_taken)
        return NULL;
    for (size_t i = 0; i < known.count; i++)
        pairing.old_index[i] = NO_OLD_ITEM;
    pair_equal_items(&pairing);
    pair_edited_items(&pairing);
    return pairing.old_index;
}

static bool rebuild_full_list(sheaf_doc *doc, carried_list fields, value_list known, value_list old, value_list *full);

/* `old_item` may be NULL, and the carried members then stay zero. */
static bool fill_item(sheaf_doc *doc, carried_list fields, const char *known_item, const char *old_item, char *item)
{
    const sheaf_shape *shape = fields.full->type.items;
    const sheaf_field *known_member = fields.known->type.items->fields;
    for (const sheaf_field *member = shape->fields; member < shape->fields + shape->field_count; member++) {
        bool ok = true;
        if (member->carried) {
            if (old_item)
                ok = fields_clone(doc, member, 1, item, old_item);
        } else if (member->type.items) {
            value_list old = old_item ? field_values(member, old_item) : (value_list){0};
            ok = rebuild_full_list(doc, (carried_list){known_member, member}, field_values(known_member, known_item),
                                   old, field_list(member, item));
        } else {
            ok = fields_clone(doc, member, 1, item, known_item);
        }
        if (!ok)
            return false;
        if (!member->carried)
            known_member++;
    }
    return true;
}

static bool make_full_list(sheaf_doc *doc, carried_list fields, value_list known, value_list old,
                           const size_t *old_index, value_list *full)
{
    size_t known_size = fields.known->type.items->size, full_size = fields.full->type.items->size;
    value_list made;
    if (!list_make(doc, fields.full, known.count, &made))
        return false;
    for (size_t i = 0; i < known.count; i++) {
        const char *old_item = old_index[i] == NO_OLD_ITEM ? NULL : old.items + old_index[i] * full_size;
        if (!fill_item(doc, fields, known.items + i * known_size, old_item, made.items + i * full_size))
            return false;
    }
    *full = made;
    return true;
}

static bool rebuild_full_list(sheaf_doc *doc, carried_list fields, value_list known, value_list old, value_list *full)
{
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    const size_t *old_index = pair_items(&arena, fields, known, old);
    bool ok = false;
    if (old_index)
        ok = make_full_list(doc, fields, known, old, old_index, full);
    arena_free(&arena);
    return ok;
}

static uint64_t hash_list(const sheaf_field *field, const void *object)
{
    value_list items = field_values(field, object);
    uint64_t hash = items.count;
    for (size_t i = 0; i < items.count; i++)
        hash = hash_known_members(hash, field->type.items, items.items + i * field->type.items->size);
    return hash;
}

static bool update_lists(const object_layout *layout, const void *object)
{
    for (size_t i = 0; i < layout->carried_list_count; i++) {
        carried_list fields = layout->carried_lists[i];
        if (hash_list(fields.known, object) == hash_list(fields.full, object))
            continue;
        value_list *full = field_list(fields.full, object);
        if (!rebuild_full_list(layout->doc, fields, field_values(fields.known, object), *full, full))
            return false;
    }
    return true;
}

bool carried_lists_update(const void *object)
{
    const object_layout *layout = layout_of(object);
    if (layout->carried_list_count == 0)
        return true;
    pthread_mutex_lock(&layout->doc->carried_list_lock);
    bool ok = update_lists(layout, object);
    pthread_mutex_unlock(&layout->doc->carried_list_lock);
    return ok;
}

static bool item_is_in_place(carried_list fields, const void *object, size_t index)
{
    const sheaf_shape *known_shape = fields.known->type.items, *full_shape = fields.full->type.items;
    value_list known = field_values(fields.known, object), full = field_values(fields.full, object);
    if (known.count != full.count)
        return false;
    if (index >= known.count)
        return true;
    return hash_known_members(0, known_shape, known.items + index * known_shape->size) ==
           hash_known_members(0, full_shape, full.items + index * full_shape->size);
}

static bool items_are_in_place(const object_layout *layout, const void *object, size_t index)
{
    for (size_t i = 0; i < layout->carried_list_count; i++)
        if (!item_is_in_place(layout->carried_lists[i], object, index))
            return false;
    return true;
}

bool carried_lists_update_at(const void *object, size_t index)
{
    const object_layout *layout = layout_of(object);
    bool ok = true;
    pthread_mutex_lock(&layout->doc->carried_list_lock);
    if (!items_are_in_place(layout, object, index))
        ok = update_lists(layout, object);
    pthread_mutex_unlock(&layout->doc->carried_list_lock);
    return ok;
}
