#include "bench/discovery/pattern.h"

#include <sheaf/module.h>

SHEAF_MODULE(ModuleQQQQQ, .version = "1.0.0", .vendor = "example.org");

#define DECLARE(number)               \
    typedef struct {                  \
        double value;                 \
    } ClassQQQQQx##number;            \
    SHEAF_CLASS(ClassQQQQQx##number); \
    SHEAF_FIELD(ClassQQQQQx##number, value);
APPLY_TO_CLASSES(DECLARE)
