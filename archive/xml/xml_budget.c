#include "archive/xml/xml_budget.h"

#include <inttypes.h>

bool budget_take_memory(budget *spent, xml_in *in, uint64_t count, size_t size)
{
    uint64_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > spent->limits->memory - spent->memory)
        return xml_fail_as(in, SHEAF_ERROR_LIMIT, "the objects need more memory than the limit of %" PRIu64 " bytes",
                           spent->limits->memory);
    spent->memory += bytes;
    return true;
}

bool budget_take_objects(budget *spent, xml_in *in, uint64_t count)
{
    if (count > spent->limits->objects - spent->objects)
        return xml_fail_as(in, SHEAF_ERROR_LIMIT, "there are more objects than the limit of %" PRIu64,
                           spent->limits->objects);
    spent->objects += count;
    return true;
}
