/* Random classes in two editions. */
#ifndef TESTS_PROPERTY_SCHEMA_H
#define TESTS_PROPERTY_SCHEMA_H

#include "tests/support/support.h"

typedef enum edition {
    OLD,
    NEW,
    EDITIONS
} edition;

/* The numbers of classes and value structs, which are both "kinds". */
enum {
    NO_KIND = -1,
    ARRAY,
    DICTIONARY,
    ATTACHMENT,
    DICTIONARY_ENTRY,
    FIRST_STRUCT,
    FIRST_CLASS = FIRST_STRUCT + 3,
    KINDS = FIRST_CLASS + 7
};

/* The numbers of members. */
enum {
    OBJECTS_MEMBER,
    ENTRIES_MEMBER,
    KEY_MEMBER,
    VALUE_MEMBER,
    NAME_MEMBER,
    FIRST_RANDOM_MEMBER,
    MEMBERS = 56
};

enum {
    MODULES = 3,
    MIGRATION_STEP = 1000 /* what a migrate hook adds to its class's `migrated` member */
};

typedef struct schema_kind {
    const char *names[EDITIONS];
    int module, super;
    bool raised; /* to version 2, in the new edition */
} schema_kind;

typedef struct member {
    struct {
        const char *name; /* NULL if this edition lacks it; no other member has it */
        sheaf_type type;
        int owner;
    } in[EDITIONS];
    sheaf_form form;
    int target; /* a reference's class, or a value's struct */
    bool weak;
    bool migrated; /* the migrate hook of its class changes it */
} member;

typedef struct class_schema {
    uint64_t seed;
    schema_kind kinds[KINDS];
    member members[MEMBERS];
    bool raises_versions; /* some of its kinds may be `raised` */
} class_schema;

static inline size_t below(uint64_t *seed, size_t limit)
{
    return (size_t)(next_random(seed) % limit);
}

static inline bool one_in(uint64_t *seed, size_t chances)
{
    return below(seed, chances) == 0;
}

/* Runs `check` on `count` schemas, with their modules built. $SHEAF_TEST_SEEDS="FIRST COUNT" picks others. */
void for_each_schema(unsigned count, void (*check)(const class_schema *schema));

bool kind_is_a(const class_schema *schema, int which, int ancestor);

/* Whether the class's module, or an ancestor's, has its bit set in `hidden`. */
bool kind_is_hidden(const class_schema *schema, int which, unsigned hidden);

#endif
