/* A preview's texts as XML. A bare text file has these elements among its own, and any other container in a file:
 *
 *   <sheaf-preview format="2">
 *     <preview-text name="title" value="V8"/>
 *   </sheaf-preview> */
#ifndef ARCHIVE_PREVIEW_PREVIEW_XML_H
#define ARCHIVE_PREVIEW_PREVIEW_XML_H

#include "archive/preview/preview.h"
#include "archive/xml/xml_in.h"

#define PREVIEW_TEXT "preview-text"

/* The elements alone, and the whole file. The caller checks `out->failed`. */
void preview_print_texts(const sheaf_preview *preview, buffer *out);
void preview_print_file(const sheaf_preview *preview, buffer *out);

/* While one such element is being opened. */
bool preview_read_text(sheaf_preview *preview, xml_in *in);

bool preview_parse_file(sheaf_preview *preview, shared_blob *content, sheaf_error **error);

#endif
