/* The index of a dictionary is only an aid: where memory is short it goes, and the entries are searched. */
#ifndef OBJECT_BUILTIN_DICTIONARY_H
#define OBJECT_BUILTIN_DICTIONARY_H

#include "catalog/builtin_module.h"

/* For after the entries were changed from outside. */
void dictionary_reindex(sheaf_dictionary *dictionary);
void dictionary_drop_index(sheaf_dictionary *dictionary);

#endif
