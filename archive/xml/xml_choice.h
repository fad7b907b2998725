/* The value of a choice or of flags as Sheaf's XML spells it: by name, with escapes, and in digits if it has none. */
#ifndef ARCHIVE_XML_XML_CHOICE_H
#define ARCHIVE_XML_XML_CHOICE_H

#include "archive/xml/xml_in.h"
#include "base/hash_map.h"
#include "catalog/shape.h"

/* What it writes suits an element and an attribute alike. */
void choice_print(buffer *out, const field_type *type, const void *value);

/* Whether a name can be told from every other word of a value. */
bool choice_name_is_sound(const char *name);

/* Adds a set's names to `names`, which borrows them. Fails on one that is there twice. */
bool choice_names_add(xml_in *in, hash_map *names, const choice_set *set);

/* `names` has those of the field's set. `text`, whose escapes are undone, is cut up. */
bool choice_read(xml_in *in, const hash_map *names, const sheaf_field *field, char *text, void *value);

#endif
