/* A field's value in the newest release's terms, whatever release holds it. */
#ifndef TESTS_LAW_VALUE_H
#define TESTS_LAW_VALUE_H

#include "tests/law/history/history.h"

enum {
    CELLS = SIDE * SIDE,
    MOST_ITEMS = CELLS / MEMBERS,
    ANCHORS = 3 /* the tokens that the root holds, marked from 1. Any other has only one reference to it. */
};

/* What is known of a member of an item. */
typedef enum cell_state {
    CELL_STORED,
    CELL_UNSET,  /* nobody set it, so it has some release's initial value */
    CELL_SHARED, /* its item was appended directly: it is what all the others carry, or else unset */
    CELL_AT_RISK /* it was carried through a direct edit: it is as stored, or else unset and in a kept list */
} cell_state;

/* A cell is a number, the number in a text, a choice, a set of flags or a token's mark. A matrix's row begins at a
 * multiple of SIDE, and an item at a multiple of MEMBERS. Cells that are not in use are 0. */
typedef struct field_value {
    double cells[CELLS];
    unsigned char states[CELLS];
    int least, most; /* its length as a list, which C arrays on the way may have padded with zeros */
} field_value;

/* A field as one class of one object declares it. */
typedef struct field_copy {
    const module_history *history;
    void *object;
    int field, release;
    field_kind kind;
    const field_spec *spec;
    short_text path; /* "Class::field" */
} field_copy;

/* What the migrations after `release` make of a number. */
double in_newest_terms(const module_history *history, int field, int release, double number);

field_value value_default(const field_copy *copy);

/* A plain number whose choice has been removed is kept without a name. That is the choice numbered CHOICES higher.
 * These give the value as the release makes it of plain numbers, and as plain numbers have it again. */
field_value value_with_nameless(const field_copy *copy, field_value value);
field_value value_without_nameless(field_kind kind, field_value value);

/* Reads through Sheaf's calls. A cell that makes no sense is NONE. */
field_value value_read(const field_copy *copy);

/* Whether what was read agrees with `expected`, as far as the release can see. It may have got an unset member from
 * any release that has a bit in `releases`. */
bool value_agrees(const field_copy *copy, const field_value *read, const field_value *expected, unsigned releases);

/* Whether the release's declaration has room for the value. */
bool value_fits(const module_history *history, int field, int release, const field_value *value);
bool number_fits(const field_spec *spec, double number);

bool value_equal(const field_value *a, const field_value *b);

short_text value_describe(const field_value *value);

/* ---- Where things are ---- */

/* The cell of an array's or a list's item, which are counted through all rows. */
int cell_at(const field_spec *spec, int index);

const sheaf_field *copy_field(const field_copy *copy);
void *copy_address(const field_copy *copy);

#endif
