/* Random edits, made to a real object and to its model. */
#ifndef TESTS_LAW_EDITS_H
#define TESTS_LAW_EDITS_H

#include "tests/law/oracle/oracle.h"

typedef struct field_edit {
    test_journey *journey;
    const field_copy *copy;
    field_value value; /* the model's, which the edit changes too */
    bool is_direct;    /* in the struct, and not through Sheaf's calls */
} field_edit;

/* Edits each field of each object with that chance in a hundred, and lists of structs twice as often. */
void edit_document(test_journey *journey, int percent);

/* Changes a list of structs in one way, and says how. */
const char *edit_items(field_edit *edit);

Token *token_new(test_journey *journey, int mark);

#endif
