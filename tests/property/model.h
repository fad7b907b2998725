/* A model of what a document must hold. It knows members by their numbers, so it is the same whichever modules are
 * installed. */
#ifndef TESTS_PROPERTY_MODEL_H
#define TESTS_PROPERTY_MODEL_H

#include "tests/property/schema.h"

enum {
    MOST_OBJECTS = 200
};

typedef struct test_world test_world;

/* A member, whose items are its values; a struct, whose items are its members; or one value. What is absent is 0. */
typedef struct node {
    uint64_t bits; /* of a number as sheaf_get gives it, or an id */
    const char *text;
    struct node *items;
    size_t count;
} node;

typedef struct model_object {
    uint64_t id;
    int kind;
    node members;
    const char *content; /* of an attachment */
} model_object;

typedef struct model {
    model_object objects[MOST_OBJECTS]; /* the first is the root, an array */
    size_t count;
} model;

/* Made if need be. It lasts until its parent's count changes. */
node *node_item(node *parent, size_t index);
void node_resize(node *parent, size_t count);

/* The member that a field of `structure` stands for, through the value structs that its dotted name passes. */
node *node_of_field(const class_schema *schema, node *structure, const sheaf_field *field, const member **declared);

model_object *model_find(model *all, uint64_t id);
void model_clone(model *to, const model *from);
void model_free(model *all);

/* What the library's calls of these names are to do. */
void model_detach(test_world *world, uint64_t id);
void model_copy(test_world *world, const sheaf_copies *copies, bool keep_outside);

/* Drops the objects that the document no longer has, and fails if the root reaches one. Returns how many are left
 * that it does not reach. */
size_t model_forget_lost(test_world *world);

#endif
