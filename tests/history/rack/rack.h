/* What the program of the random test shares with its two modules. Each is built with a RELEASE from 1 up. */
#ifndef TESTS_HISTORY_RACK_H
#define TESTS_HISTORY_RACK_H

#include <sheaf/sheaf.h>

#ifndef RELEASE
#define RELEASE 3
#endif
#define QUOTED_(text) #text
#define QUOTED(text) QUOTED_(text)

enum {
    MOST_ITEMS = 8
};

typedef struct Part {
    int gain;
    unsigned meter; /* undeclared, and between declared members; another thread writes it */
    const char *name;
    void *next, *seen;
    SHEAF_ARRAY(void *) children;
} Part;

/* One edit in plain C. `peer` is of the same class, and may be the object itself. `dice` decides all else. */
typedef struct Editable {
    void (*edit)(void *self, void *peer, void *target, uint64_t dice);
} Editable;

SHEAF_SHARED(Part, .from = "example.org/Rack", .layout = 1);
SHEAF_SHARED(Editable, .from = "example.org/Rack", .layout = 1);

static inline unsigned roll(uint64_t *dice, size_t sides)
{
    unsigned result = (unsigned)(*dice % sides);
    *dice /= sides;
    return result;
}

/* Edits a list with the macros, with qsort, or by assigning items, also from the list `other`. */
#define EDIT_LIST(doc, list, other, dice, item, compare)                      \
    do {                                                                      \
        size_t place = (list).count > 0 ? roll(dice, (list).count) : 0;       \
        unsigned how = (list).count > 0 ? roll(dice, 7) : 0;                  \
        if (how < 2 && (list).count < MOST_ITEMS)                             \
            SHEAF_INSERT(doc, list, place + how, item);                       \
        else if (how < 3)                                                     \
            SHEAF_REMOVE(doc, list, place);                                   \
        else if (how == 3)                                                    \
            SHEAF_RESIZE(doc, list, roll(dice, MOST_ITEMS));                  \
        else if (how == 4)                                                    \
            qsort((list).items, (list).count, sizeof *(list).items, compare); \
        else if (how == 5 && (other).count > 0)                               \
            (list).items[place] = (other).items[roll(dice, (other).count)];   \
        else                                                                  \
            (list).items[place] = item;                                       \
    } while (0)

#endif
