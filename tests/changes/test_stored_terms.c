/* An older module, or a placeholder's ancestor, does not put its own terms into a document. */
#include "tests/object/workshop.h"

#include <stdio.h>

static void install_line(const char *version, const char *members, const char *fields)
{
    install_release("Lines", version,
                    format("typedef struct Line { Part part; %s } Line; SHEAF_CLASS(Line, .super = \"Part\"); %s",
                           members, fields));
}

static void *reopened(void)
{
    assert_ok(reopen(0));
    return part_at(0);
}

static void install_dash_list(void)
{
    install_line("2.0.0", "SHEAF_ARRAY(double) dash;", "SHEAF_LIST(Line, dash);");
}

TEST(a_list_is_not_padded_by_a_module_that_has_an_array)
{
    install_dash_list();
    void *line = add_part("Line", "line");
    assert_ok(sheaf_set_count(line, "dash", 2, &error));
    set(line, "dash[0]", sheaf_double(5));
    save();
    install_line("1.0.0", "float dash[4];", "SHEAF_FIELD(Line, dash);");
    line = reopened();
    assert_saves_the_same_bytes();
    set(line, "dash[0]", sheaf_double(6));
    save();
    assert_ok(sheaf_doc_save(doc, "first.doc", 0, &error));
    set(line, "dash[2]", sheaf_double(7));
    save();
    install_dash_list();
    assert_int_equal(count_of(reopened(), "dash"), 3);
    must_run("mv first.doc engine.doc");
    assert_int_equal(count_of(reopened(), "dash"), 2);
    assert_true(number(part_at(0), "dash[0]") == 6);
}

TEST(a_longer_array_opens_where_its_items_fit)
{
    const char *field = "SHEAF_FIELD(Line, dash, .initial = 1);";
    install_line("2.0.0", "float dash[4];", field);
    void *line = add_part("Line", "line");
    save();
    must_run("cp engine.doc full.doc");
    set(line, "dash[2]", sheaf_int(0));
    set(line, "dash[3]", sheaf_int(0));
    save();
    install_line("1.0.0", "float dash[2];", field);
    set(reopened(), "dash[1]", sheaf_int(3));
    save();
    assert_fails(sheaf_doc_open(runtime, "full.doc", NULL, 0, &error), SHEAF_ERROR_UNRESOLVED, "does not fit");
    install_line("2.0.0", "float dash[4];", field);
    assert_true(number(reopened(), "dash[1]") == 3 && number(part_at(0), "dash[3]") == 0);
}

TEST(a_strong_reference_stays_strong_in_a_module_that_has_it_weak)
{
    install_line("2.0.0", "void *style;", "SHEAF_REF(Line, style, void);");
    set(add_part("Line", "line"), "style", sheaf_ref(sheaf_new(doc, "Part", &error)));
    save();
    install_line("1.0.0", "void *style;", "SHEAF_REF(Line, style, void, .weak = true);");
    reopened();
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_saves_the_same_bytes();
    set(part_at(0), "style", sheaf_ref(sheaf_new_with_id(doc, "Part", 77, &error)));
    save();
    assert_int_equal(sheaf_doc_count(doc), 4);
    assert_int_equal(sheaf_id(reference(reopened(), "style")), 77);
    assert_int_equal(sheaf_doc_count(doc), 3);
}

TEST(the_newer_release_stays_on_record)
{
    install_line("2.0.0", "int width;", "SHEAF_FIELD(Line, width, .title = \"Width\");");
    add_part("Line", "line");
    save();
    install_line("1.0.0", "int width;", "SHEAF_FIELD(Line, width);");
    assert_string_equal(sheaf_shape_provider(sheaf_shape_of(reopened()), 0)->version, "2.0.0");
    assert_saves_the_same_bytes();
    install_line("3.0.0", "int width;", "SHEAF_FIELD(Line, width);");
    assert_string_equal(sheaf_shape_provider(sheaf_shape_of(reopened()), 0)->version, "3.0.0");
}

TEST(a_default_does_not_hide_a_value_that_was_renamed_twice)
{
    install_line("3.0.0", "int c;", "SHEAF_FIELD(Line, c, .was = \"b\");");
    set(add_part("Line", "line"), "b", sheaf_int(5)); /* a path follows .was */
    save();
    install_line("1.0.0", "int a;", "SHEAF_FIELD(Line, a);");
    reopened();
    assert_saves_the_same_bytes();
    install_line("2.0.0", "int b;", "SHEAF_FIELD(Line, b, .was = \"a\");");
    assert_true(number(reopened(), "b") == 5 && number(part_at(0), "c") == 5);
    set(part_at(0), "b", sheaf_int(6));
    save();
    assert_contains(must_run("sheaf dump engine.doc"), "<c>6</c>");
}

TEST(a_default_is_saved_once_it_is_set_or_what_it_made_is_edited)
{
    install_line("2.0.0", "", "");
    add_part("Line", "first");
    add_part("Line", "second");
    save();
    install_release("Lines", "1.0.0", SOURCE(
        typedef struct Line { Part part; int width; Part *style; } Line;
        static bool init(void *self, sheaf_error **error) {
            return (((Line *)self)->style = sheaf_new(sheaf_doc_of(self), "Part", error)) != NULL;
        }
        SHEAF_CLASS(Line, .super = "Part", .init = init); SHEAF_FIELD(Line, width); SHEAF_REF(Line, style, Part);));
    reopened();
    assert_saves_the_same_bytes();
    set(part_at(0), "width", sheaf_int(0));
    ((Part *)reference(part_at(1), "style"))->mass = 3;
    save();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    assert_true(number(part_at(0), "width") == 0 && number(reference(part_at(1), "style"), "mass") == 3);
    assert_fails(sheaf_get(part_at(1), "width", &(sheaf_value){0}, &error), SHEAF_ERROR_NOT_FOUND, "no field");
    assert_fails(sheaf_get(part_at(0), "style", &(sheaf_value){0}, &error), SHEAF_ERROR_NOT_FOUND, "no field");
}

TEST(a_presumed_heir_is_not_written_down)
{
    const char *filter = "typedef struct Filter { Part part; } Filter; SHEAF_CLASS(Filter, .super = \"Part\");";
    install("Audio", filter);
    add_part("Filter", "filter");
    save();
    hide("Audio");
    install("Video", filter);
    assert_string_equal(sheaf_module_name(sheaf_class_module(sheaf_class_of(reopened()))), "Video");
    assert_saves_the_same_bytes();
    unhide("Audio");
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_string_equal(sheaf_module_name(sheaf_class_module(sheaf_class_of(part_at(0)))), "Audio");
}

/* It needs a small part of the CPU time that it is given, and many times that if the shapes share a hash. */
TEST(many_shapes_that_differ_only_in_what_a_release_lacks)
{
    FILE *out = fopen("doc.xml", "w");
    assert_non_null(out);
    fputs("<sheaf format=\"2\" root=\"1\">", out);
    for (int i = 1; i <= 60000; i++)
        fprintf(out,
                "<shape label=\"s%d\"><class name=\"C\" version=\"1\" %s=\"f%d\"><module name=\"Kit\" "
                "vendor=\"example.org\" version=\"1.0.0\"/></class></shape><object id=\"%d\" shape=\"s%d\"/>",
                i, i % 2 ? "dropped" : "unsaved", i, i, i);
    fputs("</sheaf>", out);
    assert_int_equal(fclose(out), 0);
    must_run("ulimit -t 30; sheaf convert doc.xml doc.zip --to zip");
}

TEST(a_placeholder_does_not_have_a_class_under_two_names)
{
    install_release("Lines", "2.0.0", SOURCE(
        typedef struct Line { Part part; } Line; SHEAF_CLASS(Line, .super = "Part");
        typedef struct Dashed { Line line; double gap; } Dashed;
        SHEAF_CLASS(Dashed, .super = "Line", .was = "Dotted", .version = 2); SHEAF_FIELD(Dashed, gap);));
    set(add_part("Dashed", "line"), "gap", sheaf_double(5));
    save();
    install_release("Lines", "1.0.0", SOURCE(
        typedef struct Dotted { Part part; double gap; } Dotted;
        SHEAF_CLASS(Dotted, .super = "Part"); SHEAF_FIELD(Dotted, gap);
        typedef struct Line { Dotted dotted; } Line; SHEAF_CLASS(Line, .super = "Dotted");));
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_string_equal(sheaf_class_name(sheaf_class_of(part_at(0))), "Part");
    assert_true(number(part_at(0), "Dotted::gap") == 5);
    assert_saves_the_same_bytes();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_list_is_not_padded_by_a_module_that_has_an_array),
        WORKSHOP_TEST(a_longer_array_opens_where_its_items_fit),
        WORKSHOP_TEST(a_strong_reference_stays_strong_in_a_module_that_has_it_weak),
        WORKSHOP_TEST(the_newer_release_stays_on_record),
        WORKSHOP_TEST(a_default_does_not_hide_a_value_that_was_renamed_twice),
        WORKSHOP_TEST(a_default_is_saved_once_it_is_set_or_what_it_made_is_edited),
        WORKSHOP_TEST(a_presumed_heir_is_not_written_down),
        WORKSHOP_TEST(a_placeholder_does_not_have_a_class_under_two_names),
        WORKSHOP_TEST(many_shapes_that_differ_only_in_what_a_release_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
