/* The element that has an attachment's checksum:
 *
 *   <attached-checksum size="300000" hash="32 hexadecimal digits" damaged="true" absent="true"/> */
#ifndef ARCHIVE_TEXT_TEXT_CHECKSUM_H
#define ARCHIVE_TEXT_TEXT_CHECKSUM_H

#include "archive/xml/xml_in.h"
#include "object/attachment.h"

#define TEXT_CHECKSUM "attached-checksum"

/* A whole line, or nothing if there is nothing to tell. */
void text_checksum_print(buffer *out, const attached_bytes *bytes);

/* While the element is being opened. */
bool text_checksum_read(xml_in *in, attached_bytes *bytes);

#endif
