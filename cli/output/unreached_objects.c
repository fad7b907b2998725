#include "cli/output/unreached_objects.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    NAMED_AT_MOST = 10
};

typedef struct object_note {
    uint64_t id;
    const char *class_name; /* a copy, since a shape goes with the last of its objects */
} object_note;

static int by_id(const void *first, const void *second)
{
    const object_note *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static object_note *note_objects(const sheaf_doc *doc)
{
    object_note *notes = check_allocation(calloc(sheaf_doc_count(doc) + 1, sizeof *notes)), *next = notes;
    const sheaf_shape *shape = NULL;
    const char *class_name = "";
    for (void *object = sheaf_doc_next(doc, NULL); object; object = sheaf_doc_next(doc, object)) {
        if (sheaf_shape_of(object) != shape) {
            shape = sheaf_shape_of(object);
            class_name = format("%s", sheaf_shape_name(shape));
        }
        *next++ = (object_note){sheaf_id(object), class_name};
    }
    return notes;
}

json_t *collect_unreached(sheaf_doc *doc, sheaf_error **error)
{
    size_t count = sheaf_doc_count(doc);
    object_note *notes = note_objects(doc);
    json_t *unreached = sheaf_doc_collect(doc, error) ? json_array() : NULL;
    if (unreached && sheaf_doc_count(doc) < count) {
        qsort(notes, count, sizeof *notes, by_id);
        for (const object_note *note = notes; note < notes + count; note++)
            if (!sheaf_doc_find(doc, note->id))
                json_array_append_new(unreached, json_pack("{so so}", "id", json_sprintf("%" PRIu64, note->id), "class",
                                                           json_text(note->class_name)));
    }
    free(notes);
    return unreached;
}

void print_unreached(const json_t *unreached)
{
    size_t count = json_array_size(unreached);
    if (count == 0)
        return;
    print_text(WARNING, "  Caution:");
    print_text(PLAIN, " the next save drops %s that the root does not reach:", counted(count, "object", "objects"));
    for (size_t i = 0; i < count && i < NAMED_AT_MOST; i++) {
        const json_t *object = json_array_get(unreached, i);
        print_text(PLAIN, "%s %s #%s", i ? "," : "", json_string_value(json_object_get(object, "class")),
                   json_string_value(json_object_get(object, "id")));
    }
    print_line(PLAIN, "%s", count > NAMED_AT_MOST ? ", and others." : ".");
}
