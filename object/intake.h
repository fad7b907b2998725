/* Reading a file in which some shapes differ from their classes, at a cost to the objects of those shapes alone.
 *
 * Every object is made in the layout that it will keep, so references are right at once. A shape's values then take one
 * of two ways. Mostly they *land*: they are decoded into their members, and converted batch by batch (landing.h).
 * Otherwise they are decoded into a *stored copy* of each object, a bare placeholder that the program cannot find, and
 * the steps of a migration take them from there.
 *
 * An object cannot be demoted here, since others have its address. Where that is needed, the intake fails with
 * SHEAF_ERROR_HOOK or SHEAF_ERROR_UNRESOLVED, and the file has to be read anew for doc_migrate_filled. */
#ifndef OBJECT_INTAKE_H
#define OBJECT_INTAKE_H

#include "base/buffer.h"
#include "object/bulk_fill.h"

typedef struct doc_intake doc_intake;

/* For an empty document. The manifest and its binding have to outlast the intake. `as_stored` receives for each shape a
 * layout that is the same. It fails as above if some shape's objects would be placeholders that must not. */
doc_intake *intake_new(sheaf_doc *doc, const sheaf_manifest *manifest, class_binding *bound, object_layout **as_stored,
                       sheaf_error **error);

/* Takes NULL. */
void intake_free(doc_intake *intake);

/* ---- Making the objects ---- */

/* For each shape, the layout to make its objects in. */
object_layout *const *intake_layouts(const doc_intake *intake);

/* Once all are made, tell it of them in the order of their shapes. They count from 0 in that order. */
bool intake_add_objects(doc_intake *intake, size_t shape_index, object_run run, sheaf_error **error);

/* In the place of object_init. */
bool intake_init_object(void *object, sheaf_error **error);

/* ---- Decoding, perhaps on two threads ---- */

typedef struct intake_batch {
    size_t shape_index;
    size_t first, count;
    char *const *objects; /* zeroed, and initialized if their layout has init hooks */
    char **bases;         /* receives the struct that each is to be decoded into */
    buffer *scratch;      /* the thread's own */
} intake_batch;

/* Gives the stored shape, with the offsets that it has in those structs. NULL when memory runs out. */
const sheaf_shape *intake_begin_batch(const doc_intake *intake, const intake_batch *batch);

void intake_end_batch(const doc_intake *intake, const intake_batch *batch);

/* ---- Bringing them to life ---- */

/* Decodes all the objects of a shape once more, into these zeroed ones of a bare layout. */
typedef bool shape_reread_fn(void *context, size_t shape_index, const object_layout *bare, char *const *copies,
                             sheaf_error **error);

/* Converts what has not landed, and runs the migrate and did_open hooks. `reread` serves a hook that asks how an
 * object was stored, where its values have landed. */
bool intake_finish(doc_intake *intake, shape_reread_fn *reread, void *context, sheaf_error **error);

/* After that. Frees the intake and the binding, whose report goes to the document or into the error. */
bool intake_conclude(doc_intake *intake, sheaf_error **error);

#endif
