/* The headers in C and C++, modules in C++ and Rust, and the ABI as the manual gives it. */
#include "tests/loader/host.h"

#include <stdlib.h>
#include <string.h>

#define STRICT "-Wall -Wextra -Wpedantic -Wshadow -Werror -I'" SOURCE_DIR "/include' -I'" SOURCE_DIR "'"

static const char *const dialects[] = {"gcc -x c -std=c11", "clang -x c -std=c11", "g++ -x c++ -std=c++17",
                                       "clang++ -x c++ -std=c++17"};

enum {
    DIALECTS = sizeof dialects / sizeof *dialects
};

static int twice(int value)
{
    return 2 * value;
}

static const Sums sums = {twice};
SHEAF_EXPORT(Sums, sums);

static bool is_installed(const char *command)
{
    return run("command -v %.*s", (int)strcspn(command, " "), command).status == 0;
}

static sheaf_doc *reopened(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, "saved.doc", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc *again = sheaf_doc_open(sheaf_doc_runtime(doc), "saved.doc", "Part", 0, &error);
    assert_ok(again);
    sheaf_doc_close(doc);
    return again;
}

TEST(each_header_compiles_alone)
{
    must_run("for header in '%s'/include/sheaf/*.h; do name=${header##*/};"
             "printf '#include <sheaf/%%s>\\nint anything;\\n' $name > ${name%%.h}.src; done",
             SOURCE_DIR);
    for (size_t i = 0; i < DIALECTS; i++)
        if (is_installed(dialects[i]))
            must_run("%s " STRICT " -fsyntax-only *.src", dialects[i]);
}

TEST(a_member_of_the_wrong_type_does_not_compile)
{
    static const char *const wrong[][2] = {
        {"SHEAF_FIELD(Box, part)", "Box.part is no number"},
        {"SHEAF_FIELD(Box, wide)", "Box.wide is no number"},
        {"SHEAF_FIELD(Box, names)", "Box.names is no number"},
        {"SHEAF_LIST(Box, parts)", "Box.parts holds neither"},
        {"SHEAF_REF(Box, part, Box)", "Box.part is no Box *"},
        {"SHEAF_REFS(Box, parts, Box)", "Box.parts holds no Box *"},
        {"SHEAF_VALUE(Box, part, Part)", "Box.part is no Part"},
        {"SHEAF_VALUES(Box, parts, Part)", "Box.parts holds no Part"},
        {"SHEAF_LIST(Box, pair)", "Box.pair is no SHEAF_ARRAY"},
        {"SHEAF_CHOICE(Box, wide, Any)", "Box.wide is no integer or enum"},
        {"SHEAF_CHOICES(Box, parts, Any)", "Box.parts holds no integers or enums"},
        {"SHEAF_TAG(Box, part)", "Box.part is no sheaf_tag"},
        {"SHEAF_VALUE(Box, names, Part)", "Box.names is no Part"},
        {"SHEAF_REFS(Box, names, Part)", "Box.names holds no Part *"},
        {"SHEAF_LIST(Box, names)", "Box.names is no SHEAF_ARRAY"},
        {"SHEAF_EXPORT(Sums, number)", "number is no Sums"},
        {"SHEAF_IMPORT(Sums, number)", "number is no const Sums *"},
    };
    const char *source =
        "#include \"tests/loader/kit.h\"\nint number; typedef struct Box { Part *part; long double wide;"
        "const char *names[2]; SHEAF_ARRAY(Part *) parts; struct { int *items, capacity; } pair; } Box;";
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        source = format("%s\n%s;", source, wrong[i][0]);
    write_text("wrong.src", source);
    for (size_t i = 0; i < DIALECTS; i++) {
        if (!is_installed(dialects[i]))
            continue;
        outcome result = run("%s " STRICT " -fsyntax-only %s wrong.src", dialects[i],
                             strstr(dialects[i], "clang") ? "-ferror-limit=0" : "");
        assert_int_not_equal(result.status, 0);
        for (size_t j = 0; j < sizeof wrong / sizeof *wrong; j++)
            assert_contains(result.output, wrong[j][1]);
    }
}

static void keep_warning(void *warning, sheaf_log_level level, const char *message)
{
    if (level == SHEAF_LOG_WARNING)
        *(const char **)warning = format("%s", message);
}

static void use_cxx_module(const char *compiler)
{
    if (!is_installed(compiler))
        skip();
    must_run("mkdir modules && %s -std=c++17 " STRICT " -shared -fPIC '%s/tests/loader/notes.cpp' -o modules/Notes.so",
             compiler, SOURCE_DIR);
    sheaf_error *error = NULL;
    const char *warning = "";
    sheaf_runtime *runtime = start_with((sheaf_options){.log = keep_warning, .context = &warning});
    setenv("THROW_IN", "did_load", 1);
    assert_fails(sheaf_runtime_load(runtime, "Notes", &error), SHEAF_ERROR_HOOK, "trouble in did_load");

    setenv("THROW_IN", "will_unload", 1);
    sheaf_doc *doc = chain_of(runtime, "Note");
    int length = (int)strlen("a text too long to be kept inside the string");
    assert_int_equal(root_power(doc), 1000 + 2 * length);
    doc = reopened(doc);
    assert_int_equal(root_power(doc), 1000 + 2 * (length + 1));
    assert_string_equal(take_trail(), "Witness:made Witness:made Witness:gone ");

    Part *note = sheaf_doc_root(doc);
    note->mass = -1;
    assert_fails(sheaf_doc_save(doc, "saved.doc", 0, &error), SHEAF_ERROR_HOOK, "an exception of an unknown type");
    assert_fails(sheaf_module_run(sheaf_class_module(sheaf_class_of(note)), 0, NULL, &length, &error), SHEAF_ERROR_HOOK,
                 "nothing to do");
    setenv("THROW_IN", "init", 1);
    assert_fails(sheaf_new(doc, "Note", &error), SHEAF_ERROR_HOOK, "trouble in init");
    sheaf_doc_close(doc);
    assert_string_equal(take_trail(), "Witness:made Witness:gone Witness:gone ");

    setenv("THROW_IN", "will_unload", 1);
    bool unmapped;
    assert_ok(sheaf_runtime_unload(runtime, "Notes", &unmapped, &error));
    assert_true(unmapped);
    assert_contains(warning, "trouble in will_unload");
    sheaf_runtime_unref(runtime);
}

TEST(a_module_from_gxx_works)
{
    use_cxx_module("g++");
}

TEST(a_module_from_clangxx_works)
{
    use_cxx_module("clang++");
}

TEST(a_module_from_rustc_works)
{
    if (run("rustc --version | awk '{ split($2, v, \".\"); exit !(v[1] > 1 || v[2] >= 82) } END { if (!NR) exit 1 }'")
            .status != 0)
        skip();
    must_run("mkdir modules && rustc --edition 2021 --crate-type cdylib -O -D warnings -C panic=abort "
             "'%s/tests/loader/gauge.rs' -o modules/Gauges.so",
             SOURCE_DIR);
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Gauge");
    assert_int_equal(root_power(doc), 20);
    const sheaf_shape *shape = sheaf_shape_of(sheaf_doc_root(doc));
    const sheaf_field *reading = sheaf_shape_field(shape, sheaf_shape_field_count(shape) - 1);
    assert_string_equal(sheaf_field_name(reading), "reading");
    assert_false(sheaf_field_range(reading, NULL, NULL)); /* its record stops before the bounds */
    assert_ok(sheaf_set(sheaf_doc_root(doc), "reading", sheaf_int(33), &error));
    doc = reopened(doc);
    assert_int_equal(root_power(doc), 33);
    assert_fails(sheaf_new(doc, "Gauge", &error), SHEAF_ERROR_HOOK, "one gauge is enough");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_false(is_mapped("Gauges.so"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_header_compiles_alone), SCRATCH_TEST(a_member_of_the_wrong_type_does_not_compile),
        SCRATCH_TEST(a_module_from_gxx_works),    SCRATCH_TEST(a_module_from_clangxx_works),
        SCRATCH_TEST(a_module_from_rustc_works),
    };
    return cmocka_run_group_tests(tests, keep_rustup_home, NULL);
}
