/* Random places of a document are spoiled. A rescue must then give every other value, and name each of those places.
 * The model is a tree of plain values beside the document. SHEAF_TEST_SEEDS="FIRST COUNT" chooses other seeds. */
#include "catalog/shape.h" /* for the offsets of carried fields, which only a stray write would hit */
#include "tests/object/workshop.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    OBJECTS = 8, /* the last is a dictionary */
    MOST_CELLS = 20000,
    ONE_SPOILED_IN = 12
};

/* A value, a list or a struct. */
typedef struct model_cell {
    const char *name; /* of a field; NULL for an item */
    sheaf_type type;
    bool has_items, is_list;
    int64_t number; /* also makes the string, or chooses the target; 0 for NULL */
    struct model_cell *children;
    size_t count;
} model_cell;

typedef struct raw_list {
    char *items;
    size_t count, capacity;
} raw_list;

typedef struct spoiled_place {
    void *address;
    size_t size;
    raw_list bytes;
    const char *words; /* with which its line begins */
    bool is_list;
} spoiled_place;

static uint64_t seed;
static model_cell cells[MOST_CELLS], objects[OBJECTS];
static spoiled_place spoiled[MOST_CELLS];
static size_t cell_count, spoiled_count;
static struct {
    void *collected_object, *foreign_object, *collected_array;
    char *locked_page; /* the page before it is full of letters */
} bad;

/* Release 1 lacks two fields and has a narrower one, so it carries those, and saves in the terms of release 2. Every
 * member of a struct takes a multiple of 8 bytes. */
static void install_nodes(int release)
{
    install_release("Nodes", format("%d.0.0", release), format(SOURCE(
        typedef struct Node Node;
        typedef struct Dot { int64_t x; const char *label; Node *anchor; SHEAF_ARRAY(int16_t) marks; } Dot;
        SHEAF_STRUCT(Dot); SHEAF_FIELD(Dot, x); SHEAF_FIELD(Dot, label); SHEAF_REF(Dot, anchor, Node);
        SHEAF_LIST(Dot, marks);
        typedef struct Row { SHEAF_ARRAY(Dot) dots; Dot ends[2]; } Row;
        SHEAF_STRUCT(Row); SHEAF_VALUES(Row, dots, Dot); SHEAF_VALUES(Row, ends, Dot);
        struct Node {
            %s size; const char *name, *note; Node *next, *watched; SHEAF_ARRAY(int32_t) steps, more;
            SHEAF_ARRAY(const char *) words; SHEAF_ARRAY(Node *) links; SHEAF_ARRAY(Row) rows;
        };
        SHEAF_CLASS(Node); SHEAF_FIELD(Node, size); SHEAF_FIELD(Node, name); SHEAF_REF(Node, next, Node);
        SHEAF_REF(Node, watched, Node, .weak = true); SHEAF_LIST(Node, steps); SHEAF_LIST(Node, words);
        SHEAF_REFS(Node, links, Node); SHEAF_VALUES(Node, rows, Row); %s
        typedef struct Leaf { Node *next; const char *name; SHEAF_ARRAY(int16_t) marks; SHEAF_ARRAY(Node *) links; } Leaf;
        static bool agree(void *self, sheaf_error **error) { return self || error; }
        SHEAF_CLASS(Leaf, .will_save = agree); SHEAF_REF(Leaf, next, Node); SHEAF_FIELD(Leaf, name);
        SHEAF_LIST(Leaf, marks); SHEAF_REFS(Leaf, links, Node);),
        release == 2 ? "int64_t" : "int32_t", release == 2 ? "SHEAF_FIELD(Node, note); SHEAF_LIST(Node, more);" : ""));
    must_run("mv modules/Nodes.so release-%d", release);
}

static void use_release(int release)
{
    unlink("modules/Nodes.so");
    assert_true(release == 0 || link(format("release-%d", release), "modules/Nodes.so") == 0);
}

static size_t below(size_t limit)
{
    return next_random(&seed) % limit;
}

static void *object_at(size_t index)
{
    return ((sheaf_array *)engine()->extra)->objects.items[index];
}

static const char *path_of(const char *outer, const model_cell *parent, size_t index)
{
    if (parent->has_items)
        return format("%s[%zu]", outer, index);
    return format("%s%s%s", outer, *outer ? "." : "", parent->children[index].name);
}

static const char *text_of(const model_cell *cell)
{
    return cell->number ? format("text %" PRId64, cell->number) : NULL;
}

static void *target_of(const model_cell *cell)
{
    return cell->number ? object_at((size_t)cell->number % (OBJECTS / 2)) : NULL;
}

/* ---- Making the model and the document ---- */

static void add_children(model_cell *cell, size_t count)
{
    assert_true(cell_count + count <= MOST_CELLS);
    cell->children = memset(&cells[cell_count], 0, count * sizeof *cell);
    cell->count = count;
    cell_count += count;
}

static void make_struct(void *object, const char *path, model_cell *cell, const sheaf_shape *shape);

static void make_value(void *object, const char *path, model_cell *cell, const sheaf_field *field)
{
    cell->type = sheaf_field_type(field);
    cell->number = below(5) ? (int64_t)below(30000) : 0;
    if (cell->type == SHEAF_TYPE_STRUCT)
        make_struct(object, path, cell, sheaf_field_items(field));
    else if (cell->type == SHEAF_TYPE_STRING)
        set(object, path, sheaf_string(text_of(cell)));
    else if (cell->type == SHEAF_TYPE_REF)
        set(object, path, sheaf_ref(target_of(cell)));
    else
        set(object, path, sheaf_int(cell->number));
}

static void make_struct(void *object, const char *path, model_cell *cell, const sheaf_shape *shape)
{
    cell->type = SHEAF_TYPE_STRUCT;
    add_children(cell, sheaf_shape_field_count(shape));
    for (size_t i = 0; i < cell->count; i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        model_cell *member = &cell->children[i];
        member->name = format("%s", sheaf_field_name(field));
        const char *inner = path_of(path, cell, i);
        if (sheaf_field_form(field) == SHEAF_FORM_SINGLE) {
            make_value(object, inner, member, field);
            continue;
        }
        member->has_items = true;
        member->is_list = sheaf_field_form(field) == SHEAF_FORM_LIST;
        add_children(member, member->is_list ? below(4) : sheaf_field_length(field));
        if (member->is_list)
            assert_ok(sheaf_set_count(object, inner, member->count, &error));
        for (size_t k = 0; k < member->count; k++)
            make_value(object, path_of(inner, member, k), &member->children[k], field);
    }
}

static void make_document(void)
{
    cell_count = 0;
    sheaf_array *all = engine()->extra = sheaf_array_new(doc, &error);
    for (size_t i = 0; i < OBJECTS; i++) {
        const char *name = i < OBJECTS / 2 ? "Node" : "Leaf";
        SHEAF_APPEND(doc, all->objects, sheaf_new(doc, i == OBJECTS - 1 ? "sheaf_dictionary" : name, &error));
    }
    assert_ok(true);
    for (size_t i = 0; i < OBJECTS; i++)
        make_struct(object_at(i), "", &objects[i], sheaf_shape_of(object_at(i)));
}

/* ---- Spoiling both ---- */

static void make_bad_pointers(sheaf_doc *other)
{
    Engine *gone = bad.collected_object = sheaf_new(doc, "Engine", &error);
    assert_true(SHEAF_RESIZE(doc, gone->parts, 40));
    bad.collected_array = gone->parts.items;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_ok(bad.foreign_object = sheaf_new(other, "Part", &error));
}

static void *wild_pointer(void)
{
    void *choices[] = {(void *)8, (void *)UINTPTR_MAX, (void *)(uintptr_t)(next_random(&seed) | 1ULL << 63),
                       bad.locked_page};
    return choices[below(4)];
}

static void *bad_reference(const sheaf_field *field)
{
    bool is_typed = sheaf_field_target(field) && *sheaf_field_target(field) && !sheaf_field_is_carried(field);
    void *choices[] = {wild_pointer(), bad.collected_object, bad.foreign_object, (char *)object_at(0) + 8, &seed,
                       engine()};
    return choices[below(is_typed ? 6 : 5)];
}

static raw_list bad_list(raw_list list)
{
    size_t too_many = list.capacity + 1 + (below(2) ? below(12) : next_random(&seed) >> (1 + below(63)));
    raw_list choices[] = {{list.items, too_many, list.capacity},
                          {list.items, too_many, too_many},
                          {list.items, SIZE_MAX, SIZE_MAX},
                          {NULL, 2, 2},
                          {wild_pointer(), 2, 2},
                          {bad.collected_array, 2, 2},
                          {bad.locked_page - 8, 5, 5}};
    return choices[below(7)];
}

static void spoil(void *object, const char *path, model_cell *cell, void *address, raw_list bytes)
{
    size_t size = cell->is_list ? sizeof bytes : sizeof bytes.items;
    const char *words =
        format("%s.%s of object %" PRIu64 " ", sheaf_shape_name(sheaf_shape_of(object)), path, sheaf_id(object));
    spoiled[spoiled_count++] = (spoiled_place){memcpy(address, &bytes, size), size, bytes, words, cell->is_list};
    cell->number = 0;
    cell->count = 0;
}

static size_t item_size(const sheaf_field *field)
{
    const sheaf_shape *shape = sheaf_field_items(field);
    size_t size = shape ? 0 : 8; /* no list of numbers is gone through */
    for (size_t i = 0; shape && i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *member = sheaf_shape_field(shape, i);
        if (sheaf_field_form(member) == SHEAF_FORM_LIST)
            size += sizeof(raw_list);
        else
            size += item_size(member) * (sheaf_field_form(member) == SHEAF_FORM_FIXED ? sheaf_field_length(member) : 1);
    }
    return size;
}

static void spoil_struct(void *object, const char *path, model_cell *cell, const sheaf_shape *shape, char *base);

static void spoil_cell(void *object, const char *path, model_cell *cell, const sheaf_field *field, char *address)
{
    bool is_chosen = below(ONE_SPOILED_IN) == 0;
    if (cell->is_list && is_chosen) {
        spoil(object, path, cell, address, bad_list(*(raw_list *)(void *)address));
    } else if (cell->has_items) {
        char *items = cell->is_list ? ((raw_list *)(void *)address)->items : address;
        for (size_t i = 0; i < cell->count; i++)
            spoil_cell(object, path_of(path, cell, i), &cell->children[i], field, items + i * item_size(field));
    } else if (cell->type == SHEAF_TYPE_STRUCT) {
        spoil_struct(object, path, cell, sheaf_field_items(field), address);
    } else if (cell->type == SHEAF_TYPE_STRING && is_chosen) {
        spoil(object, path, cell, address, (raw_list){.items = below(2) ? wild_pointer() : bad.locked_page - 5});
    } else if (cell->type == SHEAF_TYPE_REF && is_chosen) {
        spoil(object, path, cell, address, (raw_list){.items = bad_reference(field)});
    }
}

static void spoil_struct(void *object, const char *path, model_cell *cell, const sheaf_shape *shape, char *base)
{
    for (size_t i = 0; i < cell->count; i++) {
        size_t k = 0;
        while (strcmp(sheaf_field_name(sheaf_shape_field(shape, k)), cell->children[i].name) != 0)
            k++;
        const sheaf_field *field = sheaf_shape_field(shape, k);
        spoil_cell(object, path_of(path, cell, i), &cell->children[i], field, base + field->offset);
    }
}

/* ---- Checking ---- */

static void check_cell(const void *object, const char *path, const model_cell *cell)
{
    if (cell->has_items)
        assert_int_equal(count_of(object, path), cell->count);
    if (cell->has_items || cell->type == SHEAF_TYPE_STRUCT) {
        for (size_t i = 0; i < cell->count; i++)
            check_cell(object, path_of(path, cell, i), &cell->children[i]);
    } else if (cell->type == SHEAF_TYPE_REF) {
        assert_ptr_equal(reference(object, path), target_of(cell));
    } else if (cell->type != SHEAF_TYPE_STRING) {
        assert_int_equal((int64_t)number(object, path), cell->number);
    } else if (cell->number) {
        assert_string_equal(string(object, path), text_of(cell));
    } else {
        assert_null(string(object, path));
    }
}

/* One line for each place, and no other. */
static void check_lines(const char *message, bool is_rescue, size_t further_lines)
{
    size_t lines = 1;
    for (const char *at = message; (at = strchr(at, '\n')); at++)
        lines++;
    assert_int_equal(lines, spoiled_count + further_lines);
    for (const spoiled_place *place = spoiled; place < spoiled + spoiled_count; place++) {
        assert_memory_equal(place->address, &place->bytes, place->size);
        assert_contains(message, place->words);
        const char *line = strstr(message, place->words);
        if (is_rescue)
            assert_contains(format("%.*s", (int)strcspn(line, "\n"), line),
                            place->is_list ? "saved as an empty list" : "saved as NULL");
    }
}

static void refuse_and_rescue(void)
{
    const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER, SHEAF_SAVE_FOLDER | SHEAF_SAVE_TEXT};
    unsigned flags = forms[below(4)] | SHEAF_SAVE_NO_SYNC;
    assert_false(sheaf_doc_verify(doc, &error));
    check_lines(sheaf_error_message(error), false, 0);
    assert_fails(false, SHEAF_ERROR_USAGE, " of object ");
    assert_false(sheaf_doc_save(doc, "engine.doc", flags, &error));
    check_lines(sheaf_error_message(error), false, 1);
    assert_fails(false, SHEAF_ERROR_USAGE, "SHEAF_SAVE_RESCUE");
    if (below(2)) {
        assert_ok(sheaf_doc_save(doc, "engine.doc", flags | SHEAF_SAVE_RESCUE, &error));
    } else {
        sheaf_snapshot *snapshot;
        assert_ok(snapshot = sheaf_snapshot_take(doc, 0, &error));
        assert_ok(sheaf_snapshot_save(snapshot, "engine.doc", flags | SHEAF_SAVE_RESCUE, &error));
        sheaf_snapshot_free(snapshot);
    }
    check_lines(sheaf_error_message(sheaf_doc_rescued(doc)), true, 0);
}

/* Release 0 is none, so the objects are placeholders. */
static void try_seed(int release)
{
    make_document();
    save();
    use_release(release);
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_int_equal(sheaf_is_placeholder(object_at(0)), release == 0);
    sheaf_doc *other = sheaf_doc_new(runtime, &error);
    make_bad_pointers(other);
    for (spoiled_count = 0; spoiled_count == 0;)
        for (size_t i = 0; i < OBJECTS; i++)
            spoil_struct(object_at(i), "", &objects[i], sheaf_shape_of(object_at(i)), object_at(i));
    refuse_and_rescue();
    sheaf_doc_close(other);
    use_release(2);
    assert_ok(reopen(0));
    for (size_t i = 0; i < OBJECTS; i++)
        check_cell(object_at(i), "", &objects[i]);
}

TEST(a_rescue_has_every_value_that_was_not_spoiled)
{
    uint64_t first = 1, count = 60;
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    if (chosen) {
        first = strtoull(chosen, &chosen, 10);
        count = strtoull(chosen, NULL, 10);
    }
    size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    bad.locked_page = (char *)memset(pages, 'x', page) + page;
    install_nodes(1);
    install_nodes(2);
    use_release(2);
    for (uint64_t number = first; number < first + count; number++) {
        printf("seed %" PRIu64 "\n", number);
        fflush(stdout);
        seed = number;
        try_seed((int)(number % 3));
    }
    munmap(pages, 2 * page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORKSHOP_TEST(a_rescue_has_every_value_that_was_not_spoiled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
