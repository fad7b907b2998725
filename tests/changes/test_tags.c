/* An old module edits lists whose items have a tag, and members that it does not know. */
#include "tests/object/workshop.h"

#include <stdio.h>
#include <stdlib.h>

/* As release 1 has them. */
typedef struct Point {
    int x;
    sheaf_tag tag;
} Point;

typedef struct Path {
    Part part;
    SHEAF_ARRAY(Point) points;
} Path;

static void install_paths(int release)
{
    const char *members = release == 2 ? "int colour; const char *label; void *anchor;" : "";
    const char *fields = release == 2 ? "SHEAF_FIELD(Point, colour, .initial = -1); SHEAF_FIELD(Point, label); "
                                        "SHEAF_REF(Point, anchor, void);"
                                      : "";
    install_release("Paths", format("%d.0.0", release), format(SOURCE(
        typedef struct Point { %s int x; sheaf_tag tag; } Point;
        SHEAF_STRUCT(Point); SHEAF_TAG(Point, tag); SHEAF_FIELD(Point, x); %s
        typedef struct Path { Part part; SHEAF_ARRAY(Point) points; } Path;
        SHEAF_CLASS(Path, .super = "Part"); SHEAF_VALUES(Path, points, Point);), members, fields));
}

/* Point i has x = i and colour = 100 + i. */
static Path *open_in_old_module(size_t count)
{
    install_paths(2);
    Part *path = add_part("Path", "path");
    assert_ok(sheaf_set_count(path, "points", count, &error));
    for (size_t i = 0; i < count; i++) {
        char name[40];
        snprintf(name, sizeof name, "points[%zu].x", i);
        set(path, name, sheaf_uint(i));
        snprintf(name, sizeof name, "points[%zu].colour", i);
        set(path, name, sheaf_uint(100 + i));
    }
    set(path, "points[0].label", sheaf_string("first"));
    set(path, "points[1].anchor", sheaf_ref(sheaf_new(doc, "Part", &error)));
    save();
    install_paths(1);
    assert_ok(reopen(0));
    return (Path *)part_at(0);
}

static void open_in_new_module(void)
{
    assert_ok(sheaf_doc_verify(doc, &error));
    save();
    install_paths(2);
    assert_ok(reopen(0));
}

/* "x:colour x:colour" */
static const char *points_of(const void *path)
{
    const char *text = "";
    for (size_t i = 0; i < count_of(path, "points"); i++)
        text = format("%s%s%g:%g", text, i ? " " : "", number(path, format("points[%zu].x", i)),
                      number(path, format("points[%zu].colour", i)));
    return text;
}

static int by_x(const void *a, const void *b)
{
    return ((const Point *)a)->x - ((const Point *)b)->x;
}

TEST(an_unedited_list_is_saved_as_it_was)
{
    Path *path = open_in_old_module(3);
    assert_saves_the_same_bytes();
    assert_true(path->points.items[0].tag != 0 && path->points.items[0].tag != path->points.items[1].tag);
    const sheaf_field *points = sheaf_shape_field(sheaf_shape_of(path), 4);
    assert_string_equal(sheaf_field_name(points), "points");
    assert_false(sheaf_field_is_carried(points));
    assert_true(sheaf_field_is_carried(sheaf_shape_field(sheaf_field_items(points), 1)));
}

TEST(members_follow_a_mirror_and_a_sort)
{
    Path *path = open_in_old_module(3);
    for (size_t i = 0; i < 3; i++)
        path->points.items[i].x = 2 - path->points.items[i].x;
    qsort(path->points.items, 3, sizeof(Point), by_x);
    assert_string_equal(points_of(path), "0:102 1:101 2:100");
    open_in_new_module();
    assert_string_equal(points_of(part_at(0)), "0:102 1:101 2:100");
    assert_string_equal(string(part_at(0), "points[2].label"), "first");
    assert_non_null(reference(part_at(0), "points[1].anchor"));
}

TEST(a_cut_item_keeps_its_members_through_a_save)
{
    Path *path = open_in_old_module(3);
    Point cut = path->points.items[1];
    assert_true(SHEAF_REMOVE(doc, path->points, 1));
    save();
    assert_true(SHEAF_APPEND(doc, path->points, cut) && SHEAF_INSERT(doc, path->points, 0, (Point){.x = 7}));
    assert_true(SHEAF_APPEND(doc, path->points, (Point){8, .tag = UINT64_MAX}));
    open_in_new_module();
    assert_string_equal(points_of(part_at(0)), "7:-1 0:100 2:102 1:101 8:-1");
    assert_non_null(reference(part_at(0), "points[3].anchor"));
}

TEST(duplicates_share_members_until_one_is_set)
{
    Path *path = open_in_old_module(2);
    assert_true(SHEAF_APPEND(doc, path->points, path->points.items[0]));
    assert_true(SHEAF_APPEND(doc, path->points, path->points.items[0]) && SHEAF_APPEND(doc, path->points, (Point){0}));
    set(path, "points[3].colour", sheaf_int(5));
    set(path, "points[4].colour", sheaf_int(6));
    open_in_new_module();
    assert_string_equal(points_of(part_at(0)), "0:100 1:101 0:100 0:5 0:6");
    assert_string_equal(string(part_at(0), "points[3].label"), "first");
}

TEST(members_follow_an_item_into_a_new_object)
{
    Path *path = open_in_old_module(3);
    Path *half = (Path *)add_part("Path", "half");
    assert_true(SHEAF_APPEND(doc, half->points, path->points.items[1]) && SHEAF_REMOVE(doc, path->points, 1));
    assert_ok(sheaf_doc_collect(doc, &error));
    open_in_new_module();
    assert_string_equal(points_of(part_at(0)), "0:100 2:102");
    assert_string_equal(points_of(part_at(1)), "1:101");
    assert_non_null(reference(part_at(1), "points[0].anchor"));
}

TEST(undo_brings_back_members_that_were_set_detached_or_cut)
{
    Path *path = open_in_old_module(3);
    void *anchor = reference(path, "points[1].anchor");
    sheaf_state *before = sheaf_state_capture_referrers(doc, &anchor, 1, &error);
    assert_int_equal(sheaf_referrers(anchor, NULL, NULL), 1);
    assert_ok(sheaf_detach(doc, &anchor, 1, &error));
    assert_null(reference(path, "points[1].anchor"));
    set(path, "points[2].colour", sheaf_int(9));
    assert_true(SHEAF_REMOVE(doc, path->points, 0));
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_ok(sheaf_state_restore(before, &error));
    assert_ptr_equal(reference(path, "points[1].anchor"), anchor);
    assert_saves_the_same_bytes();

    assert_true(SHEAF_REMOVE(doc, path->points, 0));
    install_paths(2);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_string_equal(points_of(part_at(0)), "1:101 2:102");
    assert_ok(sheaf_state_restore(before, &error));
    assert_string_equal(points_of(part_at(0)), "0:100 1:101 2:102");
}

TEST(a_copy_and_a_paste_get_members_of_their_own)
{
    void *path = open_in_old_module(2);
    sheaf_selection selection = {&path, 1, .outside = SHEAF_OUTSIDE_FOLLOW};
    size_t size;
    void *bytes = sheaf_copy_to_memory(&selection, &size, &error);
    sheaf_copies *all[] = {sheaf_copy(doc, &selection, &error), sheaf_paste(doc, bytes, size, &error)};
    sheaf_free(bytes);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(all[i]);
        assert_true(SHEAF_APPEND(doc, engine()->parts, sheaf_copies_object(all[i], 0)));
        sheaf_copies_free(all[i]);
    }
    open_in_new_module();
    for (size_t i = 1; i < 3; i++) {
        assert_string_equal(points_of(part_at(i)), "0:100 1:101");
        assert_non_null(reference(part_at(i), "points[1].anchor"));
        assert_ptr_not_equal(reference(part_at(i), "points[1].anchor"), reference(part_at(i - 1), "points[1].anchor"));
    }
}

/* Quadratic work would not end, and quadratic memory shows. */
TEST(a_long_list_is_edited_item_by_item)
{
    enum {
        COUNT = 100000
    };
    Path *path = open_in_old_module(COUNT);
    size_t memory = sheaf_doc_memory(doc);
    char name[40];
    for (int i = 0; i < COUNT; i++) {
        path->points.items[i].x = -i;
        snprintf(name, sizeof name, "points[%d].colour", i);
        assert_true(number(path, name) == 100 + i);
    }
    qsort(path->points.items, COUNT, sizeof(Point), by_x);
    save();
    assert_true(sheaf_doc_memory(doc) <= memory);
    open_in_new_module();
    for (int i = 0; i < COUNT; i++) {
        snprintf(name, sizeof name, "points[%d].colour", i);
        assert_true(number(part_at(0), name) == 100 + COUNT - 1 - i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(an_unedited_list_is_saved_as_it_was),
        WORKSHOP_TEST(members_follow_a_mirror_and_a_sort),
        WORKSHOP_TEST(a_cut_item_keeps_its_members_through_a_save),
        WORKSHOP_TEST(duplicates_share_members_until_one_is_set),
        WORKSHOP_TEST(members_follow_an_item_into_a_new_object),
        WORKSHOP_TEST(undo_brings_back_members_that_were_set_detached_or_cut),
        WORKSHOP_TEST(a_copy_and_a_paste_get_members_of_their_own),
        WORKSHOP_TEST(a_long_list_is_edited_item_by_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
