#include "archive/xml/xml_limits.h"

#include <inttypes.h>

bool usage_add_memory(limit_usage *usage, xml_in *in, uint64_t count, size_t size)
{
    uint64_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > usage->limits->memory - usage->memory)
        return xml_fail_as(in, SHEAF_ERROR_LIMIT, "the objects need more memory than the limit of %" PRIu64 " bytes",
                           usage->limits->memory);
    usage->memory += bytes;
    return true;
}

bool usage_add_objects(limit_usage *usage, xml_in *in, uint64_t count)
{
    if (count > usage->limits->objects - usage->objects)
        return xml_fail_as(in, SHEAF_ERROR_LIMIT, "there are more objects than the limit of %" PRIu64,
                           usage->limits->objects);
    usage->objects += count;
    return true;
}
