/* Files that are within the limits cost what their size warrants. Each here needs a small part of the CPU time that it
 * is given, and would need many times that if some cost grew with the square of its size. */
#include "base/stable_hash.h"
#include "tests/object/workshop.h"

#include <stdio.h>
#include <string.h>

#define LIMITED "ulimit -t 30; "
#define MODULE "<module name=\"Kit\" vendor=\"example.org\" version=\"%s\" url=\"%zu\"/>"

typedef void print_fn(FILE *out, size_t index);

/* One object of each shape. In format 1 it has every field, even where it gives no value. */
static void write_document(size_t count, print_fn *print_shape, print_fn *print_values)
{
    FILE *out = fopen("doc.xml", "w");
    assert_non_null(out);
    fputs("<sheaf format=\"1\" root=\"1\">", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<shape label=\"s%zu\">", i);
        print_shape(out, i);
        fprintf(out, "</shape><object id=\"%zu\" shape=\"s%zu\">", i + 1, i);
        if (print_values)
            print_values(out, i);
        fputs("</object>", out);
    }
    fputs("</sheaf>", out);
    assert_int_equal(fclose(out), 0);
}

static void print_deep_shape(FILE *out, size_t index)
{
    for (size_t level = 1; level <= 250; level++) {
        if (index > 0) {
            fprintf(out, "<class ref=\"%zu\"/>", level);
            continue;
        }
        fprintf(out, "<class id=\"%zu\" name=\"A%zu\" version=\"1\">" MODULE, level, level, "1.0.0", index);
        for (int i = 0; i < 16; i++)
            fprintf(out, "<field name=\"f%d\" type=\"int8\"/>", i);
        fputs("</class>", out);
    }
    fprintf(out, "<class name=\"C%zu\" version=\"1\">" MODULE "</class>", index, "1.0.0", index);
}

TEST(shapes_that_share_a_deep_ancestry)
{
    write_document(60, print_deep_shape, NULL);
    must_run(LIMITED "sheaf convert doc.xml doc.zip --to zip && sheaf info doc.zip");
    assert_contains(run("ulimit -t 5; sheaf check doc.zip").output, "needs 60 classes");
}

static void print_shape_with_own_address(FILE *out, size_t index)
{
    fprintf(out, "<class name=\"C\" version=\"1\">" MODULE "</class>", "1.0.0", index);
}

TEST(shapes_that_differ_only_in_a_hint)
{
    write_document(60000, print_shape_with_own_address, NULL);
    must_run(LIMITED "sheaf convert doc.xml doc.zip --to zip");
    assert_contains(must_run(LIMITED "sheaf info doc.zip | head -1"), "60000 objects");
}

/* Each of these classes has left its module, and refers to the one before it. */
static void print_chained_shape(FILE *out, size_t index)
{
    fprintf(out, "<class name=\"C%zu\" version=\"1\">" MODULE, index, "0.1.0", index);
    fprintf(out,
            "<field name=\"next\" type=\"ref\" target=\"C%zu\" target-module=\"Kit\" "
            "target-vendor=\"example.org\"/></class>",
            index + 1);
}

TEST(many_classes_that_a_migration_consumes)
{
    install("Kit", SOURCE(
        typedef struct C0 { int x; } C0;
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) { return self || old || version || error;
        }
        SHEAF_CLASS(C0, .version = 2, .migrate = migrate, .dropped = "next"); SHEAF_FIELD(C0, x);));
    write_document(60000, print_chained_shape, NULL);
    assert_contains(must_run(LIMITED "sheaf check -M modules doc.xml >report; grep C59999 report"), "discarded");
}

/* Each has a carried member of its own in a tagged struct, and a carried field whose target has been renamed. */
static void print_shape_that_carries(FILE *out, size_t index)
{
    fprintf(out, "<class name=\"Old\" version=\"1\">" MODULE, "0.1.0", (size_t)0);
    fprintf(out,
            "<field name=\"r%zu\" type=\"ref\" target=\"Old\" target-module=\"Kit\" target-vendor=\"example.org\"/>"
            "<field name=\"dots\" type=\"struct\" struct=\"Dot\" list=\"true\"><field name=\"x\" type=\"int32\"/>"
            "<field name=\"m%zu\" type=\"int8\"/></field></class>",
            index, index);
}

static void print_values_that_are_carried(FILE *out, size_t index)
{
    fprintf(out, "<r%zu>%zu</r%zu><dots><item><m%zu>7</m%zu></item></dots>", index, index + 1, index, index, index);
}

/* Past 64 kinds of items, too, each list is saved with its own members alone. */
TEST(many_shapes_that_carry_something_of_their_own)
{
    install("Kit", SOURCE(
        typedef struct Dot { int32_t x; sheaf_tag tag; } Dot;
        SHEAF_STRUCT(Dot); SHEAF_TAG(Dot, tag); SHEAF_FIELD(Dot, x);
        typedef struct New { SHEAF_ARRAY(Dot) dots; } New;
        SHEAF_CLASS(New, .was = "Old"); SHEAF_VALUES(New, dots, Dot);));
    build_program("resave", "#include <sheaf/sheaf.h>\n" SOURCE(
        int main(void) {
            sheaf_runtime *runtime = sheaf_runtime_new(NULL, NULL);
            sheaf_runtime_add_path(runtime, "modules", NULL);
            sheaf_doc *doc = sheaf_doc_open(runtime, "doc.xml", NULL, 0, NULL);
            bool ok = doc && sheaf_doc_save(doc, "again.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_UNREACHABLE, NULL);
            sheaf_doc_close(doc);
            sheaf_runtime_unref(runtime);
            return !ok;
        }));
    write_document(20000, print_shape_that_carries, print_values_that_are_carried);
    assert_string_equal(must_run(LIMITED "./resave && grep -c '<m[0-9]*>' again.xml"), "20000\n");
}

TEST(many_values_of_a_large_choice_set)
{
    FILE *out = fopen("doc.xml", "w");
    assert_non_null(out);
    fprintf(out,
            "<sheaf format=\"2\" root=\"1\"><shape label=\"s\"><class name=\"C\" version=\"1\">" MODULE
            "<field name=\"a\" type=\"int16\" list=\"true\"><choices name=\"E\">",
            "1.0.0", (size_t)0);
    for (int i = 0; i < 4096; i++)
        fprintf(out, "<choice name=\"c%d\" value=\"%d\"/>", i, (4095 - i) / 2);
    fputs("</choices></field></class></shape><object id=\"1\" shape=\"s\"><a>", out);
    for (int i = 0; i < 4096; i++)
        fprintf(out, "<item>c%d</item>", i);
    for (int i = 0; i < 1000000; i++)
        fputs("<item>9999</item>", out);
    fputs("</a></object></sheaf>", out);
    assert_int_equal(fclose(out), 0);
    must_run(LIMITED "sheaf convert doc.xml again.xml --to text");
    assert_string_equal(must_run("grep -c '<item>c[0-9]*[02468]<' again.xml"), "4096\n");
}

TEST(dictionary_keys_that_collide_in_a_hash_without_a_secret)
{
    sheaf_dictionary *dictionary = engine()->extra = sheaf_dictionary_new(doc, &error);
    assert_ok(sheaf_set_count(dictionary, "entries", 200000, &error));
    uint64_t number = 0;
    for (size_t i = 0; i < sheaf_dictionary_count(dictionary); number++) {
        char key[17] = {0}, path[40];
        uint64_t word;
        snprintf(key, sizeof key, "%08x", (unsigned)number);
        memcpy(&word, key, sizeof word);
        word = hash_mix((hash_mix(0) + 16) ^ word) ^ 0x4141414141414141;
        memcpy(key + 8, &word, sizeof word);
        snprintf(path, sizeof path, "entries[%zu].key", i);
        if (strlen(key) == 16) {
            set(dictionary, path, sheaf_string(key));
            i++;
        }
    }
    save();
    must_run(LIMITED "sheaf convert engine.doc again.doc --to zip && cmp engine.doc again.doc");
}

/* Each process has another secret. */
TEST(the_labels_of_equal_shapes_are_the_same_in_every_process)
{
    write_document(1, print_shape_with_own_address, NULL);
    must_run("for i in $(seq 40); do sed -i \"s|<object|<shape label='x$i'><class name='C' version='1'><module "
             "name='Kit' vendor='example.org' version='1.0.0' url='0'/></class></shape>&|\" doc.xml; done");
    for (int i = 0; i < 4; i++)
        assert_contains(must_run("sheaf convert doc.xml %d.xml --to text && cmp 0.xml %d.xml && cat 0.xml", i, i),
                        "shape=\"s0\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(shapes_that_share_a_deep_ancestry),
        WORKSHOP_TEST(shapes_that_differ_only_in_a_hint),
        WORKSHOP_TEST(many_classes_that_a_migration_consumes),
        WORKSHOP_TEST(many_shapes_that_carry_something_of_their_own),
        WORKSHOP_TEST(many_values_of_a_large_choice_set),
        WORKSHOP_TEST(dictionary_keys_that_collide_in_a_hash_without_a_secret),
        WORKSHOP_TEST(the_labels_of_equal_shapes_are_the_same_in_every_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
