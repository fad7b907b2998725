/* Collection: mark what the roots reach, finalize the rest, then sweep strings and arrays. */
#include "base/error.h"
#include "object/doc.h"
#include "object/edit/state.h"
#include "object/heap/bytes.h"
#include "object/values/fields.h"

#include <string.h>

static bool keep_all(void *alive, const reference_run *run)
{
    return object_set_add_all(alive, run->targets, run->count);
}

static bool keep_strong(void *alive, const reference_run *run)
{
    return run->field->weak || keep_all(alive, run);
}

static bool mark_objects(const sheaf_doc *doc, object_set *alive)
{
    bool ok = object_set_add(alive, doc->root);
    for (size_t i = 0; ok && i < doc->roots.capacity; i++)
        ok = !doc->roots.slots[i].value || object_set_add(alive, *(void **)doc->roots.slots[i].value);
    for (const sheaf_state *state = doc->states; state; state = state->next)
        for (const state_entry *entry = state->entries; ok && entry < state->entries + state->count; entry++)
            ok = object_set_add(alive, entry->object) &&
                 visit_references(layout_of(entry->record), entry->record, keep_all, alive);
    for (size_t i = 0; ok && i < alive->objects.count; i++)
        ok = visit_references(layout_of(alive->objects.items[i]), alive->objects.items[i], keep_strong, alive);
    return ok;
}

static bool clear_weak(void *context, const reference_run *run)
{
    const object_set *alive = context;
    for (size_t i = 0; run->field->weak && i < run->count; i++)
        if (!object_set_position(alive, run->targets[i]) && heap_has_object(alive->memory, run->targets[i]))
            run->targets[i] = NULL;
    return true;
}

static bool find_dead(const sheaf_doc *doc, const object_set *alive, object_vector *dead)
{
    if (!VECTOR_RESERVE(doc_allocator(doc), *dead, sheaf_doc_count(doc) - alive->objects.count))
        return false;
    for (void *object = NULL; dead->count < dead->capacity && (object = sheaf_doc_next(doc, object));)
        if (!object_set_position(alive, object))
            dead->items[dead->count++] = object;
    return true;
}

static void mark_bytes(doc_heap *memory, const sheaf_field *fields, size_t count, const char *base)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        if (field->form != SHEAF_FORM_LIST && field->type != SHEAF_TYPE_STRING)
            continue;
        list values = field_values(field, base);
        if (!values.items)
            continue;
        size_t size = field_item_size(field);
        if (field->form == SHEAF_FORM_LIST)
            bytes_mark(memory, values.items, MAX(values.capacity, values.count) * size);
        const char **strings = (const char **)(void *)values.items;
        for (size_t i = 0; field->type == SHEAF_TYPE_STRING && i < values.count; i++)
            if (strings[i])
                bytes_mark(memory, strings[i], bytes_are_small_own(memory, strings[i]) ? strlen(strings[i]) + 1 : 1);
        for (size_t i = 0; field->items && i < values.count; i++)
            mark_bytes(memory, field->items->fields, field->items->field_count, values.items + i * size);
    }
}

static void collect_bytes(sheaf_doc *doc)
{
    bytes_begin_marking(&doc->heap);
    EACH (kind, doc->layouts)
        EACH_OBJECT (slot, *kind)
            mark_bytes(&doc->heap, (*kind)->fields, (*kind)->field_count, slot);
    bytes_sweep(&doc->heap);
}

bool sheaf_doc_collect(sheaf_doc *doc, sheaf_error **error)
{
    if (!doc_is_at_rest(doc, "collected", error))
        return false;
    object_set alive = {.memory = &doc->heap};
    object_vector dead = {0};
    bool ok = mark_objects(doc, &alive) && find_dead(doc, &alive, &dead);
    for (size_t i = 0; ok && dead.count > 0 && i < alive.objects.count; i++)
        visit_references(layout_of(alive.objects.items[i]), alive.objects.items[i], clear_weak, &alive);
    object_set_free(&alive);
    if (ok) {
        objects_destroy(dead.items, dead.count);
        collect_bytes(doc);
        layouts_sweep(doc);
        heap_trim(&doc->heap);
    }
    memory_free(doc_allocator(doc), dead.items);
    return ok || fail_memory(error);
}
