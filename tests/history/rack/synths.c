/* Release 2 adds fields, members and a choice, renames a field and removes one. 3 renames a member, drops a field and
 * reorders the choices. 4 changes a field's type, and 5 migrates instead. */
#include "tests/history/rack/rack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Synths, .version = QUOTED(RELEASE) ".0.0", .vendor = "example.org");

#ifdef REBUILT
const char synths_build[] = "another";
#endif

/* ---- A subclass with a choice and tagged items ---- */

#if RELEASE == 1
typedef enum Wave {
    SINE,
    SAW,
    WAVES
} Wave;
SHEAF_ENUM(Wave, SINE, SAW);
#elif RELEASE == 2
typedef enum Wave {
    SINE,
    SAW,
    NOISE,
    WAVES
} Wave;
SHEAF_ENUM(Wave, SINE, SAW, NOISE);
#else
typedef enum Wave {
    SINE,
    PULSE,
    NOISE,
    SAW,
    WAVES
} Wave;
SHEAF_ENUM(Wave, SINE, PULSE, NOISE, SAW);
#endif

typedef struct Band {
#if RELEASE >= 2
    int width;
    const char *label;
    void *source;
#endif
#if RELEASE >= 3
    float frequency;
#define HERTZ frequency
#else
    float hertz;
#define HERTZ hertz
#endif
    sheaf_tag tag;
} Band;
SHEAF_STRUCT(Band);
SHEAF_TAG(Band, tag);
#if RELEASE >= 2
SHEAF_FIELD(Band, width, .initial = 3);
SHEAF_FIELD(Band, label);
SHEAF_REF(Band, source, void);
#endif
#if RELEASE >= 3
SHEAF_FIELD(Band, frequency, .was = "hertz");
#else
SHEAF_FIELD(Band, hertz);
#endif

typedef struct Synth {
    Part part;
    Wave wave;
    SHEAF_ARRAY(Band) bands;
} Synth;

static int by_hertz(const void *a, const void *b)
{
    return (int)(((const Band *)a)->HERTZ - ((const Band *)b)->HERTZ);
}

static void edit_synth(void *self, void *peer, void *target, uint64_t dice)
{
    Synth *synth = self, *other = peer;
    sheaf_doc *doc = sheaf_doc_of(self);
    Band band = {.HERTZ = (float)roll(&dice, 100)};
#if RELEASE >= 2
    band.width = (int)roll(&dice, 100);
    band.label = roll(&dice, 2) ? sheaf_strdup(doc, "low") : NULL;
    band.source = roll(&dice, 2) ? target : NULL;
#else
    (void)target;
#endif
    unsigned way = roll(&dice, 8);
    if (way == 0)
        synth->wave = (Wave)roll(&dice, WAVES);
    else if (way == 1)
        synth->wave = other->wave;
    else if (way == 2 && synth->bands.count > 0)
        synth->bands.items[roll(&dice, synth->bands.count)].HERTZ = band.HERTZ;
    else
        EDIT_LIST(doc, synth->bands, other->bands, &dice, band, by_hertz);
}

SHEAF_CLASS(Synth, .super = "Part");
SHEAF_CHOICE(Synth, wave, Wave);
SHEAF_VALUES(Synth, bands, Band);
SHEAF_IMPLEMENTS(Synth, Editable, .edit = edit_synth);

/* ---- Fields that come and go, and lists within a list ---- */

typedef struct Row {
    const char *name;
    SHEAF_ARRAY(int) cells;
} Row;
SHEAF_STRUCT(Row);
SHEAF_FIELD(Row, name);
SHEAF_LIST(Row, cells);

typedef struct Lane {
#if RELEASE == 1
    const char *name;
#define TITLE name
    int spare;
#else
    int extra;
    const char *title;
#define TITLE title
#endif
#if RELEASE <= 2
    SHEAF_ARRAY(int) legacy;
#endif
#if RELEASE == 4
    int64_t level;
#else
    int level;
#endif
    float mix[2][2];
    SHEAF_ARRAY(int) notes;
    SHEAF_ARRAY(Row) rows;
    struct Lane *partner;
} Lane;

static int by_number(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void edit_rows(Lane *lane, uint64_t dice)
{
    sheaf_doc *doc = sheaf_doc_of(lane);
    if (lane->rows.count == 0 || roll(&dice, 4) == 0) {
        SHEAF_RESIZE(doc, lane->rows, roll(&dice, 4));
        return;
    }
    Row *row = &lane->rows.items[roll(&dice, lane->rows.count)], first = lane->rows.items[0];
    int cell = (int)roll(&dice, 100);
    if (roll(&dice, 3) > 0) {
        EDIT_LIST(doc, row->cells, lane->notes, &dice, cell, by_number);
        return;
    }
    lane->rows.items[0] = *row;
    *row = first;
}

static void edit_lane(void *self, void *peer, void *target, uint64_t dice)
{
    (void)target;
    Lane *lane = self, *other = peer, before = *lane;
    sheaf_doc *doc = sheaf_doc_of(self);
    int number = (int)roll(&dice, 100);
    switch (roll(&dice, 10)) {
    case 0:
        lane->TITLE = number % 2 ? other->TITLE : sheaf_strdup(doc, number % 4 ? "bass" : "lead");
        break;
    case 1:
        lane->level = number;
        lane->mix[number % 2][number / 50] = (float)number;
        break;
    case 2:
        lane->partner = number % 3 ? other : NULL;
        break;
    case 3:
        *lane = *other;
        *other = before;
        break;
    case 4:
#if RELEASE == 1
        lane->spare = number;
#else
        lane->extra = number;
#endif
#if RELEASE <= 2
        EDIT_LIST(doc, lane->legacy, other->legacy, &dice, number, by_number);
#endif
        break;
    case 5:
    case 6:
        EDIT_LIST(doc, lane->notes, other->notes, &dice, number, by_number);
        break;
    default:
        edit_rows(lane, dice);
    }
}

#if RELEASE == 5
static bool double_level(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old, (void)old_version, (void)error;
    ((Lane *)self)->level *= 2;
    return true;
}
SHEAF_CLASS(Lane, .dropped = "legacy", .version = 2, .migrate = double_level);
#elif RELEASE >= 3
SHEAF_CLASS(Lane, .dropped = "legacy");
#else
SHEAF_CLASS(Lane);
SHEAF_LIST(Lane, legacy);
#endif
#if RELEASE == 1
SHEAF_FIELD(Lane, name);
SHEAF_FIELD(Lane, spare);
#else
SHEAF_FIELD(Lane, title, .was = "name");
SHEAF_FIELD(Lane, extra, .initial = 7);
#endif
SHEAF_FIELD(Lane, level);
SHEAF_FIELD(Lane, mix);
SHEAF_LIST(Lane, notes);
SHEAF_VALUES(Lane, rows, Row);
SHEAF_REF(Lane, partner, Lane);
SHEAF_IMPLEMENTS(Lane, Editable, .edit = edit_lane);

/* ---- Private state, of which the fields are only a copy ---- */

typedef struct memo_state {
    char *text;
    uint8_t bytes[MOST_ITEMS];
    size_t size;
} memo_state;

typedef struct Memo {
    const char *text;
    SHEAF_ARRAY(uint8_t) bytes;
    memo_state state;
} Memo;

static void set_text(Memo *memo, const char *text)
{
    free(memo->state.text);
    memo->state.text = text ? strdup(text) : NULL;
}

static bool memo_did_open(void *self, sheaf_error **error)
{
    (void)error;
    Memo *memo = self;
    set_text(memo, memo->text);
    for (memo->state.size = 0; memo->state.size < memo->bytes.count; memo->state.size++)
        memo->state.bytes[memo->state.size] = memo->bytes.items[memo->state.size];
    return true;
}

static bool memo_will_save(void *self, sheaf_error **error)
{
    (void)error;
    Memo *memo = self;
    sheaf_doc *doc = sheaf_doc_of(self);
    memo->text = sheaf_strdup(doc, memo->state.text);
    memset(&memo->bytes, 0, sizeof memo->bytes);
    for (size_t i = 0; i < memo->state.size; i++)
        SHEAF_APPEND(doc, memo->bytes, memo->state.bytes[i]);
    return true;
}

static void memo_finalize(void *self)
{
    set_text(self, NULL);
}

static void edit_memo(void *self, void *peer, void *target, uint64_t dice)
{
    (void)peer, (void)target;
    Memo *memo = self;
    char text[16];
    snprintf(text, sizeof text, "memo %u", roll(&dice, 100));
    if (roll(&dice, 2))
        set_text(memo, text);
    memo->state.size = roll(&dice, MOST_ITEMS);
    memo->state.bytes[roll(&dice, MOST_ITEMS)] = (uint8_t)roll(&dice, 100);
}

SHEAF_CLASS(Memo, .did_open = memo_did_open, .will_save = memo_will_save, .finalize = memo_finalize);
SHEAF_FIELD(Memo, text);
SHEAF_LIST(Memo, bytes);
SHEAF_IMPLEMENTS(Memo, Editable, .edit = edit_memo);
