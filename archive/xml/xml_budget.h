/* What the objects of an XML file may take. Start with the limits and zeros. */
#ifndef ARCHIVE_XML_XML_BUDGET_H
#define ARCHIVE_XML_XML_BUDGET_H

#include "archive/xml/xml_in.h"

typedef struct budget {
    const sheaf_limits *limits;
    uint64_t objects, memory;
} budget;

bool budget_take_memory(budget *spent, xml_in *in, uint64_t count, size_t size);
bool budget_take_objects(budget *spent, xml_in *in, uint64_t count);

#endif
