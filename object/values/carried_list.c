#include "object/values/carried_list.h"

#include "object/doc.h"
#include "object/values/fields.h"

#include <stdlib.h>

#define NO_DONOR SIZE_MAX

typedef struct fingerprint {
    uint64_t hash;
    size_t index;
} fingerprint;

/* The known struct and the full one have their common members in the same order, so these hash alike. */
static uint64_t hash_known(uint64_t hash, const sheaf_shape *shape, const char *item)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field->carried)
            continue;
        list values = field_values(field, item);
        hash = hash_bytes(hash, &values.count, sizeof values.count);
        if (field->items) {
            for (size_t i = 0; i < values.count; i++)
                hash = hash_known(hash, field->items, values.items + i * field->items->size);
        } else if (field->type == SHEAF_TYPE_STRING) {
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
    const fingerprint *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

typedef struct pairing {
    fingerprint *now, *before;
    size_t now_count, before_count;
    size_t *donors; /* for each item now */
    bool *used;     /* for each item before */
} pairing;

static void pair(pairing *items, fingerprint now, fingerprint before)
{
    items->donors[now.index] = before.index;
    items->used[before.index] = true;
}

static void pair_equal_items(pairing *items)
{
    fingerprint *now = items->now, *before = items->before;
    size_t n = items->now_count, m = items->before_count;
    for (; n > 0 && m > 0 && now->hash == before->hash; n--, m--)
        pair(items, *now++, *before++);
    for (; n > 0 && m > 0 && now[n - 1].hash == before[m - 1].hash; n--, m--)
        pair(items, now[n - 1], before[m - 1]);
    /* An item that was left where it was is not to be taken for its double elsewhere. */
    for (size_t i = 0; n == m && i < n; i++)
        if (now[i].hash == before[i].hash)
            pair(items, now[i], before[i]);
    qsort(now, n, sizeof *now, by_hash);
    qsort(before, m, sizeof *before, by_hash);
    for (size_t i = 0, k = 0; i < n && k < m;) {
        if (items->donors[now[i].index] != NO_DONOR || now[i].hash < before[k].hash)
            i++;
        else if (items->used[before[k].index] || now[i].hash > before[k].hash)
            k++;
        else
            pair(items, now[i++], before[k++]);
    }
}

static void pair_edited_items(pairing *items)
{
    size_t next = 0;
    for (size_t i = 0; i < items->now_count; i++) {
        if (items->donors[i] == NO_DONOR && next < items->before_count && !items->used[next])
            pair(items, (fingerprint){.index = i}, (fingerprint){.index = next});
        if (items->donors[i] != NO_DONOR)
            next = items->donors[i] + 1;
    }
}

static fingerprint *fingerprints(memory_arena *arena, const sheaf_shape *shape, list items)
{
    fingerprint *all = arena_new(arena, items.count, sizeof *all);
    for (size_t i = 0; all && i < items.count; i++)
        all[i] = (fingerprint){hash_known(0, shape, items.items + i * shape->size), i};
    return all;
}

static bool rebuild(sheaf_doc *doc, shadow fields, list known, list old, list *full);

static bool fill_item(sheaf_doc *doc, shadow fields, const char *known, const char *donor, char *item)
{
    const sheaf_shape *shape = fields.full->items;
    const sheaf_field *twin = fields.known->items->fields;
    for (const sheaf_field *member = shape->fields; member < shape->fields + shape->field_count; member++) {
        bool ok;
        if (member->carried)
            ok = !donor || fields_clone(doc, member, 1, item, donor);
        else if (member->items)
            ok = rebuild(doc, (shadow){twin, member}, field_values(twin, known),
                         donor ? field_values(member, donor) : (list){0}, (list *)(void *)(item + member->offset));
        else
            ok = fields_clone(doc, member, 1, item, known);
        if (!ok)
            return false;
        twin += !member->carried;
    }
    return true;
}

static bool rebuild(sheaf_doc *doc, shadow fields, list known, list old, list *full)
{
    const sheaf_shape *known_shape = fields.known->items, *full_shape = fields.full->items;
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    pairing items = {fingerprints(&arena, known_shape, known),
                     fingerprints(&arena, full_shape, old),
                     known.count,
                     old.count,
                     arena_new(&arena, known.count, sizeof *items.donors),
                     arena_new(&arena, old.count, sizeof *items.used)};
    list made;
    bool ok =
        items.now && items.before && items.donors && items.used && list_make(doc, fields.full, known.count, &made);
    if (ok) {
        memset(items.donors, 0xFF, known.count * sizeof *items.donors);
        pair_equal_items(&items);
        pair_edited_items(&items);
    }
    for (size_t i = 0; ok && i < known.count; i++)
        ok = fill_item(doc, fields, known.items + i * known_shape->size,
                       items.donors[i] == NO_DONOR ? NULL : old.items + items.donors[i] * full_shape->size,
                       made.items + i * full_shape->size);
    if (ok)
        *full = made;
    arena_free(&arena);
    return ok;
}

static uint64_t hash_list(const sheaf_field *field, const void *object)
{
    list items = field_values(field, object);
    uint64_t hash = items.count;
    for (size_t i = 0; i < items.count; i++)
        hash = hash_known(hash, field->items, items.items + i * field->items->size);
    return hash;
}

bool shadows_update(const void *object)
{
    const object_layout *kind = layout_of(object);
    if (kind->shadow_count == 0)
        return true;
    bool ok = true;
    pthread_mutex_lock(&kind->doc->shadow_lock);
    for (const shadow *each = kind->shadows; ok && each < kind->shadows + kind->shadow_count; each++) {
        list *full = (list *)(void *)((char *)object + each->full->offset);
        ok = hash_list(each->known, object) == hash_list(each->full, object) ||
             rebuild(kind->doc, *each, field_values(each->known, object), *full, full);
    }
    pthread_mutex_unlock(&kind->doc->shadow_lock);
    return ok;
}

static bool is_in_place(shadow fields, const void *object, size_t index)
{
    const sheaf_shape *known_shape = fields.known->items, *full_shape = fields.full->items;
    list known = field_values(fields.known, object), full = field_values(fields.full, object);
    return known.count == full.count &&
           (index >= known.count || hash_known(0, known_shape, known.items + index * known_shape->size) ==
                                        hash_known(0, full_shape, full.items + index * full_shape->size));
}

bool shadows_update_at(const void *object, size_t index)
{
    const object_layout *kind = layout_of(object);
    bool in_place = true;
    pthread_mutex_lock(&kind->doc->shadow_lock);
    for (size_t i = 0; in_place && i < kind->shadow_count; i++)
        in_place = is_in_place(kind->shadows[i], object, index);
    pthread_mutex_unlock(&kind->doc->shadow_lock);
    return in_place || shadows_update(object);
}
