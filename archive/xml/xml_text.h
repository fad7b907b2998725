/* How texts and whole numbers are spelled in Sheaf's XML, in any locale. */
#ifndef ARCHIVE_XML_XML_TEXT_H
#define ARCHIVE_XML_XML_TEXT_H

#include "base/buffer.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define XML_BAD_ESCAPE "a backslash that starts none of \\\\, \\n, \\r, \\t and \\x01 to \\xff"

static inline bool xml_is_blank(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* Whether XML, or an editor, could change the text if it stood in an element without backslash escapes. */
bool xml_needs_escapes(const char *text);

typedef enum xml_spelling {
    XML_PLAIN,   /* an element's text that needs no escapes */
    XML_ESCAPED, /* any other */
    XML_QUOTED   /* an attribute's value, which is always escaped */
} xml_spelling;

/* Writes the whole characters that start within `most` bytes of `text + from`, and gives where it stopped. */
size_t xml_put_part(buffer *out, const char *text, size_t from, size_t most, xml_spelling spelling);

/* Replaces the backslash escapes, in place. False if one is malformed, for which XML_BAD_ESCAPE has the words.
 * \x00 is allowed only if there is a `size` to receive the length. */
bool xml_unescape(char *text, size_t *size);

/* Cuts the next run without blanks off `*rest`, in place. NULL if there is none. */
char *xml_next_word(char **rest);

void xml_put_natural(buffer *out, uint64_t value);
void xml_put_indent(buffer *out, unsigned depth);

/* Each writes a space and the attribute. The last two leave out an empty text and false. */
void xml_put_attribute(buffer *out, const char *name, const char *value);
void xml_put_number(buffer *out, const char *name, uint64_t value);
void xml_put_optional(buffer *out, const char *name, const char *value);
void xml_put_flag(buffer *out, const char *name, bool value);

typedef enum number_status {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_OUT_OF_RANGE
} number_status;

/* Decimal digits and nothing else. */
number_status xml_parse_natural(const char *text, uint64_t *value);

#endif
