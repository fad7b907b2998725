/* sheaf check gives the library's answers, and runs no module. */
#include "tests/cli/workshop.h"

#define CHECK "sheaf check --json -M modules "
#define PISTON ".classes[] | select(.name == \"Piston\")"

static void build_piston(const char *path, const char *module, const char *options, const char *bore)
{
    build_part_module(path, format("SHEAF_MODULE(%s); typedef struct Piston { Part part; %s bore; } Piston;"
                                   "SHEAF_CLASS(Piston, .super = \"Part\", %s); SHEAF_FIELD(Piston, bore);",
                                   module, bore, options));
}

static void save_pistons_and_lose_their_module(void)
{
    expect(0, "./builder race.engine Piston FuelInjector Piston && rm ran && mv modules/Cosworth.so .");
}

TEST(a_sound_document_lists_what_it_would_load)
{
    assert_string_equal(expect(0, "sheaf check -M modules v8.engine"),
                        "v8.engine has all the classes that it needs.\n"
                        "  It would load:\n"
                        "    Units       1.1.0  modules/Units.so\n"
                        "    FuelSystem  1.2.0  modules/FuelSystem.so\n"
                        "    Ignition    2.0.0  modules/Ignition.module\n");
    assert_json(0, CHECK "--deep --host builder - <v8.engine",
                "[.document, .ok, ([.classes[].status] | unique), .load[1].path]",
                "['-',true,['ok'],'modules/FuelSystem.so']");
    assert_contains(expect(1, "sheaf check v8.engine"), "-M DIR");
    expect(0, "mkdir -p ~/.local/share/builder && cp -r modules ~/.local/share/builder");
    expect(0, "sheaf check --app builder v8.engine");
    assert_no_module_ran();
}

TEST(a_module_taken_away_is_missing)
{
    save_pistons_and_lose_their_module();
    assert_json(1, CHECK "race.engine", PISTON " | [.count, .status, .module, .version, .vendor, .url, .candidates]",
                "[2,'missing','Cosworth','2.1.0','cosworth.example','https://cosworth.example/',[]]");
    assert_contains(expect(1, "sheaf check -M modules race.engine"), expect(1, "./builder race.engine"));
    assert_no_module_ran();
}

TEST(a_renamed_or_split_module_has_moved)
{
    save_pistons_and_lose_their_module();
    build_piston("modules/Racing.so",
                 "Racing, .version = \"1.0.0\", .vendor = \"buyer.example\", .was = \"cosworth.example/Cosworth\"", "",
                 "double");
    assert_json(0, CHECK "race.engine", PISTON " | [.status, .found.path]", "['moved','modules/Racing.so']");
    expect(0, "rm modules/Racing.so");
    build_part_module("modules/Cosworth.so",
                      SOURCE(SHEAF_MODULE(Cosworth, .version = "3.0.0", .vendor = "cosworth.example");));
    build_piston("modules/Pistons.so", "Pistons, .version = \"3.0.0\", .vendor = \"cosworth.example\"", "", "double");
    assert_json(0, CHECK "race.engine", "[.load[].module] | sort", "['FuelSystem','Pistons','Units']");
    assert_contains(expect(0, "sheaf check -M modules race.engine"), "has moved");
    assert_no_module_ran();
    expect(0, "./builder race.engine");
}

TEST(a_duplicate_is_no_conflict)
{
    expect(0, "mkdir first && cp modules/FuelSystem.so first");
    assert_json(0, "sheaf check --json -M first -M modules v8.engine", ".load[1].path", "'first/FuelSystem.so'");
}

TEST(another_vendors_namesake_conflicts_until_preferred)
{
    save_pistons_and_lose_their_module();
    build_piston("modules/Mahle.so", "Mahle, .version = \"1.0.0\", .vendor = \"mahle.example\"", "", "double");
    assert_json(1, CHECK "race.engine", PISTON " | [.status, .candidates]", "['conflict',['modules/Mahle.so']]");
    expect(1, "./builder race.engine");
    expect(0, CHECK "--prefer mahle.example/Mahle race.engine");
    expect(0, "mv Cosworth.so modules");
    assert_json(0, CHECK "race.engine", PISTON " | [.status, .found.module]", "['ok','Cosworth']");
    assert_no_module_ran();
}

TEST(other_builds_are_too_old_incompatible_or_inexact)
{
    const char *next = "Cosworth, .version = \"2.2.0\", .vendor = \"cosworth.example\"";
    save_pistons_and_lose_their_module();
    build_piston("modules/Cosworth.so", next, "", "const char *");
    assert_json(1, CHECK "race.engine", PISTON " | [.status, (.reason | contains(\"bore\"))]", "['incompatible',true]");
    build_piston("modules/Cosworth.so", next, ".version = 2", "double");
    expect(0, CHECK "race.engine");
    expect(1, CHECK "--exact race.engine");
    expect(0, "./builder new.engine Piston && mv Cosworth.so modules");
    assert_json(1, CHECK "new.engine", PISTON " | .status", "'too-old'");
}

TEST(the_host_is_presumed_unless_it_is_given)
{
    expect(0, "sheaf dump v8.engine | sed 's/\"Engine\"/\"Turbine\"/' >jet.engine");
    expect(0, CHECK "jet.engine");
    assert_json(1, CHECK "--host builder jet.engine", ".classes[] | select(.status != \"ok\") | .name", "'Turbine'");
    assert_contains(expect(3, CHECK "--host v8.engine v8.engine"), "not a Sheaf application");
}

TEST(one_bad_document_does_not_stop_the_others)
{
    save_pistons_and_lose_their_module();
    expect(0, "head -c 300 v8.engine >cut.engine && echo hello >note");
    assert_json(3, CHECK "cut.engine race.engine absent note v8.engine", "[.document, .ok, has(\"error\")]",
                "['cut.engine',false,true]\n['race.engine',false,false]\n['absent',false,true]\n['note',false,true]\n"
                "['v8.engine',true,false]");
    assert_string_equal(expect(0, "wc -l <.json"), "5\n");
    assert_contains(expect(1, "sheaf check -M modules race.engine v8.engine"), "1 of 2 documents can be opened");
}

TEST(only_a_deep_check_reads_objects_and_attachments)
{
    expect(0, "sheaf convert v8.engine folder --to folder && truncate -s -3 folder/objects.bin");
    expect(0, "sed 's/Mind the belt/Mind the bolt/' v8.engine >altered.engine && ! cmp -s v8.engine altered.engine");
    expect(0, CHECK "folder altered.engine");
    assert_contains(expect(3, CHECK "--deep folder"), "sheaf: folder");
    assert_contains(expect(1, CHECK "--deep altered.engine"), "manual.txt\\\" is damaged");
    expect(0, "sheaf dump v8.engine | sed 's|<feeds>null|<feeds>33|' >dangling.xml");
    assert_contains(expect(3, CHECK "--deep dangling.xml"), "33, but no object has that id");
}

TEST(a_deep_check_finds_a_value_too_large_for_its_field)
{
    save_pistons_and_lose_their_module();
    build_piston("modules/Cosworth.so", "Cosworth, .version = \"2.2.0\", .vendor = \"cosworth.example\"", "", "int8_t");
    expect(0, CHECK "--deep race.engine");
    expect(0, "sheaf dump race.engine | sed 's|<bore>0<|<bore>300<|' | sheaf convert - wide.engine");
    expect(0, CHECK "wide.engine");
    assert_json(1, CHECK "--deep wide.engine", PISTON " | .status", "'incompatible'");
    const char *checked = expect(1, "sheaf check -M modules --deep wide.engine");
    assert_no_module_ran();
    assert_contains(checked, expect(1, "./builder wide.engine"));
}

TEST(notices_are_in_the_words_and_in_the_json)
{
    save_pistons_and_lose_their_module();
    build_part_module("modules/Cosworth.so",
                      SOURCE(SHEAF_MODULE(Cosworth, .version = "1.0.0", .vendor = "cosworth.example");
        typedef struct Piston { Part part; } Piston; SHEAF_CLASS(Piston, .super = "Part");));
    assert_json(0, CHECK "race.engine", PISTON " | [[.notices[].kind], .carried, .kept_lists]",
                "[['older-module','carries'],['bore'],[]]");
    assert_contains(expect(0, "sheaf check -M modules race.engine"),
                    "Note: Cosworth 1.0.0 is installed, which is older than the 2.1.0");
}

TEST(a_deep_check_cautions_of_what_the_next_save_drops)
{
    assert_json(0, CHECK "--deep v8.engine", ".unreached", "[]");
    expect(0, "sheaf dump v8.engine | sed 's|</sheaf>|<object id=\"77\" shape=\"SparkPlug\"/>&|' >edited.xml");
    assert_json(0, CHECK "--deep edited.xml", "[.ok, .unreached]", "[true,[{'id':'77','class':'SparkPlug'}]]");
    assert_contains(expect(0, "sheaf check --deep -M modules edited.xml"),
                    "Caution: the next save drops 1 object that the root does not reach: SparkPlug #77.");
}

TEST(compat_takes_several_releases_and_no_document_among_them)
{
    build_piston("1.so", "Cosworth, .version = \"1.0.0\", .vendor = \"cosworth.example\"", "", "double");
    build_part_module("2.so",
                      SOURCE(SHEAF_MODULE(Cosworth, .version = "2.0.0", .vendor = "cosworth.example");
        typedef struct Piston { Part part; } Piston; SHEAF_CLASS(Piston, .super = "Part");));
    build_piston("3.so", "Cosworth, .version = \"3.0.0\", .vendor = \"cosworth.example\"", "", "double");
    assert_string_equal(expect(0, "sheaf compat 1.so 3.so 3.so"),
                        "Cosworth 3.0.0 breaks nothing that worked with Cosworth 1.0.0, Cosworth 3.0.0.\n");
    assert_json(1, "sheaf compat --json 1.so 2.so 3.so", ".findings[] | [.kind, [.modules[].version]]",
                "['breaks',['3.0.0','1.0.0']]");
    assert_contains(expect(2, "sheaf compat 1.so v8.engine 3.so"), "only modules can be given together");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_sound_document_lists_what_it_would_load),
        WORKSHOP_TEST(a_module_taken_away_is_missing),
        WORKSHOP_TEST(a_renamed_or_split_module_has_moved),
        WORKSHOP_TEST(a_duplicate_is_no_conflict),
        WORKSHOP_TEST(another_vendors_namesake_conflicts_until_preferred),
        WORKSHOP_TEST(other_builds_are_too_old_incompatible_or_inexact),
        WORKSHOP_TEST(the_host_is_presumed_unless_it_is_given),
        WORKSHOP_TEST(one_bad_document_does_not_stop_the_others),
        WORKSHOP_TEST(only_a_deep_check_reads_objects_and_attachments),
        WORKSHOP_TEST(a_deep_check_finds_a_value_too_large_for_its_field),
        WORKSHOP_TEST(notices_are_in_the_words_and_in_the_json),
        WORKSHOP_TEST(a_deep_check_cautions_of_what_the_next_save_drops),
        WORKSHOP_TEST(compat_takes_several_releases_and_no_document_among_them),
    };
    return RUN_IN_WORKSHOP(tests);
}
