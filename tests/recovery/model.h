/* Documents whose every value follows from its object's id, so that a recovered one can be judged without the library.
 */
#ifndef TESTS_RECOVERY_MODEL_H
#define TESTS_RECOVERY_MODEL_H

#include "tests/support/support.h"

#include <string.h>

#define EACH_OF(item, array) \
    for (__typeof__(&(array)[0]) item = (array); item < (array) + sizeof(array) / sizeof *(array); item++)

typedef struct Item {
    int64_t serial;
    const char *name;
    SHEAF_ARRAY(int32_t) marks;
    struct Item *link;
} Item;

typedef struct Shelf {
    SHEAF_ARRAY(void *) items;
} Shelf;

/* The root has the id 1, and the items those from 2 on. */
typedef struct model {
    size_t count;   /* of items */
    size_t classes; /* that they take turns to be of, up to MOST_CLASSES; 0 for Item alone */
    size_t marks;   /* that each has, or 0 for a few */
    bool is_blank;  /* they are all alike, and so take almost no room */
    bool is_loose;  /* the root does not list them */
    int64_t salt;   /* tells one save from another */
} model;

enum {
    MOST_CLASSES = 200
};

extern sheaf_runtime *runtime;
extern sheaf_error *error;

#define MODEL_TEST(function) cmocka_unit_test_setup_teardown(function, enter_model, leave_model)
int enter_model(void **state);
int leave_model(void **state);

sheaf_doc *model_build(const model *wanted);

/* Saves all its objects, and closes it. */
void save_and_close(sheaf_doc *doc, const char *path, unsigned flags);

/* Fails the test if the document has a value that the model lacks, if a loss is not listed, or if an object is not
 * kept. Gives the number of items that it has. Attachments are passed over. */
size_t model_check(const model *wanted, sheaf_doc *doc);

/* Recovers and checks those bytes; 0 if nothing can be recovered. */
size_t recovered_items(const model *wanted, const void *bytes, size_t size);

sheaf_doc *recover_path(const char *path);
size_t count_losses(const sheaf_doc *doc);

/* The offset of the first such bytes from `from` on, or `size`. */
size_t offset_of(const char *bytes, size_t size, size_t from, const char *wanted);

#endif
