/* An old module edits lists whose items have no tag, and members that it does not know. */
#include "tests/object/workshop.h"

/* As release 1 has it. */
typedef struct Path {
    Part part;
    SHEAF_ARRAY(int) xs;
} Path;

static void install_paths(int release)
{
    install_release("Paths", format("%d.0.0", release), format(SOURCE(
        typedef struct Point { int x; %s } Point;
        SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x); %s
        typedef struct Path { Part part; SHEAF_ARRAY(Point) points; } Path;
        SHEAF_CLASS(Path, .super = "Part"); SHEAF_VALUES(Path, points, Point);
        typedef struct Row { SHEAF_ARRAY(Point) points; } Row;
        SHEAF_STRUCT(Row); SHEAF_VALUES(Row, points, Point);
        typedef struct Grid { Part part; SHEAF_ARRAY(Row) rows; } Grid;
        SHEAF_CLASS(Grid, .super = "Part"); SHEAF_VALUES(Grid, rows, Row);),
        release == 2 ? "int colour;" : "", release == 2 ? "SHEAF_FIELD(Point, colour, .initial = 9);" : ""));
}

static void fill(void *object, const char *list, const int xs[3], const int colours[3])
{
    assert_ok(sheaf_set_count(object, list, 3, &error));
    for (int i = 0; i < 3; i++) {
        set(object, format("%s[%d].x", list, i), sheaf_int(xs[i]));
        set(object, format("%s[%d].colour", list, i), sheaf_int(colours[i]));
    }
}

static void *open_in(int release)
{
    save();
    install_paths(release);
    assert_ok(reopen(0));
    return part_at(0);
}

static Path *open_in_old_module(const int xs[3], const int colours[3])
{
    install_paths(2);
    fill(add_part("Path", "path"), "points", xs, colours);
    return open_in(1);
}

static const int tens[] = {10, 20, 30}, different[] = {1, 2, 3};

/* "x:colour x:colour" */
static const char *points_in(const void *object, const char *list)
{
    const char *text = "";
    for (size_t i = 0; i < count_of(object, list); i++)
        text = format("%s%s%g:%g", text, i ? " " : "", number(object, format("%s[%zu].x", list, i)),
                      number(object, format("%s[%zu].colour", list, i)));
    return text;
}

TEST(edits_through_sheaf_are_exact)
{
    Path *path = open_in_old_module((const int[]){10, 10, 30}, different);
    assert_saves_the_same_bytes();
    assert_true(SHEAF_REMOVE(doc, path->xs, 0) && SHEAF_INSERT(doc, path->xs, 1, 5));
    set(path, "points[0].x", sheaf_int(30));
    set(path, "points[2].x", sheaf_int(10));
    assert_ok(sheaf_set_count(path, "points", 4, &error));
    set(path, "points[3].colour", sheaf_int(4));
    assert_string_equal(points_in(open_in(2), "points"), "30:2 5:9 10:3 0:4");
    assert_fails(sheaf_get_count(part_at(0), "points~1", &(size_t){0}, &error), SHEAF_ERROR_NOT_FOUND, "no field");
}

TEST(a_direct_edit_loses_the_members_and_keeps_the_stored_list)
{
    Path *path = open_in_old_module(tens, different);
    for (int i = 0; i < 3; i++)
        path->xs.items[i] += 10;
    assert_fails(sheaf_get_int(path, "points[0].colour", &(int64_t){0}, &error), SHEAF_ERROR_NOT_FOUND, "have no tag");
    assert_string_equal(points_in(open_in(2), "points"), "20:9 30:9 40:9");
    assert_string_equal(points_in(part_at(0), "points~1"), "10:1 20:2 30:3");

    /* A second loss does not overwrite the first. */
    set(part_at(0), "points[0].colour", sheaf_int(7));
    path = open_in(1);
    path->xs.items[0] = 0;
    assert_string_equal(points_in(open_in(2), "points~2"), "20:7 30:9 40:9");
    assert_string_equal(points_in(part_at(0), "points~1"), "10:1 20:2 30:3");

    assert_ok(sheaf_set_count(part_at(0), "points~1", 0, &error));
    assert_fails(sheaf_get_count(open_in(2), "points~1", &(size_t){0}, &error), SHEAF_ERROR_NOT_FOUND, "no field");
}

TEST(equal_values_after_a_direct_edit_prove_nothing)
{
    Path *path = open_in_old_module((const int[]){0, 0, 0}, different);
    path->xs.items[0] = 1;
    assert_true(SHEAF_REMOVE(doc, path->xs, 0) && SHEAF_APPEND(doc, path->xs, 0));
    assert_string_equal(points_in(open_in(2), "points"), "0:9 0:9 0:9");
    assert_string_equal(points_in(part_at(0), "points~1"), "0:1 0:2 0:3");
}

TEST(what_all_items_carry_survives_any_edit)
{
    Path *path = open_in_old_module(tens, (const int[]){4, 4, 4});
    path->xs.items[0] = 11;
    path->xs.count = 2;
    assert_true(number(path, "points[0].colour") == 4);
    assert_string_equal(points_in(open_in(2), "points"), "11:4 20:4");
    path = open_in(1);
    path->xs.items[0] = 12;
    set(path, "points[1].colour", sheaf_int(5));
    assert_string_equal(points_in(open_in(2), "points"), "12:4 20:5");
}

TEST(undoing_a_direct_edit_brings_the_members_back)
{
    void *path = open_in_old_module(tens, different);
    sheaf_state *before = sheaf_state_capture(doc, &path, 1, &error);
    ((Path *)path)->xs.items[0] = 0;
    assert_true(SHEAF_REMOVE(doc, ((Path *)path)->xs, 0));
    assert_ok(sheaf_doc_save(doc, "between.doc", SHEAF_SAVE_NO_SYNC, &error));
    assert_ok(sheaf_state_restore(before, &error));
    assert_saves_the_same_bytes();
}

TEST(lists_within_lists)
{
    install_paths(2);
    void *grid = add_part("Grid", "grid");
    assert_ok(sheaf_set_count(grid, "rows", 2, &error));
    fill(grid, "rows[0].points", tens, different);
    fill(grid, "rows[1].points", tens, (const int[]){4, 5, 6});
    grid = open_in(1);
    set(grid, "rows[1].points[0].x", sheaf_int(20));
    set(grid, "rows[1].points[1].colour", sheaf_int(7));
    assert_ok(sheaf_set_count(grid, "rows[1].points", 2, &error));
    grid = open_in(2);
    assert_string_equal(points_in(grid, "rows[0].points"), "10:1 20:2 30:3");
    assert_string_equal(points_in(grid, "rows[1].points"), "20:4 20:7");

    struct {
        Part part;
        SHEAF_ARRAY(SHEAF_ARRAY(int)) rows;
    } *old = open_in(1);
    old->rows.items[0].items[0] = 20;
    assert_string_equal(points_in(open_in(2), "rows[0].points"), "20:9 20:9 30:9");
    assert_string_equal(points_in(part_at(0), "rows~1[0].points"), "10:1 20:2 30:3");
}

TEST(a_removal_does_not_make_the_rest_alike)
{
    Path *path = open_in_old_module(tens, (const int[]){1, 1, 2});
    path->xs.items[0] = path->xs.items[2];
    assert_true(SHEAF_REMOVE(doc, path->xs, 2));
    assert_string_equal(points_in(open_in(2), "points"), "30:9 20:9");
    assert_string_equal(points_in(part_at(0), "points~1"), "10:1 20:1");
}

TEST(an_undo_state_keeps_its_members_through_a_refresh_after_a_direct_edit)
{
    Path *path = open_in_old_module(tens, different);
    sheaf_state *before = sheaf_state_capture(doc, &(void *){path}, 1, &error);
    assert_ok(before);
    path->xs.items[0] = 15;
    install_paths(2);
    assert_ok(sheaf_runtime_rescan(runtime, NULL, &error) && sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_string_equal(points_in(part_at(0), "points"), "15:9 20:9 30:9");
    assert_ok(sheaf_state_restore(before, &error));
    assert_string_equal(points_in(part_at(0), "points"), "10:1 20:2 30:3");
}

TEST(an_item_inserted_after_a_direct_edit_does_not_get_what_all_others_carry)
{
    Path *path = open_in_old_module(tens, (const int[]){4, 4, 4});
    path->xs.count--;
    assert_true(SHEAF_APPEND(doc, path->xs, 50));
    assert_string_equal(points_in(open_in(2), "points"), "10:4 20:4 50:9");
}

TEST(an_item_that_is_appended_directly_gets_what_all_others_carry)
{
    Path *path = open_in_old_module(tens, (const int[]){4, 4, 4});
    int longer[] = {10, 20, 30, 40};
    path->xs.items = longer;
    path->xs.count = path->xs.capacity = 4;
    assert_string_equal(points_in(open_in(2), "points"), "10:4 20:4 30:4 40:4");

    set(part_at(0), "points[0].colour", sheaf_int(5));
    assert_ok(sheaf_set_count(part_at(0), "points", 3, &error));
    path = open_in(1);
    path->xs.items = longer;
    path->xs.count = path->xs.capacity = 4;
    assert_string_equal(points_in(open_in(2), "points"), "10:9 20:9 30:9 40:9");
    assert_string_equal(points_in(part_at(0), "points~1"), "10:5 20:4 30:4");
}

/* As release 1 has them. */
typedef SHEAF_ARRAY(int) Row;
typedef struct Grid {
    Part part;
    SHEAF_ARRAY(Row) rows;
} Grid;

static Grid *open_grid_in_old_module(void)
{
    install_paths(2);
    void *grid = add_part("Grid", "grid");
    assert_ok(sheaf_set_count(grid, "rows", 2, &error));
    fill(grid, "rows[0].points", tens, different);
    fill(grid, "rows[1].points", tens, (const int[]){4, 5, 6});
    return open_in(1);
}

TEST(the_macros_are_exact_on_a_list_within_a_list)
{
    Grid *grid = open_grid_in_old_module();
    assert_true(SHEAF_REMOVE(doc, grid->rows.items[0], 0) && SHEAF_INSERT(doc, grid->rows.items[0], 1, 25));
    sheaf_state *before = sheaf_state_capture(doc, &(void *){grid}, 1, &error);
    assert_true(SHEAF_REMOVE(doc, grid->rows.items[0], 0));
    assert_ok(before && sheaf_state_restore(before, &error));
    assert_true(SHEAF_RESIZE(doc, grid->rows.items[1], 2));
    assert_true(SHEAF_INSERT(doc, grid->rows, 0, (Row){0}) && SHEAF_APPEND(doc, grid->rows.items[0], 7));
    assert_true(SHEAF_REMOVE(doc, grid->rows.items[2], 0));
    grid = open_in(2);
    assert_string_equal(points_in(grid, "rows[0].points"), "7:9");
    assert_string_equal(points_in(grid, "rows[1].points"), "20:2 25:9 30:3");
    assert_string_equal(points_in(grid, "rows[2].points"), "20:5");
    assert_fails(sheaf_get_count(grid, "rows~1", &(size_t){0}, &error), SHEAF_ERROR_NOT_FOUND, "no field");
}

TEST(lengthening_a_list_within_a_list_does_not_copy_it_each_time)
{
    enum {
        COUNT = 4000
    };
    Grid *grid = open_grid_in_old_module();
    size_t before = sheaf_doc_memory(doc);
    for (size_t count = 4; count <= COUNT; count++) {
        assert_ok(sheaf_set_count(grid, "rows[0].points", count, &error));
        assert_true(SHEAF_APPEND(doc, grid->rows.items[1], 1));
    }
    assert_in_range(sheaf_doc_memory(doc) - before, 0, 1 << 20);
    grid = open_in(2);
    assert_true(number(grid, "rows[0].points[2].colour") == 3 && number(grid, "rows[1].points[2].colour") == 6);
}

TEST(compat_takes_an_initial_value_of_zero_for_one)
{
    static const char paths[] = SOURCE(
        typedef struct Point { int x, colour; } Point; SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x); %s
        typedef struct Path { Part part; SHEAF_ARRAY(Point) points; } Path;
        SHEAF_CLASS(Path, .super = "Part"); SHEAF_VALUES(Path, points, Point););
    install_release("Paths", "1.0.0", format(paths, ""));
    must_run("cp modules/Paths.so first.so");
    install_release("Paths", "2.0.0", format(paths, "SHEAF_FIELD(Point, colour, .title = \"Colour\");"));
    must_run("sheaf compat first.so modules/Paths.so | grep -q 'has no .initial'");
    install_release("Paths", "2.0.0", format(paths, "SHEAF_FIELD(Point, colour, .initial = 0);"));
    must_run("sheaf compat first.so modules/Paths.so >said && grep -q SHEAF_TAG said && ! grep 'has no .initial' said");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(edits_through_sheaf_are_exact),
        WORKSHOP_TEST(a_direct_edit_loses_the_members_and_keeps_the_stored_list),
        WORKSHOP_TEST(equal_values_after_a_direct_edit_prove_nothing),
        WORKSHOP_TEST(what_all_items_carry_survives_any_edit),
        WORKSHOP_TEST(undoing_a_direct_edit_brings_the_members_back),
        WORKSHOP_TEST(lists_within_lists),
        WORKSHOP_TEST(a_removal_does_not_make_the_rest_alike),
        WORKSHOP_TEST(an_undo_state_keeps_its_members_through_a_refresh_after_a_direct_edit),
        WORKSHOP_TEST(an_item_inserted_after_a_direct_edit_does_not_get_what_all_others_carry),
        WORKSHOP_TEST(an_item_that_is_appended_directly_gets_what_all_others_carry),
        WORKSHOP_TEST(the_macros_are_exact_on_a_list_within_a_list),
        WORKSHOP_TEST(lengthening_a_list_within_a_list_does_not_copy_it_each_time),
        WORKSHOP_TEST(compat_takes_an_initial_value_of_zero_for_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
