/* The inside of a document. */
#ifndef OBJECT_DOCUMENT_DOC_H
#define OBJECT_DOCUMENT_DOC_H

#include "base/hash_map.h"
#include "object/doc_view.h"
#include "object/document/ids.h"
#include "object/document/name_cache.h"
#include "object/heap/layout.h"
#include "object/heap/object_map.h"
#include "object/stored/nested_lists.h"
#include "object/stored/tagged_items.h"
#include "object/values/choices.h"

#include <sheaf/builtin.h>

struct sheaf_doc {
    doc_heap heap;
    sheaf_runtime *runtime;
    module_lease *lease;

    VECTOR(object_layout *) layouts;
    hash_map layouts_by_key; /* by the class's address if the shape is its own, else by shape_key */
    name_cache names;
    doc_ids ids;

    tagged_items tagged_items;
    nested_lists nested_lists;
    spare_choices spare_choices;
    bool has_full_lists; /* some layout has, or once had */

    void *root;
    void *lost_and_found;      /* an array that is kept like the root, or NULL */
    hash_map registered_roots; /* the program's variables, by their addresses */
    sheaf_state *states;       /* a linked list */
    struct sheaf_history *history;

    const object_map *being_replaced; /* while a migration moves objects: those that the program is no longer to find */
    const struct old_objects *old_objects; /* likewise, for sheaf_old_object */
    const struct field_watch *watch;       /* while the migrate hooks of one object run */
    pthread_mutex_t mirror_lock;           /* for readers that fetch */
    unsigned hooks_running;
    bool is_observed;       /* the history's observers are being told */
    bool ran_out_of_memory; /* an edit did, since sheaf_doc_clear_error */

    /* What it was opened with. */
    unsigned open_flags;
    sheaf_allow_fn *allow;
    void *allow_context;
    const char *link_folder; /* see links.h */

    sheaf_report *report;
    sheaf_error *save_refusals; /* see doc_save_refusals */
    client_data client;
};

/* Fails inside a hook or an observer, saying that a document cannot be `action` ("saved") there. */
bool doc_check_not_in_hook(const sheaf_doc *doc, const char *action, sheaf_error **error);

/* The same, but only in a hook that a migration runs. */
bool doc_check_not_migrating(const sheaf_doc *doc, const char *action, sheaf_error **error);

/* Fails unless each is an object of this document. */
bool doc_check_has_objects(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

/* Frees the slabs, layouts, modules and regions that no object needs any more. */
void doc_release_unused(sheaf_doc *doc);

/* Whether the program can find what a slot holds as an object. */
static inline bool doc_shows(const sheaf_doc *doc, const void *slot)
{
    if (layout_is_hidden(layout_of(slot)))
        return false;
    return !doc->being_replaced || !object_map_get(doc->being_replaced, &doc->heap, slot);
}

/* What a save starts from beside the root, or NULL. */
static inline void *doc_second_root(const sheaf_doc *doc)
{
    const sheaf_array *list = doc->lost_and_found;
    return list && list->objects.count > 0 ? doc->lost_and_found : NULL;
}

/* Declares `object`, which is each that the program can find. */
#define EACH_DOC_OBJECT(object, doc) \
    for (void *object = sheaf_doc_next(doc, NULL); object; object = sheaf_doc_next(doc, object))

#endif
