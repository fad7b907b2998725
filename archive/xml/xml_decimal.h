/* The shortest decimal that reads back as a given float. printf could only find it by trial. */
#ifndef ARCHIVE_XML_XML_DECIMAL_H
#define ARCHIVE_XML_XML_DECIMAL_H

#include "base/buffer.h"

/* The float is `mantissa` × 2^`exponent`, above 0. At a power of two, the one before it is only half a step away:
 * that is `close_below`. */
void decimal_print(buffer *out, uint64_t mantissa, int exponent, bool close_below);

/* Reads plain digits with a point, such as nearly every number is, to the float or double that strtod would give,
 * in a third of its time. False for anything else, which the caller then gives to strtod. */
bool decimal_parse_short(const char *text, bool as_float, void *value);

#endif
