/* From declarations to a description, and each way in which they can be wrong. */
#include "tests/catalog/fixtures.h"

static const char *fault_of_source(const char *source)
{
    build_module("M.so", source);
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("M.so", &error);
    const char *fault = format("%s", module ? module->fault : sheaf_error_message(error));
    sheaf_module_info_unref(module);
    sheaf_error_free(error);
    return fault;
}

static const char *fault_of(const char *declarations)
{
    return fault_of_source(format("SHEAF_MODULE(M, .version = \"1.0.0\", .vendor = \"v\"); %s", declarations));
}

#define THING "typedef struct T { int a; struct T *next; } T;"

TEST(a_module_needs_an_identity)
{
    assert_string_equal(fault_of_source(PLAIN(T, )), "M.so is not a module: it has no SHEAF_MODULE");
    assert_contains(fault_of_source("SHEAF_MODULE(M, .vendor = \"v\");"), "needs a .version");
    assert_contains(fault_of_source("SHEAF_MODULE(M, .version = \"1.0.0\");"), "needs a .vendor");
    assert_contains(fault_of_source("SHEAF_MODULE(M, .version = \"1/../x\", .vendor = \"v\");"),
                    "not of the form 1.2.0");
    assert_contains(fault_of_source("SHEAF_MODULE(M, .version = \"1.0.0\", .vendor = \"v\", .principal = \"T\");"),
                    "principal class T is none of its classes");
}

TEST(names_have_to_mean_something)
{
    assert_contains(fault_of(THING "SHEAF_FIELD(T, a);"), "T has the field a, but no SHEAF_CLASS");
    assert_contains(fault_of(PLAIN(T, .super = "U")), "U, the superclass of T, is neither");
    assert_contains(fault_of(PLAIN(T, ) "SHEAF_CLASS(T);"), "declares T twice");
    assert_contains(fault_of(THING "typedef struct U { T *t; } U; SHEAF_CLASS(U); SHEAF_REF(U, t, T);"),
                    "U.t refers to T");
    assert_contains(fault_of(THING "typedef struct U { T t; } U; SHEAF_CLASS(U); SHEAF_VALUE(U, t, T);"),
                    "no SHEAF_STRUCT");
    assert_contains(fault_of(THING "SHEAF_IMPLEMENTS(U, T, .a = 1);"),
                    "implements T for U, which is none of its classes");
    assert_contains(fault_of(THING "SHEAF_EXTENDS(U, T, .a = 1);"), "extends U, which no SHEAF_SHARED names");
    assert_contains(fault_of(PLAIN(T, .super = "U") PLAIN(U, .super = "T")), "T is its own ancestor");
    assert_contains(fault_of(format(THING "SHEAF_CLASS(T, .title = \"%0300d\");", 0)), "longer than the 255 bytes");
}

TEST(fields_have_to_lie_apart)
{
    assert_contains(
        fault_of(PART
                 "typedef struct T { int a; Part part; } T; SHEAF_CLASS(T, .super = \"Part\"); SHEAF_FIELD(T, a);"),
        "T.a overlaps the superclass Part");
    assert_contains(
        fault_of("typedef union T { int a; float b; } T; SHEAF_CLASS(T); SHEAF_FIELD(T, a); SHEAF_FIELD(T, b);"),
        "overlaps");
    assert_contains(
        fault_of("typedef struct T { SHEAF_ARRAY(struct T) all; } T; SHEAF_STRUCT(T); SHEAF_VALUES(T, all, T);"),
        "T holds itself");
    assert_contains(
        fault_of("typedef struct __attribute__((packed)) T { char c; int a; } T; SHEAF_CLASS(T); SHEAF_FIELD(T, a);"),
        "T.a is not aligned");
}

TEST(source_files_may_repeat_a_header_but_not_disagree)
{
    const char *header = THING "SHEAF_SHARED(T, .from = \"v/M\"); SHEAF_STRUCT(T); SHEAF_FIELD(T, a);";
    const char *module = format("SHEAF_MODULE(M, .version = \"1.0.0\", .vendor = \"v\"); %s", header);
    write_text("same.c", format("#include <sheaf/module.h>\n%s", header));
    write_text("stale.c",
               "#include <sheaf/module.h>\ntypedef struct T { int a; } T; SHEAF_SHARED(T, .from = \"v/M\");");
    build_module_with("m/Same.so", module, "same.c");
    build_module_with("m/Stale.so", module, "stale.c");
    assert_string_equal(
        files_found(search_in("m")),
        "m/Same.so\nm/Stale.so (its source files disagree about T; rebuild all of them with one header)");
}

TEST(values_are_flattened_with_their_earlier_names)
{
    install("M.so", "example.org/M 2.3.0 .title = \"Boxes\"",
            "typedef struct Point { float x, y[2]; } Point; SHEAF_STRUCT(Point, .dropped = \"z\");"
            "SHEAF_FIELD(Point, x, .was = \"h\"); SHEAF_FIELD(Point, y);"
            "typedef struct Box { Point origin; SHEAF_ARRAY(Point) path; } Box; SHEAF_CLASS(Box, .tags = \"a b\");"
            "SHEAF_VALUE(Box, origin, Point, .was = \"corner\"); SHEAF_VALUES(Box, path, Point);");
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("M.so", &error);
    assert_ok(module);
    assert_string_equal(format("%s %s %s", module->title, module->compatible, module->classes[0]->tags),
                        "Boxes 2.0.0 a b");
    const sheaf_shape *box = module->classes[0]->own;
    assert_int_equal(sheaf_shape_version(box, 0), 1);
    assert_int_equal(sheaf_shape_field_count(box), 3);
    assert_string_equal(sheaf_field_name(sheaf_shape_field(box, 0)), "origin.x");
    assert_string_equal(sheaf_field_was(sheaf_shape_field(box, 0)), "origin.h corner.x corner.h");
    assert_int_equal(sheaf_field_length(sheaf_shape_field(box, 1)), 2);
    assert_string_equal(sheaf_shape_name(sheaf_field_items(sheaf_shape_field(box, 2))), "Point");
    sheaf_module_info_unref(sheaf_module_info_ref(module));
    sheaf_module_info_unref(module);
    assert_false(some_module_ran());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_module_needs_an_identity),
        SCRATCH_TEST(names_have_to_mean_something),
        SCRATCH_TEST(fields_have_to_lie_apart),
        SCRATCH_TEST(source_files_may_repeat_a_header_but_not_disagree),
        SCRATCH_TEST(values_are_flattened_with_their_earlier_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
