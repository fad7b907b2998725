/* Programs that were built against older or newer headers than the library's. */
#include "config.h"
#include "tests/support/support.h"

#include <dlfcn.h>

typedef struct Point {
    float x, y;
} Point;

typedef struct Path {
    int turns;
    Point start;
    SHEAF_ARRAY(Point) points;
} Path;

typedef struct Rulers {
    int length;
} Rulers;

static const Rulers rulers = {30};

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");
SHEAF_EXPORT(Rulers, rulers);
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);
SHEAF_CLASS(Path);
SHEAF_FIELD(Path, turns);
SHEAF_VALUE(Path, start, Point);
SHEAF_VALUES(Path, points, Point);

/* A struct as a later header has it. */
#define GROWN(Type)     \
    struct {            \
        Type known;     \
        uint64_t added; \
    }

static sheaf_error *error;
static sheaf_runtime *runtime;
static sheaf_doc *doc;
static void *root;

static int start(void **state)
{
    int status = enter_scratch(state);
    assert_ok(runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error));
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    assert_ok(root = sheaf_new(doc, "Path", &error));
    sheaf_doc_set_root(doc, root);
    assert_ok(sheaf_doc_save(doc, "path", 0, &error));
    return status;
}

static int stop(void **state)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return leave_scratch(state);
}

TEST(unknown_flags_are_refused)
{
    enum {
        UNKNOWN = 1 << 20
    };
    assert_fails(sheaf_doc_save(doc, "other", UNKNOWN | SHEAF_SAVE_TEXT, &error), SHEAF_ERROR_USAGE,
                 "0x100000 is none of the SHEAF_SAVE_ flags");
    assert_fails(sheaf_snapshot_take(doc, UNKNOWN, &error), SHEAF_ERROR_USAGE, "SHEAF_SAVE_");
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_fails(sheaf_snapshot_save(snapshot, "other", UNKNOWN, &error), SHEAF_ERROR_USAGE, "SHEAF_SAVE_");
    sheaf_snapshot_free(snapshot);
    assert_string_equal(must_run("ls"), "path\n");

    assert_fails(sheaf_doc_open(runtime, "path", NULL, SHEAF_SAVE_RESCUE, &error), SHEAF_ERROR_USAGE, "SHEAF_OPEN_");
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "path", &error);
    assert_fails(sheaf_catalog_check(catalog, manifest, NULL, UNKNOWN, &error), SHEAF_ERROR_USAGE, "SHEAF_OPEN_");
    assert_fails(sheaf_doc_check(doc, catalog, NULL, UNKNOWN, &error), SHEAF_ERROR_USAGE, "SHEAF_OPEN_");
    sheaf_manifest_free(manifest);
    sheaf_catalog_unref(catalog);
    assert_fails(sheaf_copy(doc, &(sheaf_selection){&root, 1, .outside = 77}, &error), SHEAF_ERROR_USAGE,
                 "SHEAF_OUTSIDE_");
}

static void expect(uint64_t added, bool succeeded, const char *type_name)
{
    if (added)
        assert_fails(succeeded, SHEAF_ERROR_USAGE, format("sets a member of %s that", type_name));
    else
        assert_ok(succeeded);
}

static void pass_grown_options(uint64_t added)
{
    GROWN(sheaf_options) options = {.added = added};
    sheaf_runtime *other = sheaf_runtime_new_sized(&options.known, sizeof options, &error);
    expect(added, other, "sheaf_options");
    sheaf_runtime_unref(other);

    GROWN(sheaf_open_options) opening = {{.path = "path"}, added};
    sheaf_doc *opened = sheaf_doc_open_for(NULL, runtime, &opening.known, sizeof opening, &error);
    expect(added, opened, "sheaf_open_options");
    sheaf_doc_close(opened);

    GROWN(sheaf_save_options) saving = {{.path = "path"}, added};
    expect(added, sheaf_doc_save_sized(doc, &saving.known, sizeof saving, &error), "sheaf_save_options");
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    expect(added, sheaf_snapshot_save_sized(snapshot, &saving.known, sizeof saving, &error), "sheaf_save_options");
    sheaf_snapshot_free(snapshot);

    GROWN(sheaf_class_filter) filter = {.added = added};
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    const sheaf_class_info **classes = sheaf_catalog_classes_sized(catalog, &filter.known, sizeof filter, &error);
    expect(added, classes, "sheaf_class_filter");
    sheaf_free(classes);
    sheaf_catalog_unref(catalog);
}

static void pass_grown_arguments(uint64_t added)
{
    GROWN(sheaf_import) import = {{SHEAF_TABLE(Rulers)}, added};
    expect(added, sheaf_runtime_import_sized(runtime, &import.known, sizeof import, NULL, &error), "sheaf_import");

    GROWN(sheaf_selection) selection = {{.objects = &root, .count = 1}, added};
    sheaf_copies *copies = sheaf_copy_sized(doc, &selection.known, sizeof selection, &error);
    expect(added, copies, "sheaf_selection");
    sheaf_copies_free(copies);
    size_t size;
    void *bytes = sheaf_copy_to_memory_sized(&selection.known, sizeof selection, &size, &error);
    expect(added, bytes, "sheaf_selection");
    sheaf_free(bytes);

    GROWN(sheaf_named_value) values[] = {{{"turns", sheaf_int(2)}, 0}, {{"start.y", sheaf_int(5)}, added}};
    const Path *made = sheaf_new_with_sized(NULL, doc, "Path", &values[0].known, sizeof values[0], 2, &error);
    expect(added, made, "sheaf_named_value");
    assert_true(!made || (made->turns == 2 && made->start.y == 5));
}

TEST(a_later_member_is_refused_unless_it_is_zero)
{
    for (uint64_t added = 0; added < 2; added++) {
        pass_grown_options(added);
        pass_grown_arguments(added);
    }
}

TEST(members_that_an_older_program_lacks_are_not_read)
{
    sheaf_selection selection = {&root, 1, .outside = 77};
    sheaf_copies *copies = sheaf_copy_sized(doc, &selection, offsetof(sheaf_selection, outside), &error);
    assert_ok(copies);
    sheaf_copies_free(copies);
}

#define RELEASED(name) (__extension__(__typeof__(name) *) dlvsym(RTLD_DEFAULT, #name, "SHEAF_0.1"))

TEST(the_calls_without_a_size_are_still_there)
{
    const Rulers *found = RELEASED(sheaf_runtime_import)(runtime, &(sheaf_import){SHEAF_TABLE(Rulers)}, NULL, &error);
    assert_int_equal(found->length, 30);
    sheaf_selection selection = {.objects = &root, .count = 1};
    sheaf_copies *copies = RELEASED(sheaf_copy)(doc, &selection, &error);
    assert_int_equal(sheaf_copies_count(copies), 1);
    sheaf_copies_free(copies);
    size_t size;
    void *bytes = RELEASED(sheaf_copy_to_memory)(&selection, &size, &error);
    assert_ok(bytes);
    assert_memory_equal(bytes, "PK", 2);
    sheaf_free(bytes);
    const sheaf_named_value values[] = {{"turns", sheaf_int(2)}, {"turns", sheaf_int(3)}};
    assert_int_equal(((Path *)RELEASED(sheaf_new_with_for)(NULL, doc, "Path", values, 2, &error))->turns, 3);
}

TEST(the_version_is_the_package_s)
{
    unsigned number = sheaf_version_number();
    assert_int_equal(number, SHEAF_VERSION_NUMBER);
    assert_string_equal(sheaf_version(), PACKAGE_VERSION);
    assert_string_equal(format("%u.%u.%u", number / 1000000, number / 1000 % 1000, number % 1000), PACKAGE_VERSION);
}

TEST(a_field_tells_where_it_lies)
{
    const sheaf_shape *shape = sheaf_shape_of(root);
    const sheaf_field *points = sheaf_shape_field(shape, 0);
    assert_int_equal(sheaf_field_offset(points), offsetof(Path, points));
    assert_int_equal(sheaf_field_offset(sheaf_shape_field(sheaf_field_items(points), 1)), offsetof(Point, y));
    assert_int_equal(sheaf_field_offset(sheaf_shape_field(shape, 2)), offsetof(Path, start.y));

    sheaf_runtime *bare = sheaf_runtime_new(NULL, &error);
    sheaf_doc *opened = sheaf_doc_open(bare, "path", NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(opened);
    assert_true(sheaf_field_offset(sheaf_shape_field(sheaf_shape_of(sheaf_doc_root(opened)), 0)) == SHEAF_NO_OFFSET);
    sheaf_doc_close(opened);
    sheaf_runtime_unref(bare);
}

#define HOST_TEST(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(unknown_flags_are_refused),
        HOST_TEST(a_later_member_is_refused_unless_it_is_zero),
        HOST_TEST(members_that_an_older_program_lacks_are_not_read),
        HOST_TEST(the_calls_without_a_size_are_still_there),
        HOST_TEST(the_version_is_the_package_s),
        HOST_TEST(a_field_tells_where_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
