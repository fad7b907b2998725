/* What check --load and conflicts say, and options that name the wrong thing. */
#include "tests/diagnosis/world.h"

TEST(load_stops_a_module_that_hangs)
{
    world_renew();
    write_text("hang.h", "int pause(void);\n#define CONSTRUCTOR pause()\n");
    supply("Pump", "ware BASE ${N}Base.so -include ../hang.h");
    const char *answer = expect(1, CHECK " --load --timeout 2 --json - <doc");
    assert_contains(answer, "was stopped after 2 s without progress");
    expect(2, CHECK " --load --timeout soon doc");
}

TEST(load_blames_a_crash_rightly_after_another_module_has_refused)
{
    world_renew();
    supply("Gear", "main $N.so -DDID_LOAD=REFUSES");
    supply("Pump", "ware MATHS ${N}Maths.so -DCONSTRUCTOR=CRASHES");
    assert_contains(expect(1, CHECK " --load doc"), "PumpMaths.so) crashed");
}

TEST(load_without_the_application_still_loads_the_modules)
{
    world_renew();
    assert_contains(expect(0, "sheaf check --load " FOLDERS " doc"), "Not tried, for want of the application");
    supply("Pump", "main $N.so -DDID_LOAD=REFUSES");
    assert_contains(expect(1, "sheaf check --load " FOLDERS " doc"), "licence");
}

TEST(source_packages_count_if_the_application_compiles_them)
{
    world_renew();
    supply("Gear", "as_source MATHS ${N}Maths");
    expect(1, CHECK " doc");
    assert_contains(expect(0, CHECK " --sources --load doc"), "It was opened.");
}

TEST(conflicts_tells_of_every_file)
{
    world_renew();
    supply("Gear", "cp $N.so $N.so.bak; cp lib/lib$N.so .; sheaf pack $N.so -o .");
    assert_contains(expect(0, "sheaf conflicts " FOLDERS), "no conflicts");
    supply("Gear", "head -c 3000 $N.so >cut.so; main old.so -DVERSION=0.1.0 '-DDID_OPEN=nowhere()'; rm lib$N.so; "
                   "with_library MATHS ${N}Maths.so '$ORIGIN/own'; library own/lib$N.so -DTEETH=13");
    supply("Pump", "sheaf pack $N.so -o .; rm $N.so; mv ${N}Base.so base.dll");
    const char *findings = expect(1, "sheaf conflicts " FOLDERS);
    assert_contains(findings, "unloadable: Gear/cut.so cannot be loaded: it is cut short");
    assert_contains(findings, "unloadable: Gear/old.so cannot be loaded: it uses a symbol");
    assert_contains(findings, "library-clash: the library libGear.so");
    assert_contains(findings, "has Pump, and is still packed");
    assert_contains(findings, "base.dll is PumpBase");
    assert_false(code_has_run());
}

TEST(commands_that_name_a_damaged_module_tell_its_cure)
{
    world_renew();
    supply("Gear", "truncate -s 3000 $N.so; poke ${N}Base.so 40 '\\0\\0\\0\\0'; poke ${N}Base.so 60 '\\0\\0\\0\\0'");
    const char *words = "Gear/Gear.so cannot be loaded: it is cut short or damaged. Download";
    assert_contains(run("sheaf run -M Gear Gear").output, words);
    assert_contains(run("sheaf describe -M Gear example.org/Gear@1.0.0").output, words);
    assert_contains(run("sheaf doctor -M Gear Gear").output, words);
    assert_contains(expect(1, "sheaf doctor -M Gear"), words);
    assert_lacks(expect(3, "sheaf describe Gear/GearBase.so"), "not a module");
}

static void build_extender(const char *name, const char *protocol_owner)
{
    build_module(format("m/%s.so", name),
                 format(SOURCE(
        typedef struct Part { void *next; } Part;
        typedef struct Priced { int price; } Priced;
        SHEAF_MODULE(%s, .version = "1.0.0", .vendor = "example.org");
        SHEAF_SHARED(Part, .from = "example.org/Shop", .layout = 1);
        SHEAF_SHARED(Priced, .from = "example.org/%s", .layout = 1);
        SHEAF_EXTENDS(Part, Priced, .price = 1);
    ), name, protocol_owner));
}

TEST(conflicts_tells_of_rival_extensions)
{
    world_renew();
    build_extender("Cheap", "Shop");
    build_extender("Apart", "Apart");
    expect(0, "sheaf conflicts -M m");
    build_extender("Dear", "Shop");
    assert_contains(expect(1, "sheaf conflicts -M m"),
                    "extension-clash: the class Part is given the protocol Priced by "
                    "example.org/Cheap in m/Cheap.so, example.org/Dear in m/Dear.so;");
}

TEST(a_launcher_and_a_mistyped_application_are_named)
{
    world_renew();
    write_text("bin/shop", "#!/bin/sh\nhere=$(dirname \"$0\")\nexec \"$here/../../application\" \"$@\"\n");
    assert_contains(expect(3, "sheaf check --host bin/shop doc"), "/bin/../../application\n");
    write_text("bin/shop", "#!/bin/sh\nexec \"$SHOP\"\n");
    assert_contains(expect(3, "sheaf check --host bin/shop doc"), "is a script; name the executable");
    must_run("mkdir -p ~/.local/share/workshop/modules");
    const char *answer = expect(1, "sheaf check --app worksop doc");
    assert_contains(answer, "none of the folders of the application \"worksop\" exists");
    assert_contains(answer, "\"workshop\"");
    assert_contains(expect(1, "sheaf graph --app worksop doc"), "none of the folders");
    if (permissions_count())
        assert_lacks(expect(1, "chmod 0 Gear && sheaf check -M Gear/lib doc; s=$?; chmod 700 Gear; exit $s"),
                     "no folder");
    assert_lacks(expect(1, "sheaf check --app workshop doc"), "none of the folders");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(load_stops_a_module_that_hangs),
        cmocka_unit_test(load_blames_a_crash_rightly_after_another_module_has_refused),
        cmocka_unit_test(load_without_the_application_still_loads_the_modules),
        cmocka_unit_test(source_packages_count_if_the_application_compiles_them),
        cmocka_unit_test(conflicts_tells_of_every_file),
        cmocka_unit_test(commands_that_name_a_damaged_module_tell_its_cure),
        cmocka_unit_test(conflicts_tells_of_rival_extensions),
        cmocka_unit_test(a_launcher_and_a_mistyped_application_are_named),
    };
    return cmocka_run_group_tests(tests, world_build, world_remove);
}
