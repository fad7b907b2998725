/* Whichever allocation fails while a document passes through another release, the call fails or the result is right. */
#include "tests/object/workshop.h"

typedef struct Point {
    int x;
    sheaf_tag tag;
} Point;

/* As release 1 has it, as far as the test edits it directly. */
typedef struct Path {
    Part part;
    SHEAF_ARRAY(Point) points;
    SHEAF_ARRAY(int) knots;
} Path;

static const char *const migrating = SOURCE(
    static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
        size_t count;
        (void)version;
        if (!sheaf_get_count(sheaf_old_object(sheaf_doc_root(sheaf_doc_of(self))), "parts", &count, error))
            return false;
        ((Path *)self)->child = sheaf_new(sheaf_doc_of(self), "Part", error);
        return ((Path *)self)->child && sheaf_get_double(old, "width", &((Part *)self)->mass, error);
    }
    SHEAF_CLASS(Path, .super = "Part", .version = 2, .migrate = migrate););

static void install_paths(int release)
{
    const char *later =
        SOURCE(
        SHEAF_FIELD(Point, label, .initial_text = "new"); SHEAF_FIELD(Knot, label); SHEAF_FIELD(Path, width););
    const char *knot = release == 1 ? "int x;" : "int x; const char *label;";
    const char *caps = release == 1 ? "FLAT" : "ROUND, FLAT";
    install_release("Paths", format("%d.0.0", release), format(SOURCE(
        typedef struct Point { int x; sheaf_tag tag; %s } Point; typedef struct Knot { %s } Knot;
        SHEAF_STRUCT(Point); SHEAF_TAG(Point, tag); SHEAF_FIELD(Point, x); SHEAF_STRUCT(Knot); SHEAF_FIELD(Knot, x);
        typedef enum Cap { %s } Cap; SHEAF_ENUM(Cap, %s);
        typedef struct Path {
            Part part; SHEAF_ARRAY(Point) points; SHEAF_ARRAY(Knot) knots; Cap cap; double width; void *child;
        } Path;
        SHEAF_VALUES(Path, points, Point); SHEAF_VALUES(Path, knots, Knot); SHEAF_CHOICE(Path, cap, Cap);
        SHEAF_REF(Path, child, void, .owns = true); %s %s),
        release == 1 ? "" : "const char *label;", knot, caps, caps, release == 1 ? "" : later,
        release == 3 ? migrating : "SHEAF_CLASS(Path, .super = \"Part\");"));
}

static void save_path(void)
{
    install_paths(2);
    Part *path = add_part("Path", "path");
    assert_ok(sheaf_set_count(path, "points", 2, &error) && sheaf_set_count(path, "knots", 2, &error));
    set(path, "points[0].label", sheaf_string("first"));
    set(path, "knots[1].label", sheaf_string("last"));
    set(path, "width", sheaf_int(3));
    set(path, "child", sheaf_ref(sheaf_new(doc, "Part", &error)));
    save();
}

/* The copy itself is not saved, since its id is random. */
static bool copy_and_keep_label(sheaf_doc *opened, Path *path)
{
    void *selected[] = {path};
    sheaf_selection selection = {.objects = selected, .count = 1, .outside = SHEAF_OUTSIDE_KEEP};
    sheaf_copies *copies = sheaf_copy(opened, &selection, &error);
    if (!copies)
        return false;
    const void *copy = sheaf_copies_object(copies, 0);
    sheaf_copies_free(copies);
    return sheaf_get_string(copy, "points[1].label", &path->part.name, &error);
}

static bool edit(sheaf_doc *opened, Path *path)
{
    void *changing[] = {path};
    sheaf_state *before = sheaf_state_capture(opened, changing, 1, &error);
    if (!before)
        return false;
    bool restored = sheaf_set_count(path, "knots", 0, &error) && sheaf_state_restore(before, &error);
    sheaf_state_free(before);
    if (!restored || !SHEAF_INSERT(opened, path->points, 0, (Point){7, 0}))
        return false;
    path->knots.items[0] = 5;
    if (!sheaf_set(path, "points[2].label", sheaf_string("set"), &error))
        return false;
    return copy_and_keep_label(opened, path) && sheaf_doc_collect(opened, &error);
}

static bool pass_through(counting_allocator *counter, bool edits, const char *result)
{
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = counting(counter)};
    sheaf_runtime *counted = sheaf_runtime_new(&options, &error);
    sheaf_doc *opened = NULL;
    if (counted && sheaf_runtime_add_path(counted, "modules", &error))
        opened = sheaf_doc_open(counted, "engine.doc", "Engine", 0, &error);
    bool ok = opened != NULL;
    if (ok && edits)
        ok = edit(opened, (Path *)((Engine *)sheaf_doc_root(opened))->parts.items[0]);
    if (ok)
        ok = sheaf_doc_save(opened, result, SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error);
    sheaf_doc_close(opened);
    sheaf_runtime_unref(counted);
    return ok;
}

static void fail_each_allocation(bool edits)
{
    counting_allocator whole = {0};
    assert_ok(pass_through(&whole, edits, "right.xml"));
    const char *right = read_file("right.xml", NULL);
    for (long call = 1; call <= whole.calls; call++) {
        counting_allocator counter = {.fail_at = call};
        if (pass_through(&counter, edits, "result.xml"))
            assert_string_equal(read_file("result.xml", NULL), right);
        else if (error && sheaf_error_code(error) != SHEAF_ERROR_MEMORY)
            fail_msg("allocation %ld: %s", call, sheaf_error_message(error));
        sheaf_error_free(error);
        error = NULL;
        assert_int_equal(counter.live, 0);
    }
}

TEST(in_an_older_release)
{
    save_path();
    install_paths(1);
    fail_each_allocation(true);
    must_run("grep -q 'knots~1' right.xml && grep -q '>ROUND<' right.xml && grep -q '>first<' right.xml");
}

TEST(in_a_release_that_migrates)
{
    save_path();
    install_paths(3);
    fail_each_allocation(false);
    must_run("grep -q '<mass>3' right.xml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORKSHOP_TEST(in_an_older_release), WORKSHOP_TEST(in_a_release_that_migrates)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
