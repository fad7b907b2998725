/* From the address of a list that lies in another list's item, to its path. The array macros have only the address, and
 * need the path to keep a full item in step. */
#ifndef OBJECT_STORED_NESTED_LISTS_H
#define OBJECT_STORED_NESTED_LISTS_H

#include "base/hash_map.h"
#include "catalog/shape.h"

#include <sheaf/types.h>

/* It has only objects that carry members of structs, and is made on first need. An entry may be out of date. */
typedef struct nested_lists {
    hash_map holders; /* objects, by each small range of addresses in which they have items that hold lists */
    bool is_complete; /* no list of structs has been made since */
} nested_lists;

struct value_path;

/* If it finds one, call path_release. */
bool nested_list_find(sheaf_doc *doc, const value_list *list, struct value_path *path);

/* For a list whose items have moved from `earlier`. `holder` is its object, or NULL if that is not known. */
void nested_lists_note_growth(sheaf_doc *doc, const value_list *list, size_t item_size, const void *earlier,
                              void *holder);

/* After fields were cloned, if the map was complete before. It makes it so again where that needs no search. */
void nested_lists_note_clone(sheaf_doc *doc, void *to, const void *from);

#endif
