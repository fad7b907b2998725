/* Decodes the base64 in an element as its text arrives. */
#ifndef ARCHIVE_TEXT_TEXT_BASE64_H
#define ARCHIVE_TEXT_TEXT_BASE64_H

#include "archive/xml/xml_in.h"

/* Start with an allocator in both buffers. */
typedef struct base64_reader {
    buffer digits; /* those that do not yet make a group of four */
    buffer bytes;  /* what the last piece of text gave */
    bool padded;   /* a group has ended in "=", so no digit may follow */
} base64_reader;

bool base64_read(base64_reader *reader, xml_in *in, const char *text, size_t size);
bool base64_end(base64_reader *reader, xml_in *in); /* leaves it ready for another element */
void base64_free(base64_reader *reader);

#endif
