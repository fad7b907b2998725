#include "object/document/object_writer.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/edit/state.h"
#include "object/mirror/mirror.h"
#include "object/values/fields.h"

#include <sheaf/value.h>

object_writer object_writer_begin(sheaf_doc *doc)
{
    return (object_writer){doc, doc->hooks_running == 0, .objects.heap = &doc->heap, .refusers.heap = &doc->heap};
}

bool object_writer_open(object_writer *writer, void *object, sheaf_error **error)
{
    if (object_set_position(&writer->objects, object))
        return true;
    bool is_fetched = writer->is_fetched && !object_set_position(&writer->refusers, object);
    if (!is_fetched && writer->runs_hooks && !hooks_will_save(object, error))
        return false;
    /* Also if all were fetched, since the init hook of a new object may have run meanwhile. */
    if (!(is_fetched ? mirrors_fetch : mirrors_fetch_whole)(object, error))
        return false;
    return object_set_add(&writer->objects, object) || fail_memory(error);
}

bool object_writer_add(object_writer *writer, void *object, sheaf_error **error)
{
    if (!(layout_of(object)->hooks & (HOOK_WILL_SAVE | HOOK_DID_OPEN | HOOK_MIRRORS)))
        return true;
    return object_set_add(&writer->objects, object) || fail_memory(error);
}

void object_writer_forget(object_writer *writer, void *object)
{
    object_set *set = &writer->objects;
    size_t position = object_set_position(set, object);
    if (!position)
        return;
    void *last = set->objects.items[--set->objects.count];
    set->objects.items[position - 1] = last;
    object_map_set(&set->positions, set->heap, last, position); /* both have their places, so this cannot fail */
    object_map_set(&set->positions, set->heap, object, 0);
}

static bool has_will_save(const void *object)
{
    return layout_of(object)->hooks & HOOK_WILL_SAVE;
}

static bool fetch(object_writer *writer, void *object, sheaf_error **error)
{
    sheaf_error *refusal = NULL;
    if (object_set_position(&writer->objects, object) || hooks_will_save(object, &refusal))
        return true;
    if (sheaf_error_code(refusal) == SHEAF_ERROR_MEMORY)
        return fail_with(error, refusal);
    sheaf_error_free(refusal);
    return object_set_add(&writer->refusers, object) || fail_memory(error);
}

bool object_writer_fetch_all(object_writer *writer, sheaf_error **error)
{
    writer->is_fetched = true;
    /* By index, since hooks may add layouts. */
    for (size_t i = 0; writer->runs_hooks && i < writer->doc->layouts.count; i++) {
        const object_layout *layout = writer->doc->layouts.items[i];
        if (layout->hooks & HOOK_WILL_SAVE)
            EACH_OBJECT (object, layout)
                if (!fetch(writer, object, error))
                    return false;
    }
    return mirrors_fetch_all(writer->doc, &writer->refusers, error);
}

bool sheaf_fill_fields(sheaf_doc *doc, void *object, sheaf_error **error)
{
    if (object && !doc_check_has_objects(doc, &object, 1, error))
        return false;
    object_writer writer = object_writer_begin(doc);
    bool ok = object ? !writer.runs_hooks || fetch(&writer, object, error) : object_writer_fetch_all(&writer, error);
    object_writer_free(&writer);
    return ok;
}

bool object_close_leniently(void *object, sheaf_error **error)
{
    bool is_at_stake = has_will_save(object);
    return hooks_did_open(object, is_at_stake ? error : NULL) || !is_at_stake;
}

static bool run_did_open(const object_writer *writer, sheaf_error **error)
{
    const object_vector *objects = &writer->objects.objects;
    if (writer->runs_hooks && !writer->is_lenient)
        return hooks_did_open_all(objects->items, objects->count, NULL, error);
    EACH (object, *objects)
        if (layout_of(*object)->builtin)
            hooks_did_open(*object, NULL); /* these never refuse */
    bool ok = true;
    EACH (object, *objects)
        if (writer->runs_hooks && !layout_of(*object)->builtin)
            ok &= object_close_leniently(*object, error);
    return ok;
}

bool object_writer_close(const object_writer *writer, sheaf_error **error)
{
    bool ok = true;
    EACH (object, writer->objects.objects)
        ok &= mirrors_deliver(*object, error);
    return run_did_open(writer, error) && ok;
}

void object_writer_free(object_writer *writer)
{
    object_set_free(&writer->objects);
    object_set_free(&writer->refusers);
}

/* ---- Keepers ---- */

/* False when memory runs out, as for the next. */
static bool list_possible_keepers(const object_writer *writer, object_vector *keepers)
{
    EACH (layout, writer->doc->layouts) {
        if (!((*layout)->hooks & HOOK_WILL_SAVE) || !layout_has_own_did_open(*layout))
            continue;
        EACH_OBJECT (object, *layout)
            if (!object_set_position(&writer->objects, object) && !object_set_position(&writer->refusers, object) &&
                !VECTOR_PUSH(doc_allocator(writer->doc), *keepers, object))
                return false;
    }
    return true;
}

/* Gives a struct for each open object, or NULL for one that has a will_save of its own. */
static void **copy_written_values(const object_writer *writer, memory_arena *arena)
{
    const object_vector *objects = &writer->objects.objects;
    void **copies = arena_new(arena, objects->count, sizeof *copies);
    for (size_t i = 0; copies && i < objects->count; i++) {
        if (has_will_save(objects->items[i]))
            continue;
        const object_layout *layout = layout_of(objects->items[i]);
        size_t size = 0;
        for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
            size = MAX(size, field->offset + field_size(field));
        copies[i] = arena_new(arena, size, 1);
        if (!copies[i] || !fields_clone((value_store){writer->doc, arena}, layout->fields, layout->field_count,
                                        copies[i], objects->items[i]))
            return NULL;
    }
    return copies;
}

static bool restore_written_values(const object_writer *writer, void *const *copies, bool *were_written_over,
                                   sheaf_error **error)
{
    for (size_t i = 0; i < writer->objects.objects.count; i++) {
        void *object = writer->objects.objects.items[i];
        const object_layout *layout = layout_of(object);
        if (!copies[i] || fields_equal(layout->fields, layout->field_count, object, copies[i]))
            continue;
        void *clone = save_values(object, copies[i], error);
        if (!clone)
            return false;
        take_values_over(object, clone);
        *were_written_over = true;
    }
    return true;
}

/* Nothing tells which class is a keeper, except that its will_save puts the old state over what was written. Then that
 * is written again, and this time every class that may be one hears of it. */
static bool tell_keepers(object_writer *writer, const object_vector *keepers, memory_arena *arena, sheaf_error **error)
{
    void **copies = copy_written_values(writer, arena);
    if (!copies)
        return fail_memory(error);
    bool were_written_over = false;
    bool is_fetched = object_writer_fetch_all(writer, error);
    if (!restore_written_values(writer, copies, &were_written_over, error) || !is_fetched)
        return false;
    if (!were_written_over)
        return true;
    if (!object_set_add_all(&writer->objects, keepers->items, keepers->count))
        return fail_memory(error);
    return object_writer_close(writer, error);
}

bool object_writer_close_with_keepers(object_writer *writer, sheaf_error **error)
{
    if (!object_writer_close(writer, error))
        return false;
    if (!writer->runs_hooks || writer->objects.objects.count == 0)
        return true;
    memory_arena arena = {.allocator = *doc_allocator(writer->doc)};
    object_vector keepers = {0};
    bool ok = list_possible_keepers(writer, &keepers) || fail_memory(error);
    if (ok && keepers.count > 0)
        ok = tell_keepers(writer, &keepers, &arena, error);
    memory_free(&arena.allocator, keepers.items);
    arena_free(&arena);
    return ok;
}
