/* A document as plain numbers: objects are their ids, and every field is a short row of numbers. */
#ifndef TESTS_MERGE_TREE_MODEL_H
#define TESTS_MERGE_TREE_MODEL_H

#include "tests/merge/branches.h"

enum {
    MODEL_IDS = 32, /* 0 is NULL; the base has those below 16, ours may add up to 23, and theirs the rest */
    MODEL_KEYS = 3
};

typedef enum model_field {
    FIELD_A,
    FIELD_B,
    FIELD_VALUES,
    FIELD_LINK, /* this and all that follow are references */
    FIELD_PEER,
    FIELD_PART,
    FIELD_SLOTS,
    FIELD_KIDS,
    FIELD_REFS,
    FIELD_ENTRY, /* the first of the keys of the root's dictionary, which only object 1 has */
    MODEL_FIELDS = FIELD_ENTRY + MODEL_KEYS
} model_field;

extern const char *const model_field_names[MODEL_FIELDS];

/* A single value that is 0 or NULL has no items, and past the count all are 0. */
typedef struct model_row {
    uint8_t count, items[MODEL_IDS];
} model_row;

typedef struct tree_model {
    uint8_t root;
    bool has[MODEL_IDS];
    model_row rows[MODEL_IDS][MODEL_FIELDS];
} tree_model;

int row_find(const model_row *row, uint8_t item); /* -1 if it is not there */
void row_insert(model_row *row, size_t index, uint8_t item);
bool rows_equal(const model_row *a, const model_row *b);

/* Takes out what the root does not reach, and the weak references to it. */
void model_collect(tree_model *model);
int model_owners(const tree_model *model, uint8_t id);

/* New objects get the ids from `first_id` up to, not including, `end_id`. */
void model_edit(tree_model *model, int edits, uint8_t first_id, uint8_t end_id, uint64_t *seed);
void model_invent(tree_model *model, uint64_t *seed);

sheaf_doc *model_to_doc(const tree_model *model);
void model_from_doc(tree_model *model, const sheaf_doc *doc);

#endif
