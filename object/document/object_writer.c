#include "object/document/object_writer.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"

object_writer object_writer_begin(sheaf_doc *doc)
{
    return (object_writer){doc, doc->hooks_running == 0, .objects.heap = &doc->heap};
}

bool object_writer_open(object_writer *writer, void *object, sheaf_error **error)
{
    if (object_set_position(&writer->objects, object))
        return true;
    if (!writer->is_fetched && writer->runs_hooks && !hooks_will_save(object, error))
        return false;
    return object_set_add(&writer->objects, object) || fail_memory(error);
}

bool object_writer_add(object_writer *writer, void *object, sheaf_error **error)
{
    if (!(layout_of(object)->hooks & (HOOK_WILL_SAVE | HOOK_DID_OPEN)))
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

static bool fetch(void *object, object_set *refusers, sheaf_error **error)
{
    if (hooks_will_save(object, refusers ? NULL : error))
        return true;
    return refusers && (object_set_add(refusers, object) || fail_memory(error));
}

bool object_writer_fetch_all(object_writer *writer, object_set *refusers, sheaf_error **error)
{
    writer->is_fetched = true;
    /* By index, since hooks may add layouts. */
    for (size_t i = 0; writer->runs_hooks && i < writer->doc->layouts.count; i++) {
        const object_layout *layout = writer->doc->layouts.items[i];
        if (layout->hooks & HOOK_WILL_SAVE)
            EACH_OBJECT (object, layout)
                if (!fetch(object, refusers, error))
                    return false;
    }
    return true;
}

bool object_writer_close(const object_writer *writer, sheaf_error **error)
{
    const object_vector *objects = &writer->objects.objects;
    if (writer->runs_hooks)
        return hooks_did_open_all(objects->items, objects->count, NULL, error);
    EACH (object, *objects)
        if (layout_of(*object)->builtin)
            hooks_did_open(*object, NULL); /* these never refuse */
    return true;
}

bool object_writer_close_leniently(const object_writer *writer, sheaf_error **error)
{
    bool ok = true;
    EACH (object, writer->objects.objects) {
        bool is_at_stake = layout_of(*object)->hooks & HOOK_WILL_SAVE;
        if (writer->runs_hooks && !hooks_did_open(*object, is_at_stake ? error : NULL) && is_at_stake)
            ok = false;
    }
    return ok;
}

void object_writer_free(object_writer *writer)
{
    object_set_free(&writer->objects);
}
