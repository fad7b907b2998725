/* Documents of each format stay readable, also once they are saved in the present format. */
#include "tests/golden/specimen.h"
#include "tests/golden/studio.h"
#include "tests/support/support.h"

#include <string.h>

#define GOLDEN SOURCE_DIR "/tests/golden/format-1"
#define GOLDEN_2 SOURCE_DIR "/tests/golden/format-2"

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

static sheaf_doc *open_with(const char *path, const sheaf_entry *host, unsigned flags)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = host}, &error);
    assert_ok(runtime);
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, flags, &error);
    assert_ok(doc);
    sheaf_runtime_unref(runtime);
    return doc;
}

static sheaf_doc *open_path(const char *path, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_with(path, host, host ? 0 : SHEAF_OPEN_PARTIAL);
    assert_ok(sheaf_doc_check_files(doc, &error));
    return doc;
}

/* From a copy, since a zip records the mode of a carried file, and a checkout's follows the umask. */
static sheaf_doc *open_golden(const char *name, const sheaf_entry *host)
{
    must_run("rm -rf golden && cp -R '" GOLDEN "/%s' golden && chmod -R u=rwX,go=rX golden", name);
    return open_path("golden", host);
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

/* Closes the document. */
static void check_every_value(sheaf_doc *doc)
{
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

static sheaf_manifest *read_manifest(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    sheaf_manifest *manifest = runtime ? sheaf_manifest_read(runtime, path, &error) : NULL;
    assert_ok(manifest);
    sheaf_runtime_unref(runtime);
    return manifest;
}

static unsigned format_of(const char *path)
{
    sheaf_manifest *manifest = read_manifest(path);
    unsigned number = sheaf_manifest_format(manifest);
    sheaf_manifest_free(manifest);
    return number;
}

TEST(each_form_holds_every_value)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        check_every_value(open_golden(files[i].name, SHEAF_THIS_MODULE));
        assert_int_equal(format_of("golden"), 1);
    }
}

/* Saves it in every form into a new folder, and closes it. */
static void save_each_form(sheaf_doc *doc, const char *folder)
{
    sheaf_error *error = NULL;
    must_run("rm -rf %s && mkdir %s", folder, folder);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        unsigned flags = (files[i].flags ? files[i].flags : SHEAF_SAVE_ZIP) | SHEAF_SAVE_NO_SYNC;
        assert_ok(sheaf_doc_save(doc, format("%s/%s", folder, files[i].name), flags, &error));
    }
    sheaf_doc_close(doc);
}

TEST(each_form_saves_as_the_others_with_its_classes_or_without)
{
    const sheaf_entry *hosts[] = {SHEAF_THIS_MODULE, NULL};
    for (size_t host = 0; host < 2; host++) {
        save_each_form(open_golden(files[0].name, hosts[host]), "first");
        for (size_t i = 0; i < FILE_COUNT; i++) {
            const char *saved = format("first/%s", files[i].name);
            assert_int_equal(format_of(saved), 2);
            check_every_value(open_path(saved, SHEAF_THIS_MODULE));
            save_each_form(open_golden(files[i].name, hosts[host]), "other");
            must_run("diff -rq first other");
        }
        must_run("diff -rq -x manifest.xml -x objects.bin '" GOLDEN "/folder' first/folder");
    }
}

TEST(a_text_changes_only_in_its_format_its_checksums_its_marks_and_the_order_in_its_shapes)
{
    save_each_form(open_golden("text.xml", NULL), "bare");
    must_run("sed '2s/format=\"1\"/format=\"2\"/' '" GOLDEN "/text.xml' >golden &&"
             "sed '/attached-checksum/d; s/ <!--[v#][0-9a-f.#]*-->$//' bare/text.xml | cmp - golden");
    save_each_form(open_golden("text.xml", SHEAF_THIS_MODULE), "live");
    must_run("for each in bare live; do sort $each/text.xml >$each.sorted; "
             "sed '/<shape /,/<\\/shape>/d' $each/text.xml >$each.objects; done");
    must_run("cmp bare.sorted live.sorted && cmp bare.objects live.objects");
}

/* The shapes of new objects may say more than format 1 could. */
TEST(a_new_specimen_has_the_golden_objects)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    sheaf_doc *doc = runtime ? specimen_new(runtime, SPECIMEN_ROWS, SPECIMEN_BEADS, &error) : NULL;
    assert_ok(doc);
    save_each_form(doc, "new");
    sheaf_runtime_unref(runtime);
    must_run("diff -rq -x carried.txt -x manifest.xml -x objects.bin '" GOLDEN "/folder' new/folder");
    const char *objects =
        "sed -n '/ shape=/d; /attached-checksum/d; s/ <!--[v#][0-9a-f.#]*-->$//; /<object /,/<\\/object>/p'";
    must_run("%s '" GOLDEN "/text.xml' >golden && %s new/text.xml | cmp - golden", objects, objects);
}

/* ---- Format 2 ---- */

static const struct {
    const char *name;
    unsigned flags;
} studios[] = {{"default.zip", SHEAF_SAVE_ZIP},
               {"smallest.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_SMALLEST},
               {"stored.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED},
               {"folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED},
               {"text.xml", SHEAF_SAVE_TEXT},
               {"text-folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER}};

enum {
    STUDIO_COUNT = sizeof studios / sizeof *studios
};

/* Into the current folder, where they are also saved, so that the paths of their links stay as they are. */
static void copy_format_2(void)
{
    must_run("cp -R '" GOLDEN_2 "'/* . && chmod -R u=rwX,go=rX *");
}

static void check_with_classes_and_without(const char *path)
{
    check_studio(open_with(path, SHEAF_THIS_MODULE, SHEAF_OPEN_PARTIAL));
    check_studio(open_with(path, NULL, SHEAF_OPEN_PARTIAL));
}

static void check_manifest(const char *path)
{
    sheaf_manifest *manifest = read_manifest(path);
    check_studio_manifest(manifest);
    sheaf_manifest_free(manifest);
}

TEST(each_form_of_format_2_holds_every_value_and_every_note)
{
    copy_format_2();
    for (size_t i = 0; i < STUDIO_COUNT; i++) {
        assert_int_equal(format_of(studios[i].name), 2);
        check_manifest(studios[i].name);
        check_with_classes_and_without(studios[i].name);
    }
}

/* With its classes, a save gives the choices their numbers. */
static void check_saved_again(const char *name, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_with(name, host, SHEAF_OPEN_PARTIAL);
    for (size_t i = 0; i < STUDIO_COUNT; i++) {
        const char *path = format("saved-%s", studios[i].name);
        assert_ok(sheaf_doc_save(doc, path, studios[i].flags | SHEAF_SAVE_NO_SYNC, &error));
        check_with_classes_and_without(path);
        if (!host)
            check_manifest(path);
    }
    sheaf_doc_close(doc);
    must_run("rm -r saved-*");
}

TEST(each_form_of_format_2_keeps_them_through_a_save_in_any_form)
{
    copy_format_2();
    for (size_t i = 0; i < STUDIO_COUNT; i++) {
        check_saved_again(studios[i].name, SHEAF_THIS_MODULE);
        check_saved_again(studios[i].name, NULL);
    }
}

TEST(a_document_of_many_batches_holds_every_value)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_path(GOLDEN_2 "/crowd.zip", NULL);
    assert_int_equal(sheaf_doc_count(doc), CROWD_OBJECTS);
    assert_ok(sheaf_doc_save(doc, "saved", SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_NO_SYNC, &error));
    check_crowd(doc);
    check_crowd(open_path("saved", NULL));
}

/* The guests' batches are the first parts, and take a little more than is erased here. */
TEST(its_feet_its_spare_parts_and_its_copy_of_the_manifest_serve_a_recovery)
{
    must_run("unzip -q '" GOLDEN_2 "/crowd.zip' -d crowd && rm crowd/manifest.xml &&"
             "dd if=/dev/zero of=crowd/objects.bin bs=4096 count=1 conv=notrunc && truncate -s -30 crowd/objects.bin");
    check_crowd(open_with("crowd", NULL, SHEAF_OPEN_PARTIAL | SHEAF_OPEN_RECOVER));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_form_holds_every_value),
        SCRATCH_TEST(each_form_saves_as_the_others_with_its_classes_or_without),
        SCRATCH_TEST(a_text_changes_only_in_its_format_its_checksums_its_marks_and_the_order_in_its_shapes),
        SCRATCH_TEST(a_new_specimen_has_the_golden_objects),
        SCRATCH_TEST(each_form_of_format_2_holds_every_value_and_every_note),
        SCRATCH_TEST(each_form_of_format_2_keeps_them_through_a_save_in_any_form),
        SCRATCH_TEST(a_document_of_many_batches_holds_every_value),
        SCRATCH_TEST(its_feet_its_spare_parts_and_its_copy_of_the_manifest_serve_a_recovery)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
