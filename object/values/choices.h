/* The values of choices and flags, which mean their names.
 *
 * A document may hold a name that the installed enum lacks. It gets a *spare* number, the same throughout the
 * document, so that the program can copy and move it like any other; and it is saved under its name again. A number
 * that never had a name is treated likewise, with its digits for a name. */
#ifndef OBJECT_VALUES_CHOICES_H
#define OBJECT_VALUES_CHOICES_H

#include "base/vector.h"
#include "catalog/shape.h"

typedef struct spare_choices {
    VECTOR(struct extended_choices *) sets;
    memory_arena arena;
} spare_choices;

/* `declared` with the names that have spare numbers in this document; itself if there are none. */
const choice_set *choices_in_doc(const sheaf_doc *doc, const choice_set *declared);

/* Of all sets together. It only grows. */
size_t spare_choice_count(const sheaf_doc *doc);

enum {
    SMALL_NUMBERS = 127
};

typedef struct used_numbers {
    bool small[SMALL_NUMBERS];
    uint64_t flags;
} used_numbers;

/* A number that fits the type, and neither is used nor has a name in the set. */
bool choice_find_spare(const choice_set *set, const field_type *type, const used_numbers *used, int64_t *number);

/* One value of an integer type, as a choice set counts it. */
int64_t choice_load(const field_type *type, const void *value);

/* False if the type cannot hold it. `value` may be NULL, only to ask. */
bool choice_store(const field_type *type, int64_t number, void *value);

/* Converts one value between two fields of which at least one is a choice. False if it has no counterpart, or no spare
 * number is left for it. `to` may be NULL, only to ask; the spare number is then given all the same. */
bool choice_convert(sheaf_doc *doc, const sheaf_field *from_field, const void *from, const sheaf_field *to_field,
                    void *to);

/* A value's name, or those of its flags with spaces between. What has no name is given in digits. */
void choice_spell(const choice_set *set, int64_t number, buffer *out);

/* The reverse, for names now or earlier. False if a word is no name, nor digits where those are taken. */
bool choice_of_names(const choice_set *set, const char *names, bool takes_digits, int64_t *number);

/* Whether a conversion has failed for lack of memory since the last call. */
bool choices_lacked_memory(sheaf_doc *doc);

#endif
