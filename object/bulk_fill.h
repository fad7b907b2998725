/* Filling a new document with many objects at once, perhaps on two threads. It goes beyond object/fill.h in speed, and
 * in what it leaves to the caller: to zero the slots, and to run the init hooks. */
#ifndef OBJECT_BULK_FILL_H
#define OBJECT_BULK_FILL_H

#include "object/fill.h"
#include "object/heap/bytes.h"

/* The distance between the layout's objects. */
size_t layout_stride(const object_layout *layout);

/* Whether code will look at an object when it is made, and when it goes. */
bool layout_has_init(const object_layout *layout);
bool layout_has_finalize(const object_layout *layout);

/* Makes ready for objects that will take at least `size` bytes. It is only to save time, and uses the second thread. */
void objects_expect(sheaf_doc *doc, size_t size);

/* Objects that lie in a row. */
typedef struct object_run {
    char *first;
    size_t count;
} object_run;

/* Makes objects, not zeroed, for as many of the `count` ids as fit in a row. `still_to_come` more will be asked for.
 * The ids are not 0, and the caller has seen that no other object has them. The run is empty when memory runs out. */
object_run objects_create_run(object_layout *layout, const uint64_t *ids, size_t count, size_t still_to_come);

/* Runs the init hooks on a zeroed object. */
bool object_init(void *object, sheaf_error **error);

/* Call it once their fields are filled, on the thread that opens. It fails when memory runs out. */
bool objects_take_values(object_run run, sheaf_error **error);

/* Frees an object whose init hooks have not run, or have refused, so that it is never finalized. */
void object_discard(void *object);

/* Zeroes the declared fields, and leaves what the init hooks put beside them. */
void object_clear_fields(void *object);

/* One thread's source of room for strings and arrays. While any is open, nothing else may take memory from the
 * document. */
typedef struct bytes_cursor {
    doc_heap *heap;
    free_span span;
    bool is_main; /* it has borrowed the document's own span, as one cursor at a time may */
    bulk_allocation *bulk;
} bytes_cursor;

bytes_cursor bytes_cursor_open(sheaf_doc *doc, bool is_main);
void bytes_cursor_close(const bytes_cursor *cursor);

/* doc_string_room and doc_array_room, for a `size` above 0. */
static inline char *bytes_cursor_string(bytes_cursor *bytes, size_t size)
{
    return bytes_take_string(bytes->heap, &bytes->span, size);
}

static inline void bytes_cursor_give_back(bytes_cursor *bytes, char *text, size_t size)
{
    bytes_give_back_string(bytes->heap, &bytes->span, text, size);
}

static inline void *bytes_cursor_array(bytes_cursor *bytes, size_t size, size_t alignment)
{
    if (size > LARGEST_SMALL)
        return bytes_take_large_in_bulk(bytes->heap, &bytes->bulk, size, alignment);
    return bytes_take_array(bytes->heap, &bytes->span, size, alignment);
}

#endif
