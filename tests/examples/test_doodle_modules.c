/* Doodle's use of the module system. */
#include "tests/examples/doodle.h"

TEST(placeholders_are_labelled_dashed_boxes_and_survive_an_edit)
{
    install_doodle();
    const char *whole = exported("harbour.doodle");
    assert_lacks(whole, "dasharray");
    const char *told = must_run("mv modules/Paths.so away && ./doodle export harbour.doodle out.svg");
    assert_contains(told, "https://example.org/doodle/paths");
    const char *boxes = read_file("out.svg", NULL);
    assert_contains(boxes, "id=\"hull\"><rect x=\"66\" y=\"134\" width=\"156\" height=\"30\" stroke-width=\"2.6\" "
                           "stroke-dasharray=");
    assert_contains(boxes, ">Path</text>");
    assert_lacks(boxes, "<path");

    must_run("./doodle add harbour.doodle Shapes Circle 0 0 10 10");
    assert_contains(exported("harbour.doodle"), "id=\"hull\"><rect x=\"66\"");
    must_run(
        "mv away/Paths.so modules && ./doodle export harbour.doodle out.svg && "
        "grep -F '<circle cx=\"5\" cy=\"5\" r=\"5\"/></svg>' out.svg && sed -i 's|<circle cx=\"5\"[^>]*>||' out.svg");
    assert_string_equal(read_file("out.svg", NULL), whole);
}

TEST(a_missing_effect_or_paint_is_marked_on_what_uses_it)
{
    install_doodle();
    must_run("mv modules/Effects.so modules/Paints.so modules/Text.so away");
    const char *out = exported("harbour.doodle");
    assert_contains(out, "<rect x=\"240\" y=\"26\" width=\"44\" height=\"44\"");
    assert_contains(out, ">Effect</text>");
    assert_contains(out, "<rect x=\"5%\" y=\"5%\"");
    assert_contains(out, ">LinearGradient</text>");
    assert_contains(out, "<rect x=\"12\" y=\"174\"");
    must_run("rsvg-convert -o out.png out.svg");
}

TEST(the_user_is_asked_for_a_missing_module)
{
    install_doodle();
    const char *told = must_run("mv modules/Paths.so away && printf 'nowhere\\naway\\n' | "
                                "./doodle --ask export harbour.doodle out.svg");
    assert_contains(told, "Folder to look in");
    assert_contains(read_file("out.svg", NULL), "<path id=\"hull\"");
    assert_contains(must_run("echo | ./doodle --ask export harbour.doodle out.svg"), "dashed boxes");
}

TEST(the_menu_is_in_the_users_language_and_loads_nothing)
{
    install_doodle();
    const char *menu = must_run("LANGUAGE= LC_ALL=C ./doodle --verbose tools");
    assert_contains(menu, "Palettes\n  Shapes       Basic shapes\n    Circle     Circle\n");
    assert_contains(menu, "Each shape fills the box that you give.\nTools\n  Shadow       Drop shadow\n");
    assert_lacks(menu, "loaded Shapes");
    assert_lacks(menu, "loaded Shadow");
    menu = must_run("LANGUAGE=de_AT LC_ALL=C.UTF-8 ./doodle tools");
    assert_contains(menu, "Grundformen\n    Circle     Kreis\n    Ellipse    Ellipse\n");
    assert_contains(menu, "Jede Form");
}

TEST(a_palette_draws_each_of_its_classes)
{
    install_doodle();
    must_run(
        "./doodle add harbour.doodle Shapes Rect -1 2 3 4.5 && ./doodle add harbour.doodle Shapes Ellipse 0 0 4 2");
    assert_contains(exported("harbour.doodle"), "<rect height=\"4.5\" width=\"3\" x=\"-1\" y=\"2\"/>"
                                                "<ellipse cx=\"2\" cy=\"1\" rx=\"2\" ry=\"1\"/></svg>");
    assert_contains(run("./doodle add harbour.doodle Shapes Blob 0 0 1 1").output, "and no Blob");
    assert_contains(run("./doodle add harbour.doodle Shapes Rect 0 0 1,5 1").output, "\"1,5\" is no number");
    assert_contains(run("./doodle add harbour.doodle Shadow Rect 0 0 1 1").output, "no palette");
}

TEST(a_tool_is_unloaded_after_use_and_leaves_no_need_for_itself)
{
    install_doodle();
    assert_contains(must_run("./doodle --verbose apply harbour.doodle Shadow hull"),
                    "loaded Shadow\nAdded a shadow.\nunloading Shadow\nSaved.\n");
    assert_contains(run("./doodle apply harbour.doodle Shadow hull").output, "hull has a filter already");
    assert_contains(run("./doodle apply harbour.doodle Shadow keel").output, "no element has the id \"keel\"");
    assert_contains(run("./doodle apply harbour.doodle Shapes hull").output, "no tool");
    assert_lacks(must_run("sheaf info harbour.doodle"), " Shadow ");
    const char *out = exported("harbour.doodle");
    assert_contains(out, "filter=\"url(#shadow-");
    assert_contains(out, "<feOffset dx=\"2\" dy=\"2\"/>");
    /* A renderer leaves out an element whose filter it does not understand. */
    must_run("rsvg-convert -o shadow.png out.svg && grep -v 'id=\"hull\"' out.svg | rsvg-convert -o gone.png");
    assert_int_equal(run("cmp shadow.png gone.png").status, 1);
}

TEST(what_modules_edit_is_undone_and_redrawn)
{
    install_doodle();
    const char *first = exported("harbour.doodle");
    const char *told = must_run("printf 'apply Shadow hull\\nadd Shapes Circle 1 2 3 4\\nundo\\nundo\\nundo\\n' | "
                                "./doodle edit harbour.doodle live.svg");
    assert_string_equal(told, "> Added a shadow.\nunsaved> unsaved> Undid Circle.\nunsaved> Undid Shadow.\n"
                              "> There is nothing to undo.\n> \n");
    assert_string_equal(read_file("live.svg", NULL), first);

    told =
        must_run("printf 'apply Shadow hull\\nundo\\nredo\\nsave\\nundo\\n' | ./doodle edit harbour.doodle live.svg");
    assert_contains(told,
                    "Redid Shadow.\nunsaved> Saved.\n> Undid Shadow.\nunsaved> \nThe last changes were not saved.");
    assert_string_equal(read_file("live.svg", NULL), first);
    assert_contains(exported("harbour.doodle"), "filter=\"url(#shadow-");
}

static void crash_after_an_edit(void)
{
    build_module("modules/tools/Fatal.tool",
                 "#include \"examples/doodle/doodle.h\"\n#include <unistd.h>\n" SOURCE(
        SHEAF_MODULE(Fatal, .version = "1.0.0", .vendor = "example.org", .principal = "FatalTool");
        typedef struct FatalTool { int unused; } FatalTool;
        static bool apply(void *self, Element *svg, Element *selected, sheaf_error **error) { _exit(9); }
        SHEAF_CLASS(FatalTool, .transient = true);
        SHEAF_IMPLEMENTS(FatalTool, Tool, .apply = apply);));
    assert_int_equal(
        run("printf 'apply Shadow hull\\napply Fatal hull\\n' | ./doodle edit harbour.doodle live.svg").status, 9);
}

TEST(work_is_offered_after_a_crash_until_it_is_recovered_or_refused)
{
    install_doodle();
    crash_after_an_edit();
    assert_contains(must_run("./doodle edit harbour.doodle live.svg"), "Recover it? [y/n] > ");
    assert_contains(must_run("echo n | ./doodle edit harbour.doodle live.svg"), "Recover it? [y/n] > ");
    assert_string_equal(must_run("./doodle edit harbour.doodle live.svg"), "> \n");
    crash_after_an_edit();
    assert_contains(must_run("printf 'y\\nsave\\n' | ./doodle edit harbour.doodle live.svg"), "unsaved> Saved.\n> ");
    assert_contains(exported("harbour.doodle"), "filter=\"url(#shadow-");
    assert_string_equal(must_run("./doodle edit harbour.doodle live.svg"), "> \n");
}

TEST(a_tool_that_fails_half_way_leaves_nothing)
{
    install_doodle();
    build_module("modules/tools/Clumsy.tool", "#include \"examples/doodle/doodle.h\"\n" SOURCE(
        SHEAF_MODULE(Clumsy, .version = "1.0.0", .vendor = "example.org", .principal = "ClumsyTool");
        typedef struct ClumsyTool { int unused; } ClumsyTool;
        static bool apply(void *self, Element *svg, Element *selected, sheaf_error **error) {
            svg->children.count = 0;
            return sheaf_fail(error, "dropped it");
        }
        SHEAF_CLASS(ClumsyTool, .transient = true);
        SHEAF_IMPLEMENTS(ClumsyTool, Tool, .apply = apply);));
    const char *first = exported("harbour.doodle");
    assert_string_equal(must_run("printf 'apply Clumsy hull\\nsave\\n' | ./doodle edit harbour.doodle live.svg"),
                        "> dropped it\n> Saved.\n> \n");
    assert_string_equal(exported("harbour.doodle"), first);
}

TEST(other_peoples_modules_get_only_the_small_table)
{
    install_doodle();
    must_run("mv modules/tools modules/Paths.so away");
    outcome refused = run("./doodle -M away apply harbour.doodle Shadow hull");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.output, "Editing");
    assert_lacks(refused.output, "dashed boxes");
    must_run("mkdir -p .local/share/doodle && mv away .local/share/doodle/modules");
    assert_string_equal(must_run("./doodle export harbour.doodle out.svg"), "");
    assert_contains(run("./doodle apply harbour.doodle Shadow hull").output, "Editing");
}

TEST(two_modules_that_claim_one_tag_are_both_named)
{
    install_doodle();
    build_module("away/Rival.so", "#include \"examples/doodle/doodle.h\"\n" SOURCE(
                                      SHEAF_MODULE(Rival, .version = "1.0.0", .vendor = "rival.example");
                                      typedef struct Disc { Element element; } Disc;
                                      SHEAF_CLASS(Disc, .super = "Element", .tags = "circle");));
    const char *told = run("./doodle -M away import '%s/harbour.svg' x.doodle", DOODLE_SOURCES).output;
    assert_contains(told, "Shapes.module and away/Rival.so both claim <circle>");
}

TEST(an_extension_measures_the_shapes_of_another_module)
{
    install_doodle();
    assert_string_equal(must_run("./doodle area harbour.doodle sea"), "16000\n");
    assert_contains(must_run("./doodle area harbour.doodle sun"), "1520.53");
    assert_contains(must_run("./doodle area harbour.doodle cloud"), "735.13");
    assert_contains(run("./doodle area harbour.doodle hull").output, "only a rectangle");
}

TEST(a_module_runs_on_its_own_with_its_imports)
{
    install_doodle();
    must_run("sheaf run -M modules Star 4 > star.svg && ./doodle import star.svg star.doodle");
    assert_contains(exported("star.doodle"), "141 -141 500 ");
    assert_int_equal(run("sheaf run -M modules Star 2").status, 2);
    assert_contains(run("rm modules/Geometry.so; sheaf run -M modules Star 5").output, "Geometry");
}

TEST(watch_redraws_as_a_module_comes_is_broken_and_is_rebuilt)
{
    install_doodle();
    must_run(
        "mv modules/Paths.so away && sed \"s|fputc(' ', out)|fputs(\\\"  \\\", out)|\" '%s/plugins/paths.c' > wide.c",
        DOODLE_SOURCES);
    build_module_with("away/Wide.so", "#include \"wide.c\"", "-I'" DOODLE_SOURCES "/plugins' -lm");
    must_run("./doodle --verbose watch harbour.doodle out.svg 2> log & watcher=$!\n"
             "trap 'kill $watcher; cat log' EXIT\n"
             "until_has() { for i in $(seq 600); do grep -sq \"$2\" $1 && return; sleep 0.05; done; exit 1; }\n"
             "until_has out.svg '>Path</text>'\n"
             "cp away/Paths.so modules\n"
             "until_has out.svg 'M 66 134'\n"
             "head -c 3000 away/Wide.so > modules/Paths.so\n"
             "until_has log 'stays with the code'\n"
             "until_has out.svg 'M 66 134'\n"
             "cp away/Wide.so modules/Paths.so\n"
             "until_has out.svg 'M  66  134'\n"
             "until_has log 'unloading Paths'\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(placeholders_are_labelled_dashed_boxes_and_survive_an_edit),
        SCRATCH_TEST(a_missing_effect_or_paint_is_marked_on_what_uses_it),
        SCRATCH_TEST(the_user_is_asked_for_a_missing_module),
        SCRATCH_TEST(the_menu_is_in_the_users_language_and_loads_nothing),
        SCRATCH_TEST(a_palette_draws_each_of_its_classes),
        SCRATCH_TEST(a_tool_is_unloaded_after_use_and_leaves_no_need_for_itself),
        SCRATCH_TEST(what_modules_edit_is_undone_and_redrawn),
        SCRATCH_TEST(a_tool_that_fails_half_way_leaves_nothing),
        SCRATCH_TEST(work_is_offered_after_a_crash_until_it_is_recovered_or_refused),
        SCRATCH_TEST(other_peoples_modules_get_only_the_small_table),
        SCRATCH_TEST(two_modules_that_claim_one_tag_are_both_named),
        SCRATCH_TEST(an_extension_measures_the_shapes_of_another_module),
        SCRATCH_TEST(a_module_runs_on_its_own_with_its_imports),
        SCRATCH_TEST(watch_redraws_as_a_module_comes_is_broken_and_is_rebuilt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
