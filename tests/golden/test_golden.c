/* Documents of format 1 stay readable, and are still what the library writes. */
#include "tests/golden/specimen.h"
#include "tests/support/support.h"

#include <string.h>

#define GOLDEN SOURCE_DIR "/tests/golden/format-1"

/* What Zstandard writes may change with its version, so the compressed zip is only ever read. */
static const struct {
    const char *name;
    unsigned flags;
} files[] = {{"stored.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED},
             {"folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED},
             {"text.xml", SHEAF_SAVE_TEXT},
             {"text-folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER},
             {"compressed.zip", 0}};

enum {
    FILE_COUNT = sizeof files / sizeof *files
};

/* From a copy, since a zip records the mode of a carried file, and a checkout's follows the umask. */
static sheaf_doc *open_golden(const char *name, const sheaf_entry *host)
{
    must_run("rm -rf golden && cp -R '" GOLDEN "/%s' golden && chmod -R u=rwX,go=rX golden", name);
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = host}, &error);
    assert_ok(runtime);
    sheaf_doc *doc = sheaf_doc_open(runtime, "golden", NULL, host ? 0 : SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc && sheaf_doc_check_files(doc, &error));
    sheaf_runtime_unref(runtime);
    return doc;
}

static void check_text(const char *text, const char *expected)
{
    if (text && expected)
        assert_string_equal(text, expected);
    else
        assert_ptr_equal(text, expected);
}

#define CHECK_NUMBERS(member, Type, Bits, ...)                                       \
    {                                                                                \
        const Bits values[SPECIMEN_ROWS] = {__VA_ARGS__};                            \
        assert_memory_equal(&row->member, &values[index], sizeof(Type));             \
        assert_memory_equal(row->member##_fixed, values, sizeof values);             \
        assert_int_equal(row->member##_list.count, index);                           \
        assert_memory_equal(row->member##_list.items, values, index * sizeof(Type)); \
    }

static void check_row(const Row *row, size_t index)
{
    assert_non_null(SHEAF_CAST(row, Row));
    assert_int_equal(sheaf_id(row), 3 + index);
    check_text(row->thing.name, specimen_texts[index]);
    SPECIMEN_NUMBERS(CHECK_NUMBERS)
    assert_int_equal(row->words.count, index);
    for (size_t i = 0; i < index; i++)
        check_text(row->words.items[i], specimen_texts[i]);
}

static void check_references(const Cabinet *root)
{
    Thing *const *things = root->box.things.items;
    assert_int_equal(root->box.things.count, SPECIMEN_ROWS + 2);
    assert_null(things[SPECIMEN_ROWS]);
    assert_ptr_equal(things[SPECIMEN_ROWS + 1], things[0]);
    assert_ptr_equal(root->itself, root);
    assert_non_null(SHEAF_CAST(root->blank, Blank));
    assert_int_equal(sheaf_id(root->blank), SPECIMEN_BLANK_ID);
    assert_ptr_equal(root->favourite, things[1]);
    assert_null(root->forgotten);
    assert_int_equal(root->recent.count, 2);
    assert_null(root->recent.items[0]);
    assert_ptr_equal(root->recent.items[1], root);
}

static void check_structs(const Cabinet *root)
{
    const Point corner = {1.5F, -2.25F}, start = {3, 4}, points[] = {{5, 6}, {7, 8}}, zero = {0};
    assert_memory_equal(&root->corner, &corner, sizeof corner);
    assert_int_equal(root->strokes.count, 2);
    const Stroke *curve = &root->strokes.items[0], *empty = &root->strokes.items[1];
    check_text(curve->label, "curve");
    assert_memory_equal(&curve->start, &start, sizeof start);
    assert_int_equal(curve->points.count, 2);
    assert_memory_equal(curve->points.items, points, sizeof points);
    assert_ptr_equal(curve->about, root->box.things.items[0]);
    assert_ptr_equal(curve->near, root->box.things.items[1]);
    assert_memory_equal(&empty->start, &zero, sizeof zero);
    assert_false(empty->label || empty->points.count || empty->about || empty->near);
}

static void check_builtins(const Cabinet *root)
{
    assert_int_equal(root->beads->objects.count, SPECIMEN_BEADS);
    for (size_t i = 0; i < SPECIMEN_BEADS; i++) {
        const Bead *bead = SHEAF_CAST(root->beads->objects.items[i], Bead);
        assert_int_equal(sheaf_id(bead), sheaf_id(root->beads) + 1 + i);
        assert_int_equal(bead->size, i % 7);
    }
    assert_int_equal(sheaf_dictionary_count(root->index), 2);
    check_text(sheaf_dictionary_key(root->index, 0), "root");
    assert_ptr_equal(sheaf_dictionary_get(root->index, "root"), root);
    assert_ptr_equal(sheaf_dictionary_get(root->index, ""), root->picture);

    sheaf_error *error = NULL;
    char content[sizeof SPECIMEN_PICTURE];
    check_text(sheaf_attachment_name(root->picture), SPECIMEN_PICTURE_NAME);
    assert_int_equal(sheaf_attachment_size(root->picture), sizeof content);
    assert_ok(sheaf_attachment_read(root->picture, 0, content, sizeof content, &error));
    assert_memory_equal(content, SPECIMEN_PICTURE, sizeof content);
}

TEST(each_form_holds_every_value)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        sheaf_doc *doc = open_golden(files[i].name, SHEAF_THIS_MODULE);
        const Cabinet *root = SHEAF_CAST(sheaf_doc_root(doc), Cabinet);
        assert_int_equal(sheaf_id(root), 1);
        assert_int_equal(sheaf_doc_count(doc), SPECIMEN_ROWS + SPECIMEN_BEADS + 5);
        check_text(root->box.thing.name, "inherited");
        check_text(root->name, "own");
        check_references(root);
        for (size_t row = 0; row < SPECIMEN_ROWS; row++)
            check_row((const Row *)root->box.things.items[row], row);
        check_structs(root);
        check_builtins(root);
        sheaf_doc_close(doc);
    }
}

/* Closes the document. */
static void check_saved_bytes(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (!files[i].flags)
            continue;
        assert_ok(sheaf_doc_save(doc, files[i].name, files[i].flags | SHEAF_SAVE_NO_SYNC, &error));
        must_run("diff -rq '" GOLDEN "/%s' %s && rm -r %s", files[i].name, files[i].name, files[i].name);
    }
    sheaf_doc_close(doc);
}

TEST(each_form_saves_as_the_others_with_its_classes_or_without)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        check_saved_bytes(open_golden(files[i].name, SHEAF_THIS_MODULE));
        check_saved_bytes(open_golden(files[i].name, NULL));
    }
}

TEST(a_new_specimen_saves_as_the_golden_one)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    sheaf_doc *doc = runtime ? specimen_new(runtime, SPECIMEN_ROWS, SPECIMEN_BEADS, &error) : NULL;
    assert_ok(doc);
    assert_ok(sheaf_doc_save(doc, "binary", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_NO_SYNC, &error));
    assert_ok(sheaf_doc_save(doc, "text", SHEAF_SAVE_FOLDER | SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error));
    must_run("diff -rq -x carried.txt '" GOLDEN "/folder' binary && diff -rq -x carried.txt '" GOLDEN
             "/text-folder' text");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(each_form_holds_every_value),
                                       SCRATCH_TEST(each_form_saves_as_the_others_with_its_classes_or_without),
                                       SCRATCH_TEST(a_new_specimen_saves_as_the_golden_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
