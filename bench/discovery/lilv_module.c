#include "bench/discovery/pattern.h"

#include <lv2/core/lv2.h>
#include <stdlib.h>

static LV2_Handle make(const LV2_Descriptor *descriptor, double rate, const char *bundle,
                       const LV2_Feature *const *features)
{
    (void)descriptor, (void)rate, (void)bundle, (void)features;
    return calloc(1, sizeof(double));
}

#define DECLARE(number) {.URI = "urn:bench:Class" MARK "x" #number, .instantiate = make, .cleanup = free},
static const LV2_Descriptor classes[] = {APPLY_TO_CLASSES(DECLARE)};

const LV2_Descriptor *lv2_descriptor(uint32_t index)
{
    return index < CLASSES_PER_MODULE ? &classes[index] : NULL;
}
