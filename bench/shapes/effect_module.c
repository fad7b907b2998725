/* A module of ten classes with 40 fields each, for `multiply`. */
#include "bench/shapes/effect.h"

#include <sheaf/module.h>

SHEAF_MODULE(ModuleQQQQQ, .version = "1.0.0", .vendor = "example.org");

#define REAL(word, number) double word##_QQQQQx##number;
#define INTEGER(word, number) int32_t word##_QQQQQx##number;
#define STRING(word, number) const char *word##_QQQQQx##number;
#define FIELD(word, number) SHEAF_FIELD(ClassQQQQQx##number, word##_QQQQQx##number);

#define DECLARE(number)               \
    typedef struct {                  \
        EACH_REAL(REAL, number)       \
        EACH_INTEGER(INTEGER, number) \
        EACH_STRING(STRING, number)   \
    } ClassQQQQQx##number;            \
    SHEAF_CLASS(ClassQQQQQx##number); \
    EACH_REAL(FIELD, number)          \
    EACH_INTEGER(FIELD, number)       \
    EACH_STRING(FIELD, number)
APPLY_TO_CLASSES(DECLARE)
