/* A document of random classes, beside a model of what it must hold. */
#ifndef TESTS_PROPERTY_WORLD_H
#define TESTS_PROPERTY_WORLD_H

#include "tests/property/model.h"

enum {
    MOST_STATES = 4096,
    PATH_SIZE = 256
};

struct test_world {
    const class_schema *schema;
    uint64_t seed;
    edition version;
    unsigned hidden; /* a bit for each module */
    sheaf_allocator allocator;
    sheaf_runtime *runtime;
    sheaf_doc *doc;
    model expected;

    bool undoable; /* each edit first adds to `states` */
    sheaf_state *states[MOST_STATES];
    size_t state_count;
};

/* A new document with a random graph, with every module of one edition installed. `allocator` may be NULL. */
test_world *world_new(const class_schema *schema, uint64_t seed, edition version, const sheaf_allocator *allocator);
void world_free(test_world *world);

void world_install(test_world *world, edition version, unsigned hidden);

/* Each form has one path, which it returns. */
const char *world_save(test_world *world, unsigned form);

/* Saves in a form, closes, installs, and opens the file in a new runtime. */
void world_reopen(test_world *world, unsigned form, edition version, unsigned hidden, unsigned flags);

unsigned random_form(uint64_t *seed);

typedef struct saved_bytes {
    void *bytes;
    size_t size;
} saved_bytes;

saved_bytes saved_from(sheaf_doc *doc, unsigned flags);

/* Fails unless the document saves as those bytes. */
void assert_saves_as(sheaf_doc *doc, unsigned flags, saved_bytes wanted);

#endif
