/* Documents in memory, and their objects.
 *
 * An object is a plain struct that its document owns. It stays where it is until it is collected, the document
 * is closed, or sheaf_doc_refresh changes its class. An `object` argument is always such a struct. */
#ifndef SHEAF_DOCUMENT_H
#define SHEAF_DOCUMENT_H

#include <sheaf/declare.h>

SHEAF_BEGIN_DECLS

/* An empty document. It keeps the runtime, and each module that it comes to use, alive. */
sheaf_doc *sheaf_doc_new(sheaf_runtime *runtime, sheaf_error **error);

/* Finalizes and frees every object, string, array and undo state. Takes NULL. */
void sheaf_doc_close(sheaf_doc *doc);

/* The runtime that the document was made or opened in. The caller gets no reference of its own. */
sheaf_runtime *sheaf_doc_runtime(const sheaf_doc *doc);

/* The object from which saving starts. It may be NULL, but then the document cannot be saved. */
void *sheaf_doc_root(const sheaf_doc *doc);

/* Makes one of the document's objects, or NULL, its root. */
void sheaf_doc_set_root(sheaf_doc *doc, void *object);

/* Whether an allocation has failed during an edit. The document then refuses to save. */
bool sheaf_doc_has_error(const sheaf_doc *doc);

/* Says that the program has coped with that failure, so that the document can be saved again. */
void sheaf_doc_clear_error(sheaf_doc *doc);

/* What the last open, paste or refresh found, or NULL if there has been none. It lasts until the next. */
const sheaf_report *sheaf_doc_report(const sheaf_doc *doc);

/* sheaf_catalog_check for an open document, which also finds the values that do not fit the catalog's classes.
 * No module is loaded. */
sheaf_report *sheaf_doc_check(sheaf_doc *doc, sheaf_catalog *catalog, const char *document, unsigned flags,
                              sheaf_error **error);

/* ---- Making objects ---- */

/* sheaf_new_with_id, given the module that calls it. */
void *sheaf_new_for(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name, uint64_t id,
                    sheaf_error **error);

/* A zeroed object on which the init hooks have run. It loads the class's module if need be. The name is "Class",
 * "Module/Class" or "vendor/Module/Class"; a bare one means the caller's own class, else the host's, else the
 * only one of that name. */
static inline void *sheaf_new(sheaf_doc *doc, const char *class_name, sheaf_error **error)
{
    return sheaf_new_for(SHEAF_THIS_MODULE, doc, class_name, 0, error);
}

/* The same with a given id, which no object of the document may have. 0 takes the next. */
static inline void *sheaf_new_with_id(sheaf_doc *doc, const char *class_name, uint64_t id, sheaf_error **error)
{
    return sheaf_new_for(SHEAF_THIS_MODULE, doc, class_name, id, error);
}

/* sheaf_new for a class that is loaded already, in the document's runtime. */
void *sheaf_new_of(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error);

/* A string for the document's fields. It is never changed, and any number of fields may share it.
 * NULL for NULL, and when memory runs out, which the document remembers. */
const char *sheaf_strdup(sheaf_doc *doc, const char *text);

/* The same for at most `limit` bytes of `text`. */
const char *sheaf_strndup(sheaf_doc *doc, const char *text, size_t limit);

/* ---- Asking an object. Those that only read neither lock nor allocate, and give NULL, 0 or false for NULL. ---- */

/* The document that owns the object. */
sheaf_doc *sheaf_doc_of(const void *object);

/* The object's id in its document: never 0, and the same after every save. */
uint64_t sheaf_id(const void *object);

/* The object's class. For a placeholder, its nearest available ancestor, or NULL if it has none. */
const sheaf_class *sheaf_class_of(const void *object);

/* The class that the object will be saved as, which for a placeholder is the one that it stands for; with all the
 * fields that it has, its class's and the carried. It lasts until the object moves or goes. */
const sheaf_shape *sheaf_shape_of(const void *object);

/* Whether the object stands in for one whose class is not available. */
bool sheaf_is_placeholder(const void *object);

/* The object as a `Type *` if it is of that class or a subclass, else NULL. */
#define SHEAF_CAST(object, Type) ((Type *)sheaf_cast_for(SHEAF_THIS_MODULE, object, #Type))

/* SHEAF_CAST, given the module that calls it. */
void *sheaf_cast_for(const sheaf_entry *caller, const void *object, const char *class_name);

/* The object's functions for a protocol, or NULL. Members that its module did not know of are NULL. */
#define SHEAF_AS(object, Protocol) \
    ((const Protocol *)sheaf_as_for(SHEAF_THIS_MODULE, object, #Protocol, sizeof(Protocol)))

/* SHEAF_AS, given the module that calls it and the size of the protocol's struct. */
const void *sheaf_as_for(const sheaf_entry *caller, const void *object, const char *protocol, size_t size);

/* One pointer per object for the host's own use. It follows a refresh, and is neither saved nor copied. */
void *sheaf_user_data(const void *object);

/* Sets that pointer for an object that is not NULL. It fails only when memory runs out. */
bool sheaf_set_user_data(void *object, void *data, sheaf_error **error);

/* ---- Finding objects. Those that the root no longer reaches are found until they are collected. ---- */

/* The object with that id, or NULL. */
void *sheaf_doc_find(const sheaf_doc *doc, uint64_t id);

/* How many objects the document has. */
size_t sheaf_doc_count(const sheaf_doc *doc);

/* Walks all objects, in no particular order: NULL gives the first, and the last gives NULL. */
void *sheaf_doc_next(const sheaf_doc *doc, const void *previous);

/* ---- Following the installed modules ---- */

/* Told of one move. `old_object` is only an address: it is finalized and gone when the call returns. */
typedef void sheaf_moved_fn(void *context, const void *old_object, void *new_object);

/* Brings the document up to the modules that are now installed: placeholders come to life where they can, and
 * objects of rebuilt modules move to the new code. References, registered roots, states and the history follow, and
 * `moved`, which may be NULL, hears of each move. If a live object cannot follow, nothing changes. Attachments that
 * are not whole get the right bytes, if those have come to the document's own path. */
bool sheaf_doc_refresh(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error);

/* The one instance of a module's principal class, made on first need. The runtime holds it in a document of
 * its own, and it goes with the module. */
void *sheaf_module_principal(sheaf_module *module, sheaf_error **error);

SHEAF_END_DECLS

#endif
