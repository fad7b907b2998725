/* A view of a document that reads again only what an observer hears of. So it goes wrong if an event leaves anything
 * out. */
#ifndef TESTS_HISTORY_MIRROR_H
#define TESTS_HISTORY_MIRROR_H

#include "tests/history/rack/survey.h"

enum {
    MOST_FIELDS = 24
};

typedef struct mirrored_object {
    uint64_t id;
    char *texts[MOST_FIELDS];
} mirrored_object;

typedef struct doc_mirror {
    sheaf_doc *doc;
    uint64_t root;
    mirrored_object *objects;
    size_t count;
    unsigned ends_of_undo; /* how many it has heard of */
} doc_mirror;

/* Reads all that the root reaches. */
void mirror_read(doc_mirror *mirror);

sheaf_observer_fn mirror_hear;

/* Fails unless all that the root reaches is as it was last read. */
void mirror_check(doc_mirror *mirror);

void mirror_free(doc_mirror *mirror);

#endif
