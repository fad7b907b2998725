/* A list whose items come from documents that disagree on the type of a carried member has no shape to be saved in. */
#ifndef OBJECT_GRAPH_TAG_CLASH_H
#define OBJECT_GRAPH_TAG_CLASH_H

#include "object/graph/patches.h"

typedef struct tag_clash {
    const void *object;
    const sheaf_field *field;
} tag_clash;

typedef VECTOR(tag_clash) tag_clash_vector;

/* Takes the tags from each such field of the document, and appends it to `clashes`. False when memory runs out. */
bool patch_tag_clashes(patch_set *set, tag_clash_vector *clashes);

#endif
