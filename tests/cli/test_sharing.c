/* gather and graph: what a document needs, as a folder and as a picture. */
#include "tests/cli/workshop.h"

#define GATHER "sheaf gather -M modules "

static const char *files_in(const char *folder)
{
    return expect(0, "cd %s && find . ! -type d | cut -c3- | LC_ALL=C sort | xargs", folder);
}

TEST(gather_copies_just_what_is_needed)
{
    expect(0, "echo shared >outside && ln -s ../../outside modules/Ignition.module/linked");
    for (int round = 0; round < 2; round++) {
        assert_contains(expect(0, GATHER "v8.engine v8.engine -o ship/modules"), "Copied 3 modules to ship/modules:");
        assert_string_equal(files_in("ship/modules"),
                            "FuelSystem.so Ignition.module/Ignition.so Ignition.module/linked "
                            "Ignition.module/resources/icon.txt Units.so\n");
    }
    assert_no_module_ran();
    expect(0, "./builder race.engine Piston");
    assert_json(0, GATHER "--json race.engine -o ship/modules", "[.ok, .modules[].copy]",
                "[true,'ship/modules/Cosworth.so']");
    expect(0, "rm -r modules outside && export FROM=ship/modules && ./builder v8.engine && ./builder race.engine");
    assert_string_equal(read_file("ship/modules/Ignition.module/linked", NULL), "shared\n");
}

TEST(gather_replaces_nothing_else)
{
    write_text("out/Units.so", "not a module");
    expect(0, "mkdir other && mv modules/Cosworth.so other/FuelSystem.so && FROM=other ./builder race.engine Piston");
    expect(0, GATHER "-M other v8.engine race.engine -o out");
    assert_string_equal(expect(0, "LC_ALL=C ls -A out | xargs"),
                        "FuelSystem-2.so FuelSystem.so Ignition.module Units-2.so Units.so\n");
    assert_string_equal(read_file("out/Units.so", NULL), "not a module");
    expect(0, "sheaf check -M out v8.engine race.engine");
    expect(0, "cp -r modules before && " GATHER "v8.engine -o modules && diff -r before modules");
}

TEST(gather_brings_the_package_around_a_plug_in)
{
    expect(0, "mkdir modules/Ignition.module/plugins && ./builder race.engine Piston && "
              "mv modules/Cosworth.so modules/Ignition.module/plugins");
    expect(0, GATHER "race.engine -o out && sheaf check -M out race.engine");
    assert_string_equal(expect(0, "ls -A out"), "Ignition.module\n");
}

TEST(gather_copies_all_or_nothing)
{
    expect(0, "./builder race.engine Piston && rm modules/Cosworth.so");
    assert_contains(expect(1, GATHER "v8.engine race.engine -o out"), "Install Cosworth");
    assert_json(1, GATHER "--json v8.engine race.engine -o out", "[.ok, .modules, .unopenable[].document]",
                "[false,[],'race.engine']");
    expect(3, GATHER "v8.engine absent -o out");
    expect(0, "test ! -e out");
    assert_contains(expect(3, GATHER "v8.engine -o builder"), "cannot write in builder");
    assert_contains(expect(3, GATHER "v8.engine -o modules/Ignition.module/inside"), "into itself");
    expect(0, "ln -s .. modules/Ignition.module/resources/circle");
    assert_contains(expect(3, GATHER "v8.engine -o out"), "cannot copy modules/Ignition.module/resources/circle: ");
    expect(0, "ln -sfn nowhere modules/Ignition.module/resources/circle");
    assert_contains(expect(3, GATHER "v8.engine -o out"), "circle: it leads to neither a file nor a folder");
    expect(0, "rm modules/Ignition.module/resources/circle");
    expect(0, "mkfifo modules/Ignition.module/pipe");
    assert_contains(expect(3, GATHER "v8.engine -o out"), "Ignition.module/pipe");
    assert_string_equal(expect(0, "ls -A out"), "");
}

/* As Graphviz reads it: each node's colour and label, then each edge's ends by their labels. */
static const char *drawing(int status, const char *arguments)
{
    expect(status, "sheaf graph -M modules %s >graph.dot", arguments);
    assert_string_equal(expect(0, "dot -Tsvg graph.dot | xmllint --nonet --noout -"), "");
    return expect(0, "dot -Tjson graph.dot | jq -r '%s'",
                  "def words: [._ldraw_[].text // empty] | join(\", \"); .objects as $nodes | "
                  "($nodes[] | .color + \" \" + words), (.edges[] | ($nodes[.tail] | words) + \" > \" + ($nodes[.head] "
                  "| words))");
}

TEST(graph_draws_classes_modules_and_imports)
{
    const char *picture = drawing(0, "v8.engine");
    assert_contains(picture, "v8.engine > SparkPlug, 2 objects\n");
    assert_contains(picture, "SparkPlug, 2 objects > Ignition 2.0.0, modules/Ignition.module\n");
    assert_contains(picture, "FuelSystem 1.2.0, modules/FuelSystem.so > Units 1.1.0, modules/Units.so\n");
    assert_lacks(picture, "Cosworth");
    assert_lacks(picture, "#c62828");
    assert_no_module_ran();
}

TEST(graph_marks_what_is_missing_and_in_conflict)
{
    expect(0, "./builder race.engine Piston SparkPlug && rm -r modules/Cosworth.so modules/Ignition.module");
    build_part_module("modules/Rival.so", SOURCE(
        SHEAF_MODULE(Rival, .version = "1.0.0", .vendor = "rival.example");
        typedef struct Piston { int bore; } Piston;
        SHEAF_CLASS(Piston);
    ));
    const char *picture = drawing(1, "race.engine");
    assert_contains(picture, "#c62828 SparkPlug, 1 object, missing\n");
    assert_contains(picture, "#c62828 example.org/Ignition 2.0.0, to be installed\n");
    assert_contains(picture, "#b26a00 Piston, 1 object, conflict\n");
    assert_contains(picture, "conflict > Rival 1.0.0, modules/Rival.so\n");
}

TEST(graph_keeps_names_as_text)
{
    const char *name = "a\"];x->y \\N &amp; <b>\\";
    expect(0, "cp v8.engine '%s\xff\xef\xbf\xbf'", name);
    assert_contains(drawing(0, "a*"), format(" %s\\xff\\xef\\xbf\\xbf\n", name));
}

TEST(gather_keeps_a_signature_and_refuses_a_broken_one)
{
    expect(0, "sheaf keygen -W author && sheaf sign -k author.key modules/Ignition.module");
    expect(0, GATHER "v8.engine -o out && sheaf verify --trust author.pub out/Ignition.module");
    write_text("modules/Ignition.module/resources/icon.txt", "altered");
    assert_contains(expect(3, GATHER "v8.engine -o other"), "resources/icon.txt differs");
    assert_string_equal(files_in("other"), "\n");
}

TEST(an_applications_own_kinds_are_found_and_keep_their_places)
{
    expect(0, "cd modules && mkdir fuel && mv FuelSystem.so fuel/FuelSystem.part && mv Units.so Units.table");
    expect(1, "sheaf check -M modules --kind table v8.engine");
    expect(0, GATHER "--kind fuel/part --kind table v8.engine -o out");
    assert_string_equal(
        files_in("out"),
        "Ignition.module/Ignition.so Ignition.module/resources/icon.txt Units.table fuel/FuelSystem.part\n");
    assert_contains(expect(1, "sheaf run -M out --kind fuel/part --kind table FuelSystem"), "has no .run");
    assert_contains(expect(2, "sheaf list --kind .part"), "without a dot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(gather_copies_just_what_is_needed),
        WORKSHOP_TEST(gather_replaces_nothing_else),
        WORKSHOP_TEST(gather_brings_the_package_around_a_plug_in),
        WORKSHOP_TEST(gather_copies_all_or_nothing),
        WORKSHOP_TEST(graph_draws_classes_modules_and_imports),
        WORKSHOP_TEST(graph_marks_what_is_missing_and_in_conflict),
        WORKSHOP_TEST(graph_keeps_names_as_text),
        WORKSHOP_TEST(gather_keeps_a_signature_and_refuses_a_broken_one),
        WORKSHOP_TEST(an_applications_own_kinds_are_found_and_keep_their_places),
    };
    return RUN_IN_WORKSHOP(tests);
}
