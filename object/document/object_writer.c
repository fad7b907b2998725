#include "object/document/object_writer.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"

object_writer object_writer_begin(sheaf_doc *doc)
{
    return (object_writer){doc, .objects.heap = &doc->heap};
}

bool object_writer_open(object_writer *writer, void *object, sheaf_error **error)
{
    if (object_set_position(&writer->objects, object))
        return true;
    if (!writer->is_fetched && writer->doc->hooks_running == 0 && !hooks_will_save(object, error))
        return false;
    if (!object_set_add(&writer->objects, object))
        return fail_memory(error);
    return true;
}

bool object_writer_close(const object_writer *writer, sheaf_error **error)
{
    const object_vector *objects = &writer->objects.objects;
    if (writer->doc->hooks_running == 0)
        return hooks_did_open_all(objects->items, objects->count, NULL, error);
    EACH (object, *objects)
        if (layout_of(*object)->builtin)
            hooks_did_open(*object, NULL); /* these never refuse */
    return true;
}

void object_writer_free(object_writer *writer)
{
    object_set_free(&writer->objects);
}
