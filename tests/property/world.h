/* A document of random classes, beside a model of what it must hold. The model knows members by their numbers, so
 * it is the same whichever modules are installed. */
#ifndef TESTS_PROPERTY_WORLD_H
#define TESTS_PROPERTY_WORLD_H

#include "tests/property/schema.h"

enum {
    MOST_OBJECTS = 200,
    MOST_STATES = 4096,
    PATH_SIZE = 256
};

/* A member, whose items are its values; a struct, whose items are its members; or one value. What is absent is 0. */
typedef struct node {
    uint64_t bits; /* of a number as sheaf_get gives it, or an id */
    const char *text;
    struct node *items;
    size_t count;
} node;

typedef struct modelled {
    uint64_t id;
    int kind;
    node members;
    const char *content; /* of an attachment */
} modelled;

typedef struct model {
    modelled objects[MOST_OBJECTS]; /* the first is the root, an array */
    size_t count;
} model;

typedef struct world {
    const schema *classes;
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
} world;

/* ---- model.c ---- */

/* Made if need be. It lasts until its parent's count changes. */
node *node_item(node *parent, size_t index);
void node_resize(node *parent, size_t count);

/* The member that a field of `structure` stands for, through the value structs that its dotted name passes. */
node *node_of_field(const schema *classes, node *structure, const sheaf_field *field, const member **declared);

modelled *model_find(model *all, uint64_t id);
void model_clone(model *to, const model *from);
void model_free(model *all);

/* What the library's calls of these names are to do. */
void model_detach(world *both, uint64_t id);
void model_copy(world *both, const sheaf_copies *copies, bool keep_outside);

/* Drops the objects that the document no longer has, and fails if the root reaches one. Returns how many are left
 * that it does not reach. */
size_t model_forget_lost(world *both);

/* ---- check.c ---- */

/* Fails unless the document has the model's objects and values, and no others. */
void world_check(world *both);
void world_check_all_live(const world *both);

/* What the document holds beyond the model in a member, by the version of the object's class. */
uint64_t migration_offset(const void *object, const sheaf_field *field, const member *declared);

/* ---- edits.c ---- */

void edit_add_object(world *both);
void edit_add_to_root(world *both, void *object);
void edit_fill(world *both, modelled *object);
void edit_randomly(world *both);

/* ---- world.c ---- */

/* A new document with a random graph, with every module of one edition installed. `allocator` may be NULL. */
world *world_new(const schema *classes, uint64_t seed, edition version, const sheaf_allocator *allocator);
void world_free(world *both);

void world_install(world *both, edition version, unsigned hidden);

/* Each form has one path, which it returns. */
const char *world_save(world *both, unsigned form);

/* Saves in a form, closes, installs, and opens the file in a new runtime. */
void world_reopen(world *both, unsigned form, edition version, unsigned hidden, unsigned flags);

unsigned random_form(uint64_t *seed);

typedef struct saved {
    void *bytes;
    size_t size;
} saved;

saved saved_from(sheaf_doc *doc, unsigned flags);

/* Fails unless the document saves as those bytes. */
void assert_saves_as(sheaf_doc *doc, unsigned flags, saved wanted);

#endif
