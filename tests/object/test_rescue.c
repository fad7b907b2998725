/* What a plug-in does to its own objects stops no rescue, and leads no save beyond an array. */
#include "tests/object/workshop.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct Point {
    int x;
    Part *anchor;
    sheaf_tag tag;
} Point;

typedef struct Lane {
    Part part;
    SHEAF_ARRAY(float) levels;
    SHEAF_ARRAY(char) letters;
    SHEAF_ARRAY(Point) points, others;
} Lane;

/* `colour` is the type of a member that Point has in later releases, or NULL. The part's name steers the hook. */
static void install_lanes(const char *colour)
{
    install_release("Lanes", colour ? "2.0.0" : "1.0.0", format(SOURCE(
        typedef struct Point { int x; Part *anchor; sheaf_tag tag; %s %s } Point;
        SHEAF_STRUCT(Point); SHEAF_TAG(Point, tag); SHEAF_FIELD(Point, x); SHEAF_REF(Point, anchor, Part); %s
        typedef struct Lane {
            Part part; SHEAF_ARRAY(float) levels; SHEAF_ARRAY(char) letters; SHEAF_ARRAY(Point) points, others;
        } Lane;
        static bool will_save(void *self, sheaf_error **error) {
            Lane *lane = self;
            if (strcmp(lane->part.name, "greedy") == 0)
                SHEAF_RESIZE(sheaf_doc_of(self), lane->levels, SIZE_MAX / 4);
            if (strcmp(lane->part.name, "careless") == 0)
                lane->points.count = lane->points.capacity = 100000;
            return strcmp(lane->part.name, "stubborn") != 0 || sheaf_fail(error, "not today");
        }
        SHEAF_CLASS(Lane, .super = "Part", .will_save = will_save); SHEAF_LIST(Lane, levels); SHEAF_LIST(Lane, letters);
        SHEAF_VALUES(Lane, points, Point); SHEAF_VALUES(Lane, others, Point);),
        colour ? colour : "", colour ? "colour;" : "", colour ? "SHEAF_FIELD(Point, colour);" : ""));
}

static Lane *add_lane(const char *name, size_t levels)
{
    Lane *lane = (Lane *)add_part("Lane", name);
    assert_true(SHEAF_RESIZE(doc, lane->levels, levels));
    for (size_t i = 0; i < levels; i++)
        lane->levels.items[i] = (float)i;
    return lane;
}

static Lane *lane_at(size_t index)
{
    return (Lane *)part_at(index);
}

static const char *rescue(void)
{
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_RESCUE | SHEAF_SAVE_NO_SYNC, &error));
    return format("%s", sheaf_error_message(sheaf_doc_rescued(doc)));
}

TEST(one_item_too_many_is_noticed_at_any_size_and_after_a_collection)
{
    install_lanes(NULL);
    const size_t sizes[] = {1, 2, 3, 2047, 2048, 2049, 100000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Lane *lane = add_lane("lane", sizes[i]);
        add_lane("neighbour", sizes[i]);
        if (i % 2)
            assert_ok(sheaf_doc_collect(doc, &error));
        lane->levels.capacity++;
        assert_fails(sheaf_doc_verify(doc, &error), SHEAF_ERROR_USAGE, "has a capacity that is above");
        save();
        lane->levels.count++;
        assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "Lane.levels of object");
        lane->levels.count--;
        lane->levels.capacity = lane->levels.count - 1;
        assert_fails(sheaf_doc_verify(doc, &error), SHEAF_ERROR_USAGE, "has a count that is above its capacity");
        lane->levels.capacity++;
        assert_ok(sheaf_doc_verify(doc, &error));
    }
}

TEST(shared_arrays_are_named_and_saved_for_each)
{
    install_lanes(NULL);
    Lane *first = add_lane("first", 3), *second = add_lane("second", 0);
    second->levels = first->levels;
    assert_fails(sheaf_doc_verify(doc, &error), SHEAF_ERROR_USAGE,
                 "Lane.levels of object 3 shares its array with Lane.levels of object 2");
    assert_ok(sheaf_doc_collect(doc, &error));
    save();
    assert_ok(reopen(0));
    assert_true(number(lane_at(0), "levels[2]") == 2 && number(lane_at(1), "levels[2]") == 2);
}

TEST(storage_of_the_programs_own_is_saved)
{
    install_lanes(NULL);
    static const float table[] = {7, 8, 9};
    char *text = strdup("from malloc");
    Lane *lent = add_lane("lent", 0), *stepped = add_lane("stepped", 100);
    lent->part.name = text;
    lent->levels.items = (float *)table;
    lent->levels.count = 3;
    lent->letters.items = (char *)sheaf_strdup(doc, "abc");
    lent->letters.count = lent->letters.capacity = 3;
    stepped->part.name = "a literal";
    stepped->levels.items += 98;
    stepped->levels.count = stepped->levels.capacity = 2;
    assert_ok(sheaf_doc_collect(doc, &error));
    save();
    free(text);
    assert_ok(reopen(0));
    assert_string_equal(part_at(0)->name, "from malloc");
    assert_string_equal(part_at(1)->name, "a literal");
    assert_memory_equal(lane_at(0)->letters.items, "abc", 3);
    assert_true(number(lane_at(0), "levels[2]") == 9 && number(lane_at(1), "levels[1]") == 99);
}

TEST(a_rescue_writes_to_no_array)
{
    size_t size = (size_t)getpagesize();
    Part **parts = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    parts[0] = (Part *)8;
    parts[1] = add_part("Part", "sound");
    assert_int_equal(mprotect(parts, size, PROT_READ), 0);
    engine()->parts.items = parts;
    engine()->parts.count = engine()->parts.capacity = 2;
    assert_contains(rescue(), "Engine.parts[0] of object 1 points outside");
    assert_ptr_equal(engine()->parts.items, parts);
    munmap(parts, size);
    assert_ok(reopen(0));
    assert_null(part_at(0));
    assert_string_equal(part_at(1)->name, "sound");
}

TEST(a_string_that_lost_its_end_does_not_run_into_the_next)
{
    install_lanes(NULL);
    Part *first = add_part("Part", "abc"), *second = add_part("Part", "secret");
    ((char *)first->name)[3] = 'd';
    Lane *lane = add_lane("lane", 0);
    assert_true(SHEAF_RESIZE(doc, lane->letters, 2));
    add_part("Part", "secret");
    second->name = memcpy(lane->letters.items, "xy", 2);
    save();
    assert_ok(reopen(0));
    assert_string_equal(part_at(0)->name, "abcd");
    assert_string_equal(part_at(1)->name, "xy");
}

TEST(a_flaw_in_what_is_not_saved_stops_nothing)
{
    install_lanes("int");
    set(add_lane("lane", 0), "mass", sheaf_double(1));
    assert_ok(sheaf_set_count(part_at(0), "points", 2, &error));
    save();
    install_lanes(NULL);
    assert_ok(reopen(0));
    lane_at(0)->points.count = 1 << 30;
    engine()->parts.count = 0;
    save();
    assert_null(sheaf_doc_rescued(doc));
}

TEST(a_flaw_is_found_on_either_thread)
{
    for (size_t i = 0; i < 40000; i++)
        add_part("Part", "part");
    part_at(39000)->name = (const char *)8;
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "Part.name of object 39002");
    for (size_t i = 0; i < 1500; i++)
        part_at(i)->next = (Part *)8;
    assert_contains(rescue(), "\nand 501 more");
}

TEST(no_hook_stops_a_snapshot)
{
    install_lanes(NULL);
    add_lane("stubborn", 1);
    add_lane("greedy", 2);
    assert_true(SHEAF_APPEND(doc, add_lane("careless", 3)->points, {.x = 1}));
    sheaf_snapshot *snapshot;
    assert_ok(snapshot = sheaf_snapshot_take(doc, 0, &error));
    const char *left_out = sheaf_error_message(sheaf_doc_rescued(doc));
    assert_contains(left_out, "refused object 2: not today; it was saved as it stood");
    assert_contains(left_out, "will_save of object 3, of class Lane, ran out of memory");
    assert_contains(left_out, "Lane.points of object 4 has a count that is above the capacity");
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_MEMORY, "SHEAF_SAVE_RESCUE");
    assert_contains(rescue(), "memory ran out while the document was edited");
    assert_ok(sheaf_snapshot_save(snapshot, "autosave.doc", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_snapshot_free(snapshot);
    must_run("mv autosave.doc engine.doc");
    assert_ok(reopen(0));
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(lane_at(i)->levels.count, i + 1);
    assert_int_equal(lane_at(2)->points.count, 0);
}

static void save_coloured_lane(const char *type, sheaf_value colour)
{
    install_lanes(type);
    Lane *lane = add_lane("lane", 0);
    assert_ok(sheaf_set_count(lane, "points", 1, &error) && sheaf_set_count(lane, "others", 1, &error));
    set(lane, "points[0].colour", colour);
    set(lane, "others[0].colour", colour);
    save();
    install_lanes(NULL);
}

TEST(carried_members_outlast_a_flaw_beside_them)
{
    save_coloured_lane("const char *", sheaf_string("red"));
    assert_ok(reopen(0));
    lane_at(0)->points.items[0].anchor = (Part *)engine();
    lane_at(0)->others.items = NULL;
    const char *left_out = rescue();
    assert_contains(left_out, "Lane.points[0].anchor of object 2 points at an object that is not of the field's class");
    assert_contains(left_out, "Lane.others of object 2 has a count, but");
    assert_ok(reopen(0));
    assert_string_equal(string(part_at(0), "points[0].colour"), "red");
    assert_null(lane_at(0)->points.items[0].anchor);
}

TEST(items_whose_carried_members_disagree_are_rescued_without_them)
{
    save_coloured_lane("const char *", sheaf_string("red"));
    must_run("mv engine.doc other.doc");
    engine()->parts.count = 0;
    save();
    assert_ok(reopen(0));
    save_coloured_lane("int", sheaf_int(5));
    assert_ok(reopen(0));
    sheaf_doc *other;
    assert_ok(other = sheaf_doc_open(runtime, "other.doc", NULL, 0, &error));
    sheaf_selection selection = {.objects = (void **)((Engine *)sheaf_doc_root(other))->parts.items, .count = 1};
    sheaf_copies *copies;
    assert_ok(copies = sheaf_copy(doc, &selection, &error));
    assert_true(SHEAF_APPEND(doc, lane_at(0)->points, ((Lane *)sheaf_copies_object(copies, 0))->points.items[0]));
    sheaf_copies_free(copies);
    sheaf_doc_close(other);
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_TYPE, "disagree");
    const char *left_out = rescue();
    assert_contains(left_out, "Lane.points of object");
    assert_lacks(left_out, "Lane.others");
    assert_ok(reopen(0));
    assert_int_equal(lane_at(0)->points.count, 2);
    assert_true(number(part_at(0), "others[0].colour") == 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(one_item_too_many_is_noticed_at_any_size_and_after_a_collection),
        WORKSHOP_TEST(shared_arrays_are_named_and_saved_for_each),
        WORKSHOP_TEST(storage_of_the_programs_own_is_saved),
        WORKSHOP_TEST(a_rescue_writes_to_no_array),
        WORKSHOP_TEST(a_string_that_lost_its_end_does_not_run_into_the_next),
        WORKSHOP_TEST(a_flaw_in_what_is_not_saved_stops_nothing),
        WORKSHOP_TEST(a_flaw_is_found_on_either_thread),
        WORKSHOP_TEST(no_hook_stops_a_snapshot),
        WORKSHOP_TEST(carried_members_outlast_a_flaw_beside_them),
        WORKSHOP_TEST(items_whose_carried_members_disagree_are_rescued_without_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
