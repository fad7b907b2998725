/* Tokenizing on the second thread. */
#ifndef ARCHIVE_XML_TOKENS_XML_RELAY_H
#define ARCHIVE_XML_TOKENS_XML_RELAY_H

#include "archive/xml/tokens/xml_tokens.h"

/* The same as xml_tokenize. `out` takes the tokens on the calling thread, while another makes the next ones. */
bool xml_tokenize_ahead(const xml_source *source, token_sink out, const sheaf_allocator *allocator,
                        sheaf_error **error);

#endif
