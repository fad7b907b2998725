/* For as long as a save lasts, each value that cannot be saved gives way to NULL or to an empty list. So neither views
 * nor codecs need a case for them.
 *
 * Only objects and full items are written to. A list with such a value is replaced by a copy, since its own storage
 * may be read-only, or shared with another list. */
#ifndef OBJECT_GRAPH_PATCHES_H
#define OBJECT_GRAPH_PATCHES_H

#include "object/graph/flaws.h"

typedef struct value_patch {
    void *place;
    size_t size;
    value_list other; /* the bytes that are not in place just now */
} value_patch;

/* Start with patch_set_empty. */
typedef struct patch_set {
    sheaf_doc *doc;
    memory_arena arena; /* for the copies */
    VECTOR(value_patch) patches;
} patch_set;

patch_set patch_set_empty(sheaf_doc *doc);

/* Puts all back as it was, and leaves the set empty. */
void patch_set_clear(patch_set *set);

/* Puts back what the patches after the first `count` replaced, and forgets those. */
void patch_set_truncate(patch_set *set, size_t count);

/* For a look at the objects as they really are. Nothing else may be done with the set between the two. */
void patch_set_lift(patch_set *set);
void patch_set_reapply(patch_set *set);

/* These two give false when memory runs out. */

/* In every object of the document. `wanted` is as in a flaw_search. */
bool patch_flaws(patch_set *set, unsigned wanted);

/* Makes new items of all in a field whose lists can be read, so that they carry nothing. */
bool patch_tags(patch_set *set, const sheaf_field *field, void *object);

#endif
