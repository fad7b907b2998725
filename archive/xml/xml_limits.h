/* Counts the objects of an XML file, and their memory, against the runtime's limits. */
#ifndef ARCHIVE_XML_XML_LIMITS_H
#define ARCHIVE_XML_XML_LIMITS_H

#include "archive/xml/xml_in.h"

/* Start with the limits and zeros. */
typedef struct limit_usage {
    const sheaf_limits *limits;
    uint64_t objects, memory;
} limit_usage;

/* Both fail with SHEAF_ERROR_LIMIT at the current line, and then add nothing. */
bool usage_add_memory(limit_usage *usage, xml_in *in, uint64_t count, size_t size);
bool usage_add_objects(limit_usage *usage, xml_in *in, uint64_t count);

#endif
