/* Every value comes back from text bit for bit. */
#include "tests/text/fixture.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

TEST(every_kind_of_field_comes_back)
{
    Item *root = new_sample();
    const char *text = text_of(root);
    Item *back = open_text(text);
    assert_same_objects(root, back);
    assert_true(back->wide == INT64_MIN && back->vast == UINT64_MAX);
    assert_string_equal(back->names.items[0], "");
    assert_null(back->names.items[1]);
    assert_ptr_equal(back->ports.items[2].pins.items[1].to, back);
    assert_ptr_equal(back->ports.items[2].pins.items[1].wires.items[0], back->children.items[1]);
    assert_contains(text, "<field name=\"mass\" owner=\"Item\">0.25</field>");
    assert_contains(text, "<field name=\"field\">12</field>");
    assert_string_equal(text_of(back), text);
}

TEST(text_needs_no_class_and_agrees_with_zip)
{
    Item *root = new_sample();
    save(root, "sample.zip", SHEAF_SAVE_ZIP);
    sheaf_error *error = NULL;
    sheaf_runtime_unref(runtime);
    assert_ok(runtime = sheaf_runtime_new(NULL, &error));
    save(open_path("sample.zip", SHEAF_OPEN_NO_MODULES), "sample.xml", SHEAF_SAVE_TEXT);
    assert_string_equal(read_file("sample.xml", NULL), text_of(root));
    assert_string_equal(text_of(open_path("sample.xml", SHEAF_OPEN_NO_MODULES)), text_of(root));
    assert_valid("sample.xml", "text");
}

TEST(a_placeholder_is_written_like_the_live_objects_of_its_shape)
{
    sheaf_error *error = NULL;
    Item *root = new_root();
    Heir *live = root->any = sheaf_new(sheaf_doc_of(root), "Heir", &error);
    Heir *refusing = sheaf_new(sheaf_doc_of(root), "Heir", &error);
    assert_ok(live && refusing);
    *live = (Heir){.item.any = refusing, .mass = 1, .field = 2};
    *refusing = (Heir){.item.name = "refusing", .mass = 3, .field = -4};
    save(root, "mixed.xml", SHEAF_SAVE_TEXT);
    Item *back = open_path("mixed.xml", SHEAF_OPEN_PARTIAL), *first = back->any;
    assert_true(!sheaf_is_placeholder(first) && sheaf_is_placeholder(first->any));
    assert_string_equal(text_of(back), text_of(root));
}

TEST(floats_keep_every_bit)
{
    Item *root = new_root();
    enum {
        COUNT = 20000
    };
    assert_true(SHEAF_RESIZE(sheaf_doc_of(root), root->doubles, COUNT));
    assert_true(SHEAF_RESIZE(sheaf_doc_of(root), root->singles, COUNT));
    uint64_t seed = 1;
    for (uint64_t i = 0; i < COUNT; i++) {
        /* Around every power of two, which takes in zeros, subnormals, infinities and signalling NaNs. */
        bool edge = i < 3 * 4096;
        uint64_t wide = edge ? (i / 3 << 52) + i % 3 - 1 : next_random(&seed);
        uint32_t narrow = (uint32_t)(edge ? (i / 3 << 23) + i % 3 - 1 : next_random(&seed));
        memcpy(&root->doubles.items[i], &wide, sizeof wide);
        memcpy(&root->singles.items[i], &narrow, sizeof narrow);
        /* Everyday sizes are read by a way of their own. */
        if (!edge && i % 2)
            root->singles.items[i] = (float)(root->doubles.items[i] = (double)wide / (double)(1ULL << (i / 2 % 64)));
    }
    const char *text = text_of(root);
    Item *back = open_text(text);
    assert_memory_equal(back->doubles.items, root->doubles.items, COUNT * sizeof(double));
    assert_memory_equal(back->singles.items, root->singles.items, COUNT * sizeof(float));
    assert_contains(text, "<item>-nan(0x1)</item>");
}

TEST(floats_are_spelled_shortest)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0.1, "0.1"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {-0.0, "-0"},
                 {1200, "1200"},
                 {1e20, "100000000000000000000"},
                 {1e21, "1e21"},
                 {1e23, "1e23"},
                 {0.0000015, "0.0000015"},
                 {1.5e-7, "1.5e-7"},
                 {DBL_TRUE_MIN, "5e-324"},
                 {DBL_MAX, "1.7976931348623157e308"},
                 {-INFINITY, "-inf"},
                 {NAN, "nan"}};
    Item *root = new_root();
    root->single = 0.1F;
    EACH_CASE (one, cases) {
        root->mass = one->value;
        assert_contains(text_of(root), format("<mass>%s</mass>", one->text));
    }
    assert_contains(text_of(root), "<single>0.1</single>");
}

TEST(strings_keep_every_byte)
{
    static const char *const pieces[] = {
        " ",  "\n", "\r",   "\t",   "\\",           "\\n",          "\\x41",        "]]>",
        "\"", "a",  "&lt;", "\xc3", "\xef\xbf\xbe", "\xed\xa0\x80", "\xe2\x80\xa8", "é"};
    Item *root = new_root();
    sheaf_doc *doc = sheaf_doc_of(root);
    for (int byte = 1; byte < 256; byte++)
        assert_true(SHEAF_APPEND(doc, root->names, format("%c", byte)));
    for (int i = 0; i < 16 * 16 * 16; i++)
        assert_true(
            SHEAF_APPEND(doc, root->names, format("%s%s%s", pieces[i & 15], pieces[i >> 4 & 15], pieces[i >> 8])));
    root->name = repeated("é€𝄞\\ \n", 30000);
    save(root, "strings.xml", SHEAF_SAVE_TEXT);
    assert_same_objects(root, open_path("strings.xml", 0));
    assert_valid("strings.xml", "text");
}

TEST(a_field_of_100_megabytes_comes_back)
{
    enum {
        SIZE = 100 << 20
    };
    Item *root = new_root();
    char *name = calloc(SIZE + 1, 1);
    assert_non_null(name);
    root->name = memset(name, 'x', SIZE);
    save(root, "large.xml", SHEAF_SAVE_TEXT);
    assert_int_equal(strcmp(((Item *)open_path("large.xml", 0))->name, name), 0);
    root->name = NULL;
    free(name);
}

TEST(bytes_of_any_length_come_back)
{
    static const size_t sizes[] = {0, 1, 2, 3, 56, 57, 58, 114, 2 << 20};
    uint64_t seed = 2;
    EACH_CASE (size, sizes) {
        sheaf_error *error = NULL;
        Item *root = new_root();
        assert_true(SHEAF_RESIZE(sheaf_doc_of(root), root->bytes, *size));
        for (size_t i = 0; i < *size; i++)
            root->bytes.items[i] = (uint8_t)next_random(&seed);
        assert_ok(root->any = sheaf_attach_memory(sheaf_doc_of(root), NULL, root->bytes.items, *size, &error));
        Item *back = open_text(text_of(root));
        assert_int_equal(back->bytes.count, *size);
        assert_int_equal(sheaf_attachment_size(back->any), *size);
        assert_memory_equal(back->bytes.items, root->bytes.items, *size);
        assert_ok(sheaf_attachment_read(back->any, 0, back->bytes.items, *size, &error));
        assert_memory_equal(back->bytes.items, root->bytes.items, *size);
    }
}

TEST(a_weak_reference_to_what_is_not_saved_is_null)
{
    Item *root = new_root();
    root->peer = add_child(root, "gone");
    root->children.count = 0;
    assert_null(((Item *)open_text(text_of(root)))->peer);
}

TEST(a_folder_keeps_files_beside_the_text_and_a_bare_text_embeds_them)
{
    Item *root = new_sample();
    save(root, "folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER);
    assert_lacks(read_file("folder/document.xml", NULL), "<attached-content>");
    write_text("folder/notes/a & b.txt", "carried");
    save(open_path("folder", 0), "bare.xml", SHEAF_SAVE_TEXT);
    const char *text = read_file("bare.xml", NULL);
    assert_contains(text, "<file name=\"notes/a &amp; b.txt\">\n    Y2FycmllZA==\n");
    assert_valid("bare.xml", "text");
    Item *back = open_path("bare.xml", 0);
    assert_string_equal(text_of(back), text);
    save(back, "again", SHEAF_SAVE_FOLDER);
    assert_string_equal(read_file("again/notes/a & b.txt", NULL), "carried");
    assert_same_objects(root, open_path("again", 0));
    assert_refused(replaced(text, "notes/a", "../a"), SHEAF_ERROR_DAMAGED, format("line %u: ", line_of(text, "<file")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(every_kind_of_field_comes_back),
        TEXT_TEST(text_needs_no_class_and_agrees_with_zip),
        TEXT_TEST(a_placeholder_is_written_like_the_live_objects_of_its_shape),
        TEXT_TEST(floats_keep_every_bit),
        TEXT_TEST(floats_are_spelled_shortest),
        TEXT_TEST(strings_keep_every_byte),
        TEXT_TEST(a_field_of_100_megabytes_comes_back),
        TEXT_TEST(bytes_of_any_length_come_back),
        TEXT_TEST(a_weak_reference_to_what_is_not_saved_is_null),
        TEXT_TEST(a_folder_keeps_files_beside_the_text_and_a_bare_text_embeds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
