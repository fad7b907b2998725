#include "tests/property/schema.h"

#include "tests/property/modules.h"

#include <stdio.h>
#include <stdlib.h>

static void add_builtins(class_schema *schema)
{
    static const char *const kinds[] = {"sheaf_array", "sheaf_dictionary", "sheaf_attachment", "dictionary_entry"};
    static const member members[] = {
        {{{"objects", SHEAF_TYPE_REF, ARRAY}}, .form = SHEAF_FORM_LIST, .target = NO_KIND},
        {{{"entries", SHEAF_TYPE_STRUCT, DICTIONARY}}, .form = SHEAF_FORM_LIST, .target = DICTIONARY_ENTRY},
        {{{"key", SHEAF_TYPE_STRING, DICTIONARY_ENTRY}}, .target = NO_KIND},
        {{{"value", SHEAF_TYPE_REF, DICTIONARY_ENTRY}}, .target = NO_KIND},
        {{{"name", SHEAF_TYPE_STRING, ATTACHMENT}}, .target = NO_KIND},
    };
    for (int i = 0; i < FIRST_STRUCT; i++)
        schema->kinds[i] = (schema_kind){{kinds[i], kinds[i]}, .super = NO_KIND};
    for (int i = 0; i < FIRST_RANDOM_MEMBER; i++) {
        schema->members[i] = members[i];
        schema->members[i].in[NEW] = members[i].in[OLD];
    }
}

static schema_kind random_kind(int number, uint64_t *seed)
{
    bool is_class = number >= FIRST_CLASS;
    const char *name = format("%s%d", is_class ? "Class" : "Struct", number);
    schema_kind made = {{name, is_class && one_in(seed, 4) ? format("Renamed%d", number) : name}, .super = NO_KIND};
    made.module = is_class ? (number - FIRST_CLASS) * MODULES / (KINDS - FIRST_CLASS) : 0;
    if (number > FIRST_CLASS && !one_in(seed, 3))
        made.super = FIRST_CLASS + (int)below(seed, (size_t)(number - FIRST_CLASS));
    return made;
}

static member random_member(int number, uint64_t *seed)
{
    int owner = FIRST_STRUCT + number % (KINDS - FIRST_STRUCT);
    int structs = (owner < FIRST_CLASS ? owner : FIRST_CLASS) - FIRST_STRUCT;
    member made = {.form = one_in(seed, 3) ? SHEAF_FORM_LIST : SHEAF_FORM_SINGLE, .target = NO_KIND};
    sheaf_type type = SHEAF_TYPE_BOOL + (sheaf_type)below(seed, SHEAF_TYPE_DOUBLE);
    if (structs > 0 && one_in(seed, 4)) {
        type = SHEAF_TYPE_STRUCT;
        made.form = one_in(seed, 3) ? SHEAF_FORM_SINGLE : SHEAF_FORM_LIST;
        made.target = FIRST_STRUCT + (int)below(seed, (size_t)structs);
    } else if (one_in(seed, 3)) {
        type = SHEAF_TYPE_REF;
        made.weak = one_in(seed, 4);
        if (one_in(seed, 2))
            made.target = one_in(seed, 4) ? (int)below(seed, DICTIONARY_ENTRY)
                                          : FIRST_CLASS + (int)below(seed, KINDS - FIRST_CLASS);
    } else if (one_in(seed, 5)) {
        type = SHEAF_TYPE_STRING;
    } else if (one_in(seed, 4)) {
        made.form = SHEAF_FORM_FIXED;
    }
    made.in[OLD].name = format("field%d", number);
    made.in[OLD].type = type;
    made.in[OLD].owner = owner;
    made.in[NEW] = made.in[OLD];
    return made;
}

static sheaf_type widened(sheaf_type type)
{
    switch (type) {
    case SHEAF_TYPE_INT8:
    case SHEAF_TYPE_INT16:
    case SHEAF_TYPE_INT32:
    case SHEAF_TYPE_UINT8:
    case SHEAF_TYPE_FLOAT:
        return type + 1;
    case SHEAF_TYPE_UINT16:
    case SHEAF_TYPE_UINT32:
        return SHEAF_TYPE_INT64;
    default:
        return type;
    }
}

static void evolve(const class_schema *schema, member *changed, int number, uint64_t *seed)
{
    if (one_in(seed, 4)) {
        changed->in[below(seed, EDITIONS)].name = NULL;
        return;
    }
    if (one_in(seed, 4))
        changed->in[NEW].name = format("%s%d", one_in(seed, 2) ? "altered" : "recalled", number);
    if (one_in(seed, 3))
        changed->in[NEW].type = widened(changed->in[NEW].type);
    const schema_kind *owner = &schema->kinds[changed->in[OLD].owner];
    if (owner->super != NO_KIND && schema->kinds[owner->super].module == owner->module && one_in(seed, 3))
        changed->in[below(seed, EDITIONS)].owner = owner->super;
}

static class_schema random_schema(uint64_t seed)
{
    class_schema schema = {.seed = seed, .raises_versions = seed % 2};
    add_builtins(&schema);
    for (int i = FIRST_STRUCT; i < KINDS; i++)
        schema.kinds[i] = random_kind(i, &seed);
    for (int i = FIRST_RANDOM_MEMBER; i < MEMBERS; i++) {
        member *made = &schema.members[i];
        *made = random_member(i, &seed);
        int owner = made->in[OLD].owner;
        if (schema.raises_versions && owner >= FIRST_CLASS && !schema.kinds[owner].raised && one_in(&seed, 10)) {
            made->in[OLD].type = SHEAF_TYPE_INT16;
            made->in[NEW].type = SHEAF_TYPE_INT32;
            made->form = SHEAF_FORM_SINGLE;
            made->weak = false;
            made->migrated = schema.kinds[owner].raised = true;
        } else {
            evolve(&schema, made, i, &seed);
        }
    }
    return schema;
}

void for_each_schema(unsigned count, void (*check)(const class_schema *schema))
{
    uint64_t first = 1;
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    if (chosen) {
        first = strtoull(chosen, &chosen, 10);
        count = (unsigned)strtoul(chosen, NULL, 10);
        assert_int_not_equal(count, 0);
    }
    for (uint64_t seed = first; seed < first + count; seed++) {
        printf("seed %llu\n", (unsigned long long)seed);
        fflush(stdout);
        class_schema schema = random_schema(seed);
        modules_build(&schema);
        check(&schema);
    }
}

bool kind_is_a(const class_schema *schema, int which, int ancestor)
{
    while (which != NO_KIND && which != ancestor)
        which = schema->kinds[which].super;
    return which == ancestor;
}

bool kind_is_hidden(const class_schema *schema, int which, unsigned hidden)
{
    for (; which >= FIRST_CLASS; which = schema->kinds[which].super)
        if (hidden >> schema->kinds[which].module & 1)
            return true;
    return false;
}
