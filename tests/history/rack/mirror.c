#include "tests/history/rack/mirror.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static mirrored_object *mirrored(doc_mirror *mirror, const void *object)
{
    uint64_t id = sheaf_id(object);
    for (size_t i = 0; i < mirror->count; i++)
        if (mirror->objects[i].id == id)
            return &mirror->objects[i];
    mirror->objects = reallocarray(mirror->objects, mirror->count + 1, sizeof *mirror->objects);
    assert_non_null(mirror->objects);
    mirror->objects[mirror->count] = (mirrored_object){.id = id};
    return &mirror->objects[mirror->count++];
}

/* `field` is NULL for all. */
static void read_fields(doc_mirror *mirror, const void *object, const sheaf_field *field)
{
    char **texts = mirrored(mirror, object)->texts;
    const sheaf_shape *shape = sheaf_shape_of(object);
    assert_true(sheaf_shape_field_count(shape) <= MOST_FIELDS);
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        if (field && field != sheaf_shape_field(shape, i))
            continue;
        free(texts[i]);
        texts[i] = field_text(object, sheaf_shape_field(shape, i));
    }
}

void mirror_read(doc_mirror *mirror)
{
    object_list reached;
    list_reached(mirror->doc, &reached);
    for (size_t i = 0; i < reached.count; i++)
        read_fields(mirror, reached.items[i], NULL);
    mirror->root = sheaf_id(reached.items[0]);
}

void mirror_hear(void *context, sheaf_history *history, const sheaf_event *event)
{
    (void)history;
    doc_mirror *mirror = context;
    for (size_t i = 0; i < event->count; i++)
        read_fields(mirror, event->changed[i].object, event->changed[i].field);
    if (event->has_new_root)
        mirror->root = sheaf_id(sheaf_doc_root(mirror->doc));
    mirror->ends_of_undo += event->has_ended_undo;
}

/* That is no event. */
static bool was_cleared_by_a_collection(const doc_mirror *mirror, const sheaf_field *field, const char *heard,
                                        const char *found)
{
    return sheaf_field_is_weak(field) && strcmp(strchr(found, '='), "=0") == 0 &&
           !sheaf_doc_find(mirror->doc, strtoull(strchr(heard, '=') + 1, NULL, 10));
}

void mirror_check(doc_mirror *mirror)
{
    object_list reached;
    list_reached(mirror->doc, &reached);
    assert_int_equal(mirror->root, sheaf_id(reached.items[0]));
    for (size_t i = 0; i < reached.count; i++) {
        const void *object = reached.items[i];
        const sheaf_shape *shape = sheaf_shape_of(object);
        char **heard = mirrored(mirror, object)->texts;
        for (size_t k = 0; k < sheaf_shape_field_count(shape); k++) {
            const sheaf_field *field = sheaf_shape_field(shape, k);
            char *found = field_text(object, field);
            if (!heard[k] ||
                (strcmp(heard[k], found) != 0 && !was_cleared_by_a_collection(mirror, field, heard[k], found)))
                fail_at(__FILE__, __LINE__, "the observer has not heard that %s %" PRIu64 " went from\n%s\nto\n%s",
                        sheaf_shape_name(shape), sheaf_id(object), heard[k] ? heard[k] : "nothing", found);
            free(found);
        }
    }
}

void mirror_free(doc_mirror *mirror)
{
    for (size_t i = 0; i < mirror->count; i++)
        for (size_t k = 0; k < MOST_FIELDS; k++)
            free(mirror->objects[i].texts[k]);
    free(mirror->objects);
}
