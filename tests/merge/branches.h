/* A host with every kind of reference, and three documents to merge. */
#ifndef TESTS_MERGE_BRANCHES_H
#define TESTS_MERGE_BRANCHES_H

#include "tests/support/support.h"

#include <string.h>

typedef struct Node Node;
typedef SHEAF_ARRAY(Node *) node_list;

struct Node {
    int32_t a, b;
    const char *name;
    SHEAF_ARRAY(int32_t) values;
    Node *link;
    Node *peer; /* weak */
    Node *part; /* owned, like the kids */
    node_list kids, refs;
    node_list slots; /* positional */
    sheaf_dictionary *named;
    sheaf_attachment *file;
};

/* A test's runtime and documents, which are released when it ends. */
extern sheaf_runtime *runtime;
extern counting_allocator allocations;
extern sheaf_doc *base, *ours, *theirs, *merged;
extern sheaf_conflicts *conflicts;

#define MERGE_TEST(function) cmocka_unit_test_setup_teardown(function, enter_branches, leave_branches)
int enter_branches(void **state);
int leave_branches(void **state);
void close_branches(void);

/* Makes the base: node 1, whose kids are 2 to `last`. */
void start_base(uint64_t last);

/* Makes ours and theirs, by saving the base and opening it. */
void branch(void);

Node *node(const sheaf_doc *doc, uint64_t id);
Node *new_node(sheaf_doc *doc, uint64_t id);                     /* 0 for any */
void set_list(sheaf_doc *doc, node_list *list, const char *ids); /* such as "2 0 3", where 0 is NULL */
const char *ids_of(node_list list);

/* Sets `merged` and `conflicts`, checks that the result is sound, and gives the conflicts as "value 2 a; deleted 3". */
const char *merge(unsigned flags);

const char *text_of(sheaf_doc *doc);
sheaf_doc *open_file(const char *path);
void save_file(sheaf_doc *doc, const char *path, unsigned flags);

#endif
