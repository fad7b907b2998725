/* The authors of the modules, who make each release from the one before. They declare all that the manual asks for,
 * and never reuse a name. */
#ifndef TESTS_LAW_AUTHOR_H
#define TESTS_LAW_AUTHOR_H

#include "tests/law/history/history.h"

typedef struct module_author {
    module_history *history;
    uint64_t seed;
    int release;
    release_spec *next; /* the release in the making */
    bool has_left_an_ancestry[CLASSES];
    int plot_field; /* see advance_plot */
    bool plot_is_over;
} module_author;

void history_invent(module_history *history, uint64_t seed);

/* A new field of the class, or NONE if the history has no room for one. */
int author_add_field(module_author *author, int cls, field_kind kind);

/* Each makes a change of that kind to a class or a declared field. False, with nothing changed, if it does not apply.
 */
bool change_class(module_author *author, tally_kind kind, int cls);
bool insert_ancestor(module_author *author, int cls, int inserted);
bool change_place(module_author *author, tally_kind kind, int field);
bool change_type(module_author *author, tally_kind kind, int field);

/* Whether every migration's result fits the type. */
bool is_roomy(sheaf_type type);

#endif
