/* Change sets in documents whose objects are placeholders, or those of another release than the one that stored them.
 */
#include "tests/object/workshop.h"

#include <string.h>

/* Release 2 has a wider number, a field and a member more, and has renamed a field. */
static void install_paths(int release, bool has_tag)
{
    bool is_new = release == 2;
    install_release("Paths", format("%d.0.0", release), format(SOURCE(
        typedef struct Point { int x, colour; sheaf_tag tag; } Point;
        SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x); %s
        typedef struct Path { Part part; %s width; int depth, size, length; SHEAF_ARRAY(Point) points; } Path;
        SHEAF_CLASS(Path, .super = "Part"); SHEAF_FIELD(Path, width); SHEAF_VALUES(Path, points, Point); %s),
        has_tag ? "SHEAF_TAG(Point, tag);" : "", is_new ? "int64_t" : "int16_t",
        is_new ? "SHEAF_FIELD(Point, colour); SHEAF_FIELD(Path, depth); SHEAF_FIELD(Path, length, .was = \"size\");"
               : "SHEAF_FIELD(Path, size);"));
}

static sheaf_doc *open_bare(const char *path)
{
    sheaf_runtime *hostless = sheaf_runtime_new(&(sheaf_options){0}, &error);
    sheaf_doc *opened = sheaf_doc_open(hostless, path, NULL, SHEAF_OPEN_NO_MODULES, &error);
    sheaf_runtime_unref(hostless);
    assert_ok(opened);
    return opened;
}

static sheaf_changes *between(const char *first, const char *second)
{
    sheaf_doc *before = open_bare(first), *after = open_bare(second);
    sheaf_changes *changes = sheaf_changes_between(before, after, &error);
    assert_ok(changes);
    sheaf_doc_close(before);
    sheaf_doc_close(after);
    return changes;
}

static void save_as(const char *path)
{
    assert_ok(sheaf_doc_save(doc, path, SHEAF_SAVE_TEXT, &error));
}

static void assert_holds(const char *path)
{
    assert_ok(sheaf_doc_verify(doc, &error));
    save_as("result");
    assert_string_equal(run("sheaf diff %s result", path).output, "");
}

static void apply(const char *first, const char *second)
{
    sheaf_changes *changes = between(first, second);
    assert_ok(sheaf_changes_apply(changes, doc, &error));
    sheaf_changes_free(changes);
    assert_holds(second);
}

/* "engine.doc" and "first" are one document, and "second" has it edited. */
static void edit_in_release_2(bool has_tag, int64_t width)
{
    install_paths(2, has_tag);
    Part *path = add_part("Path", "path");
    assert_ok(sheaf_set_count(path, "points", 3, &error));
    for (int i = 0; i < 3; i++)
        set(path, format("points[%d].colour", i), sheaf_int(100 + i));
    save();
    save_as("first");
    assert_ok(sheaf_set_count(path, "points", 4, &error));
    sheaf_named_value values[] = {
        {"points[1].colour", sheaf_int(7)}, {"points[3].x", sheaf_int(8)}, {"points[3].colour", sheaf_int(9)},
        {"width", sheaf_int(width)},        {"depth", sheaf_int(2)},       {"length", sheaf_int(3)},
        {"mass", sheaf_double(4)},          {"points[0].x", sheaf_int(1)}};
    assert_ok(sheaf_set_values(path, values, sizeof values / sizeof *values, &error));
    set(add_part("Path", "new"), "depth", sheaf_int(5));
    save_as("second");
}

static void apply_there_and_back(unsigned flags)
{
    assert_ok(reopen(flags));
    Part *path = part_at(0);
    sheaf_history *history = sheaf_history_new(doc, NULL, &error);
    apply("first", "second");
    assert_ptr_equal(part_at(0), path);
    assert_true(path->mass == 4 && number(path, "points[3].x") == 8 && number(path, "points[1].colour") == 7);
    assert_ok(sheaf_history_undo(history, &error));
    assert_holds("first");
    assert_ok(sheaf_history_redo(history, &error));
    apply("second", "first");
}

TEST(an_older_module_takes_changes_to_what_it_carries)
{
    edit_in_release_2(false, 1000);
    install_paths(1, false);
    apply_there_and_back(0);
}

TEST(it_does_so_for_items_with_tags)
{
    edit_in_release_2(true, 1000);
    install_paths(1, true);
    apply_there_and_back(0);
}

TEST(a_placeholder_takes_changes)
{
    edit_in_release_2(true, 1000);
    hide("Paths");
    apply_there_and_back(SHEAF_OPEN_PARTIAL);
}

TEST(what_an_older_module_cannot_hold_is_refused)
{
    edit_in_release_2(false, 100000);
    install_paths(1, false);
    assert_ok(reopen(0));
    sheaf_changes *changes = between("first", "second");
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_CHANGED, "SHEAF_OPEN_NO_MODULES");
    sheaf_changes_free(changes);
    assert_holds("first");
}

TEST(several_values_cost_an_older_module_no_copy_of_its_lists)
{
    edit_in_release_2(false, 1000);
    install_paths(1, false);
    assert_ok(reopen(0));
    sheaf_named_value values[] = {
        {"points[0].x", sheaf_int(5)}, {"points[1].x", sheaf_int(6)}, {"width", sheaf_int(1 << 20)}};
    assert_fails(sheaf_set_values(part_at(0), values, 3, &error), SHEAF_ERROR_TYPE, "cannot hold that number");
    assert_holds("first");
    assert_ok(sheaf_set_count(part_at(0), "points", 10000, &error));
    size_t memory = sheaf_doc_memory(doc);
    for (int i = 0; i < 100; i++)
        assert_ok(sheaf_set_values(part_at(0), values, 2, &error));
    assert_int_equal(sheaf_doc_memory(doc), memory);
    assert_true(number(part_at(0), "points[1].x") == 6 && number(part_at(0), "points[1].colour") == 101);
}

/* It does not save a default of a field that the newer release has dropped, until that is set. */
TEST(an_edit_may_bring_a_field_into_the_shape)
{
    const char *source = SOURCE(typedef struct Cam { Part part; int lift; } Cam; SHEAF_CLASS(Cam, .super = "Part"););
    install_release("Cams", "2.0.0", source);
    add_part("Cam", "cam");
    save();
    install_release("Cams", "1.0.0", format("%s SHEAF_FIELD(Cam, lift, .initial = 3);", source));
    assert_ok(reopen(0));
    save_as("first");
    set(part_at(0), "lift", sheaf_int(5));
    save_as("second");
    assert_contains(run("sheaf diff first second").output, "lift: (absent) -> 5");
    apply("second", "first");
    assert_true(number(part_at(0), "lift") == 3);
    apply("first", "second");
    assert_true(number(part_at(0), "lift") == 5);
}

TEST(an_upgrade_applies_to_a_document_without_modules)
{
    install_paths(1, false);
    Part *path = add_part("Path", "path");
    assert_ok(sheaf_set_count(path, "points", 2, &error));
    save();
    save_as("first");
    install_paths(2, false);
    assert_ok(reopen(0));
    set(part_at(0), "points[1].colour", sheaf_int(1));
    save_as("second");
    sheaf_changes *changes = between("first", "second");
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_CHANGED, "with the same modules");

    sheaf_doc_close(doc);
    doc = open_bare("first");
    void *root = sheaf_doc_root(doc);
    sheaf_state *held = sheaf_state_capture(doc, &root, 1, &error);
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_CHANGED, "neither a history nor undo states");
    assert_holds("first");
    sheaf_state_free(held);
    sheaf_changes_free(changes);
    apply("first", "second");
    /* A text keeps its former shapes for the sake of git, but "second" comes from a zip. */
    assert_contains(read_file("result", NULL), "<!-- upgrade 1 -->");
    assert_ok(sheaf_doc_save(doc, "sorted", SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error));
    must_run("cmp second sorted");
    apply("second", "first");
    must_run("cmp first result");
}

TEST(an_attachment_gets_other_bytes_unless_a_later_change_does_not_fit)
{
    void *array = sheaf_array_new(doc, &error);
    assert_ok(sheaf_set_count(array, "objects", 2, &error));
    set(array, "objects[0]", sheaf_ref(sheaf_attach_memory(doc, "take", "abc", 3, &error)));
    Part *part = add_part("Part", "old");
    set(array, "objects[1]", sheaf_ref(part));
    sheaf_doc_set_root(doc, array);
    save_as("first");
    must_run("sed 's/YWJj/eHl6/; s/>old</>new</' first >second");
    sheaf_changes *changes = between("first", "second");
    part->name = "mine";
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_CHANGED, "Part.name");
    part->name = sheaf_strdup(doc, "old");
    assert_holds("first");
    assert_ok(sheaf_changes_apply(changes, doc, &error));
    sheaf_changes_free(changes);
    char bytes[3];
    assert_ok(sheaf_attachment_read(reference(array, "objects[0]"), 0, bytes, 3, &error));
    assert_memory_equal(bytes, "xyz", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(an_older_module_takes_changes_to_what_it_carries),
        WORKSHOP_TEST(it_does_so_for_items_with_tags),
        WORKSHOP_TEST(a_placeholder_takes_changes),
        WORKSHOP_TEST(what_an_older_module_cannot_hold_is_refused),
        WORKSHOP_TEST(several_values_cost_an_older_module_no_copy_of_its_lists),
        WORKSHOP_TEST(an_edit_may_bring_a_field_into_the_shape),
        WORKSHOP_TEST(an_upgrade_applies_to_a_document_without_modules),
        WORKSHOP_TEST(an_attachment_gets_other_bytes_unless_a_later_change_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
