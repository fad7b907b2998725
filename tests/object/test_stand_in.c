/* Opening documents with a stand-in for the application. */
#include "tests/support/support.h"

#define DESK(options, fields)                                                                                       \
    "#include <sheaf/sheaf.h>\n typedef struct Desk { int width, depth; } Desk;"                                    \
    "static bool init(void *self, sheaf_error **error) { return ((Desk *)self)->width = 80; }"                      \
    "SHEAF_MODULE(Office, .version = \"1.0.0\", .vendor = \"example.org\");"                                        \
    "static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) { return true; }"      \
    "SHEAF_CLASS(Desk, " options "); SHEAF_FIELD(Desk, width);" fields "int main(void) {"                           \
    "sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);"                \
    "sheaf_doc *doc = sheaf_doc_new(runtime, NULL); sheaf_doc_set_root(doc, sheaf_new(doc, \"Desk\", NULL));"       \
    "bool ok = sheaf_doc_save(doc, \"desk\", 0, NULL); sheaf_doc_close(doc); sheaf_runtime_unref(runtime); return " \
    "!ok; }"

static bool suffices(const char *executable, sheaf_error **error)
{
    sheaf_entry *stand_in = sheaf_stand_in_read(executable, NULL);
    assert_non_null(stand_in);
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = stand_in}, NULL);
    sheaf_runtime *bare = sheaf_runtime_new(NULL, NULL);
    sheaf_doc *stored = sheaf_doc_open(bare, "desk", NULL, SHEAF_OPEN_NO_MODULES, NULL);
    sheaf_doc *opened = sheaf_doc_open(runtime, "desk", "Desk", 0, error);
    assert_non_null(stored);
    int64_t width = 80;
    assert_true(!opened || sheaf_get_int(sheaf_doc_root(opened), "width", &width, NULL));
    assert_int_equal(width, 80);
    bool ok = opened && sheaf_stand_in_suffices(stored, opened, 0, error);
    sheaf_doc_close(opened);
    sheaf_doc_close(stored);
    sheaf_runtime_unref(runtime);
    sheaf_runtime_unref(bare);
    sheaf_stand_in_free(stand_in);
    return ok;
}

TEST(it_suffices_until_a_class_needs_the_applications_code)
{
    sheaf_error *error = NULL;
    build_program("office", DESK(".init = init", ""));
    build_program("office2", DESK(".init = init", "SHEAF_FIELD(Desk, depth);"));
    build_program("no-hooks", DESK(".version = 1", "SHEAF_FIELD(Desk, depth);"));
    build_program("office3", DESK(".version = 2, .migrate = migrate", ""));
    must_run("./office");
    assert_ok(suffices("office", &error));
    assert_fails(suffices("office2", &error), SHEAF_ERROR_HOOK, "needs a default");
    assert_ok(suffices("no-hooks", &error));
    assert_fails(suffices("office3", &error), SHEAF_ERROR_UNRESOLVED, "can migrate");
    assert_fails(sheaf_stand_in_read("nowhere", &error), SHEAF_ERROR_SYSTEM, "nowhere");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(it_suffices_until_a_class_needs_the_applications_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
