#include "object/edit/state.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/document/object_writer.h"
#include "object/mirror/mirror.h"
#include "object/values/fields.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void *save_values(const void *object, const void *source, sheaf_error **error)
{
    object_layout *layout = layout_for_saved_values(layout_of(object), error);
    if (!layout)
        return NULL;
    void *saved_values = slot_create(layout, sheaf_id(object), error);
    if (!saved_values)
        return NULL;
    layout->doc->tagged_items.last_edited = 0;
    if (!fields_clone(store_in(layout->doc), layout->fields, layout->field_count, saved_values, source)) {
        slot_release(saved_values);
        fail_memory(error);
        return NULL;
    }
    return saved_values;
}

static int by_id(const void *first, const void *second)
{
    uint64_t a = sheaf_id(((const state_entry *)first)->object), b = sheaf_id(((const state_entry *)second)->object);
    return (a > b) - (a < b);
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

static sheaf_state *add_state(sheaf_doc *doc, size_t count, sheaf_error **error)
{
    sheaf_state *state = memory_new(doc_allocator(doc), sizeof *state + count * sizeof(state_entry), 1);
    if (!state) {
        fail_memory(error);
        return NULL;
    }
    *state = (sheaf_state){doc, doc->states, &doc->states, .count = count};
    if (state->next)
        state->next->link = &state->next;
    doc->states = state;
    return state;
}

sheaf_state *state_of_entries(sheaf_doc *doc, const state_entry *entries, size_t count, sheaf_error **error)
{
    sheaf_state *state = add_state(doc, count, error);
    for (size_t i = 0; state && i < count; i++)
        state->entries[i] = entries[i];
    return state;
}

/* A state of these objects that has no saved values yet. */
static sheaf_state *start_state(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    sheaf_state *state = add_state(doc, count, error);
    if (!state)
        return NULL;
    for (size_t i = 0; i < count; i++)
        state->entries[i].object = objects[i];
    sort_uniquely(state);
    return state;
}

/* All hooks run first, since one object's may change another. */
static bool fill_state(sheaf_state *state, sheaf_error **error)
{
    for (size_t i = 0; i < state->count; i++)
        if (!hooks_will_save(state->entries[i].object, error))
            return false;
    for (state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
        if (!mirrors_fetch_whole(entry->object, error))
            return false;
        entry->saved_values = save_values(entry->object, entry->object, error);
        if (!entry->saved_values)
            return false;
    }
    return true;
}

sheaf_state *sheaf_state_capture(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    if (!doc_check_not_migrating(doc, "captured", error))
        return NULL;
    if (!doc_check_has_objects(doc, objects, count, error))
        return NULL;
    sheaf_state *state = start_state(doc, objects, count, error);
    if (!state)
        return NULL;
    if (!fill_state(state, error)) {
        sheaf_state_free(state);
        return NULL;
    }
    return state;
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
    if (now)
        now->may_have_keepers = state->may_have_keepers;
    memory_free(doc_allocator(state->doc), objects);
    return now;
}

/* Clones the saved values of every entry, or of none. */
static bool clone_saved_values(const sheaf_state *state, void **clones, sheaf_error **error)
{
    for (size_t i = 0; i < state->count; i++) {
        clones[i] = save_values(state->entries[i].object, state->entries[i].saved_values, error);
        if (clones[i])
            continue;
        for (size_t made = 0; made < i; made++)
            slot_release(clones[made]);
        return false;
    }
    return true;
}

void take_values_over(char *object, char *clone)
{
    const object_layout *layout = layout_of(object);
    assert(layout_of(clone)->original == layout);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
        memcpy(object + field->offset, clone + field->offset, field_size(field));
    slot_release(clone);
}

/* What a will_save that refuses has failed to fetch is about to be replaced anyway. */
static bool open_objects(const sheaf_state *state, object_writer *writer, sheaf_error **error)
{
    for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
        if (writer->runs_hooks)
            hooks_will_save(entry->object, NULL);
        bool is_needed = state->may_have_keepers || layout_of(entry->object)->hooks;
        if (is_needed && !object_set_add(&writer->objects, entry->object))
            return fail_memory(error);
    }
    return !state->may_have_keepers || object_writer_fetch_all(writer, error);
}

/* The objects get arrays of their own. All are made first, so that a lack of memory changes nothing. */
static bool restore(const sheaf_state *state, object_writer *writer, void **clones, sheaf_error **error)
{
    if (!open_objects(state, writer, error) || !clone_saved_values(state, clones, error))
        return false;
    for (size_t i = 0; i < state->count; i++)
        take_values_over(state->entries[i].object, clones[i]);
    if (state->may_have_keepers && writer->runs_hooks)
        return object_writer_close_with_keepers(writer, error);
    writer->runs_hooks = true; /* also inside a hook, which cannot know the objects of a state */
    return object_writer_close(writer, error);
}

bool sheaf_state_restore(const sheaf_state *state, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(state->doc);
    void **clones = memory_new(allocator, state->count, sizeof *clones);
    if (!clones)
        return fail_memory(error);
    object_writer writer = object_writer_begin(state->doc);
    bool ok = restore(state, &writer, clones, error);
    object_writer_free(&writer);
    memory_free(allocator, clones);
    return ok;
}

bool sheaf_state_equal(const sheaf_state *a, const sheaf_state *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const state_entry *in_a = &a->entries[i], *in_b = &b->entries[i];
        if (in_a->object != in_b->object)
            return false;
        const object_layout *layout = layout_of(in_a->object);
        if (!fields_equal(layout->fields, layout->field_count, in_a->saved_values, in_b->saved_values))
            return false;
    }
    return true;
}

void sheaf_state_free(sheaf_state *state)
{
    if (!state)
        return;
    assert(*state->link == state);
    for (size_t i = 0; i < state->count; i++)
        if (state->entries[i].saved_values)
            slot_release(state->entries[i].saved_values);
    *state->link = state->next;
    if (state->next)
        state->next->link = state->link;
    memory_free(doc_allocator(state->doc), state);
}
