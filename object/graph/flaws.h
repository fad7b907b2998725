/* Finding the values that cannot be saved, whatever a program has written into its fields.
 *
 * Strings and arrays that lie outside the document are saved if they can be read. Only sheaf_doc_verify minds them. */
#ifndef OBJECT_GRAPH_FLAWS_H
#define OBJECT_GRAPH_FLAWS_H

#include "base/readable.h"
#include "object/heap/bytes.h"
#include "object/values/value_walk.h"

#define WHOLE_LIST SIZE_MAX
#define STRAY_REFERENCE "points outside its document: into another one, or at an object that was collected"

/* Tells of one of the run's values, or of the WHOLE_LIST. `flaw` goes on from the field's name. False stops the walk.
 */
typedef bool flaw_fn(void *context, const value_run *run, size_t index, const char *flaw);

typedef struct flaw_search {
    const sheaf_doc *doc;
    readable_pages pages;
    unsigned wanted; /* WALK_; the lists that lead to such values count too */
    flaw_fn *found;  /* NULL stops at the first */
    value_fn *visit; /* if set, it gets each run that can be read, and single values are left to it */
    void *context;
} flaw_search;

/* It finds strings and lists, and stops at the first. */
flaw_search flaw_search_begin(const sheaf_doc *doc);
void flaw_search_end(flaw_search *search);

/* Goes through an object's fields and its full items, but into no list that has a flaw. False if it was stopped. */
bool search_for_flaws(flaw_search *search, const void *object);

/* What is wrong with a string that is not NULL, or with a list that is not empty; or NULL. */
const char *string_flaw(flaw_search *search, const char *text);
const char *list_flaw(flaw_search *search, const field_type *type, value_list list);

/* What is wrong with `target`, which is not NULL, as a value of `field`; or NULL. */
const char *reference_flaw(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool is_saving);

#endif
