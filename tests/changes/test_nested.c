/* Lists with tags and without, within each other, in a release that lacks their colours. */
#include "tests/object/workshop.h"

#include <sys/resource.h>
#include <time.h>

typedef struct Dot {
    int x;
    sheaf_tag tag;
} Dot;

/* As release 1 has them. */
typedef struct Stroke {
    SHEAF_ARRAY(Dot) dots;
    SHEAF_ARRAY(double) times;
} Stroke;

typedef struct Rope {
    SHEAF_ARRAY(int) knots;
    void *child;
    sheaf_tag tag;
} Rope;

typedef struct Ink {
    Part part;
    SHEAF_ARRAY(Stroke) strokes;
    Dot corners[4];
    SHEAF_ARRAY(struct Rope) ropes;
} Ink;

static void install_ink(int release)
{
    const char *caps = release == 2 ? "FLAT, ROUND" : "SQUARE, BUTT, FLAT";
    const char *later =
        format(SOURCE(
        enum { %s }; SHEAF_ENUM(Cap, %s); SHEAF_CHOICE(Dot, cap, Cap);
        SHEAF_FIELD(Dot, colour); SHEAF_FIELD(Stroke, colour); SHEAF_FIELD(Knot, colour);), caps, caps);
    const char *members = release == 1 ? "" : "int colour, cap;";
    install_release("Inks", format("%d.0.0", release), format(SOURCE(
        typedef struct Dot { int x; sheaf_tag tag; %s } Dot; SHEAF_STRUCT(Dot); SHEAF_TAG(Dot, tag); SHEAF_FIELD(Dot, x);
        typedef struct Stroke { SHEAF_ARRAY(Dot) dots; SHEAF_ARRAY(double) times; %s } Stroke;
        SHEAF_STRUCT(Stroke); SHEAF_VALUES(Stroke, dots, Dot); SHEAF_LIST(Stroke, times);
        typedef struct Knot { int x; %s } Knot; SHEAF_STRUCT(Knot); SHEAF_FIELD(Knot, x);
        typedef struct Rope { SHEAF_ARRAY(Knot) knots; void *child; sheaf_tag tag; } Rope;
        SHEAF_STRUCT(Rope); SHEAF_TAG(Rope, tag); SHEAF_VALUES(Rope, knots, Knot); SHEAF_REF(Rope, child, void);
        typedef struct Ink { Part part; SHEAF_ARRAY(Stroke) strokes; %s; SHEAF_ARRAY(Rope) ropes; } Ink;
        SHEAF_CLASS(Ink, .super = "Part"); SHEAF_VALUES(Ink, strokes, Stroke); SHEAF_VALUES(Ink, corners, Dot);
        SHEAF_VALUES(Ink, ropes, Rope); %s),
        members, members, members, release == 1 ? "Dot corners[4]" : "SHEAF_ARRAY(Dot) corners", release == 1 ? "" : later));
}

static void resize(void *object, const char *list, size_t count)
{
    assert_ok(sheaf_set_count(object, list, count, &error));
}

static Ink *open_in(int release)
{
    save();
    install_ink(release);
    assert_ok(reopen(0));
    return (Ink *)part_at(0);
}

static void *new_ink(void)
{
    install_ink(2);
    return add_part("Ink", "ink");
}

/* Stroke i has colour 1 + i, and one dot with x = 10 + i and colour 20 + i. */
static Ink *open_strokes(void)
{
    void *ink = new_ink();
    resize(ink, "strokes", 2);
    for (int i = 0; i < 2; i++) {
        resize(ink, format("strokes[%d].dots", i), 1);
        set(ink, format("strokes[%d].colour", i), sheaf_int(1 + i));
        set(ink, format("strokes[%d].dots[0].x", i), sheaf_int(10 + i));
        set(ink, format("strokes[%d].dots[0].colour", i), sheaf_int(20 + i));
    }
    return open_in(1);
}

TEST(untagged_items_that_differ_only_in_a_tagged_list_are_not_mixed_up)
{
    Ink *ink = open_strokes();
    Stroke first = ink->strokes.items[0];
    ink->strokes.items[0] = ink->strokes.items[1];
    ink->strokes.items[1] = first;
    ink = open_in(2);
    assert_true(number(ink, "strokes[0].colour") == 0 && number(ink, "strokes[0].dots[0].colour") == 21);
    assert_true(number(ink, "strokes~1[0].colour") == 1 && number(ink, "strokes~1[0].dots[0].x") == 10);
}

TEST(setting_a_tagged_item_keeps_the_list_around_it_exact)
{
    Ink *ink = open_strokes();
    set(ink, "strokes[0].dots[0].x", sheaf_int(11));
    resize(ink, "strokes[1].dots", 2);
    assert_fails(sheaf_set(ink, "strokes[1].dots[1]", sheaf_int(0), &error), SHEAF_ERROR_TYPE, "strokes[1].dots[1]");
    ink = open_in(2);
    assert_true(number(ink, "strokes[0].colour") == 1 && number(ink, "strokes[1].colour") == 2);
    assert_true(number(ink, "strokes[0].dots[0].x") == 11 && number(ink, "strokes[0].dots[0].colour") == 20);
}

TEST(setting_one_value_does_not_copy_its_list)
{
    enum {
        COUNT = 2000
    };
    void *ink = new_ink();
    resize(ink, "strokes", 1);
    resize(ink, "strokes[0].times", COUNT);
    resize(ink, "ropes", 1);
    resize(ink, "ropes[0].knots", COUNT);
    set(ink, "ropes[0].knots[1].colour", sheaf_int(5));
    ink = open_in(1);
    size_t before = sheaf_doc_memory(doc);
    for (int i = 0; i < COUNT; i++) {
        set(ink, format("strokes[0].times[%d]", i), sheaf_int(i));
        set(ink, format("ropes[0].knots[%d].x", i), sheaf_int(i));
    }
    assert_in_range(sheaf_doc_memory(doc) - before, 0, 1 << 18);

    sheaf_state *captured = sheaf_state_capture(doc, &ink, 1, &error);
    set(ink, "ropes[0].knots[1].x", sheaf_int(-1));
    assert_ok(captured && sheaf_state_restore(captured, &error));
    ink = open_in(2);
    assert_true(number(ink, "ropes[0].knots[1].x") == 1 && number(ink, "ropes[0].knots[1].colour") == 5);
}

TEST(a_cleared_reference_of_a_tagged_item_keeps_nothing_alive)
{
    void *ink = new_ink();
    resize(ink, "ropes", 1);
    set(ink, "ropes[0].child", sheaf_ref(sheaf_new(doc, "Part", &error)));
    set(open_in(1), "ropes[0].child", sheaf_ref(NULL));
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(sheaf_doc_count(doc), 2);
}

TEST(a_tagged_item_of_zeros_is_no_padding)
{
    void *newer = new_ink();
    resize(newer, "corners", 1);
    set(newer, "corners[0].colour", sheaf_int(9));
    Ink *ink = open_in(1);
    ink->corners[1] = ink->corners[0];
    ink->corners[0] = (Dot){5, 0};
    assert_true(number(open_in(2), "corners[1].colour") == 9);
}

TEST(items_whose_carried_choices_are_of_two_releases_share_a_list)
{
    void *newer = new_ink();
    resize(newer, "corners", 1);
    set(newer, "corners[0].cap", sheaf_string("ROUND"));
    open_in(2);
    must_run("cp engine.doc second.doc");
    set(open_in(3), "corners[0].cap", sheaf_string("BUTT"));
    Ink *ink = open_in(1);
    sheaf_doc *second = sheaf_doc_open(runtime, "second.doc", "Engine", 0, &error);
    assert_ok(second);
    void *original = ((Engine *)sheaf_doc_root(second))->parts.items[0];
    sheaf_copies *copies = sheaf_copy(doc, &(sheaf_selection){&original, .count = 1}, &error);
    assert_ok(copies);
    ink->corners[1] = ((Ink *)sheaf_copies_object(copies, 0))->corners[0];
    sheaf_copies_free(copies);
    sheaf_doc_close(second);
    ink = open_in(3);
    assert_string_equal(string(ink, "corners[0].cap"), "BUTT");
    assert_string_equal(string(ink, "corners[1].cap"), "ROUND");
}

TEST(the_macros_keep_the_lists_around_and_within_tagged_ones_exact)
{
    open_strokes();
    void *newer = open_in(2);
    resize(newer, "ropes", 1);
    resize(newer, "ropes[0].knots", 2);
    set(newer, "ropes[0].knots[1].colour", sheaf_int(5));
    Ink *ink = open_in(1);
    Stroke *strokes = ink->strokes.items;
    assert_true(SHEAF_INSERT(doc, strokes[1].dots, 0, strokes[0].dots.items[0]) &&
                SHEAF_REMOVE(doc, strokes[0].dots, 0));
    assert_true(SHEAF_APPEND(doc, strokes[0].times, 0.5));
    assert_true(SHEAF_APPEND(doc, ink->ropes, (Rope){0}) && SHEAF_REMOVE(doc, ink->ropes.items[0].knots, 0));
    ink = open_in(2);
    assert_true(number(ink, "strokes[0].colour") == 1 && number(ink, "strokes[1].colour") == 2);
    assert_true(number(ink, "strokes[1].dots[0].colour") == 20 && number(ink, "strokes[1].dots[1].colour") == 21);
    assert_true(number(ink, "ropes[0].knots[0].colour") == 5);
}

static Ink *open_with_coloured_knots(void)
{
    install_ink(2);
    void *ink = add_part("Ink", "ink");
    resize(ink, "ropes", 1);
    resize(ink, "ropes[0].knots", 3);
    for (int i = 0; i < 3; i++)
        set(ink, format("ropes[0].knots[%d].colour", i), sheaf_int(i + 1));
    return open_in(1);
}

TEST(the_macros_are_exact_in_an_item_that_has_moved_to_an_empty_list)
{
    Ink *ink = open_with_coloured_knots(), *other = (Ink *)add_part("Ink", "other");
    assert_true(SHEAF_APPEND(doc, other->ropes, ink->ropes.items[0]) && SHEAF_REMOVE(doc, ink->ropes, 0));
    assert_true(SHEAF_REMOVE(doc, other->ropes.items[0].knots, 0));
    open_in(2);
    assert_true(number(part_at(1), "ropes[0].knots[0].colour") == 2);
}

/* It needs a small part of the CPU time that it is given, and many times that if each macro searches all objects. */
TEST(captures_and_copies_between_the_macros_cost_no_search_of_the_document)
{
    void *ink = open_with_coloured_knots();
    Ink *copy = NULL;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_CPU, &usual), 0);
    rlim_t end = (rlim_t)(clock() / CLOCKS_PER_SEC) + 30;
    assert_int_equal(setrlimit(RLIMIT_CPU, &(struct rlimit){end, usual.rlim_max}), 0);
    for (int i = 0; i < 20000; i++) {
        sheaf_copies *copies = sheaf_copy(doc, &(sheaf_selection){&ink, .count = 1}, &error);
        assert_ok(copies);
        copy = sheaf_copies_object(copies, 0);
        sheaf_copies_free(copies);
        assert_true(SHEAF_REMOVE(doc, copy->ropes.items[0].knots, 0));
        sheaf_state *before = sheaf_state_capture(doc, &(void *){copy}, 1, &error);
        assert_true(before && SHEAF_REMOVE(doc, copy->ropes.items[0].knots, 0));
        sheaf_state_free(before);
    }
    assert_int_equal(setrlimit(RLIMIT_CPU, &usual), 0);
    assert_true(number(copy, "ropes[0].knots[0].colour") == 3);
    assert_true(number(ink, "ropes[0].knots[0].colour") == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(untagged_items_that_differ_only_in_a_tagged_list_are_not_mixed_up),
        WORKSHOP_TEST(setting_a_tagged_item_keeps_the_list_around_it_exact),
        WORKSHOP_TEST(setting_one_value_does_not_copy_its_list),
        WORKSHOP_TEST(a_cleared_reference_of_a_tagged_item_keeps_nothing_alive),
        WORKSHOP_TEST(a_tagged_item_of_zeros_is_no_padding),
        WORKSHOP_TEST(items_whose_carried_choices_are_of_two_releases_share_a_list),
        WORKSHOP_TEST(the_macros_keep_the_lists_around_and_within_tagged_ones_exact),
        WORKSHOP_TEST(the_macros_are_exact_in_an_item_that_has_moved_to_an_empty_list),
        WORKSHOP_TEST(captures_and_copies_between_the_macros_cost_no_search_of_the_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
