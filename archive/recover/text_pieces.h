/* Cuts a text into its shapes, objects and files by their start tags alone, so that each can be parsed by itself,
 * whatever is wrong with the others. */
#ifndef ARCHIVE_RECOVER_TEXT_PIECES_H
#define ARCHIVE_RECOVER_TEXT_PIECES_H

#include "archive/text/text_mistakes.h"

/* `text` is zeroed before but for its arena's allocator, and to be freed afterwards either way. */
bool cut_into_pieces(shared_blob *whole, const sheaf_limits *limits, text_in_pieces *text, sheaf_error **error);
void text_in_pieces_free(text_in_pieces *text);

#endif
