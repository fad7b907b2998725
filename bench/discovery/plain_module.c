#include "bench/discovery/pattern.h"

#include <stdlib.h>

static void *make(void)
{
    return calloc(1, sizeof(const char *));
}

#define DECLARE(number) {"Class" MARK "x" #number, make},
const plain_class plain_classes[] = {APPLY_TO_CLASSES(DECLARE)};
