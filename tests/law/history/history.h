/* A random history of modules: what each release declares, and the changes that led there.
 *
 * Classes, fields, choices and members are known by numbers, which stay the same through every rename and move. A
 * *product* is what is installed as one: a module, and the one that may have been split off from it. A *box* is an
 * object that holds one field's number, behind a reference. Its class is in the module of the field's class, until a
 * hook takes the number out. */
#ifndef TESTS_LAW_HISTORY_H
#define TESTS_LAW_HISTORY_H

#include "tests/law/tally.h"
#include "tests/support/support.h"

#include <stdio.h>

enum {
    NONE = -1,
    RELEASES = 6,
    NEWEST = RELEASES - 1,
    PRODUCTS = 3,
    CLASSES_IN_PRODUCT = 3,
    CLASSES = PRODUCTS * CLASSES_IN_PRODUCT, /* an ancestor has a lower number than its subclasses */
    ROOT_CLASS = 0,                          /* the ancestor of all others */
    FIELDS = 39,
    BOXED_FIELD = 0,   /* the one that begins in a box */
    FIRST_CHOICES = 3, /* those that a field begins with */
    CHOICES = 8,
    MEMBERS = 4,    /* of a listed struct; member 0 is never removed */
    ITEM_SIZE = 32, /* of every listed struct, which is aligned as its tag is */
    SIDE = 4,       /* the most rows or columns */
    CHANGES = 64
};

#define EACH_INDEX(name, limit) for (int name = 0; name < (int)(limit); name++)

typedef enum field_kind {
    KIND_SCALAR, /* a number, a string or a text */
    KIND_SERIES, /* a C array or a list of numbers */
    KIND_MATRIX,
    KIND_CHOICE,
    KIND_FLAGS,
    KIND_REFERENCE,
    KIND_ITEMS, /* a list of structs */
    KINDS
} field_kind;

/* What a release's hook does to one field. */
typedef struct migration {
    int version;     /* that the field's class was raised to; 0 if this release does not migrate the field */
    int by;          /* that class */
    bool reads_root; /* the hook reads a stored value of ROOT_CLASS */
    bool is_from_old;
} migration;

/* One field in one release. */
typedef struct field_spec {
    int owner;      /* NONE if the release does not declare it */
    int dropped_by; /* the class that lists it as dropped, or NONE */
    int renames;
    int dropped_names; /* so many of its first names are in `.dropped`, and not in `.was` */
    sheaf_type type;
    int text_size; /* a SHEAF_TYPE_STRING with a size is a char array */
    int rows, columns;
    bool is_list, is_flat, is_weak, is_tagged;
    bool is_boxed; /* without a box, the number is 0 */
    bool is_named; /* a choice or flags, and not yet a plain number that stands for them */
    int initial;
    bool is_set_by_init;
    int order[CHOICES], choice_count; /* the enum: a choice's place gives its number */
    int choice_renames[CHOICES], choices_used;
    bool has_member[MEMBERS];
    int member_initial[MEMBERS], members_used;
    migration step;
} field_spec;

typedef struct class_spec {
    bool exists;
    int super, renames, version;
    int joined[CLASSES]; /* the version that each inserted ancestor had then, or 0 */
    int rotation;        /* of the order of its fields */
} class_spec;

typedef struct product_spec {
    int renames;
    int split_at;         /* its classes from this number on are in the second module; CLASSES without one */
    int renames_at_split; /* how many names the first module had given up by then */
} product_spec;

typedef struct release_spec {
    product_spec products[PRODUCTS];
    class_spec classes[CLASSES];
    field_spec fields[FIELDS];
} release_spec;

/* What holds of a field in every release. */
typedef struct field_facts {
    field_kind kind;
    int namesake; /* an unrelated field whose first name is the same, or NONE */
    int moves;
    bool is_migrated;
    bool was_narrow; /* at some time too small for what a migration makes */
    bool was_number; /* a choice or flags that began as a plain number */
} field_facts;

typedef struct history_change {
    tally_kind kind;
    int release, cls, field; /* `field` may be NONE */
} history_change;

typedef struct module_history {
    uint64_t seed;
    release_spec releases[RELEASES];
    field_facts facts[FIELDS];
    int field_count;
    history_change changes[CHANGES];
    int change_count;
} module_history;

#define BOX_CLASS "Box"

/* Short texts are returned by value, since a long run makes millions of them. */
typedef struct short_text {
    char text[80];
} short_text;

short_text text_of(const char *pattern, ...) PRINTF_LIKE(1);

static inline int below(uint64_t *seed, int limit)
{
    return (int)(next_random(seed) % (uint64_t)limit);
}

static inline bool one_in(uint64_t *seed, int chances)
{
    return below(seed, chances) == 0;
}

static inline int product_of(int cls)
{
    return cls / CLASSES_IN_PRODUCT;
}

static inline const field_spec *field_in(const module_history *history, int release, int field)
{
    return &history->releases[release].fields[field];
}

static inline const class_spec *class_in(const module_history *history, int release, int cls)
{
    return &history->releases[release].classes[cls];
}

/* The class with the boxed field, which never moves. */
static inline int box_holder(const module_history *history)
{
    return field_in(history, 0, BOXED_FIELD)->owner;
}

static inline bool has_box_class(const module_history *history, int release)
{
    return release != NONE && field_in(history, release, BOXED_FIELD)->is_boxed;
}

/* Names, after so many renames. Each holds the number of what it names, except the first name of a namesake. */
short_text class_name(int cls, int renames);
short_text field_name(const module_history *history, int field, int renames);
short_text choice_name(int field, int choice, int renames);
short_text module_name(int product, int renames);

/* The module that has the class in that release. */
short_text module_of(const release_spec *release, int cls);

bool is_ancestor(const release_spec *release, int ancestor, int cls);

/* The class itself counts too. */
bool was_ever_in_ancestry(const module_history *history, int ancestor, int cls);

/* In any release, before the move or after it. */
bool migrates_a_moved_field(const module_history *history, int cls);

/* A choice's place in the release's enum, or NONE. */
int choice_place(const field_spec *spec, int choice);

/* The number that stands for a choice or one flag in memory. */
int choice_number(field_kind kind, int place);

void history_print(const module_history *history, FILE *out);

#endif
