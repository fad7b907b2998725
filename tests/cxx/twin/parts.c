/* The module Parts, in C or in C++. */
#include "editing.h"
#include "part.h"

#include <stdio.h>
#include <string.h>

#define PLACE(list) (edit->index % (COUNT(list) + 1))
#define ANY(list) AT(list, edit->index % COUNT(list))
#define SWAP(T, list)                                          \
    do {                                                       \
        T kept = ANY(list);                                    \
        ANY(list) = AT(list, edit->other_index % COUNT(list)); \
        AT(list, edit->other_index % COUNT(list)) = kept;      \
    } while (0)

/* Mostly an insertion. */
#define SPLICE(list, item)                                 \
    do {                                                   \
        if (edit->other_index % 3 > 0 || COUNT(list) == 0) \
            INSERT(list, PLACE(list), item);               \
        else                                               \
            REMOVE(list, edit->index % COUNT(list));       \
    } while (0)

static void edit_bands(Part *self, const random_edit *edit)
{
    FRESH(Band, band);
    ASSIGN(band.label, edit->text);
#if RELEASE == 2
    ASSIGN(band.note, edit->text);
#endif
    band.source = edit->target;
    if (COUNT(self->bands) == 0 || edit->number % 3 == 0)
        SPLICE(self->bands, band);
    else if (edit->number % 3 == 1)
        SWAP(Band, self->bands);
    else
        SPLICE(ANY(self->bands).curve, (float)edit->number);
}

/* Only Sheaf's own calls keep the carried members of these, so their number changes only by sheaf_set_count. */
static void edit_points(Part *self, const random_edit *edit)
{
    if (COUNT(self->points) == 0)
        return;
    if (edit->number % 2)
        SWAP(Point, self->points);
    else
        ANY(self->points).x = edit->number;
}

static void edit_part(void *object, const random_edit *edit)
{
    Part *self = (Part *)object;
    FRESH(String, word);
    ASSIGN(word, edit->text);
    switch (edit->kind % 13) {
    case 0:
        self->name = word;
        break;
    case 1:
        SPLICE(self->numbers, edit->number);
        break;
    case 2:
        SPLICE(self->words, word);
        break;
    case 3:
        SPLICE(self->waves, (Wave)(edit->number % 2));
        break;
    case 4:
        SPLICE(self->children, edit->target);
        break;
    case 5:
        SPLICE(self->inputs, edit->target);
        break;
    case 6:
        SPLICE(self->watched, edit->target);
        break;
    case 7:
        edit_points(self, edit);
        break;
    case 8:
        self->main.caption = word;
        SPLICE(self->main.users, edit->target);
        break;
    case 9:
        self->spares[edit->index % 2].caption = word;
        SPLICE(self->spares[edit->index % 2].users, edit->target);
        break;
    case 10:
        self->range[edit->index % 2] = (float)edit->number;
        self->partner = edit->target;
        break;
    default:
        edit_bands(self, edit);
    }
}

#define SAY(...) snprintf(out + strlen(out), size - strlen(out), __VA_ARGS__)
#define SAY_EACH(list, pattern, reading)     \
    for (size_t i = 0; i < COUNT(list); i++) \
    SAY(#list " " pattern "\n", reading(AT(list, i)))
#define ID(object) (unsigned long long)sheaf_id(object)

static void describe(const void *object, char *out, size_t size)
{
    const Part *self = (const Part *)object;
    snprintf(out, size, "%s %d %llu %g\n", TEXT(self->name), self->level, ID(self->partner), self->range[1]);
    SAY_EACH(self->numbers, "%d", (int));
    SAY_EACH(self->words, "%s", TEXT);
    SAY_EACH(self->waves, "%d", (int));
    SAY_EACH(self->children, "%llu", ID);
    SAY_EACH(self->inputs, "%llu", ID);
    SAY_EACH(self->watched, "%llu", ID);
    SAY_EACH(self->main.users, "%llu", ID);
    SAY_EACH(self->spares[1].users, "%llu", ID);
    SAY("%s %s\n", TEXT(self->main.caption), TEXT(self->spares[1].caption));
    for (size_t k = 0; k < COUNT(self->points); k++)
        SAY("point %g %d\n", AT(self->points, k).x, AT(self->points, k).y);
    for (size_t k = 0; k < COUNT(self->bands); k++) {
        SAY("band %s %llu\n", TEXT(AT(self->bands, k).label), ID(AT(self->bands, k).source));
        SAY_EACH(AT(self->bands, k).curve, "%g", (double));
    }
}

/* C gets the empty strings that a std::string starts with. */
static bool init(void *object, sheaf_error **error)
{
    (void)error;
    Part *self = (Part *)object;
    ASSIGN(self->main.caption, "");
    ASSIGN(self->spares[0].caption, "");
    ASSIGN(self->spares[1].caption, "");
    INSERT(self->numbers, 0, 7);
    return true;
}

#if RELEASE == 2
/* It changes its own members by what they and the old object have, and those of another object. */
static bool migrate(void *object, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old_version;
    Part *self = (Part *)object;
    const char *name;
    if (!sheaf_get_string(old, "name", &name, error))
        return false;
    FRESH(String, word);
    ASSIGN(word, name);
    INSERT(self->words, 0, word);
    self->level = (int)COUNT(self->bands);
    if (self->partner && self->partner != self && !sheaf_is_placeholder(self->partner))
        INSERT(self->partner->waves, COUNT(self->partner->waves), SAW);
    return true;
}
#endif

#if RELEASE == 1
SHEAF_MODULE(Parts, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part, .init = init);
#elif defined(MIGRATES)
SHEAF_MODULE(Parts, .version = "1.2.0", .vendor = "example.org");
SHEAF_CLASS(Part, .version = 2, .init = init, .migrate = migrate);
#else
SHEAF_MODULE(Parts, .version = "1.1.0", .vendor = "example.org");
SHEAF_CLASS(Part, .init = init, .migrate = migrate);
#endif

SHEAF_ENUM(Wave, SINE, SAW);

SHEAF_STRUCT(Band);
SHEAF_TAG(Band, tag);
SHEAF_FIELD(Band, label, .initial_text = "band");
SHEAF_LIST(Band, curve);
SHEAF_REF(Band, source, Part);

SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y, .initial = 3);

#if RELEASE == 2
SHEAF_FIELD(Band, note, .initial_text = "none");
SHEAF_FIELD(Point, z, .initial = 9);
#endif

SHEAF_STRUCT(Slot);
SHEAF_FIELD(Slot, caption);
SHEAF_REFS(Slot, users, Part);

SHEAF_FIELD(Part, name, .initial_text = "part");
SHEAF_LIST(Part, numbers);
SHEAF_LIST(Part, words);
SHEAF_CHOICES(Part, waves, Wave);
SHEAF_REFS(Part, children, Part, .owns = true);
SHEAF_REFS(Part, inputs, Part, .positional = true);
SHEAF_REFS(Part, watched, Part, .weak = true);
SHEAF_VALUES(Part, bands, Band);
SHEAF_VALUES(Part, points, Point);
SHEAF_VALUE(Part, main, Slot);
SHEAF_VALUE(Part, spares, Slot);
SHEAF_FIELD(Part, range);
SHEAF_REF(Part, partner, Part);
SHEAF_FIELD(Part, level);
SHEAF_IMPLEMENTS(Part, Editing, .edit = edit_part, .describe = describe);
