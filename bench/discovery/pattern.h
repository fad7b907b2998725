/* Each kind of module is compiled once. `multiply` then copies it, with a number of five digits for each MARK. */
#ifndef BENCH_DISCOVERY_PATTERN_H
#define BENCH_DISCOVERY_PATTERN_H

#define MARK "QQQQQ"

enum {
    CLASSES_PER_MODULE = 10
};

#define APPLY_TO_CLASSES(APPLY) \
    APPLY(0) APPLY(1) APPLY(2) APPLY(3) APPLY(4) APPLY(5) APPLY(6) APPLY(7) APPLY(8) APPLY(9)

#define NAME_AND_COMMA(number) "Class" MARK "x" #number,

/* Volatile, so that the compiler leaves each name whole in the file. */
#define DEFINE_CLASS_NAMES static const char *volatile const class_names[] = {APPLY_TO_CLASSES(NAME_AND_COMMA)}

#define MODULE_NAME_FORMAT "Module%05zu"
#define CLASS_NAME_FORMAT "Class%05zux%zu"

/* What a module with no framework exports, as `plain_classes`. */
typedef struct plain_class {
    const char *name;
    void *(*make)(void);
} plain_class;

#endif
