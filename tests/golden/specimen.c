#include "tests/golden/specimen.h"

#include <string.h>

SHEAF_MODULE(Specimens, .version = "1.2.3", .vendor = "example.org", .url = "https://example.org/?a=1&b=<2>");

SHEAF_CLASS(Thing);
SHEAF_FIELD(Thing, name, .was = "title caption");

#define DECLARE(member, ...)          \
    SHEAF_FIELD(Row, member);         \
    SHEAF_FIELD(Row, member##_fixed); \
    SHEAF_LIST(Row, member##_list);

SHEAF_CLASS(Row, .super = "Thing");
SPECIMEN_NUMBERS(DECLARE)
SHEAF_LIST(Row, words);

SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);

SHEAF_STRUCT(Stroke);
SHEAF_FIELD(Stroke, label);
SHEAF_VALUE(Stroke, start, Point);
SHEAF_VALUES(Stroke, points, Point);
SHEAF_REF(Stroke, about, Thing);
SHEAF_REF(Stroke, near, Thing, .weak = true);

SHEAF_CLASS(Bead);
SHEAF_FIELD(Bead, size);

SHEAF_CLASS(Blank);

SHEAF_CLASS(Box, .super = "Thing", .abstract = true);
SHEAF_REFS(Box, things, Thing);

SHEAF_CLASS(Cabinet, .super = "Box", .version = 3, .was = "Cupboard");
SHEAF_FIELD(Cabinet, name);
SHEAF_VALUE(Cabinet, corner, Point);
SHEAF_VALUES(Cabinet, strokes, Stroke);
SHEAF_REF(Cabinet, itself, Cabinet);
SHEAF_REF(Cabinet, blank, void);
SHEAF_REF(Cabinet, favourite, Thing, .weak = true);
SHEAF_REF(Cabinet, forgotten, Thing, .weak = true);
SHEAF_REFS(Cabinet, recent, Thing, .weak = true);
SHEAF_REF(Cabinet, beads, sheaf_array);
SHEAF_REF(Cabinet, index, sheaf_dictionary);
SHEAF_REF(Cabinet, picture, sheaf_attachment);

const char *const specimen_texts[SPECIMEN_ROWS] = {NULL,
                                                   "",
                                                   "<a b=\"c\">&amp; ]]> 'd' \\x41",
                                                   " two\r\nlines\n\t",
                                                   "\x01\x7F\xFF\xC0\x80 \xEF\xBF\xBE",
                                                   "na\xC3\xAFve \xE6\x9D\x9F \xF0\x9F\x8C\xBE",
                                                   "null"};

/* Here and below, a failure to allocate is left to the document, which remembers it. */
#define FILL(member, Type, Bits, ...)                                               \
    memcpy(row->member##_fixed, (Bits[]){__VA_ARGS__}, sizeof row->member##_fixed); \
    memcpy(&row->member, &row->member##_fixed[index], sizeof(Type));                \
    if (index > 0 && SHEAF_RESIZE(doc, row->member##_list, index))                  \
        memcpy(row->member##_list.items, row->member##_fixed, index * sizeof(Type));

static bool add_row(sheaf_doc *doc, Box *box, size_t index, sheaf_error **error)
{
    Row *row = sheaf_new(doc, "Row", error);
    if (!row)
        return false;
    row->thing.name = specimen_texts[index];
    SPECIMEN_NUMBERS(FILL)
    for (size_t i = 0; i < index; i++)
        SHEAF_APPEND(doc, row->words, specimen_texts[i]);
    return SHEAF_APPEND(doc, box->things, &row->thing);
}

static bool add_beads(sheaf_doc *doc, sheaf_array *beads, size_t count, sheaf_error **error)
{
    for (size_t i = 0; i < count; i++) {
        Bead *bead = sheaf_new(doc, "Bead", error);
        if (!bead)
            return false;
        bead->size = i % 7;
        SHEAF_APPEND(doc, beads->objects, bead);
    }
    return true;
}

/* Nothing but weak references lead to `unsaved`. */
static void link_up(sheaf_doc *doc, Cabinet *root, Thing *unsaved)
{
    Thing *first = root->box.things.items[0], *second = root->box.things.items[1];
    root->box.thing.name = "inherited";
    root->name = "own";
    root->corner = (Point){1.5F, -2.25F};
    root->itself = root;
    root->favourite = second;
    root->forgotten = unsaved;
    SHEAF_APPEND(doc, root->box.things, NULL);
    SHEAF_APPEND(doc, root->box.things, first);
    SHEAF_APPEND(doc, root->recent, unsaved);
    SHEAF_APPEND(doc, root->recent, &root->box.thing);
    Stroke stroke = {"curve", {3, 4}, .about = first, .near = second};
    SHEAF_APPEND(doc, stroke.points, (Point){5, 6});
    SHEAF_APPEND(doc, stroke.points, (Point){7, 8});
    SHEAF_APPEND(doc, root->strokes, stroke);
    SHEAF_APPEND(doc, root->strokes, (Stroke){.near = unsaved});
}

static bool fill(sheaf_doc *doc, size_t rows, size_t beads, sheaf_error **error)
{
    Cabinet *root = sheaf_new(doc, "Cabinet", error);
    Thing *unsaved = sheaf_new(doc, "Thing", error);
    bool ok = root && unsaved;
    for (size_t i = 0; ok && i < rows; i++)
        ok = add_row(doc, &root->box, i, error);
    ok = ok &&
         (root->picture =
              sheaf_attach_memory(doc, SPECIMEN_PICTURE_NAME, SPECIMEN_PICTURE, sizeof SPECIMEN_PICTURE, error)) &&
         (root->index = sheaf_dictionary_new(doc, error)) && sheaf_dictionary_set(root->index, "root", root, error) &&
         sheaf_dictionary_set(root->index, "", root->picture, error) && (root->beads = sheaf_array_new(doc, error)) &&
         add_beads(doc, root->beads, beads, error) &&
         (root->blank = sheaf_new_with_id(doc, "Blank", SPECIMEN_BLANK_ID, error));
    if (ok) {
        link_up(doc, root, unsaved);
        sheaf_doc_set_root(doc, root);
    }
    return ok;
}

sheaf_doc *specimen_new(sheaf_runtime *runtime, size_t rows, size_t beads, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, error);
    if (doc && fill(doc, rows, beads, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}
