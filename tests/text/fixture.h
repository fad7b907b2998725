/* A host with a field of every kind, and short ways between documents and their text. */
#ifndef TESTS_TEXT_FIXTURE_H
#define TESTS_TEXT_FIXTURE_H

#include "tests/support/support.h"

#include <string.h>

#define EACH_CASE(item, cases) for (__typeof__(&(cases)[0]) item = (cases); item < (&(cases))[1]; item++)

typedef struct Item Item;

typedef struct Pin {
    SHEAF_ARRAY(Item *) wires;
    Item *to;
} Pin;

typedef struct Port {
    int16_t xy[2];
    const char *label;
    SHEAF_ARRAY(Pin) pins;
} Port;

struct Item {
    const char *name;
    bool on;
    int8_t tiny;
    int64_t wide;
    uint64_t vast;
    float single;
    double mass;
    uint8_t rgb[3];
    Port main;
    SHEAF_ARRAY(Port) ports;
    SHEAF_ARRAY(uint8_t) bytes;
    SHEAF_ARRAY(float) singles;
    SHEAF_ARRAY(double) doubles;
    SHEAF_ARRAY(const char *) names;
    SHEAF_ARRAY(Item *) children;
    Item *peer; /* weak */
    void *any;
};

/* Its fields cannot all be elements of their own names. It refuses to open with a negative `field`. */
typedef struct Heir {
    Item item;
    int32_t mass, field;
} Heir;

/* The runtime of the current test, which also looks in the folder "modules". */
extern sheaf_runtime *runtime;
#define TEXT_TEST(function) cmocka_unit_test_setup_teardown(function, enter_fixture, leave_fixture)
int enter_fixture(void **state);
int leave_fixture(void **state);
void use_runtime(sheaf_options options);

/* These documents, and those that the functions below open, are closed when the test ends. */
Item *new_root(void);
Item *new_sample(void); /* with something in every field, an Heir and an attachment */
Item *add_child(Item *parent, const char *name);

const char *text_of(const void *object); /* of its document */
void *open_text(const char *text);       /* gives the root */
void *open_path(const char *path, unsigned flags);
void save(const void *object, const char *path, unsigned flags);

void assert_refused(const char *text, sheaf_code code, const char *words);
void assert_same_objects(const void *a, const void *b); /* of their documents, bit for bit */
void assert_valid(const char *path, const char *schema);

const char *replaced(const char *text, const char *old, const char *fresh); /* the first, which must be there */
const char *repeated(const char *text, size_t times);
unsigned line_of(const char *text, const char *words);

#endif
