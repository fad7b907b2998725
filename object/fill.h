/* Filling a new document from a file, and bringing it to life. There are four ways:
 *
 *   every shape is its class's     doc_bind, read into layout_for_same_shape, doc_keep_report, doc_run_did_open
 *   some shape is not              doc_bind, and then intake.h
 *   some object is to be demoted   doc_bind, read into layout_bare, doc_migrate_filled
 *   the shapes come with the data  read into layout_bare, doc_bind_and_migrate_filled
 *
 * A document that is only to be saved again or copied from may stay one of bare placeholders. */
#ifndef OBJECT_FILL_H
#define OBJECT_FILL_H

#include "object/doc_view.h"
#include "object/values/target_cache.h"

/* How the objects of one shape lie in one document. */
typedef struct object_layout object_layout;

/* Keeps the flags and the filter, by which classes are bound now and at each refresh, and the path if there is one. */
void doc_set_open_options(sheaf_doc *doc, const sheaf_open_options *options);

/* Its SHEAF_OPEN_ flags; 0 if it was given no options. */
unsigned doc_open_flags(const sheaf_doc *doc);

/* Whether those flags let an object stay a placeholder. */
bool doc_allows_placeholders(const sheaf_doc *doc);

/* lease_bind under the document's options. `path` is for the report's words, and may be NULL. */
bool doc_bind(sheaf_doc *doc, const sheaf_manifest *manifest, const char *path, class_binding *bound,
              sheaf_error **error);

/* The class that was bound for a shape, if its objects need no migration to be of that class; otherwise NULL. */
const sheaf_class *binding_unchanged_class(const class_binding *bound, size_t shape_index, const sheaf_shape *stored);

/* For a new document that replaces `other`, so that what was bound for that serves it. Close `other` next. */
void doc_take_modules(sheaf_doc *doc, sheaf_doc *other);

/* ---- Making the objects ---- */

/* The layout of a class's own objects. */
object_layout *layout_of_class(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error);

/* The same for objects that were stored in a shape which is the class's but for its hints. If the installed module is
 * the older, the stored ones stay on record. */
object_layout *layout_for_same_shape(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *stored,
                                     sheaf_error **error);

/* The layout of placeholders that have no class at all. Copies `shape`, and gives the same layout for the same shape.
 * A built-in class gets its own layout at once, so take the fields' offsets from layout_shape. */
object_layout *layout_bare(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error);

const sheaf_shape *layout_shape(const object_layout *layout);

/* Zeroed, with no hook run. The id is not 0, and the caller has seen that no other object has it. */
void *object_create(object_layout *layout, uint64_t id, sheaf_error **error);

/* Room for a string with its NUL, or for an array's items; not zeroed. NULL when memory runs out. */
char *doc_string_room(sheaf_doc *doc, size_t size);
void *doc_array_room(sheaf_doc *doc, size_t size, size_t alignment);

/* ---- Bringing them to life ---- */

/* Makes the binding's report the document's, and frees the binding. */
void doc_keep_report(sheaf_doc *doc, class_binding *bound);

/* Runs did_open on every object. `*refused` is the layout of the first whose hook fails, or NULL. */
bool doc_run_did_open(sheaf_doc *doc, const object_layout **refused, sheaf_error **error);

/* Moves bare placeholders into their classes and runs their hooks. `layouts` has one for each shape that was bound.
 * Frees the binding, whose report goes to the document or into the error. After a success, the layouts are gone. */
bool doc_migrate_filled(sheaf_doc *doc, object_layout *const *layouts, size_t layout_count, class_binding *bound,
                        sheaf_error **error);

/* The same, after binding the shapes of the document's objects. `path` is as for doc_bind. */
bool doc_bind_and_migrate_filled(sheaf_doc *doc, const char *path, sheaf_error **error);

#endif
