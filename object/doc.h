/* The inside of a document. */
#ifndef OBJECT_DOC_H
#define OBJECT_DOC_H

#include "base/hash_map.h"
#include "loader/lease.h"
#include "object/heap/layout.h"
#include "object/heap/object_map.h"

#include <sheaf/document.h>

struct sheaf_doc {
    doc_heap heap;
    sheaf_runtime *runtime;
    module_lease *lease;

    VECTOR(object_layout *) layouts;
    hash_map layouts_by_class;
    hash_map names; /* what each caller's class names have meant */
    struct name_meaning *last_name;
    uint64_t names_as_of; /* the runtime_load_count for which those hold */

    void *root;
    hash_map roots; /* registered variables, by their address */
    sheaf_state *states;

    uint64_t next_id, id_limit; /* no object has an id from the one up to the other */
    hash_map ids;
    atomic_bool has_index; /* whether `ids` is complete; it is built for the first search */

    const object_map *retiring; /* while objects move: those that the program is no longer to find */
    pthread_mutex_t shadow_lock;
    unsigned hooks_running;
    bool failed; /* an allocation has, since sheaf_doc_clear_error */

    bind_request terms; /* the flags and the filter that it was opened with */
    sheaf_report *report;
    sheaf_error *rescued;
    client_data client;
    struct doc_file *file; /* what the archive knows of where it came from */
    void (*release_file)(sheaf_doc *doc);
};

/* Frees the slabs, layouts, modules and regions that no object needs any more. */
void doc_release_unused(sheaf_doc *doc);

/* Fails, naming `what`, inside a hook. */
bool doc_is_at_rest(const sheaf_doc *doc, const char *what, sheaf_error **error);

/* Fails unless each is an object of this document. */
bool doc_has_objects(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

/* Whether the program can find this slot's content as an object. */
static inline bool doc_shows(const sheaf_doc *doc, const void *object)
{
    return !layout_of(object)->original && !(doc->retiring && object_map_get(doc->retiring, &doc->heap, object));
}

/* ---- create.c ---- */

const sheaf_class *doc_builtin_class(sheaf_doc *doc, const char *name, sheaf_error **error);
void doc_forget_names(sheaf_doc *doc);

/* A zeroed slot that the index of ids does not know of. */
void *slot_create(object_layout *kind, uint64_t id, sheaf_error **error);

/* With its init hooks run. An id of 0 takes the next. */
void *object_new(object_layout *kind, uint64_t id, sheaf_error **error);

/* Frees the slot, with no hook run. */
void object_release(void *object);

/* Finalizes them all, then frees them all. */
void objects_destroy(void *const *objects, size_t count);

/* ---- ids.c ---- */

uint64_t ids_next(sheaf_doc *doc);
void ids_reserve(sheaf_doc *doc, uint64_t id);
void ids_add(sheaf_doc *doc, void *object);
void ids_remove(sheaf_doc *doc, void *object);

#endif
