#include "tests/history/rack/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Rack, .version = "1.0.0", .vendor = "example.org");

SHEAF_CLASS(Part);
SHEAF_FIELD(Part, gain);
SHEAF_FIELD(Part, name);
SHEAF_REF(Part, next, void);
SHEAF_REF(Part, seen, void, .weak = true);
SHEAF_REFS(Part, children, void);

enum {
    MOST_TALLIES = 64,
    ENOUGH_OBJECTS = 24
};

static sheaf_error *error;

static struct {
    const char *name;
    unsigned long count;
} tallies[MOST_TALLIES];

static size_t tally_index(const char *name)
{
    size_t index = 0;
    while (tallies[index].name && strcmp(tallies[index].name, name) != 0)
        index++;
    assert_true(index < MOST_TALLIES - 1);
    return index;
}

void tally(const char *name)
{
    size_t index = tally_index(name);
    tallies[index].name = name;
    tallies[index].count++;
}

unsigned long tally_of(const char *name)
{
    return tallies[tally_index(name)].count;
}

void tally_print(void)
{
    for (size_t i = 0; tallies[i].name; i++)
        printf("%8lu %s\n", tallies[i].count, tallies[i].name);
}

unsigned below(uint64_t *seed, size_t limit)
{
    return (unsigned)(next_random(seed) % limit);
}

/* ---- Choosing ---- */

static void *any_object(doc_editor *editor)
{
    return editor->reached.items[below(editor->seed, editor->reached.count)];
}

static bool is_named(const void *object, const char *class_name)
{
    return strcmp(sheaf_shape_name(sheaf_shape_of(object)), class_name) == 0;
}

/* The first from a random place on that `is_wanted`, or NULL. */
static void *find_object(doc_editor *editor, bool (*is_wanted)(void *object, const void *key), const void *key)
{
    const object_list *reached = &editor->reached;
    for (size_t i = 0, first = below(editor->seed, reached->count); i < reached->count; i++)
        if (is_wanted(reached->items[(first + i) % reached->count], key))
            return reached->items[(first + i) % reached->count];
    return NULL;
}

static bool is_of_class(void *object, const void *class_name)
{
    return sheaf_cast_for(SHEAF_THIS_MODULE, object, class_name) != NULL;
}

static bool is_editable(void *object, const void *like)
{
    return SHEAF_AS(object, Editable) && (!like || sheaf_class_of(object) == sheaf_class_of(like));
}

static Part *any_part(doc_editor *editor)
{
    Part *part = find_object(editor, is_of_class, "Part");
    assert_ok(part);
    return part;
}

static void hold(doc_editor *editor, void *object)
{
    Part *holder = any_part(editor);
    assert_true(SHEAF_INSERT(editor->doc, holder->children, below(editor->seed, holder->children.count + 1), object));
}

static void *new_object(doc_editor *editor, const char *class_name)
{
    void *object = sheaf_new(editor->doc, class_name, NULL);
    const Editable *editable = object ? SHEAF_AS(object, Editable) : NULL;
    for (int i = 0; editable && i < 6; i++)
        editable->edit(object, object, sheaf_doc_root(editor->doc), next_random(editor->seed));
    return object;
}

static void *any_new_object(doc_editor *editor)
{
    static const char *const names[] = {"Part", "Synth", "Lane", "Memo", "Curve", "sheaf_dictionary"};
    void *object = new_object(editor, names[below(editor->seed, sizeof names / sizeof *names)]);
    return object ? object : new_object(editor, "Part");
}

void *add_object(doc_editor *editor, const char *class_name)
{
    void *object = new_object(editor, class_name);
    if (object)
        assert_true(SHEAF_APPEND(editor->doc, ((Part *)sheaf_doc_root(editor->doc))->children, object));
    return object;
}

/* ---- The edits. Each gives whether it found something to do. ---- */

static bool edit_in_module(doc_editor *editor, void *target, void *edited[2])
{
    edited[0] = find_object(editor, is_editable, NULL);
    if (!edited[0])
        return false;
    edited[1] = find_object(editor, is_editable, edited[0]);
    SHEAF_AS(edited[0], Editable)->edit(edited[0], edited[1], target, next_random(editor->seed));
    return true;
}

static bool write_in_module(doc_editor *editor)
{
    return edit_in_module(editor, any_object(editor), (void *[2]){0});
}

static int by_id(const void *a, const void *b)
{
    uint64_t first = sheaf_id(*(void *const *)a), second = sheaf_id(*(void *const *)b);
    return (first < second) - (first > second);
}

static bool write_in_host(doc_editor *editor)
{
    Part *part = any_part(editor), *other = any_part(editor);
    void *target = any_object(editor);
    uint64_t dice = next_random(editor->seed);
    unsigned way = roll(&dice, 6);
    if (way == 0)
        part->gain = (int)roll(&dice, 100);
    else if (way == 1)
        part->name = roll(&dice, 2) ? sheaf_strdup(editor->doc, "copied") : "literal";
    else if (way == 2)
        part->next = roll(&dice, 3) ? target : NULL;
    else if (way == 3)
        part->seen = roll(&dice, 3) ? target : any_new_object(editor);
    else if (part != editor->reached.items[0])
        EDIT_LIST(editor->doc, part->children, other->children, &dice, target, by_id);
    else if (part->children.count > 0)
        qsort(part->children.items, part->children.count, sizeof(void *), by_id);
    return true;
}

static sheaf_value value_for(doc_editor *editor, const sheaf_field *field)
{
    size_t choices = sheaf_field_choice_count(field);
    if (choices > 0)
        return sheaf_string(sheaf_field_choice(field, below(editor->seed, choices))->name);
    if (sheaf_field_type(field) == SHEAF_TYPE_REF)
        return sheaf_ref(any_object(editor));
    if (sheaf_field_type(field) == SHEAF_TYPE_STRING)
        return sheaf_string((const char *[]){"one", "two", "three", NULL}[below(editor->seed, 4)]);
    return sheaf_int(below(editor->seed, 100));
}

/* More often one that is carried, or that has structs. */
static const sheaf_field *any_field(doc_editor *editor, const sheaf_shape *shape)
{
    for (int tries = 1;; tries++) {
        const sheaf_field *field = sheaf_shape_field(shape, below(editor->seed, sheaf_shape_field_count(shape)));
        if (tries == 4 || sheaf_field_is_carried(field) || sheaf_field_items(field))
            return field;
    }
}

/* Sheaf refuses a reference of the wrong class, and a carried member of a list that is out of step. */
static bool set_in_struct(doc_editor *editor, void *object, const sheaf_shape *shape, const char *prefix)
{
    const sheaf_field *field = any_field(editor, shape);
    char path[PATH_SIZE];
    size_t length = (size_t)snprintf(path, sizeof path, "%s%s", prefix, sheaf_field_name(field)), count = 0;
    const sheaf_shape *items = sheaf_field_items(field);
    if (sheaf_field_form(field) != SHEAF_FORM_SINGLE) {
        assert_ok(sheaf_get_count(object, path, &count, &error));
        if (sheaf_field_form(field) == SHEAF_FORM_LIST && (count == 0 || below(editor->seed, 4) == 0))
            return object != editor->reached.items[0] &&
                   sheaf_set_count(object, path, below(editor->seed, MOST_ITEMS), NULL);
        snprintf(path + length, sizeof path - length, items ? "[%u]." : "[%u]", below(editor->seed, count));
    }
    if (items)
        return set_in_struct(editor, object, items, path);
    if (!sheaf_set(object, path, value_for(editor, field), NULL))
        return false;
    if (sheaf_is_placeholder(object))
        tally("  of a placeholder");
    else if (sheaf_field_is_carried(field))
        tally(prefix[0] ? "  of a carried member" : "  of a carried field");
    return true;
}

static bool set_by_path(doc_editor *editor)
{
    void *object = any_object(editor);
    if (is_named(object, "Part"))
        object = any_object(editor);
    return !is_named(object, "sheaf_dictionary") && set_in_struct(editor, object, sheaf_shape_of(object), "");
}

static bool create(doc_editor *editor)
{
    hold(editor, any_new_object(editor));
    return true;
}

static bool detach(doc_editor *editor)
{
    void *object = any_object(editor);
    if (object == editor->reached.items[0])
        return false;
    editor->shelf[below(editor->seed, SHELF_SIZE)] = sheaf_id(object);
    assert_ok(sheaf_detach(editor->doc, &object, 1, &error));
    return true;
}

static bool bring_back(doc_editor *editor)
{
    void *object = sheaf_doc_find(editor->doc, editor->shelf[below(editor->seed, SHELF_SIZE)]);
    if (object)
        hold(editor, object);
    return object != NULL;
}

static bool change_root(doc_editor *editor)
{
    Part *root = any_part(editor);
    if (below(editor->seed, 2))
        root = new_object(editor, "Part");
    root->next = sheaf_doc_root(editor->doc);
    sheaf_doc_set_root(editor->doc, root);
    return true;
}

static bool edit_dictionary(doc_editor *editor)
{
    sheaf_dictionary *dictionary = find_object(editor, is_of_class, "sheaf_dictionary");
    const char key[] = {(char)('a' + below(editor->seed, 4)), '\0'};
    if (dictionary && (below(editor->seed, 2) || !sheaf_dictionary_remove(dictionary, key)))
        assert_ok(sheaf_dictionary_set(dictionary, key, any_object(editor), &error));
    return dictionary != NULL;
}

static bool attach(doc_editor *editor)
{
    char bytes[16];
    int size = snprintf(bytes, sizeof bytes, "take %u", below(editor->seed, 20));
    Part *holder = any_part(editor);
    assert_ok(holder->next = sheaf_attach_memory(editor->doc, "take", bytes, (size_t)size, &error));
    return true;
}

static bool hold_copies(doc_editor *editor, sheaf_copies *copies)
{
    assert_ok(copies);
    hold(editor, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    return true;
}

static bool duplicate(doc_editor *editor)
{
    sheaf_selection selection = {(void *[]){any_object(editor)}, 1, .outside = SHEAF_OUTSIDE_KEEP};
    return hold_copies(editor, sheaf_copy(editor->doc, &selection, &error));
}

static bool copy_from_other_doc(doc_editor *editor)
{
    object_list reached;
    list_reached(editor->other_doc, &reached);
    sheaf_selection selection = {&reached.items[below(editor->seed, reached.count)], 1, .outside = SHEAF_OUTSIDE_CLEAR};
    return hold_copies(editor, sheaf_copy(editor->doc, &selection, &error));
}

/* So what is pasted may be from another release. */
static bool paste_and_copy(doc_editor *editor)
{
    clipboard *clip = editor->clip;
    bool has_pasted = clip->bytes && hold_copies(editor, sheaf_paste(editor->doc, clip->bytes, clip->size, &error));
    sheaf_free(clip->bytes);
    sheaf_selection selection = {(void *[]){any_object(editor)}, 1, .outside = SHEAF_OUTSIDE_CLEAR};
    assert_ok(clip->bytes = sheaf_copy_to_memory(&selection, &clip->size, &error));
    return has_pasted;
}

static bool restore_and_capture(doc_editor *editor)
{
    sheaf_state *earlier = editor->state;
    void *objects[] = {any_object(editor), any_object(editor), any_object(editor)};
    assert_ok(editor->state = sheaf_state_capture(editor->doc, objects, 3, &error));
    if (!earlier)
        return false;
    assert_ok(sheaf_state_restore(earlier, &error));
    sheaf_state_free(earlier);
    return true;
}

static const struct edit_kind {
    const char *name;
    bool (*edit)(doc_editor *editor);
    unsigned weight;
    bool adds;
} kinds[] = {
    {"a module's writes, macros, sorts and assignments", write_in_module, .weight = 14},
    {"the host's", write_in_host, .weight = 5},
    {"sheaf_set and sheaf_set_count", set_by_path, .weight = 12},
    {"new objects", create, 4, .adds = true},
    {"detaches", detach, .weight = 1},
    {"objects brought back", bring_back, 1, .adds = true},
    {"root changes", change_root, 1, .adds = true},
    {"dictionary edits", edit_dictionary, .weight = 2},
    {"attachments", attach, .weight = 1},
    {"copies", duplicate, 1, .adds = true},
    {"copies from the other document", copy_from_other_doc, 1, .adds = true},
    {"pastes", paste_and_copy, 2, .adds = true},
    {"states restored", restore_and_capture, .weight = 1},
};

static const struct edit_kind *any_kind(uint64_t *seed)
{
    unsigned total = 0;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        total += kinds[i].weight;
    const struct edit_kind *kind = kinds;
    for (unsigned left = below(seed, total); left >= kind->weight; kind++)
        left -= kind->weight;
    return kind;
}

void edit_randomly(doc_editor *editor)
{
    list_reached(editor->doc, &editor->reached);
    for (;;) {
        const struct edit_kind *kind = any_kind(editor->seed);
        if ((!kind->adds || editor->reached.count < ENOUGH_OBJECTS) && kind->edit(editor)) {
            tally(kind->name);
            return;
        }
    }
}

void edit_two_objects(doc_editor *editor, void *edited[2])
{
    list_reached(editor->doc, &editor->reached);
    void *target = below(editor->seed, 4) ? any_object(editor) : any_new_object(editor);
    if (below(editor->seed, 4) && edit_in_module(editor, target, edited))
        return;
    Part *part = edited[0] = edited[1] = any_part(editor);
    part->gain++;
    if (part != editor->reached.items[0])
        part->next = target;
}
