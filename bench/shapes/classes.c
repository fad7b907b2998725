/* A small document of many classes with many fields, and reading those by name. The size counts classes. */
#include "bench/shapes/effect.h"
#include "bench/shapes/shape.h"

#include <string.h>

enum {
    OBJECTS_PER_CLASS = 16,
    READINGS = 100 /* of each field of an object */
};

/* How every class of effect_module.c is laid out. */
typedef struct Effect {
    double reals[REALS];
    int32_t integers[INTEGERS];
    const char *strings[STRINGS];
} Effect;

static const char *class_name(size_t number)
{
    return format(CLASS_NAME_FORMAT, number / CLASSES_PER_MODULE, number % CLASSES_PER_MODULE);
}

static double real_of(size_t object, size_t field)
{
    return random_double(object * FIELDS + field);
}

static int32_t integer_of(size_t object, size_t field)
{
    return (int32_t)(scramble(object * FIELDS + REALS + field) % 128);
}

static const char *string_of(size_t object, size_t field)
{
    return format("effect %zu.%zu", object, field);
}

static sheaf_doc *build(sheaf_runtime *runtime, size_t size)
{
    size_t count = size * OBJECTS_PER_CLASS;
    sheaf_doc *doc = new_array_doc(runtime, count);
    for (size_t i = 0; i < count; i++) {
        Effect *effect = root_objects(doc, count)[i] = new_object(doc, class_name(i % size));
        for (size_t j = 0; j < REALS; j++)
            effect->reals[j] = real_of(i, j);
        for (size_t j = 0; j < INTEGERS; j++)
            effect->integers[j] = integer_of(i, j);
        for (size_t j = 0; j < STRINGS; j++)
            effect->strings[j] = sheaf_strdup(doc, string_of(i, j));
    }
    return doc;
}

static void verify(const sheaf_doc *doc, size_t size)
{
    size_t count = size * OBJECTS_PER_CLASS;
    for (size_t i = 0; i < count; i++) {
        const Effect *effect = root_objects(doc, count)[i];
        REQUIRE(strcmp(sheaf_class_name(sheaf_class_of(effect)), class_name(i % size)) == 0);
        for (size_t j = 0; j < REALS; j++)
            REQUIRE(effect->reals[j] == real_of(i, j));
        for (size_t j = 0; j < INTEGERS; j++)
            REQUIRE(effect->integers[j] == integer_of(i, j));
        for (size_t j = 0; j < STRINGS; j++)
            REQUIRE(strcmp(effect->strings[j], string_of(i, j)) == 0);
    }
}

const shape many_classes = {
    .name = "classes", .size = 200, .modules = "modules/effects-20", .build = build, .verify = verify};

static void require_values(const sheaf_value *values, size_t object)
{
    for (size_t j = 0; j < REALS; j++, values++)
        REQUIRE(values->type == SHEAF_TYPE_DOUBLE && values->as.real == real_of(object, j));
    for (size_t j = 0; j < INTEGERS; j++, values++)
        REQUIRE(values->type == SHEAF_TYPE_INT64 && values->as.integer == integer_of(object, j));
    for (size_t j = 0; j < STRINGS; j++, values++)
        REQUIRE(values->type == SHEAF_TYPE_STRING && strcmp(values->as.string, string_of(object, j)) == 0);
}

/* Every field in turn, of one object of each class. */
static void get_fields(sheaf_doc *doc, size_t size)
{
#define WORD(word, unused) #word,
    static const char *const words[FIELDS] = {EACH_REAL(WORD, 0) EACH_INTEGER(WORD, 0) EACH_STRING(WORD, 0)};
    double took = 0;
    for (size_t i = 0; i < size; i++) {
        const void *object = root_objects(doc, size * OBJECTS_PER_CLASS)[i];
        char names[FIELDS][32];
        sheaf_value values[FIELDS];
        for (size_t j = 0; j < FIELDS; j++)
            snprintf(names[j], sizeof *names, FIELD_NAME_FORMAT, words[j], i / CLASSES_PER_MODULE,
                     i % CLASSES_PER_MODULE);
        start_timer();
        for (size_t reading = 0; reading < READINGS; reading++)
            for (size_t j = 0; j < FIELDS; j++)
                MUST(sheaf_get(object, names[j], &values[j], &failure));
        took += timer_ms();
        require_values(values, i);
    }
    record("get", "ns", took * 1e6 / (double)(size * READINGS * FIELDS));
}

const shape getting = {"get", 200, "modules/effects-20", build, verify, .work = get_fields};
