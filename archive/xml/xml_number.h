/* Bools and numbers as Sheaf's XML spells them: exactly, and whatever the locale. */
#ifndef ARCHIVE_XML_XML_NUMBER_H
#define ARCHIVE_XML_XML_NUMBER_H

#include "archive/xml/xml_in.h"
#include "archive/xml/xml_text.h"

void number_print(buffer *out, sheaf_type type, const void *value);

/* `value` has room for one of `type`. */
number_status number_parse(const char *text, sheaf_type type, locale_t c_locale, void *value);

/* What number_parse takes, such as "a whole number". */
const char *number_how_to_write(sheaf_type type);

/* number_parse, and if it fails, says what is wrong with the `part` ("the field", say) that has this `name`. */
bool number_read(xml_in *in, const char *part, const char *name, const char *text, sheaf_type type, void *value);

#endif
