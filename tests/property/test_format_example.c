/* The example in docs/format.md is what the library writes. */
#include "tests/support/support.h"

typedef struct Part {
    float mass;
    const char *name;
    struct Part *next;
} Part;

SHEAF_MODULE(Parts, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, mass);
SHEAF_FIELD(Part, name);
SHEAF_REF(Part, next, Part);

TEST(the_manual_shows_the_bytes_that_are_saved)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    Part *first = sheaf_new(doc, "Part", &error), *second = sheaf_new(doc, "Part", &error);
    assert_ok(first && second);
    *first = (Part){2.5F, "cam", second};
    second->mass = 1;
    sheaf_doc_set_root(doc, first);
    assert_ok(sheaf_doc_save(doc, "parts", SHEAF_SAVE_FOLDER | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);

    assert_string_equal(
        must_run("od -An -v -tx1 parts/objects.bin | tr -d ' \\n'"),
        must_run(
            "sed \"s/^| .manifest.xml. | its bytes/| \\`$(od -An -v -tx1 parts/manifest.xml | tr -d '\\n')\\` |/\" "
            "'%s/docs/format.md' | "
            "sed -n '/^## An example/,$ s/^| `\\([0-9a-f ]*\\)` |.*/\\1/p' | tr -d ' \\n'",
            SOURCE_DIR));
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_manual_shows_the_bytes_that_are_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
