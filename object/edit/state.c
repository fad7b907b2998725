#include "object/edit/state.h"

#include "base/error.h"
#include "object/doc.h"
#include "object/values/class_hooks.h"
#include "object/values/fields.h"

#include <stdlib.h>
#include <string.h>

static int by_id(const void *first, const void *second)
{
    uint64_t a = sheaf_id(((const state_entry *)first)->object), b = sheaf_id(((const state_entry *)second)->object);
    return (a > b) - (a < b);
}

/* `source` is an object or a record of it. */
static void *make_record(const void *object, const void *source, sheaf_error **error)
{
    object_layout *kind = layout_for_records(layout_of(object), error);
    void *record = kind ? slot_create(kind, sheaf_id(object), error) : NULL;
    if (record && !fields_clone(kind->doc, kind->fields, kind->field_count, record, source)) {
        object_release(record);
        fail_memory(error);
        return NULL;
    }
    return record;
}

/* A state of these objects that has no records yet. */
static sheaf_state *start_state(sheaf_doc *doc, size_t count, sheaf_error **error)
{
    sheaf_state *state = memory_new(doc_allocator(doc), sizeof *state + count * sizeof(state_entry), 1);
    if (!state) {
        fail_memory(error);
        return NULL;
    }
    *state = (sheaf_state){doc, doc->states, &doc->states, count};
    if (state->next)
        state->next->link = &state->next;
    return doc->states = state;
}

static void sort_uniquely(sheaf_state *state)
{
    qsort(state->entries, state->count, sizeof(state_entry), by_id);
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++)
        if (kept == 0 || state->entries[kept - 1].object != state->entries[i].object)
            state->entries[kept++] = state->entries[i];
    state->count = kept;
}

sheaf_state *sheaf_state_capture(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    if (doc->retiring && !doc_is_at_rest(doc, "captured", error))
        return NULL;
    sheaf_state *state = doc_has_objects(doc, objects, count, error) ? start_state(doc, count, error) : NULL;
    if (!state)
        return NULL;
    for (size_t i = 0; i < count; i++)
        state->entries[i].object = objects[i];
    sort_uniquely(state);
    bool ok = true;
    for (state_entry *entry = state->entries; ok && entry < state->entries + state->count; entry++)
        ok = hooks_will_save(entry->object, error);
    for (state_entry *entry = state->entries; ok && entry < state->entries + state->count; entry++)
        ok = (entry->record = make_record(entry->object, entry->object, error)) != NULL;
    if (!ok)
        sheaf_state_free(state);
    return ok ? state : NULL;
}

sheaf_state *sheaf_state_recapture(const sheaf_state *state, sheaf_error **error)
{
    void **objects = memory_new(doc_allocator(state->doc), state->count, sizeof *objects);
    if (!objects) {
        fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < state->count; i++)
        objects[i] = state->entries[i].object;
    sheaf_state *now = sheaf_state_capture(state->doc, objects, state->count, error);
    memory_free(doc_allocator(state->doc), objects);
    return now;
}

bool sheaf_state_restore(const sheaf_state *state, sheaf_error **error)
{
    /* The objects get arrays of their own. All are made first, so that a lack of memory changes nothing. */
    const sheaf_allocator *allocator = doc_allocator(state->doc);
    void **slots = memory_new(allocator, state->count, sizeof *slots);
    if (!slots)
        return fail_memory(error);
    size_t made = 0;
    while (made < state->count &&
           (slots[made] = make_record(state->entries[made].object, state->entries[made].record, error)))
        made++;
    for (size_t i = 0; i < made; i++) {
        char *object = state->entries[i].object;
        const object_layout *kind = layout_of(object);
        for (size_t k = 0; made == state->count && k < kind->field_count; k++) {
            const sheaf_field *field = &kind->fields[k];
            memcpy(object + field->offset, (char *)slots[i] + field->offset, field_size(field));
        }
        object_release(slots[i]);
        slots[i] = object;
    }
    bool ok = made == state->count && hooks_open_all(slots, made, NULL, error);
    memory_free(allocator, slots);
    return ok;
}

bool sheaf_state_equal(const sheaf_state *a, const sheaf_state *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const state_entry *x = &a->entries[i], *y = &b->entries[i];
        const object_layout *kind = layout_of(x->object);
        if (x->object != y->object || !fields_equal(kind->fields, kind->field_count, x->record, y->record))
            return false;
    }
    return true;
}

void sheaf_state_free(sheaf_state *state)
{
    if (!state)
        return;
    for (size_t i = 0; i < state->count; i++)
        if (state->entries[i].record)
            object_release(state->entries[i].record);
    *state->link = state->next;
    if (state->next)
        state->next->link = state->link;
    memory_free(doc_allocator(state->doc), state);
}
