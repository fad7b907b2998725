/* Bools and numbers as the text form spells them: exactly, and whatever the locale. */
#ifndef ARCHIVE_TEXT_TEXT_NUMBER_H
#define ARCHIVE_TEXT_TEXT_NUMBER_H

#include "archive/xml/xml_text.h"

#include <locale.h>

void number_print(buffer *out, sheaf_type type, const void *value);

/* `value` has room for one of `type`. */
number_status number_parse(const char *text, sheaf_type type, locale_t c_locale, void *value);

#endif
